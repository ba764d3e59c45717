#pragma once

#include <cstdint>

#include "sunder/damage.h"
#include "sunder/material.h"
#include "sunder/pieces.h"
#include "sunder/shape.h"

// Three frames are in use. A shape has its own. `placement` takes that to the rest frame, which is the world as it was
// built. An island's `pose` takes the rest frame to where the island is now, and starts as that of its parent.

namespace sunder {

struct PartDef {
    Shape shape{};
    Material material{};
    Transform placement{};
    bool loose = false;  ///< It bonds to nothing that it touches, like a vase on a table.

    /// Metres, up to 1. Faces this close to its own touch them, if that is more than the world's `contact_gap`. It is
    /// for modules that do not quite meet.
    float contact_gap = 0;

    Tags immune_to = 0;
    float damage_scale = 1;  ///< 0 makes it unbreakable.

    /// It counts as damaged, and as broken, once this fraction of its volume has left the island that it started in.
    float damaged_at = 0.001f;
    float broken_at = 0.5f;

    std::uint64_t user_data = 0;  ///< Saved with the part.
};

enum class PartState : std::uint8_t { intact, damaged, broken };

struct PartInfo {
    PartDef def;
    PartState state;
    std::uint32_t pieces;
    bool is_pristine;  ///< It has all its pieces, unbroken and in one island, so it looks like any other of its shape.

    /// It has bulk that can be carved. Take its colliders on `ground` tile by tile, as `meshes_changed` names them.
    bool has_tiled_colliders;
};

/// Where a body is and how it moves.
struct Motion {
    Transform pose{};
    DVec3 velocity{};  ///< m/s, of its centroid.
    DVec3 spin{};      ///< rad/s, in world space.
};

/// In the rest frame.
struct Mass {
    double kilograms;
    double volume;
    DVec3 centroid;
    Symmetric3 inertia;  ///< kg m², about the centroid.
};

struct IslandInfo {
    IslandId id;
    IslandId parent;  ///< What it broke from; `ground` too if it was created loose.
    std::uint32_t pieces;
    Mass mass;
    Box bounds;  ///< In the rest frame.
    Motion motion;
};

struct PieceInfo {
    PieceId id;
    IslandId island;
    Mass mass;
    float health;  ///< From 1 down to 0.
};

/// In the rest frame.
struct BondInfo {
    PieceId a, b;  ///< `b` may stand for an anchor.
    float area;
    Vec3 centroid;
    Vec3 normal;         ///< From a toward b.
    Symmetric3 section;  ///< As in Bond.
    float health;        ///< From 1 down to 0.
    float damage_scale;
};

/// The collision shape of a MeshId, in the rest frame: convex hulls for a body, and triangles for `ground`. A
/// surface has hulls on `ground` too, and the triangles are theirs.
struct Colliders {
    Buffer<Hull> hulls;
    Buffer<Vec3> points;
    Buffer<std::uint8_t> hull_indices;
    Buffer<std::uint32_t> triangle_indices;  ///< Into `points`.

    SUNDER_API HullView hull(std::uint32_t index) const;
};

/// Closed rings or convex polygons in the XY plane of the rest frame. Matter lies to the left of each edge.
struct Polygons {
    Buffer<Vec2> points;
    Buffer<Range> rings;
};

/// A cube of terrain that is meshed with 16 cells a side, each 2^`level` of the shape's own.
struct TerrainBlock {
    Int3 place{};             ///< In blocks of its level. Block 0 begins at cell 0.
    std::uint32_t level = 0;  ///< Up to 8.

    /// A bit for each side, from -X, +X and on to +Z, whose neighbour is drawn at another level.
    std::uint32_t stitched_sides = 0;
};

/// Where the cells of terrain, voxels or a sprite lie in the frame of their shape.
struct CellLayout {
    DVec3 origin;  ///< The low corner of cell 0.
    DVec3 cell;    ///< Metres along each axis.
    Int3 size;     ///< Cells of the intact shape.
};

/// All of a part as one mesh, in its shape's frame. Draw vertex v with the pose of `islands[vertex_pieces[v]]` after
/// the part's placement.
struct PartMesh {
    Mesh mesh;
    Buffer<std::uint32_t> vertex_pieces;
    Buffer<PieceId> pieces;
    Buffer<IslandId> islands;  ///< Of each of `pieces`.
};

}  // namespace sunder
