#pragma once

#include <string_view>

#include "io/model_builder.h"

namespace sunder::io {

/// Adds the default scene of a .gltf or .glb file to `builder`. Throws BadInput.
void read_gltf(std::string_view bytes, ModelBuilder& builder);

}  // namespace sunder::io
