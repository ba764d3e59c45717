#pragma once

#include "geometry/polygon/common_part.h"
#include "geometry/query/contact_patch.h"

namespace sunder {

/// A figure that is extruded from z = 0 to `thickness`.
struct Slab {
    planar::Figure figure;
    planar::Bounds bounds;
    Frame frame;  ///< Its origin is grid point (0, 0).
    double unit;
    double thickness;
};

/// Finds what PatchFinder would where only a face or only the rim of a slab can touch, without triangulating it. It
/// keeps its memory between calls.
class SlabContact {
public:
    /// Each returns false if both may touch. Otherwise it sets `patch`, which faces the other.
    bool with_slab(const Slab& slab, const Slab& other, double gap, std::optional<ContactPatch>& patch);
    bool with_surface(const Slab& slab, const PlacedSurface& other, double gap, std::optional<ContactPatch>& patch);

private:
    bool face_with_face(const Slab& slab, const Slab& other, double gap, std::optional<ContactPatch>& patch);
    bool face_with_rim(const Slab& slab, const Slab& other, double gap, std::optional<ContactPatch>& patch);
    bool face_with(const Slab& slab, const PlacedSurface& other, double gap, std::optional<ContactPatch>& patch);
    bool rim_with(const Slab& slab, const PlacedSurface& other, double gap, std::optional<ContactPatch>& patch);
    PlacedSurface rim_near(const Slab& slab, const Box& reach);
    void add_ring(const Slab& slab);
    std::optional<ContactPatch> covered(const Slab& slab, bool is_front, double gap) const;

    PatchFinder patches_;
    Buffer<Vec3> rim_points_;
    Buffer<Triangle> rim_triangles_;
    planar::CommonPart common_;
    Buffer<DVec2> ring_, spare_;
    Buffer<planar::Point> points_, near_points_;
    MomentSum sum_;  ///< In the slab's frame, from `reference_`.
    std::optional<DVec2> reference_;
};

}  // namespace sunder
