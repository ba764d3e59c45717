#pragma once

#include <map>
#include <optional>
#include <vector>

#include "apps/sandbox/render/gl.h"
#include "io/model.h"

namespace sunder::sandbox {

/// A map of this set, which no vertex has, is projected from three sides.
inline constexpr int projected_uv_set = 8;

/// A model's materials and textures on the graphics card, by MaterialId.
class Palette {
public:
    /// The texture units below this are the palette's.
    static constexpr int unit_count = 4;

    /// An image that cannot be decoded is left out, with a warning on standard error.
    explicit Palette(const io::Model& model);

    std::size_t size() const { return materials_.size(); }
    bool is_blended(std::size_t id) const { return materials_[id].alpha == io::Alpha::blend; }

    /// Whether what is behind it must show, even if that is blended and drawn later.
    bool is_faint(std::size_t id) const { return is_blended(id) && materials_[id].color.w < 0.5f; }

    /// Sets the uniforms of `shaders::material`, the textures and the culling.
    void bind(std::size_t id, const Program& program) const;

private:
    using TextureKey = std::pair<int, bool>;  ///< An image, and whether it holds sRGB colours rather than data.

    std::vector<io::Material> materials_;
    std::map<TextureKey, std::optional<GlTexture>> textures_;
};

}  // namespace sunder::sandbox
