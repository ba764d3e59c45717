#pragma once

#include "base/disjoint_sets.h"
#include "base/overlapping_pairs.h"
#include "geometry/hull/hull_builder.h"
#include "geometry/mesh/plane_split.h"
#include "geometry/mesh/welder.h"
#include "sunder/fracture.h"

namespace sunder {

/// Covers closed solids with convex hulls, such that those of different solids do not overlap. It keeps its memory.
///
/// Each solid starts as one part, and the part whose hull holds the most air is cut in two until little air is left.
class Decomposer {
public:
    struct Part {
        u32 solid;
        ConvexHull hull;  ///< In `store()`.
        Range points;
        Range triangles;
        Box bounds;
        double volume;
        bool is_final;  ///< Cutting it has been tried and gave nothing.

        double air() const { return hull.volume - volume; }
    };

    void begin(const Kernels& kernels, const ColliderDef& def);

    /// Gives the next solid, numbered from 0, from 1 to `max_hulls` hulls. It need only be closed once equal points are
    /// welded.
    void add_solid(const Surface& surface, double volume, u32 max_hulls);

    /// Removes the overlaps between solids, and returns the parts in the order of their solids.
    std::span<const Part> finish();

    const HullStore& store() const { return store_; }

private:
    struct Solid {
        double volume;
        u32 room;  ///< For more hulls.
        bool is_whole;
    };

    /// A direction from one hull toward another, and how far each reaches into the other along it.
    struct Overlap {
        DVec3 normal;
        double first_ends, second_starts;
    };

    bool split(u32 part);
    void weld(const Part& part);
    u32 label_shells(std::span<const Triangle> triangles, u32 point_count);
    void add_parts(u32 solid, std::span<const Vec3> points, std::span<const Triangle> triangles, u32 most);
    void add_part(u32 solid, std::span<const Vec3> points, std::span<const Triangle> triangles,
                  std::span<const u32> chosen);

    template <class Visit>
    void for_each_overlap(Visit visit);
    std::optional<Overlap> find_overlap(const ConvexHull& first, const ConvexHull& second) const;
    void separate(Part& first, Part& second, const Overlap& overlap);
    void trim(Part& part, const Plane& plane);

    const Kernels* kernels_ = nullptr;
    ColliderDef def_;
    Buffer<Solid> solids_;
    Buffer<Part> parts_;
    Buffer<Vec3> points_;
    Buffer<Triangle> triangles_;
    HullStore store_;

    HullBuilder builder_;
    PlaneSplitter splitter_;
    Welder welder_;
    DisjointSets sets_;
    Buffer<u32> labels_;
    Buffer<u32> shell_numbers_;
    Groups shells_;
    Buffer<u32> numbers_;
    Buffer<float> areas_;
    Buffer<NumberedBox> boxes_;
    Buffer<u8> crowded_;
    Buffer<Vec3> trimmed_;
    Buffer<Part> sorted_;
};

}  // namespace sunder
