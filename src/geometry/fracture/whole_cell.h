#pragma once

#include "base/disjoint_sets.h"
#include "geometry/fracture/fragment.h"

namespace sunder {

/// Makes a fragment of a cell that is matter through and through. It keeps its memory between calls.
class WholeCellWriter {
public:
    void write(const Polytope& cell, const Grid& grid, u32 body, FragmentStore& store);

private:
    bool write_points(const Polytope& cell, const Grid& grid, FragmentStore& store);
    void write_face(const Polytope& cell, Polytope::HalfEdge first, u32 body, FragmentStore& store) const;

    Buffer<Polytope::HalfEdge> face_edges_;
    Buffer<u32> vertex_points_;
    DisjointSets twins_;
};

}  // namespace sunder
