#include <algorithm>
#include <glm/gtc/color_space.hpp>

#include "io/files.h"
#include "io/heightmap.h"
#include "io/require.h"
#include "io/scene/part_maker.h"
#include "io/vectors.h"

// What a PartMaker does for terrain, voxels and sprites.

namespace sunder::io {

namespace {

/// Of a render material from afar: its own, times the mean of its texture.
Vec4 mean_color(const Look& look, int index) {
    const Material material = material_at(look, index);
    glm::dvec4 sum(1);
    if (material.color_map.image != none) {
        const Pixels pixels = decode_image(look.images[material.color_map.image].bytes);
        sum = {0, 0, 0, 1e-9};
        const std::size_t stride = 4 * (pixels.rgba.size() / 65536 | 1);
        for (std::size_t first = 0; first < pixels.rgba.size(); first += stride) {
            const glm::dvec3 bytes(pixels.rgba[first], pixels.rgba[first + 1], pixels.rgba[first + 2]);
            sum += glm::dvec4(glm::convertSRGBToLinear(bytes / 255.0), 1) * (pixels.rgba[first + 3] / 255.0);
        }
    }
    const glm::vec3 color = glm::vec3(sum / sum.w) * glm::vec3(to_glm(material.color));
    return {color.x, color.y, color.z, 1};
}

MaterialId id_of(const Finish& finish, std::vector<Finish>& finishes) {
    const auto place = static_cast<std::size_t>(std::find(finishes.begin(), finishes.end(), finish) - finishes.begin());
    if (place == finishes.size()) finishes.push_back(finish);
    return static_cast<MaterialId>(place);
}

}  // namespace

void PartMaker::make_grid(ScriptPart& part, const ScriptGrid& grid, std::vector<Finish>& finishes) {
    if (grid.kind == ScriptGrid::Kind::sprite) return make_sprite(part, grid, finishes);
    finishes.push_back(coat_of(part.material).outside);
    grid.kind == ScriptGrid::Kind::terrain ? make_terrain(part, grid, finishes) : make_voxels(part, grid, finishes);
}

void PartMaker::make_terrain(ScriptPart& part, const ScriptGrid& grid, std::vector<Finish>& finishes) {
    Palette palette;
    apply_palette(part, grid, palette, finishes);
    const GreyPixels heights = grid.image.empty() ? GreyPixels{} : read_heightmap(scene_.input(grid.image));
    require(make_shape(TerrainDef{.name = shape_name_,
                                  .box = part.box,
                                  .heightmap = {.words = heights.values, .size = {heights.width, heights.height}},
                                  .mesh = part.model.empty() ? MeshView{} : placed_model(part).mesh.view(),
                                  .cell = grid.cell,
                                  .is_interpolated = grid.is_interpolated,
                                  .palette = palette,
                                  .strata = grid.strata,
                                  .uv_density = grid.uv_density},
                       part.def.shape));
}

void PartMaker::make_voxels(ScriptPart& part, const ScriptGrid& grid, std::vector<Finish>& finishes) {
    Palette palette;
    VoxelDef def{.name = shape_name_,
                 .keeps_thin_parts = grid.keeps_thin_parts,
                 .box = part.box,
                 .cell = grid.cell,
                 .palette = palette,
                 .uv_density = grid.uv_density};
    if (extension_of(part.model) == ".vox") {
        if (!vox_models_.contains(part.model)) vox_models_.emplace(part.model, read_vox(scene_.input(part.model)));
        def.voxels = vox_models_.at(part.model).voxels;
        palette = vox_models_.at(part.model).palette;
        for (Substance& substance : palette) substance.material = id_of(tinted_finish(part.material), finishes);
    } else if (!part.model.empty()) {
        const Model& model = placed_model(part);
        def.mesh = model.mesh.view();
        for (std::size_t id = 0; id < std::min(model.finishes.size(), palette.size() - 1); ++id) {
            if (model.finishes[id].material == none) continue;
            palette[id + 1] = {.material = id_of(tinted_finish(part.material), finishes),
                               .color = mean_color(model.look, model.finishes[id].material)};
        }
    }
    apply_palette(part, grid, palette, finishes);
    require(make_shape(def, part.def.shape));
}

void PartMaker::make_sprite(ScriptPart& part, const ScriptGrid& grid, std::vector<Finish>& finishes) {
    const int image = image_named(grid.image);
    const Pixels pixels =
        naming(scene_.input(grid.image), [&] { return decode_image(scene_.look.images[image].bytes); });
    GreyPixels greys;
    if (!grid.substances.empty()) {
        greys = read_heightmap(scene_.input(grid.substances));
        if (greys.width != pixels.width || greys.height != pixels.height)
            throw BadInput("its substances and its image differ in size");
    }
    std::vector<std::uint8_t> substances(pixels.rgba.size() / 4);
    for (std::size_t index = 0; index < substances.size(); ++index) {
        const int substance = greys.values.empty() ? 1 : std::max(greys.values[index] >> 8, 1);
        substances[index] = static_cast<std::uint8_t>(pixels.rgba[4 * index + 3] >= 128 ? substance : 0);
    }
    Palette palette;
    apply_palette(part, grid, palette, finishes);
    if (!sprite_finishes_.contains(image)) {
        const TextureMap map{.image = image, .wrap_u = Wrap::clamp, .wrap_v = Wrap::clamp, .nearest = true};
        sprite_finishes_[image] = finish_of({.name = scene_.look.images[image].name, .color_map = map});
    }
    finishes.push_back(sprite_finishes_[image]);
    require(make_shape(SpriteDef{.name = shape_name_,
                                 .pixels = substances,
                                 .size = {pixels.width, pixels.height},
                                 .cell = grid.cell,
                                 .thickness = grid.thickness,
                                 .palette = palette,
                                 .rim = 0,
                                 .collider_tolerance = grid.collider_tolerance},
                       part.def.shape));
}

void PartMaker::apply_palette(const ScriptPart& part, const ScriptGrid& grid, Palette& palette,
                              std::vector<Finish>& finishes) {
    for (const auto& [number, entry] : grid.palette) {
        Substance& substance = palette[number];
        if (entry.color) {
            substance.material = id_of(tinted_finish(part.material), finishes);
            substance.color = {entry.color->x, entry.color->y, entry.color->z, 1};
        } else if (!entry.material.empty()) {
            substance = {.material = id_of(coat_of(entry.material).outside, finishes)};
        }
        substance.health = entry.health;
    }
}

/// That of a material without its colour, which the vertices bring instead.
Finish PartMaker::tinted_finish(const std::string& material) {
    if (const auto found = tinted_finishes_.find(material); found != tinted_finishes_.end()) return found->second;
    const ScriptMaterial& own = scene_.script.materials.at(material);
    Material tinted = material_at(scene_.look, coat_of(material).outside.material);
    tinted.name = material + " tinted";
    tinted.color = {1, 1, 1, tinted.color.w};
    Finish finish = finish_of(tinted);
    finish.colors = true;
    if (own.texture.empty()) scene_.stock_uses.push_back({finish.material, own.stock_texture, false});
    return tinted_finishes_[material] = finish;
}

}  // namespace sunder::io
