#pragma once

#include "geometry/contour/bit_grid.h"

namespace sunder::contour {

/// A sample is a depth in matter: 128 and above is inside, and one cell is this many levels. The surface lies at 127.5,
/// which no sample can have, so no vertex lies on a grid point and no triangle has zero area.
inline constexpr double levels_a_cell = 63;

/// Cells from the surface beyond which a level says no more.
inline constexpr double field_band = 128 / levels_a_cell;

/// Of a depth in cells.
inline u8 to_level(double depth) {
    return static_cast<u8>(static_cast<i32>(greater(0.0, lesser(depth * levels_a_cell + 128, 255.0))));
}

/// Samples in someone else's memory, with one more layer on every side for the normals.
struct Field {
    const u8* levels;
    Int3 size;   ///< Without that layer; up to 62.
    Int3 first;  ///< Sample (0, 0, 0) is this many cells from `origin`.
    Vec3 origin;
    Vec3 cell;
    bool is_interpolated;

    Int3 strides() const { return {1, size.x + 2, (size.x + 2) * (size.y + 2)}; }
    u32 index_of(Int3 place) const { return static_cast<u32>(dot(place + Int3{1, 1, 1}, strides())); }

    /// Any field that has the same samples gives the same bits, wherever it begins.
    Vec3 position(Int3 place, Vec3 shift = {}) const { return times(to_float(first + place) + shift, cell) + origin; }
};

/// Replaces `rows` with a bit for each sample that is in matter.
void find_inside(const Field& field, Buffer<u64>& rows);

}  // namespace sunder::contour
