#pragma once

#include "base/disjoint_sets.h"
#include "geometry/fracture/cell_mesh.h"
#include "geometry/fracture/corner_depths.h"
#include "geometry/polygon/triangulate.h"

namespace sunder {

/// Closes the clipped skin with the parts of the cell's faces that lie in matter. It keeps its memory between calls.
///
/// A cap's outline is made of seams and of stretches of the cell's edges. Which stretches is a matter of counting: the
/// depth of matter is known at one vertex, and changes by one at each piercing.
class CapBuilder {
public:
    struct Cell {
        const Polytope& polytope;
        std::span<const Polytope::HalfEdge> face_edges;
        u32 known_vertex;
        std::span<const BodyDepth> depths;  ///< At `known_vertex`.
    };

    void build(const Cell& cell, const Grid& grid, CellMesh& mesh);

private:
    /// A piercing, on the lower-numbered of its edge's two halves.
    struct Step {
        u32 body;
        Polytope::HalfEdge edge;
        double along;
        i32 change;
        u32 point;
    };

    struct Corner {
        i32 depth;
        u32 point;
        bool reached;
    };

    void find_steps(const Cell& cell);
    void find_depths(const Cell& cell, i32 known_depth, std::span<const Step> steps);
    void add_edge_seams(const Polytope& polytope, u32 body, std::span<const Step> steps);
    void fill_faces(const Polytope& polytope, u32 body);
    void fill_face(const Polytope& polytope, u32 body, u32 face, std::span<const u32> seams);
    void write_regions(u32 body, const Polytope::Face& face);

    const Grid* grid_ = nullptr;
    CellMesh* mesh_ = nullptr;

    Buffer<Step> steps_;
    Buffer<u64> seam_order_;  ///< Body, then the number of the seam.
    Buffer<i32> edge_changes_;
    Buffer<Corner> corners_;
    Buffer<u32> queue_;
    Buffer<CellMesh::Seam> outline_;  ///< Of all the caps of one body.
    Groups face_seams_;

    Triangulator triangulator_;
    Buffer<u32> local_numbers_;  ///< For each point of the mesh, its place in `local_points_`.
    Buffer<u32> local_points_;
    Buffer<DVec2> local_places_;
    Buffer<DirectedEdge> local_edges_;
    Buffer<Triangle> local_triangles_;
    DisjointSets regions_;
    Buffer<u32> region_labels_;
    Groups region_points_;
    Groups region_triangles_;
};

}  // namespace sunder
