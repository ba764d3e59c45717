#include "apps/common/recipe.h"

#include <fmt/core.h>

#include "io/error.h"
#include "io/files.h"
#include "io/image.h"
#include "io/require.h"
#include "io/text.h"
#include "io/vectors.h"

namespace sunder::apps {

namespace {

/// Strain is brightness, and there is none where the image is clear.
void load_strain(Recipe& recipe) {
    const std::filesystem::path& file = recipe.strain_file;
    const io::Pixels image = io::naming(file, [&] { return io::decode_image(io::read_file(file)); });
    recipe.fracture.crack.strain = {static_cast<std::uint32_t>(image.width), static_cast<std::uint32_t>(image.height)};
    recipe.strain_pixels.resize(image.rgba.size() / 4);
    for (std::size_t index = 0; index < recipe.strain_pixels.size(); ++index) {
        const std::uint8_t* rgba = &image.rgba[4 * index];
        recipe.strain_pixels[index] = static_cast<std::uint8_t>((rgba[0] + rgba[1] + rgba[2]) * rgba[3] / (3 * 255));
    }
}

}  // namespace

void load_ingredients(Recipe& recipe, io::Model& model) {
    if (const std::filesystem::path& file = recipe.sites_file; !file.empty()) {
        recipe.sites = io::naming(file, [&] { return io::parse_sites(io::read_file(file)); });
    }
    if (!recipe.strain_file.empty()) load_strain(recipe);
    io::Material interior{.name = "interior"};
    if (recipe.interior_image.empty()) {
        interior.color = {recipe.interior_color.x, recipe.interior_color.y, recipe.interior_color.z, 1};
    } else {
        interior.color_map.image = io::add_image(model.look, io::read_image(recipe.interior_image));
    }
    recipe.fracture.interior.material = io::add_interior(model, interior);
}

FractureDef pattern_of(const io::Model& model, const Recipe& recipe) {
    FractureDef def = recipe.fracture;
    if (def.impact) def.impact = io::from_glm(io::to_glm(*def.impact) - io::to_glm(model.origin));
    def.crack.strain.pixels = recipe.strain_pixels;
    return def;
}

PreparedMesh prepare_model(const io::Model& model, const PrepareDef& def) {
    PreparedMesh prepared;
    io::require(model.file, prepare(model.mesh.view(), def, prepared));
    return prepared;
}

Pieces break_model(const io::Model& model, const PreparedMesh& prepared, const Recipe& recipe,
                   const Progress& progress) {
    const glm::dvec3 origin = io::to_glm(model.origin);
    const auto recentre = [&](DVec3& point) { point = io::from_glm(io::to_glm(point) - origin); };
    FractureDef def = pattern_of(model, recipe);
    std::vector<DVec3> sites = recipe.sites;
    std::vector<Plane> planes = recipe.planes;
    for (DVec3& site : sites) recentre(site);
    for (Plane& plane : planes) plane.offset -= glm::dot(io::to_glm(plane.normal), origin);
    def.sites = sites;
    def.planes = planes;
    const std::vector<MaterialId> cutouts = io::cutouts_of(model);
    def.interior.cutouts = cutouts;

    ThreadPool pool(recipe.threads);
    Workspace workspace({.tasks = &pool, .progress = progress});
    Pieces pieces;
    io::require(model.file, fracture(prepared, def, workspace, pieces));
    return pieces;
}

void print_warnings(const io::Model& model) {
    for (const std::string& warning : model.warnings) {
        fmt::print(stderr, "sunder: warning: {}: {}\n", model.file.string(), warning);
    }
}

}  // namespace sunder::apps
