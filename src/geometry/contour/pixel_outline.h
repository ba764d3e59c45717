#pragma once

#include "geometry/contour/bit_grid.h"
#include "geometry/polygon/figure.h"

namespace sunder::contour {

/// For -X, +X, -Y and +Y: a bit for each place along that side of a grid at which an outline must have a corner.
using Breaks = std::array<u64, 4>;

/// Appends the edges of the pixels of one layer as rings with the label 1, and with corner (x, y) of the grid at
/// `origin` + (x, y). Pixels that touch only at a corner are apart.
void trace_pixels(const BitGrid& pixels, planar::Point origin, const Breaks& breaks, Buffer<planar::Point>& points,
                  Buffer<planar::Contour>& contours);

}  // namespace sunder::contour
