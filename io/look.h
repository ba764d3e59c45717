#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "io/image.h"
#include "sunder/math.h"

namespace sunder::io {

/// The materials of a model and all that they refer to. Materials, textures and samplers are held as the text of
/// glTF objects, so that extensions which Sunder has never heard of pass through it unharmed.
struct Look {
    std::vector<std::string> materials;
    std::vector<std::string> textures;
    std::vector<std::string> samplers;
    std::vector<Image> images;
    std::set<std::string> extensions_used;
    std::set<std::string> extensions_required;
    std::string copyright;
};

/// Stands for no material, image or piece.
inline constexpr int none = -1;

/// With glTF's numbers, which are OpenGL's.
enum class Wrap : int { repeat = 10497, clamp = 33071, mirror = 33648 };

struct TextureMap {
    int image = none;  ///< In Look::images.
    int uv_set = 0;
    Vec2 offset{0, 0};  ///< With `rotation` and `scale`, as in KHR_texture_transform.
    float rotation = 0;
    Vec2 scale{1, 1};
    Wrap wrap_u = Wrap::repeat, wrap_v = Wrap::repeat;
    bool nearest = false;  ///< Magnified without smoothing.
};

enum class Alpha : std::uint8_t { opaque, mask, blend };

/// The core of a glTF material: what other formats can say, and what a simple renderer draws. Colours are linear.
struct Material {
    std::string name{};
    Vec4 color{1, 1, 1, 1};
    float metallic = 0;
    float roughness = 0.9f;
    Vec3 emission{0, 0, 0};
    Alpha alpha = Alpha::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    TextureMap color_map{}, normal_map{}, metallic_roughness_map{}, emission_map{};
};

/// These return the index of what they added.
int add_image(Look& look, Image image);
int add_material(Look& look, const Material& material);

/// Adds all of `other` to `look`, and returns the index that its first material has there.
int append_look(Look& look, const Look& other);

Material material_at(const Look& look, int index);

/// How many UV sets a mesh needs to be drawn with that material, counting the textures of its extensions.
int uv_sets_needed(const Look& look, int index);

/// `text` as a JSON string, in quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(const std::string& text);

}  // namespace sunder::io
