#pragma once

#include "geometry/polygon/triangulate.h"
#include "geometry/repair/loops.h"

namespace sunder::mending {

/// Spans holes with triangles between the points of their borders. It keeps its memory between holes.
///
/// Warped holes get the triangulation of least area (Barequet and Sharir, Filling gaps in the boundary of a
/// polyhedron).
class Patcher {
public:
    Patcher(const Soup& soup, std::span<const Face> faces, const Loops& loops)
        : soup_(soup), faces_(faces), loops_(loops) {}

    /// Triangles whose boundary is exactly the loop `outer` and its islands. `hole` lists them all. The result lasts
    /// until the next call.
    std::span<const Triangle> span_hole(u32 outer, std::span<const u32> hole);

private:
    struct Corner {
        u32 point;
        u32 previous, next;
        DVec3 beside;  ///< The normal of the face along the edge to `next`, or zero.
        double ear;    ///< The area of the triangle with its neighbours, or -1 once that is cut off.
    };

    struct Ear {
        double area;
        u32 corner;
    };

    void span_in_plane(const Loop& outer, std::span<const u32> hole);
    void span_in_space(const Loop& loop);
    void cut_small_ears();
    void add_least_area();
    double cost_of(u32 first, u32 middle, u32 last) const;
    double total_area(std::span<const Triangle> triangles) const;

    const Soup& soup_;
    std::span<const Face> faces_;
    const Loops& loops_;
    Triangulator triangulator_;
    Buffer<Triangle> in_plane_, in_space_;
    Buffer<u32> points_;
    Buffer<DVec2> projected_;
    Buffer<DirectedEdge> edges_;
    Buffer<Corner> corners_;
    Buffer<Ear> ears_;
    Buffer<double> costs_;
    Buffer<u32> choices_;
};

}  // namespace sunder::mending
