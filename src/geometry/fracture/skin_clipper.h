#pragma once

#include "base/index_table.h"
#include "geometry/exact/triangle_clipper.h"
#include "geometry/fracture/cell_mesh.h"
#include "geometry/solid/triangle_query.h"

namespace sunder {

/// Finds the part of a mesh's surface that lies in a cell. It keeps its memory between calls.
///
/// A new point is named by what made it, an edge of the mesh and a face of the cell, and the triangles on both sides of
/// that edge share it.
class SkinClipper {
public:
    /// Fills the skin, seams and piercings of `out`. `face_edges` is from `cell.find_face_edges`.
    void clip(const Kernels& kernels, const PreparedData& mesh, const Polytope& cell,
              std::span<const Polytope::HalfEdge> face_edges, CellMesh& out);

private:
    using Corner = TriangleClipper::Corner;

    struct EdgeCut {
        u32 low, high;  ///< The points of the mesh's edge.
        u32 face;
        u32 vertex;  ///< The latest skin vertex made here.
    };

    void clip_triangle(u32 triangle, std::span<const u32> planes);
    void write_polygon(u32 triangle);
    u32 copy_vertex(u32 vertex, u32 body);
    u32 add_copy(u32 vertex, u32 body);
    u32 cut_edge(u32 triangle, u32 side, const TriangleLine& line);
    u32 pierce(u32 triangle, const Corner& corner);
    void forget_copies();

    const PreparedData* mesh_ = nullptr;
    const Polytope* cell_ = nullptr;
    CellMesh* out_ = nullptr;

    TriangleQuery query_;
    Buffer<FloatPlane> planes_;
    Buffer<u32> plane_faces_;

    Buffer<u32> vertex_copies_;  ///< For each vertex of the mesh; all `none` between calls.
    Buffer<u32> point_copies_;   ///< Likewise for each point.
    Buffer<EdgeCut> edge_cuts_;
    IndexTable edge_table_;

    std::array<GridPoint, 3> grid_corners_{};
    TriangleClipper polygon_;
    Buffer<u32> polygon_vertices_;
};

}  // namespace sunder
