#pragma once

#include <array>
#include <filesystem>
#include <string_view>
#include <vector>

#include "sunder/volume.h"

namespace sunder::io {

namespace vox_limits {
inline constexpr std::size_t voxels = 30'000'000;  ///< With every instance counted.
inline constexpr std::size_t nodes = 1'000'000;    ///< Likewise.
inline constexpr std::size_t depth = 256;
}  // namespace vox_limits

/// All that a MagicaVoxel file shows in its first frame, turned so that Y is up, with its low corner at the origin.
struct VoxModel {
    std::vector<Voxel> voxels;           ///< Of two in one place, the later is the one that shows.
    std::array<Substance, 256> palette;  ///< With the file's colours.
};

/// Throws BadInput.
VoxModel parse_vox(std::string_view bytes);

/// Throws FileError.
VoxModel read_vox(const std::filesystem::path& file);

}  // namespace sunder::io
