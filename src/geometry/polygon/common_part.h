#pragma once

#include "geometry/mesh/triangle.h"
#include "geometry/polygon/figure.h"

namespace sunder::planar {

/// The outline of what one ring and a figure have in common, for measuring or filling. It is several times as quick as
/// an Overlay, since nothing is snapped or traced, and for the same reason it cannot be cut again. Takes
/// O(corners of the figure + corners of the ring × edges near it). It keeps its memory between calls.
///
/// Every test is exact, with the ring moved by a vanishing amount, so the edges always close. Where the two only
/// touch, they may go around no area.
class CommonPart {
public:
    /// With the figure's matter of one label, or of all if that is 0.
    void find(std::span<const Point> ring, const Figure& figure, u32 label = 0);

    std::span<const DVec2> points() const { return points_; }

    /// They wind around each place of the matter as often as the ring does.
    std::span<const DirectedEdge> edges() const { return edges_; }

private:
    /// Where a walk along one outline passes the other.
    struct Crossing {
        u32 edge;
        u32 point;
        double share;  ///< Of the way along the edge.
        i32 change;    ///< Of the other's winding number.
    };

    i32 cross(Point from, Point to);
    i32 walk_contour(std::span<const Point> contour);
    void walk_ring(i32 winding);
    u32 add_point(DVec2 point);
    void add_edges(u32 from, u32 to, i32 count);

    std::span<const Point> ring_;
    Bounds bounds_;
    Buffer<Crossing> on_edge_, on_ring_;
    Buffer<DVec2> points_;
    Buffer<DirectedEdge> edges_;
};

}  // namespace sunder::planar
