#pragma once

#include "base/disjoint_sets.h"
#include "base/overlapping_pairs.h"
#include "geometry/fracture/cell_mesh.h"
#include "geometry/mesh/contact.h"

namespace sunder {

/// Parts the matter of a cell into fragments. Closed surfaces stay together where one is a cavity of another, where
/// they overlap, and where they belong to different bodies and touch. It keeps its memory between calls.
class FragmentSplitter {
public:
    void split(const CellMesh& mesh, const Grid& grid, FragmentStore& store);

private:
    struct Shell {
        Surface surface;
        u32 body;
    };

    u32 label_shells();
    u32 join_touching_shells(u32 count, const Grid& grid);
    bool belong_together(const Shell& a, const Shell& b, const Grid& grid);
    void write_fragment(u32 label, FragmentStore& store);
    void write_cap(const CellMesh::Cap& cap, FragmentStore& store);
    bool has_area(u32 a, u32 b, u32 c) const;

    const CellMesh* mesh_ = nullptr;
    DisjointSets sets_;
    Buffer<u32> labels_;  ///< Of each point: its shell, and then its fragment.

    Buffer<Triangle> triangles_;
    Buffer<Triangle> sorted_triangles_;
    Buffer<Shell> shells_;
    Buffer<NumberedBox> boxes_;
    Buffer<u32> shell_labels_;
    ContactFinder contacts_;

    Groups points_;
    Groups vertices_;
    Groups skin_;
    Groups caps_;
    Buffer<u32> point_numbers_;
    Buffer<u32> vertex_numbers_;
};

}  // namespace sunder
