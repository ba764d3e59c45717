#pragma once

#include "sunder_c/math.h"

// Ids, and what a game can do to a world. Places and directions are in world space; directions may have any length but
// zero.

#ifdef __cplusplus
extern "C" {
#endif

/// One destructible thing. Ids are never reused, and 0 is none.
typedef uint32_t sunder_part_id;

/// A box of immovable ground.
typedef uint32_t sunder_anchor_id;

/// A box in which damage is scaled.
typedef uint32_t sunder_zone_id;

/// Pieces that are joined by bonds: a rigid body, or with 0 the ground, which is all that anchors hold.
typedef uint32_t sunder_island_id;

/// These four are local to one world, and are not saved.
typedef uint32_t sunder_attachment_id;
typedef uint32_t sunder_barrier_id;
typedef uint32_t sunder_opening_id;
typedef uint32_t sunder_plan_id;

/// A connected lump of a part. As one end of a bond it may stand for an anchor: then `part` is 0 and `number` is its
/// id.
typedef struct sunder_piece_id {
    sunder_part_id part;
    uint32_t number;
} sunder_piece_id;

/// What one part has in one island: the unit in which meshes and colliders are handed out.
typedef struct sunder_mesh_id {
    sunder_part_id part;
    sunder_island_id island;

    /// What a part that takes exact cuts has on the ground is listed in tiles, so that a cut changes little. 0 stands
    /// for all of them.
    uint32_t tile;
} sunder_mesh_id;

/// Bits that describe damage. A part ignores damage that has any of its `immune_to`.
typedef uint32_t sunder_tags;
enum {
    SUNDER_TAGS_BULLET = 1,
    SUNDER_TAGS_BLAST = 2,
    SUNDER_TAGS_IMPACT = 4,
    SUNDER_TAGS_SLICE = 8,
    SUNDER_TAGS_CARVE = 16,
    SUNDER_TAGS_CONTACT = 32,  ///< An impact that was made of a collision.
    SUNDER_TAGS_FILL = 64,
    SUNDER_TAGS_STRESS = 128,     ///< Overload.
    SUNDER_TAGS_FIRST_OWN = 256,  ///< This bit and those above are the game's.
};

/// Where damage comes from.
typedef struct sunder_cause {
    uint64_t who;      ///< The game's own, passed back in the events that follow from it.
    sunder_tags tags;  ///< The tag of the damage's own type is added.
} sunder_cause;

/// How the distance to a Voronoi site is measured, which gives rounded, diamond-shaped or square chunks.
typedef uint8_t sunder_norm;
enum {
    SUNDER_NORM_EUCLIDEAN = 0,
    SUNDER_NORM_MANHATTAN = 1,
    SUNDER_NORM_CHEBYSHEV = 2,
};

/// Passes through matter until its energy is spent, and acts as an impact on each piece that it enters. It makes a hole
/// in a surface, and a crater in a solid.
typedef struct sunder_bullet {
    uint32_t struct_size;
    sunder_dvec3 at;  ///< Where it starts: the muzzle, or the point where it meets the surface.
    sunder_dvec3 direction;
    float energy;    ///< Joules.
    float diameter;  ///< Metres.
    float range;     ///< Metres.
    sunder_cause cause;
} sunder_bullet;

/// Weakens and breaks everything within `radius` of a point, or of a line if `to` is given.
typedef struct sunder_blast {
    uint32_t struct_size;
    sunder_dvec3 at;
    float radius;
    float energy;  ///< Joules.
    bool has_to;
    sunder_dvec3 to;
    float core;  ///< The fraction of the radius that takes the full effect; from there it falls evenly to none.
    sunder_cause cause;

    /// If above 0, the voxels and pixels that it would destroy come out as the Voronoi cells of this many sites.
    uint32_t chunks;
    sunder_norm norm;
} sunder_blast;

/// Strikes the one piece that is nearest to a point, within `search`.
typedef struct sunder_impact {
    uint32_t struct_size;
    sunder_dvec3 at;
    sunder_dvec3 direction;
    float energy;  ///< Joules.
    float search;
    bool has_island;
    sunder_island_id island;  ///< If given, only this body can be struck.
    sunder_cause cause;
} sunder_impact;

/// Parts matter along a plane, like a blade, and removes nothing. A structure comes apart between its pieces.
typedef struct sunder_slice {
    uint32_t struct_size;
    sunder_dvec3 at;  ///< A point of the plane.
    sunder_dvec3 normal;
    float radius;  ///< If above 0, only pieces that come this near to `at` are cut; each is cut right through.
    sunder_cause cause;
} sunder_slice;

/// Removes what lies in a box with rounded edges. A structure loses the pieces whose centroid is inside, and a surface
/// is cut right through wherever its middle is inside. Voxels and sprites lose the cells whose centre is inside. A
/// solid loses exactly that, with facets for curves, and the hole is lined with its inside material; see
/// docs/carving.md.
typedef struct sunder_carve {
    uint32_t struct_size;
    sunder_dvec3 at;
    sunder_dvec3 half_size;  ///< Zero gives a sphere.
    float radius;            ///< Zero gives a box.
    sunder_cause cause;
    bool has_to;
    sunder_dvec3 to;           ///< Draws it out along its X as far as this point, which makes a capsule of a sphere.
    sunder_rotation rotation;  ///< About `at`. It is ignored if `to` is given.
} sunder_carve;

/// Like Carve, for any convex brush: what is below all `planes` and in the convex hull of `points`. Either list may be
/// empty, and planes alone need not enclose anything finite. Both are copied.
typedef struct sunder_convex_carve {
    uint32_t struct_size;
    sunder_plane_span planes;    ///< Up to 1,024, with normals that point out of the brush.
    sunder_vec3_span points;     ///< Up to 256, not all in one plane.
    sunder_transform placement;  ///< Of both.
    sunder_cause cause;
} sunder_convex_carve;

/// Like Carve, for a prism: a polygon in the XY plane of `placement`, through Z. It is how a breaching charge is made.
typedef struct sunder_cutout {
    uint32_t struct_size;
    sunder_ring_span rings;  ///< The first less all the others. They are copied.
    sunder_transform placement;
    float depth;   ///< Metres that it reaches to either side of that plane.
    float energy;  ///< Joules. If above 0, what it cuts from a surface is not removed, but thrown toward -Z.
    sunder_cause cause;
} sunder_cutout;

/// Adds to terrain, voxels or a sprite what a Carve of the same fields would remove. It goes to one part in one island,
/// and bonds only to that island. Cells that are there already keep their substance.
typedef struct sunder_fill {
    uint32_t struct_size;
    sunder_dvec3 at;
    sunder_dvec3 half_size;
    float radius;
    sunder_cause cause;
    bool has_to;
    sunder_dvec3 to;
    sunder_rotation rotation;

    /// If there are any, it is their prism instead, as in Cutout, through `half_size.z` to either side of `at`.
    sunder_ring_span rings;

    bool has_substance;
    uint8_t substance;  ///< Its place in the shape's palette; by default the shape's commonest.

    /// By default the nearest matter decides, with the ground before any body.
    sunder_part_id part;
    bool has_island;
    sunder_island_id island;
} sunder_fill;

#ifdef __cplusplus
}
#endif
