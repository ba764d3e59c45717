#pragma once

#include "base/integers.h"
#include "sunder/prepare.h"

namespace sunder {

/// A mesh that bounds matter. A vertex carries attributes; a point is the place that vertices share.
///
/// Within each body, every edge between two points is used equally often in both directions, no triangle names a point
/// twice, and the signed volume is positive. No point belongs to two bodies, or to none. Bodies may overlap each other
/// and themselves.
struct RepairedMesh {
    Vec3 origin{};  ///< Subtracted from the input's positions; see PreparedMesh::origin.
    Mesh mesh;      ///< Always has unit normals, unit tangents, a first UV set and materials; no vertex is unused.
    Buffer<u32> vertex_points;    ///< The point of each vertex. The vertices of one point have equal positions.
    Buffer<u32> triangle_bodies;  ///< A body is one outer shell with the cavities in it.
    u32 point_count = 0;
    u32 body_count = 0;
};

/// Checks `mesh` and `def`, and makes a solid of the mesh. On success `out` has at least one body.
Status repair(const MeshView& mesh, const PrepareDef& def, RepairedMesh& out, RepairReport& report);

}  // namespace sunder
