#pragma once

#include <tiny_gltf.h>

#include <filesystem>
#include <string_view>

namespace sunder::io {

/// The JSON in the bytes of a .gltf or .glb file. Throws BadInput if a GLB is shorter than it says.
std::string_view json_of(std::string_view bytes);

/// Parses `bytes` and loads the buffers and images that they name from `folder`. An image that has its own file or
/// data URI is left undecoded in `Image::image`, which is empty if the file is missing. Throws BadInput.
tinygltf::Model load_document(std::string_view bytes, const std::filesystem::path& folder);

}  // namespace sunder::io
