#pragma once

#include "matter/surface/sheet_shape.h"

namespace sunder {

/// Gives `shape`, whose thickness is set, the plane, the grid and the charts of an artist's flat mesh, and `out` its
/// matter. `back` may be empty.
Status read_flat_mesh(const MeshView& mesh, const MeshView& back, SheetShape& shape, planar::Figures& out);

std::array<DVec3, 3> corners_of(const MeshView& mesh, u32 triangle);
DVec3 twice_area_of(const std::array<DVec3, 3>& corners);

/// Refuses attributes and indices that do not fit the positions, and numbers that are not finite.
Status check_mesh(const MeshView& mesh);

}  // namespace sunder
