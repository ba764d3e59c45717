#pragma once

#include <string_view>

#include "io/model_builder.h"

namespace sunder::io {

/// Adds an OBJ, FBX, STL, PLY or OFF file to `builder`, through Assimp. Throws BadInput.
void read_imported(std::string_view bytes, ModelBuilder& builder);

}  // namespace sunder::io
