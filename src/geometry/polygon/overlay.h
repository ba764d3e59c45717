#pragma once

#include "base/disjoint_sets.h"
#include "base/hash.h"
#include "geometry/polygon/snap_round.h"

namespace sunder::planar {

/// What lies at a place.
struct Fill {
    u32 label = 0;  ///< 0 where there is no matter.
    u32 group = 0;  ///< Matter of different groups never holds together.
    friend bool operator==(Fill, Fill) = default;
};

/// It must give no matter for a winding of zero.
using Rule = Fill (*)(Winding);

/// A weight for each ring of a set, such that the sum is zero only outside them all, whichever way each winds. Chance
/// could make it fail, once in 2³¹ overlaps.
inline u32 weight_of_ring(u32 number) {
    return static_cast<u32>(mix(number + golden_ratio_bits)) | 1;
}

/// Every boolean operation on polygons: rings go in with weights, a rule reads their sums, and connected figures come
/// out. Rings may touch, nest, retrace and cross. The result does not depend on their order. It keeps its memory
/// between calls.
class Overlay {
public:
    void clear() { rounder_.clear(); }
    void add_ring(std::span<const Point> ring, Winding winding) { rounder_.add_ring(ring, winding, false); }

    /// Its labels are its weights of `matter`. All the figures of one overlay must have come out of one earlier
    /// overlay.
    void add_figure(const Figure& figure);

    /// Replaces `out`. Figures that touch only at corners are apart. No corner is straight, unless labels meet there.
    /// Returns false, with nothing, if the rings are too tangled: see SnapRounder.
    bool run(Rule rule, Figures& out);

    u32 crossings() const { return rounder_.crossings(); }

private:
    /// An edge that the sweep line crosses, with the gap above it.
    struct Active {
        Point from, along;
        u32 edge;
        u32 gap;
    };

    /// A stretch of the plane between two edges, from where the sweep finds it to where it meets another.
    struct Gap {
        Winding winding;
        Fill fill;
    };

    /// One side of an edge. That of edge e which runs upward is 2e, and the other 2e + 1.
    struct Side {
        u32 gap;
        u32 next;            ///< `none` unless it bounds matter and has yet to be traced.
        bool goes_straight;  ///< Into the next, with nothing else at that vertex.
    };

    struct Traced {
        u32 figure;
        u32 label;
        Range points;
    };

    void sweep(Rule rule);
    void link_around(u32 vertex);
    void trace(Figures& out);
    void trace_contour(u32 first, u32 figure);
    bool is_border(u32 edge) const { return gaps_[sides_[2 * edge].gap].fill != gaps_[sides_[2 * edge + 1].gap].fill; }

    SnapRounder rounder_;
    Buffer<Active> active_;
    Buffer<u32> arrivals_;  ///< For each vertex, how many edges end there.
    Buffer<Gap> gaps_;
    Buffer<Side> sides_;
    Buffer<u32> spokes_;  ///< The sides of borders that leave the vertex at hand, anticlockwise.
    DisjointSets joined_;
    Buffer<u32> figure_of_;
    Buffer<Traced> traced_;
    Buffer<Point> points_;
    Groups by_figure_;
};

}  // namespace sunder::planar
