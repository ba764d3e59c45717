#pragma once

#include "geometry/solid/triangle_query.h"

namespace sunder {

/// How many times a body wraps around a place: 1 in plain matter, and more where it passes through itself.
struct BodyDepth {
    u32 body;
    i32 depth;
};

/// +1 if a ray leaves the matter through the triangle, -1 if it enters, and 0 if it misses. The ray carries the edge
/// between the vertex's first two faces on past the third, so the tests are the very ones that clip the skin.
i32 crossing_of(const Polytope& cell, const Polytope::Vertex& vertex, const std::array<GridPoint, 3>& corners);

/// A vertex on the box around the mesh, where there is no matter, or `none`.
u32 find_outer_vertex(const Polytope& cell);

/// Leaves one entry for each body whose depths do not cancel, in rising order.
void sum_by_body(Buffer<BodyDepth>& depths);

/// Finds, exactly, the bodies that hold one vertex of `cell`, and returns the vertex that it chose. `out` receives
/// them in rising order.
u32 find_corner_depths(const Kernels& kernels, const PreparedData& mesh, const Polytope& cell, TriangleQuery& query,
                       Buffer<BodyDepth>& out);

}  // namespace sunder
