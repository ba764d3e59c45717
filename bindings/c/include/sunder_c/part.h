#pragma once

#include "sunder_c/shape.h"

// What a world says of its parts, pieces and islands. A shape has its own frame. `placement` takes that to the rest
// frame, which is the world as it was built. An island's `pose` takes the rest frame to where the island is now.

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sunder_part_def {
    uint32_t struct_size;
    sunder_shape shape;
    const sunder_material* material;
    sunder_transform placement;
    bool loose;  ///< It bonds to nothing that it touches, like a vase on a table.

    /// Metres, up to 1. Faces this close to its own touch them, if that is more than the world's `contact_gap`. It is
    /// for modules that do not quite meet.
    float contact_gap;

    sunder_tags immune_to;
    float damage_scale;  ///< 0 makes it unbreakable.

    /// It counts as damaged, and as broken, once this fraction of its volume has left the island that it started in.
    float damaged_at;
    float broken_at;

    uint64_t user_data;  ///< Saved with the part.
} sunder_part_def;

typedef uint8_t sunder_part_state;
enum {
    SUNDER_PART_STATE_INTACT = 0,
    SUNDER_PART_STATE_DAMAGED = 1,
    SUNDER_PART_STATE_BROKEN = 2,
};

typedef struct sunder_part_info {
    uint32_t struct_size;
    const sunder_part_def* def;
    sunder_part_state state;
    uint32_t pieces;
    bool is_pristine;  ///< It has all its pieces, unbroken and in one island, so it looks like any other of its shape.

    /// It has bulk that can be carved. Take its colliders on the ground tile by tile, as `meshes_changed` names them.
    bool has_tiled_colliders;
} sunder_part_info;

/// Where a body is and how it moves.
typedef struct sunder_motion {
    sunder_transform pose;
    sunder_dvec3 velocity;  ///< m/s, of its centroid.
    sunder_dvec3 spin;      ///< rad/s, in world space.
} sunder_motion;

/// In the rest frame.
typedef struct sunder_mass {
    double kilograms;
    double volume;
    sunder_dvec3 centroid;
    sunder_symmetric3 inertia;  ///< kg m², about the centroid.
} sunder_mass;

typedef struct sunder_island_info {
    uint32_t struct_size;
    sunder_island_id id;
    sunder_island_id parent;  ///< What it broke from; the ground too if it was created loose.
    uint32_t pieces;
    sunder_mass mass;
    sunder_box bounds;  ///< In the rest frame.
    sunder_motion motion;
} sunder_island_info;

typedef struct sunder_piece_info {
    uint32_t struct_size;
    sunder_piece_id id;
    sunder_island_id island;
    sunder_mass mass;
    float health;  ///< From 1 down to 0.
} sunder_piece_info;

/// In the rest frame.
typedef struct sunder_bond_info {
    uint32_t struct_size;
    sunder_piece_id a, b;  ///< `b` may stand for an anchor.
    float area;
    sunder_vec3 centroid;
    sunder_vec3 normal;         ///< From a toward b.
    sunder_symmetric3 section;  ///< As in Bond.
    float health;               ///< From 1 down to 0.
    float damage_scale;
} sunder_bond_info;

/// The collision shape of a MeshId, in the rest frame: convex hulls for a body, and triangles for the ground. A
/// surface has hulls on the ground too, and the triangles are theirs.
typedef struct sunder_colliders {
    uint32_t struct_size;
    sunder_hull_span hulls;
    sunder_vec3_span points;
    sunder_bytes hull_indices;
    sunder_u32_span triangle_indices;  ///< Into `points`.
} sunder_colliders;

/// Closed rings or convex polygons in the XY plane of the rest frame. Matter lies to the left of each edge.
typedef struct sunder_polygons {
    uint32_t struct_size;
    sunder_vec2_span points;
    sunder_range_span rings;
} sunder_polygons;

/// A cube of terrain that is meshed with 16 cells a side, each 2^`level` of the shape's own.
typedef struct sunder_terrain_block {
    sunder_int3 place;  ///< In blocks of its level. Block 0 begins at cell 0.
    uint32_t level;     ///< Up to 8.

    /// A bit for each side, from -X, +X and on to +Z, whose neighbour is drawn at another level.
    uint32_t stitched_sides;
} sunder_terrain_block;

/// Where the cells of terrain, voxels or a sprite lie in the frame of their shape.
typedef struct sunder_cell_layout {
    uint32_t struct_size;
    sunder_dvec3 origin;  ///< The low corner of cell 0.
    sunder_dvec3 cell;    ///< Metres along each axis.
    sunder_int3 size;     ///< Cells of the intact shape.
} sunder_cell_layout;

SUNDER_SPAN(sunder_piece_id_span, sunder_piece_id);
SUNDER_SPAN(sunder_island_id_span, sunder_island_id);

/// All of a part as one mesh, in its shape's frame. Draw vertex v with the pose of `islands[vertex_pieces[v]]` after
/// the part's placement.
typedef struct sunder_part_mesh {
    uint32_t struct_size;
    const sunder_mesh* mesh;
    sunder_u32_span vertex_pieces;
    sunder_piece_id_span pieces;
    sunder_island_id_span islands;  ///< Of each of `pieces`.
} sunder_part_mesh;

typedef struct sunder_ray_hit {
    uint32_t struct_size;
    sunder_piece_id piece;
    sunder_island_id island;
    double distance;
    sunder_dvec3 at;
    sunder_dvec3 normal;
} sunder_ray_hit;

/// A bullet's way through one piece.
typedef struct sunder_passage {
    uint32_t struct_size;
    sunder_piece_id piece;
    sunder_island_id island;
    uint32_t material;   ///< Material::id.
    double entry, exit;  ///< Metres from the bullet's start. If it stops in the piece, `exit` is where.
    float energy_in, energy_out;
} sunder_passage;

#ifdef __cplusplus
}
#endif
