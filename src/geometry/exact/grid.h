#pragma once

#include "base/box.h"
#include "base/simd/kernels.h"
#include "geometry/exact/wide_int.h"

// Every decision of a fracture is made exactly, on integers. A mesh is laid on a grid 2²⁸ units across, which is finer
// than its floats, and planes have integer coefficients.
//
// Ties are broken by simulation of simplicity (Edelsbrunner and Mücke, 1990): each plane of a cell is moved inward by a
// vanishing amount, an earlier plane by vastly more than a later one. No point then lies on a plane, exactly three
// planes meet at a corner of a cell, and all the answers fit one real arrangement, so what is built from them closes.

namespace sunder {

using GridPoint = Vector3<i32>;

/// Grid units. A height that the kernels compute in floats over a unit plane is wrong by less than this.
inline constexpr float float_margin = 256;

/// Maps metres to grid units and back.
struct Grid {
    DVec3 center;
    double scale;  ///< Units a metre: a power of two.
    double step;   ///< 1 / scale.

    DVec3 to_units(DVec3 metres) const { return (metres - center) * scale; }
    DVec3 to_metres(DVec3 units) const { return units * step + center; }

    /// For output. Neighbouring cells reach a shared corner by different arithmetic; rounding to a thirty-second of a
    /// unit first gives them the same floats, even next to zero, where floats are finer than the arithmetic's error.
    Vec3 to_position(DVec3 units) const {
        constexpr DVec3 shifter{0x1.8p47, 0x1.8p47, 0x1.8p47};
        return to_float(to_metres((units + shifter) - shifter));
    }
};

/// The grid on which `bounds` lies within ±2²⁷.
inline Grid grid_around(const Box& bounds) {
    const double scale = 0x1p28 / power_of_two_above(largest(size_of(bounds)));
    return {center_of(bounds), scale, 1 / scale};
}

/// A half-space: inside is where the height is negative. |normal| ≤ 2²⁹ on each axis and |offset| ≤ 2⁶¹.
struct GridPlane {
    IVec3 normal;
    i64 offset;

    i64 height(GridPoint point) const { return normal.x * point.x + normal.y * point.y + normal.z * point.z - offset; }
    GridPlane flipped() const { return {-normal, -offset}; }
};

/// An offset as an integer. One that has to be clamped belongs to a plane that misses the grid either way.
inline i64 to_offset(double offset) {
    return static_cast<i64>(greater(lesser(offset, 0x1p61), -0x1p61));
}

inline IVec3 rounded(DVec3 v) {
    return {static_cast<i64>(round_even(v.x)), static_cast<i64>(round_even(v.y)), static_cast<i64>(round_even(v.z))};
}

/// The plane through `point`, in grid units, with about the given non-zero normal.
inline GridPlane plane_through(DVec3 point, DVec3 normal) {
    const IVec3 whole = rounded(normal * (0x1p29 / largest(abs(normal))));
    return {whole, to_offset(dot(to_double(whole), point))};
}

/// With a unit normal, for the kernels.
inline FloatPlane to_float_plane(DVec3 normal, double offset) {
    const double factor = 1 / length(normal);
    return {to_float(normal * factor), static_cast<float>(offset * factor)};
}

inline FloatPlane to_float_plane(const GridPlane& plane) {
    return to_float_plane(to_double(plane.normal), static_cast<double>(plane.offset));
}

inline FloatPlane flipped(const FloatPlane& plane) {
    return {-plane.normal, -plane.offset};
}

}  // namespace sunder
