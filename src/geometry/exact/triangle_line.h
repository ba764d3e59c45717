#pragma once

#include <array>

#include "geometry/exact/grid.h"

// Within one triangle a plane is a line, known by its heights at the three corners. In those barycentric terms two
// lines meet at their cross product and a side test is a 3×3 determinant, and a triangle of no area is no special case.

namespace sunder {

struct TriangleLine {
    IVec3 heights;
    DVec3 rounded;  ///< `heights` as doubles.
    u32 face;       ///< The plane's number in its cell, which ranks it in ties; `none` for a side of the triangle.
};

inline TriangleLine line_of(const GridPlane& plane, u32 face, const std::array<GridPoint, 3>& corners) {
    const IVec3 heights{plane.height(corners[0]), plane.height(corners[1]), plane.height(corners[2])};
    return {heights, to_double(heights), face};
}

/// Side i lies opposite corner i.
inline constexpr std::array<TriangleLine, 3> triangle_sides{
    {{{-1, 0, 0}, {-1, 0, 0}, none}, {{0, -1, 0}, {0, -1, 0}, none}, {{0, 0, -1}, {0, 0, -1}, none}}};

/// The cross product of two lines in doubles, with the size of its terms, which bounds its error.
struct Meeting {
    DVec3 weights;
    DVec3 magnitude;
};

inline Meeting meeting_of(const TriangleLine& first, const TriangleLine& second) {
    const DVec3 a = first.rounded;
    const DVec3 b = second.rounded;
    const DVec3 plus{a.y * b.z, a.z * b.x, a.x * b.y};
    const DVec3 minus{a.z * b.y, a.x * b.z, a.y * b.x};
    return {plus - minus, abs(plus) + abs(minus)};
}

/// The sign of the determinant of three lines, with ties broken. Zero only if no two of them cross.
i32 exact_orientation(const TriangleLine& a, const TriangleLine& b, const TriangleLine& c);

/// As `exact_orientation`, given `meeting_of(a, b)`, and nearly always in doubles.
inline i32 orientation(const Meeting& meeting, const TriangleLine& a, const TriangleLine& b, const TriangleLine& c) {
    const double value = dot(meeting.weights, c.rounded);
    if (std::abs(value) <= dot(meeting.magnitude, abs(c.rounded)) * 0x1p-49) return exact_orientation(a, b, c);
    return value > 0 ? 1 : -1;
}

/// The barycentric weights, summing to 1, of the place inside the triangle where two lines cross.
DVec3 crossing_weights(const Meeting& meeting, const TriangleLine& a, const TriangleLine& b);

}  // namespace sunder
