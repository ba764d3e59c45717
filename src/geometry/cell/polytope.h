#pragma once

#include <array>

#include "base/range.h"
#include "geometry/exact/grid.h"

namespace sunder {

/// Where a face of a cell came from.
struct FaceSource {
    enum class Kind : u8 {
        bounds,    ///< The box around the mesh. There is no matter on it.
        facet,     ///< Facet `index` of a convex mesh.
        bisector,  ///< The face shared, whole, with cell `index`.
        below,     ///< Cutting plane `index`, with the cell below it. Several cells may lie across it.
        above,     ///< The same, with the cell above it.
    };
    Kind kind;
    u32 index;
};

/// A convex cell, as the exact intersection of half-spaces. Three faces meet at every vertex (see grid.h).
class Polytope {
public:
    struct Face {
        GridPlane plane;
        DVec3 normal;  ///< `plane` in doubles.
        double offset;
        double normal_squared;
        FaceSource source;
        u32 newest_vertex;  ///< Scratch for `clip`.
    };

    /// One of a vertex's three edges, leaving it: vertex × 4 + slot.
    using HalfEdge = u32;

    /// Seen from outside, half-edge `slot` has faces[slot] on its left and the next of `faces` on its right.
    struct Vertex {
        DVec3 position;  ///< Grid units, to within 2⁻⁶ of one.
        std::array<u32, 3> faces;
        std::array<HalfEdge, 3> twins;
        bool settled;  ///< For the caller's use; false on a new vertex.
    };

    void reset_to_box(GridPoint low, GridPoint high);

    /// Keeps the part that is inside `plane`.
    void clip(const Kernels& kernels, const GridPlane& plane, FaceSource source);

    /// As `clip`, in two steps, so that a plane that misses need never be made exact. `rough` must put every vertex at
    /// its true height to within `margin`. Returns whether the plane may cut, in which case `finish_clip` may follow.
    bool begin_clip(const Kernels& kernels, const FloatPlane& rough, float margin);
    void finish_clip(const GridPlane& plane, FaceSource source);

    /// Whether `plane`, of unit normal, has vertices well clear of it on both sides.
    bool is_parted_by(const Kernels& kernels, const FloatPlane& plane) const;

    bool empty() const { return vertices_.empty(); }
    std::span<const Vertex> vertices() const { return vertices_; }
    void settle(u32 vertex) { vertices_[vertex].settled = true; }

    /// In the order of their cuts, including those that later cuts have removed.
    std::span<const Face> faces() const { return faces_; }

    static u32 origin(HalfEdge edge) { return edge / 4; }
    HalfEdge twin(HalfEdge edge) const { return vertices_[edge / 4].twins[edge % 4]; }
    u32 face_of(HalfEdge edge) const { return vertices_[edge / 4].faces[edge % 4]; }

    /// The next half-edge counter-clockwise around the face on the left.
    HalfEdge next(HalfEdge edge) const { return turned(twin(edge)); }

    /// Gives each face one of its half-edges, or `none` if it has been cut away.
    void find_face_edges(Buffer<HalfEdge>& edges) const;

private:
    static HalfEdge turned(HalfEdge edge) { return edge % 4 == 2 ? edge - 2 : edge + 1; }

    u32 add_face(const GridPlane& plane, FaceSource source);
    u32 find_removed(u32 face);
    bool is_outside(const Vertex& vertex, const Face& face) const;
    void place(u32 index);
    void remove_vertex(u32 index);

    Buffer<Face> faces_;
    Buffer<Vertex> vertices_;
    Buffer<PointBlock> points_;  ///< The positions again, for the kernels.
    Buffer<Sides> sides_;        ///< One for each 64 vertices.
    Buffer<u32> removed_;
    Buffer<HalfEdge> cut_edges_;
};

}  // namespace sunder
