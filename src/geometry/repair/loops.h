#pragma once

#include "geometry/repair/stages.h"

namespace sunder::mending {

/// The border of a hole, which passes no point twice. It runs the way that a patch's edges must: against the faces'.
struct Loop {
    u32 first, count;
    u32 surface;
    u32 outer;     ///< The loop in whose plane and patch this one is an island, or else itself.
    DVec3 vector;  ///< Along the patch's normal, and as long as the area that it shows that way.
    DVec3 center;
    Box bounds;
    double warp;  ///< The distance of its farthest point from its plane, as a fraction of its size.
};

/// A step of a loop.
struct Lip {
    u32 point;  ///< Where the step starts.
    u32 face;   ///< The face beside it.
};

struct Loops {
    Buffer<Loop> list;
    Buffer<Lip> lips;

    std::span<const Lip> lips_of(const Loop& loop) const { return {lips.data() + loop.first, loop.count}; }
};

/// Loops that are warped less than this count as plane.
inline constexpr double plane_warp = 0.01;

/// Traces the borders of all surfaces and finds the islands among them. `members` lists the faces of each surface.
Loops find_loops(const Soup& soup, const Surfaces& surfaces, const Groups& members);

/// Coordinates in a plane, counter-clockwise seen from the side of its normal.
class Projection {
public:
    explicit Projection(const Loop& loop) : center_(loop.center) {
        const DVec3 normal = normalized(loop.vector, {0, 0, 1});
        right_ = perpendicular(normal);
        up_ = cross(normal, right_);
    }

    DVec2 operator()(DVec3 point) const { return {dot(point - center_, right_), dot(point - center_, up_)}; }

private:
    DVec3 center_, right_{}, up_{};
};

}  // namespace sunder::mending
