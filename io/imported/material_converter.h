#pragma once

#include <assimp/scene.h>

#include <map>
#include <string>

#include "io/model_builder.h"

namespace sunder::io {

/// Turns the materials of OBJ, FBX and the like into glTF's, in the builder's Look, as they are asked for.
class MaterialConverter {
public:
    MaterialConverter(const aiScene& scene, ModelBuilder& builder) : scene_(scene), builder_(builder) {}

    /// The index in the Look of the material of `mesh`.
    int material_of(const aiMesh& mesh);

private:
    Material convert(const aiMaterial& source, bool has_vertex_colors);
    void convert_opacity(const aiMaterial& source, Material& material);
    TextureMap map_of(const aiMaterial& source, aiTextureType type);
    TextureMap normal_map_of(const aiMaterial& source);
    int image_of(const std::string& name);
    Image load_image(const std::string& name) const;
    Pixels pixels_of(const TextureMap& map) const;

    const aiScene& scene_;
    ModelBuilder& builder_;
    std::map<std::pair<unsigned, bool>, int> materials_;
    std::map<std::string, int> images_;
};

}  // namespace sunder::io
