#pragma once

#include "geometry/fracture/assembly.h"
#include "geometry/fracture/cell_mesh.h"
#include "geometry/polygon/edge_sum.h"
#include "geometry/polygon/triangulate.h"
#include "geometry/solid/prepared_data.h"

namespace sunder {

/// Makes what is left of a mesh when the fragments of some cells are taken out. It keeps its memory between calls.
///
/// The rest is the mesh minus the fragments, as surfaces: their skin is cut out of the triangles that it came from, and
/// their cut faces, turned over, line the hole. A difference of closed surfaces is closed, and triangles that no
/// fragment touches stay exactly as they were, so a solid does not grow finer all over with each hit.
class RestBuilder {
public:
    /// Fills `out` for FragmentSplitter, and points the fragments' flats that face the rest at cell `rest_cell`.
    void build(const PreparedData& mesh, std::span<const PlacedFragment> fragments, u32 rest_cell, CellMesh& out);

private:
    /// A point of some fragment on an edge of the mesh.
    struct EdgeCut {
        u32 low, high;
        float along;
        u32 point;
    };

    /// A skin triangle of some fragment.
    struct Taken {
        u32 source;
        u32 fragment;
        u32 triangle;
    };

    struct OpenFlat {
        u64 outline;
        u32 fragment;
        Flat* flat;  ///< Null once its twin has turned up.
    };

    u32 point_at(Vec3 position, u32 body);
    u32 point_copy(u32 vertex, u32 body);
    u32 vertex_copy(u32 vertex, u32 body);
    void gather(u32 fragment);
    void cut_triangle(u32 triangle, std::span<const Taken> taken);
    u32 local_corner(const SkinVertex& vertex, Triangle source);
    std::span<const EdgeCut> cuts_on(u32 low, u32 high) const;
    bool has_cut_side(Triangle vertices) const;
    bool is_taken_whole(const Taken& taken) const;
    void line_hole(u32 rest_cell);
    void drop_unused_points();

    const PreparedData* mesh_ = nullptr;
    std::span<const PlacedFragment> fragments_;
    CellMesh* out_ = nullptr;

    IndexTable places_;
    Buffer<u32> point_copies_;
    Buffer<u32> vertex_copies_;
    Buffer<u32> first_points_;     ///< Where each fragment starts in `fragment_points_`.
    Buffer<u32> fragment_points_;  ///< The point of `out_` for each point of a fragment.
    Buffer<u8> is_near_;           ///< For each point of the mesh: whether it is a corner of a triangle that is cut.
    Buffer<EdgeCut> edge_cuts_;
    Buffer<Taken> taken_, spare_taken_;

    Buffer<SkinVertex> corners_;  ///< Of the triangle being cut.
    Buffer<DVec2> corner_places_;
    Buffer<u32> corner_vertices_;
    Buffer<u32> point_corners_;
    EdgeSum outline_;
    Buffer<DirectedEdge> edges_;
    Buffer<Triangle> fill_;
    Triangulator triangulator_;

    Buffer<OpenFlat> flats_;
    IndexTable outlines_;
};

}  // namespace sunder
