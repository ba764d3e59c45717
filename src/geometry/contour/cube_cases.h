#pragma once

#include <array>

#include "base/integers.h"

// The cases of marching cubes (Lorensen and Cline, 1987), worked out from their faces instead of listed.

namespace sunder::contour {

/// Corner c of a cube is at (c & 1, c >> 1 & 1, c >> 2). The edge that leaves it along an axis is 3 c + axis.
inline constexpr u32 cube_edge_numbers = 24;

struct CubeCase {
    std::array<u8, 15> edges;  ///< Three a triangle, counter-clockwise from outside. Spare ones repeat the first.
    u8 triangles;
};

/// By a bit for each corner that is in matter.
///
/// Corners hold together only along edges, so a face with two opposite ones keeps them apart whichever cube it is seen
/// from. No triangle has an edge in a face but that face's own contour. So neighbours always join, and the mesh of two
/// lumps is the mesh of one plus the mesh of the other.
const std::array<CubeCase, 256>& cube_cases();

}  // namespace sunder::contour
