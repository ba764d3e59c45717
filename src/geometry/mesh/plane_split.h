#pragma once

#include "base/index_table.h"
#include "geometry/mesh/contact.h"
#include "geometry/polygon/triangulate.h"

namespace sunder {

/// Cuts a closed surface with no attributes in two closed ones, in plain floating point: each point's side is decided
/// once and the rest follows from that. It keeps its memory between calls.
class PlaneSplitter {
public:
    /// `plane` has a unit normal.
    void split(const Surface& surface, const Plane& plane);

    Buffer<Vec3> points;  ///< The surface's own, then those on the plane, which both halves share.
    Buffer<Triangle> below;
    Buffer<Triangle> above;

private:
    u32 cut_edge(u32 a, u32 b);

    u32 first_cut_ = 0;
    Buffer<double> heights_;
    Buffer<Triangle> crossed_;
    Buffer<DirectedEdge> cut_edges_;
    IndexTable table_;
    Buffer<DirectedEdge> outline_;
    Buffer<DVec2> places_;
    Buffer<Triangle> cap_;
    Triangulator triangulator_;
};

}  // namespace sunder
