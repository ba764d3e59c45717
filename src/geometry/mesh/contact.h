#pragma once

#include <span>

#include "base/box.h"
#include "geometry/mesh/triangle.h"

namespace sunder {

/// Triangles over shared points, with the bounds of those that they use.
struct Surface {
    std::span<const Vec3> points;
    std::span<const Triangle> triangles;
    Box bounds;
};

/// The side of the edge that a ray along +Z from the origin passes. The ray is moved by a vanishing amount, so the
/// answer is never "on it", and it flips exactly when the edge is reversed.
inline bool passes_left(DVec3 a, DVec3 b) {
    const double side = a.x * b.y - a.y * b.x;
    if (side != 0) return side > 0;
    return a.y != b.y ? a.y > b.y : b.x > a.x;
}

/// How many times a closed surface wraps around `point`: 1 inside a solid, -1 inside one that is inside out. O(n).
i32 winding_number(const Surface& surface, DVec3 point);

/// Whether `inner` is in the matter of `outer`, given that they do not cross.
bool lies_within(const Surface& inner, const Surface& outer);

/// Finds out whether two surfaces meet, at a cost that follows the triangles near both. It keeps its memory.
class ContactFinder {
public:
    /// True if a triangle of `a` comes within about `gap` of one of `b`. With a negative gap they must pass through
    /// each other by that much, so surfaces that only touch do not meet.
    bool surfaces_meet(const Surface& a, const Surface& b, double gap);

private:
    struct Item {
        Box box;
        u32 triangle;
    };

    bool search(std::span<Item> a, std::span<Item> b, u32 depth);
    bool any_pair_meets(std::span<const Item> a, std::span<const Item> b) const;

    Buffer<Item> items_;
    const Surface* a_ = nullptr;
    const Surface* b_ = nullptr;
    double gap_ = 0;
};

}  // namespace sunder
