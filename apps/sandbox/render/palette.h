#pragma once

#include <map>
#include <optional>

#include "apps/sandbox/render/gl.h"
#include "io/model.h"

namespace sunder::sandbox {

/// A map of this set, which no vertex has, is projected from three sides.
inline constexpr int projected_uv_set = 8;

/// A model's materials and textures on the graphics card, by Finish::material.
class Palette {
public:
    /// The texture units below this are the palette's.
    static constexpr int unit_count = 4;

    /// An image that cannot be decoded is left out, with a warning on standard error.
    explicit Palette(const io::Model& model);

    bool is_blended(int id) const { return materials_.at(id).alpha == io::Alpha::blend; }

    /// Whether what is behind it must show, even if that is blended and drawn later.
    bool is_faint(int id) const { return is_blended(id) && materials_.at(id).color.w < 0.5f; }

    /// Sets the uniforms of `shaders::material`, the textures and the culling.
    void bind(int id, const Program& program) const;

private:
    using TextureKey = std::pair<int, bool>;  ///< An image, and whether it holds sRGB colours rather than data.

    std::map<int, io::Material> materials_;
    std::map<TextureKey, std::optional<GlTexture>> textures_;
};

}  // namespace sunder::sandbox
