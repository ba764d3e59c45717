#pragma once

#include "sunder_c/world.h"

// A world for 2D games, in the plane z = 0. docs/flat.md is the manual.

#ifdef __cplusplus
extern "C" {
#endif

/// Turns counter-clockwise by `angle` radians, then moves.
typedef struct sunder_flat_pose {
    sunder_dvec2 position;
    double angle;
} sunder_flat_pose;

/// Polygons that are cut exactly, by the kernel of surfaces.
typedef struct sunder_flat_polygon_def {
    uint32_t struct_size;
    const char* name;
    sunder_ring_span outline;  ///< As in SurfaceDef.
    float thickness;           ///< Metres. It counts for mass and strength.
} sunder_flat_polygon_def;

/// Bytes in someone else's memory, with the top row first. Those of 128 and above count.
typedef struct sunder_flat_mask {
    sunder_bytes alpha;
    sunder_int2 size;  ///< Up to 1,024 a side.
    float cell;        ///< Metres a pixel.
} sunder_flat_mask;

/// An area: the first of these that is given. A mask is centred on `pose`.
typedef struct sunder_flat_stamp {
    uint32_t struct_size;
    sunder_flat_pose pose;
    sunder_ring_span rings;  ///< The first less all the others.
    sunder_flat_mask mask;
    sunder_dvec2 half_size;  ///< A rectangle that `radius` rounds, so zero gives a circle.
    float radius;
    sunder_cause cause;
} sunder_flat_stamp;

/// As sunder::Blast. With `chunks` it shatters the pixels that it would destroy.
typedef struct sunder_flat_blast {
    uint32_t struct_size;
    sunder_dvec2 at;
    float radius;
    float energy;
    float core;
    uint32_t chunks;
    sunder_norm norm;
    sunder_cause cause;
} sunder_flat_blast;

typedef struct sunder_flat_ray_hit {
    uint32_t struct_size;
    sunder_piece_id piece;
    sunder_island_id island;
    double distance;
    sunder_dvec2 at;
    sunder_dvec2 normal;
} sunder_flat_ray_hit;

typedef struct sunder_flat_motion {
    sunder_flat_pose pose;
    sunder_dvec2 velocity;  ///< m/s, of the centroid.
    double spin;            ///< rad/s, counter-clockwise.
} sunder_flat_motion;

typedef struct sunder_flat_body {
    uint32_t struct_size;
    double kilograms;
    sunder_dvec2 centroid;  ///< In the rest frame, as are outlines and convex polygons.
    double inertia;         ///< kg m², about the centroid.
    sunder_flat_motion motion;
} sunder_flat_body;

/// Pixels of a sprite's image, counted from its top left corner. After a fill they may lie outside it.
typedef struct sunder_flat_pixel_rectangle {
    sunder_int2 first;
    sunder_int2 size;
} sunder_flat_pixel_rectangle;

/// Without a material it is dirt.
SUNDER_C_API sunder_status sunder_world_flat_add_sprite(sunder_world world, const sunder_sprite_def* def,
                                                        const sunder_material* material, sunder_flat_pose pose,
                                                        sunder_part_id* out);

/// Without a material it is wood.
SUNDER_C_API sunder_status sunder_world_flat_add_polygon(sunder_world world, const sunder_flat_polygon_def* def,
                                                         const sunder_material* material, sunder_flat_pose pose,
                                                         sunder_part_id* out);
SUNDER_C_API sunder_status sunder_world_flat_add_anchor(sunder_world world, sunder_rectangle rectangle,
                                                        sunder_anchor_id* out);

/// Where to place a sprite or a surface of a thickness.
SUNDER_C_API sunder_status sunder_flat_placement(sunder_flat_pose pose, double thickness, sunder_transform* out);
SUNDER_C_API sunder_status sunder_world_flat_carve(sunder_world world, const sunder_flat_stamp* stamp);

/// As with sunder_fill. A negative `substance` or `island` is not given.
SUNDER_C_API sunder_status sunder_world_flat_fill(sunder_world world, const sunder_flat_stamp* stamp, int32_t substance,
                                                  sunder_part_id part, int64_t island);

/// Parts what lies on the line through two points, or only what is in the circle that has them as its diameter.
SUNDER_C_API sunder_status sunder_world_flat_slice(sunder_world world, sunder_dvec2 from, sunder_dvec2 to,
                                                   bool is_bounded, sunder_cause cause);
SUNDER_C_API sunder_status sunder_world_flat_submit_blast(sunder_world world, const sunder_flat_blast* blast);
SUNDER_C_API sunder_status sunder_world_flat_cast_ray(sunder_world world, sunder_dvec2 from, sunder_dvec2 direction,
                                                      double range, const sunder_flat_ray_hit** found);
SUNDER_C_API sunder_status sunder_world_flat_overlap_circle(sunder_world world, sunder_dvec2 center, double radius,
                                                            sunder_piece_id_span* out);
SUNDER_C_API sunder_status sunder_world_flat_overlap_rectangle(sunder_world world, sunder_rectangle rectangle,
                                                               sunder_piece_id_span* out);
SUNDER_C_API sunder_status sunder_world_flat_is_solid(sunder_world world, sunder_dvec2 point, bool* out);
SUNDER_C_API sunder_status sunder_world_flat_get_body(sunder_world world, sunder_island_id body,
                                                      const sunder_flat_body** found);
SUNDER_C_API sunder_status sunder_world_flat_set_motion(sunder_world world, sunder_island_id body,
                                                        sunder_flat_motion motion);

SUNDER_SPAN(sunder_flat_pixel_rectangle_span, sunder_flat_pixel_rectangle);

/// Around the pixels that a sprite has gained or lost on the ground in the last step.
SUNDER_C_API sunder_status sunder_world_flat_find_dirty_rectangles(sunder_world world, sunder_part_id sprite,
                                                                   sunder_flat_pixel_rectangle_span* out);

/// The substance of each pixel that a sprite has in an island, or 0, with the top row first.
SUNDER_C_API sunder_status sunder_world_flat_read_pixels(sunder_world world, sunder_part_id sprite,
                                                         sunder_island_id island, sunder_flat_pixel_rectangle rectangle,
                                                         sunder_bytes* out);

#ifdef __cplusplus
}
#endif
