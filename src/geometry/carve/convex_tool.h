#pragma once

#include "base/box.h"
#include "sunder/status.h"

namespace sunder::carve {

/// A convex brush as a command holds it: planes about a centre, and a box about the same that holds it all.
struct ConvexTool {
    DVec3 center{};
    Vec3 half_size{};
    Buffer<Vec4> planes;  ///< A unit normal, and an offset from the centre.
};

/// Of what is below all the `given` planes and in the convex hull of `points`. Either may be empty.
Status make_convex_tool(std::span<const Plane> given, std::span<const Vec3> points, ConvexTool& out);

/// No more than the distance from the tool, and negative inside it.
inline double height_above(std::span<const Vec4> planes, DVec3 point) {
    double height = -std::numeric_limits<double>::max();
    for (const Vec4 plane : planes) height = greater(height, dot(to_double(xyz(plane)), point) - plane.w);
    return height;
}

}  // namespace sunder::carve
