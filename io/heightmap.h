#pragma once

#include <filesystem>

#include "io/image.h"

namespace sunder::io {

/// An image of 8 or 16 bits, or a square of little-endian 16-bit heights in a `.r16` or `.raw` file. Throws FileError.
GreyPixels read_heightmap(const std::filesystem::path& file);

}  // namespace sunder::io
