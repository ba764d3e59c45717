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

void apply(const Paint& paint, io::Look& look, io::Material& material) {
    const int side = paint.side;
    const auto texels = static_cast<float>(side);
    std::vector<Spot> spots(static_cast<std::size_t>(side) * side);
    const auto spot = [&](int x, int y) -> Spot& { return spots[(y + side) % side * side + (x + side) % side]; };
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            spot(x, y) = paint.at((glm::vec2(x, y) + 0.5f) / texels, io::to_glm(material.color));
    }
    const auto color = [&](int x, int y) { return glm::pow(glm::max(spot(x, y).color, 0.0f), glm::vec3(1 / 2.2f)); };
    const auto normal = [&](int x, int y) {
        const glm::vec2 fall(spot(x - 1, y).height - spot(x + 1, y).height,
                             spot(x, y + 1).height - spot(x, y - 1).height);
        return glm::normalize(glm::vec3(fall * (texels * paint.repeats / 2), 1)) * 0.5f + 0.5f;
    };
    const Vec2 scale{paint.repeats, paint.repeats};
    material.color_map = {.image = io::add_image(look, image_of(side, color)), .scale = scale};
    material.normal_map = {.image = io::add_image(look, image_of(side, normal)), .scale = scale};
    if (paint.is_projected) material.color_map.uv_set = material.normal_map.uv_set = projected_uv_set;
    material.color = {1, 1, 1, material.color.w};
    material.roughness = paint.roughness;
    material.metallic = paint.metallic;
}

}  // namespace

io::Look with_stock_textures(const io::Scene& scene) {
    io::Look look = scene.look;
    for (const io::StockUse& use : scene.stock_uses) {
        if (use.texture == io::StockTexture::plain) continue;
        io::Material material = io::material_at(look, use.material);
        apply(paint_of(use.texture, use.is_rim), look, material);
        const int painted = io::add_material(look, material);
        look.materials[use.material] = look.materials[painted];
        look.materials.pop_back();
    }
    return look;
}

}  // namespace sunder::sandbox
