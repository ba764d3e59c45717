#pragma once

#include <tiny_gltf.h>

#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "io/model_builder.h"

namespace sunder::io {

/// Copies the materials that are asked for, with their textures, samplers and images, into the builder's Look. It works
/// on the file's own JSON, because tinygltf's form of it drops empty objects and narrows large numbers.
class MaterialCopier {
public:
    /// Throws BadInput if `json` is not JSON, or is nested so deeply that it would overflow tinygltf's stack.
    MaterialCopier(std::string_view json, ModelBuilder& builder);
    ~MaterialCopier();

    /// The index in the Look of material `index` of `gltf`, which is the same file. Passes `none` through.
    int material(const tinygltf::Model& gltf, int index);

private:
    int texture(const tinygltf::Model& gltf, int index);
    int image(const tinygltf::Model& gltf, int index);
    int keep(const nlohmann::json& object, std::vector<std::string>& objects);
    void note_extensions(const nlohmann::json& object);

    ModelBuilder& builder_;
    std::unique_ptr<nlohmann::json> root_;
    std::map<int, int> materials_, textures_, samplers_, images_;  ///< From the file's indices to the Look's.
};

}  // namespace sunder::io
