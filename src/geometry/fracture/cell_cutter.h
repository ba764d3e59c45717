#pragma once

#include "geometry/fracture/cap_builder.h"
#include "geometry/fracture/fragment_splitter.h"
#include "geometry/fracture/skin_clipper.h"
#include "geometry/fracture/whole_cell.h"

namespace sunder {

/// Intersects a prepared mesh with convex cells, one at a time. It keeps its memory between calls.
class CellCutter {
public:
    /// Adds the fragments of the matter in `cell` to `store`. The cell has been cut from `mesh.polytope` if
    /// `by_facets`, and otherwise from `mesh.box`.
    void cut(const Kernels& kernels, const PreparedData& mesh, const Polytope& cell, bool by_facets,
             FragmentStore& store);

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
