#include "io/model.h"

#include "io/error.h"
#include "io/files.h"
#include "io/gltf/read_gltf.h"
#include "io/imported/read_imported.h"
#include "io/model_builder.h"

namespace sunder::io {

Model read_model(const std::filesystem::path& file) {
    return naming(file, [&] {
        const std::string bytes = read_file(file);
        const std::string extension = extension_of(file);
        ModelBuilder builder(file);
        if (extension == ".glb" || extension == ".gltf") {
            read_gltf(bytes, builder);
        } else {
            read_imported(bytes, builder);
        }
        return builder.build();
    });
}

std::vector<MaterialId> cutouts_of(const Model& model) {
    std::vector<MaterialId> cutouts;
    for (std::size_t id = 0; id < model.finishes.size(); ++id) {
        if (model.finishes[id].material == none) continue;
        const Material material = material_at(model.look, model.finishes[id].material);
        const bool has_holes = material.alpha != Alpha::opaque && material.color_map.image != none;
        if (has_holes) cutouts.push_back(static_cast<MaterialId>(id));
    }
    return cutouts;
}

MaterialId add_interior(Model& model, const Material& material) {
    model.finishes.push_back(
        {.material = add_material(model.look, material), .normals = true, .tangents = true, .uv_sets = 1});
    return static_cast<MaterialId>(model.finishes.size() - 1);
}

}  // namespace sunder::io
