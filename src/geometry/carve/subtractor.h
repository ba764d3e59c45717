#pragma once

#include "geometry/carve/brush.h"
#include "geometry/carve/draft.h"
#include "geometry/exact/triangle_clipper.h"
#include "geometry/fracture/cap_builder.h"

namespace sunder::carve {

/// Takes a convex brush out of a draft. It keeps its memory between calls.
///
/// The brush is a cell, and every decision is made exactly, as in a fracture. Each face loses the polygon that lies in
/// the cell, and the cell's caps, turned over, line the hole.
class Subtractor {
public:
    /// Returns the bounds of all that it may change, which are empty if that is nothing. `brush` must outlive its use.
    Box aim(const Brush& brush, const Box& matter, double noise);

    /// The draft must have the faces in those bounds. Returns false, and leaves it as it was, if the brush would take
    /// no more than a film. `is_cutout` has a flag for each source triangle, or none; see InteriorDef::cutouts.
    bool subtract(Draft& draft, std::span<const u8> is_cutout);

private:
    /// A face of the cell, in grid units.
    struct Side {
        DVec3 normal;  ///< Unit length.
        double offset;
        u32 face;
        bool is_flush = false;  ///< A face lies in it whose matter is within the brush.

        double height(DVec3 place) const { return dot(normal, place) - offset; }
    };

    /// For 64 sides, the ones that a point is clearly outside of, and clearly inside.
    struct Masks {
        u64 outside, inside;
    };

    /// A corner of the polygon that a face loses.
    struct Corner {
        DVec3 weights;
        u32 point;  ///< Of `mesh_`, or `none` at a corner of the face.
        u32 in, out;
    };

    struct Loss {
        u32 face;
        Range corners;
    };

    struct EdgeCut {
        u32 low, high;
        u32 face;
        u32 point;
        double along;
    };

    void find_sides();
    void find_near_faces();
    void add_near(u32 point);
    const Masks* masks_of(u32 point) const { return &masks_[near_numbers_[point] * words_]; }
    void find_flush_sides(const Face& face);
    void nudge(u32 number);
    GridPoint grid_point(u32 point, Vec3 position) const;

    void clip(u32 number);
    Corner make_corner(const Face& face, const TriangleClipper::Corner& corner);
    Corner cut_edge(const Face& face, u32 side, const TriangleLine& line);
    u32 add_point(DVec3 position, DVec3 place, const Face& face);
    u32 find_depths();
    bool takes_more_than_a_film() const;

    void fill_remnant(const Loss& loss);
    void line(const CellMesh::Cap& cap, std::span<const u8> is_cutout);

    const Brush* brush_ = nullptr;
    Draft* draft_ = nullptr;
    double noise_ = 0;  ///< In grid units.
    Box reach_{};
    BrushCell cell_;
    Buffer<Polytope::HalfEdge> face_edges_;
    Buffer<Side> sides_;
    u32 words_ = 0;

    Buffer<u32> near_faces_;
    Buffer<u32> near_numbers_;  ///< For each point of the draft.
    Buffer<DVec3> near_;  ///< The points of faces near the brush, where the exact tests see them once they are rounded.
    Buffer<Masks> masks_;

    TriangleClipper polygon_;
    std::array<GridPoint, 3> grid_corners_{};
    Buffer<EdgeCut> edge_cuts_;
    IndexTable edge_table_;
    u32 edge_room_ = 0;
    Buffer<Corner> corners_;
    Buffer<Loss> losses_;
    CellMesh mesh_;
    Buffer<u32> sources_;  ///< Of each point of `mesh_` that lies on a face: its source triangle, or `none` for lining.
    Buffer<BodyDepth> depths_;
    CapBuilder caps_;

    Buffer<u32> draft_points_;  ///< Of each point of `mesh_`.
    Buffer<DVec2> fill_places_;
    Buffer<u32> fill_points_;
    Buffer<u32> fill_looks_;
    Buffer<DirectedEdge> fill_edges_;
    Buffer<Triangle> fill_;
    Triangulator triangulator_;
};

}  // namespace sunder::carve
