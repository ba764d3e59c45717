#include "apps/sandbox/render/palette.h"

#include <fmt/core.h>

#include <array>
#include <cmath>

#include "io/error.h"
#include "io/vectors.h"

namespace sunder::sandbox {

namespace {

struct Slot {
    const char* name;  ///< Of its uniforms.
    io::TextureMap io::Material::*map;
    bool is_color;
};

constexpr std::array<Slot, Palette::unit_count> slots{{{"color", &io::Material::color_map, true},
                                                       {"normal", &io::Material::normal_map, false},
                                                       {"metal", &io::Material::metallic_roughness_map, false},
                                                       {"emission", &io::Material::emission_map, true}}};

std::optional<GlTexture> upload(const io::Image& image, bool is_color) {
    io::Pixels pixels;
    try {
        pixels = io::decode_image(image.bytes);
    } catch (const io::BadInput& error) {
        fmt::print(stderr, "sunder: warning: the texture {} is not shown: {}\n", image.name, error.what());
        return {};
    }
    GlTexture texture;
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, is_color ? GL_SRGB8_ALPHA8 : GL_RGBA8, pixels.width, pixels.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels.rgba.data());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

glm::mat3 uv_transform(const io::TextureMap& map) {
    const float cosine = std::cos(map.rotation), sine = std::sin(map.rotation);
    return {glm::vec3(cosine, -sine, 0) * map.scale.x, glm::vec3(sine, cosine, 0) * map.scale.y,
            glm::vec3(map.offset.x, map.offset.y, 1)};
}

}  // namespace

Palette::Palette(const io::Model& model) {
    for (const io::Finish& finish : model.finishes) {
        const auto read = [&] { return io::material_at(model.look, finish.material); };
        if (materials_.contains(finish.material)) continue;
        const io::Material& material = materials_[finish.material] =
            finish.material == io::none ? io::Material{.color = {0.6f, 0.6f, 0.6f, 1}} : io::naming(model.file, read);
        for (const Slot& slot : slots) {
            const int image = (material.*slot.map).image;
            const auto [entry, is_new] = textures_.try_emplace({image, slot.is_color});
            if (is_new && image != io::none) entry->second = upload(model.look.images[image], slot.is_color);
        }
    }
}

void Palette::bind(int id, const Program& program) const {
    const io::Material& material = materials_.at(id);
    program.set("base_color", io::to_glm(material.color));
    program.set("metallic", material.metallic);
    program.set("roughness", material.roughness);
    program.set("emission", io::to_glm(material.emission));
    program.set("alpha_cutoff", material.alpha == io::Alpha::mask ? material.alpha_cutoff : 0.0f);
    program.set("is_blended", material.alpha == io::Alpha::blend);
    (material.double_sided ? glDisable : glEnable)(GL_CULL_FACE);

    for (int unit = 0; unit < unit_count; ++unit) {
        const std::string name = slots[unit].name;
        const io::TextureMap& map = material.*slots[unit].map;
        const std::optional<GlTexture>& texture = textures_.at({map.image, slots[unit].is_color});
        program.set((name + "_map.uv_set").c_str(), texture ? map.uv_set : io::none);
        program.set_texture((name + "_image").c_str(), unit, GL_TEXTURE_2D, texture ? GLuint{*texture} : 0);
        if (!texture) continue;
        program.set((name + "_map.transform").c_str(), uv_transform(map));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, static_cast<GLint>(map.wrap_u));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, static_cast<GLint>(map.wrap_v));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, map.nearest ? GL_NEAREST : GL_LINEAR);
    }
}

}  // namespace sunder::sandbox
