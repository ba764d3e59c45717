#pragma once

#include "geometry/solid/triangle_query.h"

namespace sunder {

/// How many times a body wraps around a place: 1 in plain matter, and more where it passes through itself.
struct BodyDepth {
    u32 body;
    i32 depth;
};

/// Finds, exactly, the bodies that hold one vertex of `cell`, and returns the vertex that it chose. `out` receives
/// them in rising order.
u32 find_corner_depths(const Kernels& kernels, const PreparedData& mesh, const Polytope& cell, TriangleQuery& query,
                       Buffer<BodyDepth>& out);

}  // namespace sunder
