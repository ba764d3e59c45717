#include "apps/sandbox/scene/stock_textures.h"

#include <fmt/core.h>

#include <cmath>

#include "apps/sandbox/render/palette.h"
#include "apps/sandbox/scene/paints.h"
#include "io/vectors.h"

namespace sunder::sandbox {

namespace {

/// A PPM, because compressing what is about to be decoded would take longer than painting it.
template <class Texel>
io::Image image_of(int side, Texel texel) {
    std::string bytes = fmt::format("P6\n{0} {0}\n255\n", side);
    for (int index = 0; index < side * side; ++index) {
        const glm::ivec3 levels(glm::clamp(texel(index % side, index / side), 0.0f, 1.0f) * 255.0f + 0.5f);
        bytes.append({static_cast<char>(levels.x), static_cast<char>(levels.y), static_cast<char>(levels.z)});
    }
    return {"stock", "image/x-portable-pixmap", std::move(bytes)};
}

/// Its colours, and its normals.
std::array<io::Image, 2> images_of(const Paint& paint, glm::vec3 base) {
    const int side = paint.side;
    const auto texels = static_cast<float>(side);
    std::vector<Spot> spots(static_cast<std::size_t>(side) * side);
    const auto spot = [&](int x, int y) -> Spot& { return spots[(y + side) % side * side + (x + side) % side]; };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) spot(x, y) = paint.at((glm::vec2(x, y) + 0.5f) / texels, base);
    }
    const auto color = [&](int x, int y) { return glm::pow(glm::max(spot(x, y).color, 0.0f), glm::vec3(1 / 2.2f)); };
    const auto normal = [&](int x, int y) {
        const glm::vec2 fall(spot(x - 1, y).height - spot(x + 1, y).height,
                             spot(x, y + 1).height - spot(x, y - 1).height);
        return glm::normalize(glm::vec3(fall * (texels * paint.repeats / 2), 1)) * 0.5f + 0.5f;
    };
    return {image_of(side, color), image_of(side, normal)};
}

}  // namespace

io::Model StockTextures::dress(const io::Scene& scene) {
    io::Model model;
    model.file = scene.file;
    model.finishes = scene.finishes;
    io::Look& look = model.look = scene.look;
    std::map<Key, int> firsts;  // Of each pair of images in the look.
    std::map<std::tuple<Key, float, float, float, float>, int> dressed;
    std::map<int, int> replacements;
    for (const io::StockUse& use : scene.stock_uses) {
        if (use.texture == io::StockTexture::plain) continue;
        io::Material material = io::material_at(look, use.material);
        const Paint paint = paint_of(use.texture, use.is_rim);

        // Mortar keeps its colour whatever that of the bricks, so they cannot be tinted.
        const Vec4 color = material.color;
        const glm::vec3 base =
            use.texture == io::StockTexture::brick && !use.is_rim ? glm::vec3(io::to_glm(color)) : glm::vec3(0.7f);
        const Key key(use.texture, use.is_rim, base.x, base.y, base.z);
        if (!images_.contains(key)) images_[key] = images_of(paint, base);
        if (firsts.try_emplace(key, static_cast<int>(look.images.size())).second)
            look.images.insert(look.images.end(), images_[key].begin(), images_[key].end());

        const io::TextureMap map{.uv_set = paint.is_projected ? projected_uv_set : 0,
                                 .scale = {paint.repeats, paint.repeats}};
        material.color_map = material.normal_map = map;
        material.color_map.image = firsts[key];
        material.normal_map.image = firsts[key] + 1;
        const glm::vec3 tint = glm::vec3(io::to_glm(color)) / glm::max(base, 1e-6f);
        material.color = {tint.x, tint.y, tint.z, color.w};
        material.roughness = paint.roughness;
        material.metallic = paint.metallic;
        const auto [entry, is_new] = dressed.try_emplace({key, color.x, color.y, color.z, color.w});
        if (is_new) entry->second = io::add_material(look, material);
        replacements[use.material] = entry->second;
    }

    std::map<std::string, int> equals;
    for (io::Finish& finish : model.finishes) {
        if (replacements.contains(finish.material)) finish.material = replacements[finish.material];
        if (finish.material != io::none)
            finish.material = equals.try_emplace(look.materials[finish.material], finish.material).first->second;
    }
    return model;
}

}  // namespace sunder::sandbox
