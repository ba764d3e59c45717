#pragma once

#include <span>

#include "base/vector.h"
#include "geometry/mesh/triangle.h"

namespace sunder {

/// Fills closed loops with triangles by one sweep: O(n log n), plus a look along the sweep line for each notch or hole
/// that opens in it. It keeps its memory between calls.
///
/// The sweep is the one for monotone polygons (de Berg et al., Computational Geometry, chapter 3), arranged so that
/// geometry only ever chooses between steps that are all topologically valid.
class Triangulator {
public:
    /// Appends to `out` triangles whose boundary is exactly `edges`, which must enter each point as often as they leave
    /// it. Matter lies to the left of an edge. Loops may touch or cross: where they cross the triangles overlap, but
    /// the fill still closes the mesh. No triangle names a point twice.
    void fill(std::span<const DVec2> points, std::span<const DirectedEdge> edges, Buffer<Triangle>& out);

    /// How many separate loops the last `fill` followed. With one, its triangles are connected.
    u32 loop_count() const { return loop_count_; }

private:
    /// One pass of a loop through a point.
    struct Corner {
        DVec2 position;
        u32 point;
        u32 previous, next;
        u32 loop;
        u32 rank;    ///< Its place in the sweep.
        u32 region;  ///< The region beside the edge to `next`, while the sweep crosses that edge.
    };

    /// A corner on the ragged upper border of what has been filled.
    struct Link {
        u32 corner;
        u32 left, right;
    };

    /// A stretch of matter on the sweep line, between two edges that are named by the corners they leave.
    struct Region {
        u32 left_edge, right_edge;
        u32 left, right;  ///< The ends of its chain of links.
        u32 top;          ///< The link that the sweep passed last.
        u32 slot;         ///< In `active_`.
    };

    struct Event {
        DVec2 position;
        u32 corner;
    };

    void link_corners(std::span<const DVec2> points, std::span<const DirectedEdge> edges);
    u32 drop_repeated_corners();
    bool fill_if_convex();
    void sort_events();
    void untangle(std::span<Event> events);
    void swap_exits(u32 a, u32 b);
    void label_loops();
    void sweep(u32 corner);
    void start(u32 corner);
    void finish(u32 corner);
    u32 region_around(u32 corner, double least_depth) const;
    double depth_behind(u32 edge, DVec2 position) const;
    u32 add_region(Region region);
    void remove_region(u32 region);
    u32 add_link(u32 corner, u32 left, u32 right);
    void extend_left(Region& region, u32 corner);
    void extend_right(Region& region, u32 corner);
    void emit(u32 a, u32 b, u32 c);
    bool turns_left(u32 a, u32 b, u32 c) const;

    Buffer<Corner> corners_;
    Buffer<u32> leaving_;
    Buffer<Event> events_, spare_events_;
    Buffer<u32> counts_;
    Buffer<Link> links_;
    Buffer<Region> regions_;
    Buffer<u32> active_;
    Buffer<Triangle>* out_ = nullptr;
    u32 loop_count_ = 0;
    double noise_ = 0;  ///< Positions are rounded to multiples of this, so that those meant to be equal are.
};

}  // namespace sunder
