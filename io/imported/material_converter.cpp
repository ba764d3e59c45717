#include "io/imported/material_converter.h"

#include <algorithm>
#include <cmath>

#include "io/error.h"
#include "io/files.h"

namespace sunder::io {

namespace fs = std::filesystem;

namespace {

template <class Value>
Value property(const aiMaterial& material, const char* key, unsigned type, unsigned index, const Value& fallback) {
    Value value = fallback;
    return material.Get(key, type, index, value) == AI_SUCCESS ? value : fallback;
}

Wrap wrap_of(int mode) {
    if (mode == aiTextureMapMode_Mirror) return Wrap::mirror;
    return mode == aiTextureMapMode_Clamp || mode == aiTextureMapMode_Decal ? Wrap::clamp : Wrap::repeat;
}

/// Exporters write the path on the artist's machine, so the file is also looked for beside the model.
fs::path locate(const fs::path& folder, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    std::erase(name, '"');
    const fs::path file = fs::path(name).filename();
    for (const fs::path& place : {folder / name, folder / file, folder / "textures" / file}) {
        std::error_code ignored;
        if (fs::is_regular_file(place, ignored)) return place;
    }
    throw BadInput("it is missing");
}

bool is_grey(const Pixels& pixels) {
    for (std::size_t start = 0; start < pixels.rgba.size(); start += 4) {
        if (std::abs(pixels.rgba[start] - pixels.rgba[start + 2]) > 16) return false;
    }
    return true;
}

bool is_opaque(const Pixels& pixels) {
    for (std::size_t alpha = 3; alpha < pixels.rgba.size(); alpha += 4) {
        if (pixels.rgba[alpha] != 255) return false;
    }
    return true;
}

/// glTF keeps opacity in the colour map's alpha. The result has the size of the larger of the two.
Pixels with_opacity(const Pixels& color, const Pixels& opacity) {
    const int channel = is_opaque(opacity) ? 0 : 3;
    Pixels merged{std::max(color.width, opacity.width), std::max(color.height, opacity.height), {}};
    for (std::size_t y = 0; y < static_cast<std::size_t>(merged.height); ++y) {
        for (std::size_t x = 0; x < static_cast<std::size_t>(merged.width); ++x) {
            const auto pixel = [&](const Pixels& from) {
                return &from.rgba[4 * (y * from.height / merged.height * from.width + x * from.width / merged.width)];
            };
            merged.rgba.insert(merged.rgba.end(), pixel(color), pixel(color) + 3);
            merged.rgba.push_back(pixel(opacity)[channel]);
        }
    }
    return merged;
}

}  // namespace

int MaterialConverter::material_of(const aiMesh& mesh) {
    if (mesh.mMaterialIndex >= scene_.mNumMaterials) return none;
    const auto [entry, is_new] = materials_.try_emplace({mesh.mMaterialIndex, mesh.HasVertexColors(0)});
    if (is_new) {
        const Material material = convert(*scene_.mMaterials[mesh.mMaterialIndex], mesh.HasVertexColors(0));
        entry->second = add_material(builder_.look(), material);
    }
    return entry->second;
}

Material MaterialConverter::convert(const aiMaterial& source, bool has_vertex_colors) {
    Material material;
    material.name = property(source, AI_MATKEY_NAME, aiString()).C_Str();
    material.color_map = map_of(source, aiTextureType_DIFFUSE);
    if (material.color_map.image == none) material.color_map = map_of(source, aiTextureType_BASE_COLOR);
    material.normal_map = normal_map_of(source);
    material.emission_map = map_of(source, aiTextureType_EMISSIVE);

    // In glTF a colour tints the map and the vertex colours; in the programs that write these formats they replace it.
    const bool is_default = material.name.empty() || material.name == AI_DEFAULT_MATERIAL_NAME;
    if (material.color_map.image == none && !(has_vertex_colors && is_default)) {
        const aiColor3D grey(0.6f);
        const aiColor3D color = is_default ? grey : property(source, AI_MATKEY_COLOR_DIFFUSE, grey);
        material.color = {color.r, color.g, color.b, 1};
    }
    const aiColor3D glow = property(source, AI_MATKEY_COLOR_EMISSIVE, aiColor3D(0));
    material.emission = material.emission_map.image == none ? Vec3{glow.r, glow.g, glow.b} : Vec3{1, 1, 1};

    // Phong's exponent as a microfacet roughness: Walter et al., "Microfacet Models for Refraction", 2007, section 5.2.
    const float exponent = std::max(property(source, AI_MATKEY_SHININESS, 0.0f), 0.0f);
    material.roughness = property(source, AI_MATKEY_ROUGHNESS_FACTOR, std::sqrt(std::sqrt(2 / (exponent + 2))));
    material.metallic = property(source, AI_MATKEY_METALLIC_FACTOR, 0.0f);
    material.double_sided = !is_default && property(source, AI_MATKEY_TWOSIDED, 0) != 0;
    convert_opacity(source, material);
    return material;
}

void MaterialConverter::convert_opacity(const aiMaterial& source, Material& material) {
    // Exporters disagree on whether 0 is clear or solid, and nobody means a model to be invisible.
    const float opacity = property(source, AI_MATKEY_OPACITY, 1.0f);
    if (opacity > 0 && opacity < 1) {
        material.color.w = opacity;
        material.alpha = Alpha::blend;
    }
    aiString mask_name, color_name;
    if (source.GetTexture(aiTextureType_OPACITY, 0, &mask_name) != AI_SUCCESS) return;
    source.GetTexture(aiTextureType_DIFFUSE, 0, &color_name);
    if (mask_name != color_name) {
        try {
            const Pixels mask = decode_image(load_image(mask_name.C_Str()).bytes);
            const bool has_color = material.color_map.image != none;
            const Pixels color = has_color ? pixels_of(material.color_map) : Pixels{1, 1, {255, 255, 255, 255}};
            material.color_map.image =
                add_image(builder_.look(), make_image(material.name, encode_png(with_opacity(color, mask))));
        } catch (const std::runtime_error& error) {
            return builder_.warn_of_texture(mask_name.C_Str(), error.what());
        }
    }
    if (material.alpha == Alpha::opaque) material.alpha = Alpha::mask;
}

TextureMap MaterialConverter::map_of(const aiMaterial& source, aiTextureType type) {
    aiString name;
    if (source.GetTexture(type, 0, &name) != AI_SUCCESS) return {};
    TextureMap map{.image = image_of(name.C_Str()),
                   .uv_set = std::clamp(property(source, AI_MATKEY_UVWSRC(type, 0), 0), 0, int{limits::uv_sets} - 1),
                   .wrap_u = wrap_of(property(source, AI_MATKEY_MAPPINGMODE_U(type, 0), 0)),
                   .wrap_v = wrap_of(property(source, AI_MATKEY_MAPPINGMODE_V(type, 0), 0))};
    const aiUVTransform transform = property(source, AI_MATKEY_UVTRANSFORM(type, 0), aiUVTransform());
    const aiVector2D scale = transform.mScaling, move = transform.mTranslation;
    if (std::isfinite(scale.x + scale.y + move.x + move.y)) {
        map.scale = {scale.x, scale.y};
        map.offset = {move.x, 1 - scale.y - move.y};  // glTF's v runs downward.
    }
    return map;
}

TextureMap MaterialConverter::normal_map_of(const aiMaterial& source) {
    aiString name;
    if (source.GetTexture(aiTextureType_NORMALS, 0, &name) == AI_SUCCESS) return map_of(source, aiTextureType_NORMALS);
    if (source.GetTexture(aiTextureType_HEIGHT, 0, &name) != AI_SUCCESS) return {};
    // OBJ's map_Bump is a normal map to Blender and a height map to older programs. glTF has only the first.
    try {
        if (is_grey(decode_image(load_image(name.C_Str()).bytes))) throw BadInput("glTF has no height maps");
    } catch (const std::runtime_error& error) {
        builder_.warn_of_texture(name.C_Str(), error.what());
        return {};
    }
    return map_of(source, aiTextureType_HEIGHT);
}

int MaterialConverter::image_of(const std::string& name) {
    const auto [entry, is_new] = images_.try_emplace(name, none);
    try {
        if (is_new) entry->second = add_image(builder_.look(), load_image(name));
    } catch (const std::runtime_error& error) {
        builder_.warn_of_texture(name, error.what());
    }
    return entry->second;
}

Image MaterialConverter::load_image(const std::string& name) const {
    const aiTexture* embedded = scene_.GetEmbeddedTexture(name.c_str());
    // A height of zero marks the bytes of an image file, which is the only kind that FBX embeds.
    if (embedded != nullptr && embedded->mHeight == 0 && embedded->mWidth > 0) {
        return make_image(fs::path(aiScene::GetShortFilename(name.c_str())).stem().string(),
                          {reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
    }
    return read_image(locate(builder_.file().parent_path(), name));
}

Pixels MaterialConverter::pixels_of(const TextureMap& map) const {
    return decode_image(builder_.look().images[map.image].bytes);
}

}  // namespace sunder::io
