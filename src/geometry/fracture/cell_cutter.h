#pragma once

#include "geometry/fracture/cap_builder.h"
#include "geometry/fracture/fragment_splitter.h"
#include "geometry/fracture/skin_clipper.h"
#include "geometry/fracture/whole_cell.h"

namespace sunder {

/// Intersects a prepared mesh with convex cells, one at a time. It keeps its memory between calls.
class CellCutter {
public:
    /// Adds the fragments of the matter in `cell`, which must have been cut from `mesh.whole`, to `store`.
    void cut(const Kernels& kernels, const PreparedData& mesh, const Polytope& cell, FragmentStore& store);

private:
    Buffer<Polytope::HalfEdge> face_edges_;
    CellMesh cell_mesh_;
    SkinClipper skin_;
    TriangleQuery query_;
    Buffer<BodyDepth> depths_;
    CapBuilder caps_;
    FragmentSplitter splitter_;
    WholeCellWriter whole_;
};

}  // namespace sunder
