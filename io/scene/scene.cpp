#include "io/scene/scene.h"

#include <fmt/core.h>

#include <limits>

#include "io/error.h"
#include "io/files.h"
#include "io/scene/append_look.h"
#include "io/scene/placing.h"
#include "io/text.h"

namespace sunder::io {

namespace {

void require(Status status) {
    if (!status) throw BadInput(status.message);
}

/// Gives parts their shapes and finishes. Each model is read once, however many parts use it.
class PartMaker {
public:
    explicit PartMaker(Scene& scene) : scene_(scene) {}

    void make(ScriptPart& part) {
        if (!part.blocks.empty()) {
            require(make_shape(StructureDef{.name = part.name, .blocks = part.blocks}, part.def.shape));
        } else if (part.model.empty()) {
            require(make_shape(SolidDef{.name = part.name, .box = part.box}, part.def.shape));
        } else {
            make_from_model(part);
        }
        const auto [entry, is_new] = first_finishes_.try_emplace({part.model, part.material});
        if (is_new) entry->second = add_finishes(part);
        scene_.first_finishes[part.name] = entry->second;
    }

private:
    const Model& model_named(const std::string& name) {
        if (const auto found = models_.find(name); found != models_.end()) return found->second;
        Model model = read_model(scene_.file.parent_path() / name);
        first_materials_[name] = append_look(scene_.look, model.look);
        for (const std::string& warning : model.warnings) {
            scene_.warnings.push_back(fmt::format("{}: {}", name, warning));
        }
        return models_.emplace(name, std::move(model)).first->second;
    }

    void make_from_model(ScriptPart& part) {
        const Model& model = model_named(part.model);
        const std::vector<MaterialId> cutouts = cutouts_of(model);
        const SolidDef def{.name = part.name,
                           .mesh = model.mesh.view(),
                           .inside = static_cast<MaterialId>(model.finishes.size()),
                           .cutouts = cutouts};
        require(make_shape(def, part.def.shape));
        part.def.placement.position = from_glm(moved(to_matrix(part.def.placement), to_glm(model.origin)));
    }

    /// Those of the outside, then that of cut faces.
    MaterialId add_finishes(const ScriptPart& part) {
        const Vec3 color = scene_.script.materials.at(part.material).color;
        const Material plain{.name = part.material, .color = {color.x, color.y, color.z, 1}};
        const Finish own{.material = add_material(scene_.look, plain), .normals = true, .uv_sets = 1};
        const std::size_t first = scene_.finishes.size();
        if (part.model.empty()) {
            scene_.finishes.push_back(own);
        } else {
            for (Finish finish : model_named(part.model).finishes) {
                if (finish.material != none) finish.material += first_materials_.at(part.model);
                if (finish.material == none && !finish.colors) finish.material = own.material;
                scene_.finishes.push_back(finish);
            }
        }
        scene_.finishes.push_back(own);
        if (scene_.finishes.size() > std::numeric_limits<MaterialId>::max()) {
            throw BadInput("the scene has more than 65,535 render materials");
        }
        return static_cast<MaterialId>(first);
    }

    Scene& scene_;
    std::map<std::string, Model> models_;
    std::map<std::string, int> first_materials_;                                ///< Of each model, in the scene's look.
    std::map<std::pair<std::string, std::string>, MaterialId> first_finishes_;  ///< By model and material.
};

bool reaches(const Carve& carve, const Box& box) {
    const glm::dvec3 low = to_glm(box.min), high = to_glm(box.max), at = to_glm(carve.at);
    const glm::dvec3 gap = glm::max(low - at, at - high) - to_glm(carve.half_size);
    return glm::all(glm::lessThan(gap, glm::dvec3(0))) || glm::length(glm::max(gap, 0.0)) < carve.radius;
}

void warn_of_carved_solids(Scene& scene) {
    for (const ScriptPart& part : scene.script.parts) {
        if (!part.blocks.empty()) continue;
        const Box bounds = placed_bounds(part.def);
        for (const ScriptEvent& event : scene.script.events) {
            const Carve* carve = std::get_if<Carve>(&event.damage);
            if (carve == nullptr || !reaches(*carve, bounds)) continue;
            scene.warnings.push_back(fmt::format("events[{}]: carve reaches the solid {}, but affects only structures",
                                                 event.number, excerpt(part.name)));
            break;
        }
    }
}

}  // namespace

Scene read_scene(const std::filesystem::path& file) {
    Scene scene;
    scene.file = file;
    scene.script = naming(file, [&] { return parse_script(read_file(file)); });
    PartMaker maker(scene);
    for (std::size_t index = 0; index < scene.script.parts.size(); ++index) {
        try {
            maker.make(scene.script.parts[index]);
        } catch (const std::exception& error) {
            throw FileError(file, fmt::format("parts[{}]: {}", index, error.what()));
        }
    }
    warn_of_carved_solids(scene);
    return scene;
}

Box placed_bounds(const PartDef& part) {
    const glm::dmat4 placement = to_matrix(part.placement);
    glm::vec3 low(std::numeric_limits<float>::max()), high = -low;
    for (int corner = 0; corner < 8; ++corner) {
        const glm::vec3 point = moved(placement, corner_of(part.shape.bounds(), corner));
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    return {from_glm(low), from_glm(high)};
}

}  // namespace sunder::io
