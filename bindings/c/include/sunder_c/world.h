#pragma once

#include "sunder_c/events.h"

// docs/world.md is the manual, and sunder/world.h says more of each call.

/// A budget that is never spent.
#define SUNDER_UNLIMITED 1e300

#ifdef __cplusplus
extern "C" {
#endif

/// Parts, and all that has happened to them. Whatever changes it is a command, which takes effect in a later step.
SUNDER_HANDLE(sunder_world);

/// Aligned as by malloc, or null. The world then falls back on its `spare_memory` and on the heap, and refuses damage
/// and new parts until a step finds that there is memory again.
typedef void* (*sunder_allocate)(void* context, uint64_t size);
typedef void (*sunder_release)(void* context, void* block, uint64_t size);

/// The game's allocator. Workers call it too.
typedef struct sunder_allocator {
    uint32_t struct_size;
    void* context;
    sunder_allocate allocate;
    sunder_release release;
} sunder_allocator;

/// `name` is a static string.
typedef void (*sunder_begin_zone)(void* context, const char* name);
typedef void (*sunder_end_zone)(void* context);

/// The game's profiler. Zones nest, and begin and end on the same thread, which may be a worker.
typedef struct sunder_profiler {
    uint32_t struct_size;
    void* context;
    sunder_begin_zone begin_zone;
    sunder_end_zone end_zone;
} sunder_profiler;

/// Returns whether it has kept the bytes. If not, the piece stays loaded.
typedef bool (*sunder_put_region)(void* context, sunder_piece_id piece, sunder_bytes bytes);

/// Points `out` at what was put, until the thread's next of these calls, and returns whether it could.
typedef bool (*sunder_get_region)(void* context, sunder_piece_id piece, sunder_bytes* out);

/// They will not be asked for again.
typedef void (*sunder_drop_region)(void* context, sunder_piece_id piece);

/// Where the game keeps what `sunder_world_unload` takes out of memory. With stress on, a worker may call `get`
/// and `drop`, also while the world's own thread is doing so.
typedef struct sunder_region_store {
    uint32_t struct_size;
    void* context;
    sunder_put_region put;
    sunder_get_region get;
    sunder_drop_region drop;
} sunder_region_store;

/// What decides the tick at which a worker's result is taken. The result itself is the same.
typedef uint8_t sunder_pace;
enum {
    SUNDER_PACE_COUNTED =
        0,  ///< Work counts alone, so that a run repeats tick for tick. A step may wait for a late worker.
    SUNDER_PACE_WHEN_READY = 1,  ///< The first step after the worker has finished. No step waits.
    SUNDER_PACE_SYNCHRONOUS =
        2,  ///< For debugging: each step does all that is waiting, on the calling thread, whatever its budget.
};

/// Which waiting command goes first. A log, and a server's clients, get the order that was taken.
typedef uint8_t sunder_order;
enum {
    SUNDER_ORDER_AS_SUBMITTED = 0,  ///< So the budget never changes the result.
    SUNDER_ORDER_BY_URGENCY = 1,    ///< Bullets, then other damage, then what contacts and stress break.
};

/// The contexts of the hooks must outlive the world.
typedef struct sunder_world_def {
    uint32_t struct_size;
    float contact_gap;   ///< Metres. Faces this close touch.
    float step_seconds;  ///< From one step to the next. Workers are counted on for half of it.
    sunder_pace pace;
    sunder_order order;
    const sunder_stress_def* stress;
    sunder_tasks tasks;
    const sunder_allocator* allocator;
    const sunder_profiler* profiler;
    const sunder_region_store* store;
    uint64_t spare_memory;  ///< Bytes that it takes at the start, and gives back when an allocation fails.
} sunder_world_def;

SUNDER_C_API sunder_status sunder_world_create(const sunder_world_def* def, sunder_world* out);
SUNDER_C_API sunder_status sunder_world_destroy(sunder_world world);

// Building.

/// Parts and anchors that are added one after another are bonded before anything is let fall.
SUNDER_C_API sunder_status sunder_world_add_part(sunder_world world, const sunder_part_def* def, sunder_part_id* out);
SUNDER_C_API sunder_status sunder_world_add_anchor(sunder_world world, sunder_box box, sunder_anchor_id* out);
SUNDER_C_API sunder_status sunder_world_remove_part(sunder_world world, sunder_part_id part);
SUNDER_C_API sunder_status sunder_world_remove_anchor(sunder_world world, sunder_anchor_id anchor);
SUNDER_C_API sunder_status sunder_world_remove_body(sunder_world world, sunder_island_id body, uint64_t who);
SUNDER_C_API sunder_status sunder_world_remove_piece(sunder_world world, sunder_piece_id piece, uint64_t who);

/// Bonds two pieces of one island that need not touch, as a bolt would. `at` is in the rest frame.
SUNDER_C_API sunder_status sunder_world_add_bond(sunder_world world, sunder_piece_id a, sunder_piece_id b,
                                                 sunder_dvec3 at, float area);
SUNDER_C_API sunder_status sunder_world_break_bond(sunder_world world, sunder_piece_id a, sunder_piece_id b,
                                                   uint64_t who);

/// Makes a part, or every part, whole again where it was built.
SUNDER_C_API sunder_status sunder_world_reset_part(sunder_world world, sunder_part_id part);
SUNDER_C_API sunder_status sunder_world_reset(sunder_world world);

// Protection. Scales range from 0, which is unbreakable, to 255.

SUNDER_C_API sunder_status sunder_world_set_damage_scale(sunder_world world, sunder_part_id part, float scale);
SUNDER_C_API sunder_status sunder_world_set_bond_damage_scale(sunder_world world, sunder_piece_id a, sunder_piece_id b,
                                                              float scale);
SUNDER_C_API sunder_status sunder_world_set_immunity(sunder_world world, sunder_part_id part, sunder_tags immune_to);
SUNDER_C_API sunder_status sunder_world_add_zone(sunder_world world, sunder_box box, float damage_scale,
                                                 sunder_zone_id* out);
SUNDER_C_API sunder_status sunder_world_remove_zone(sunder_world world, sunder_zone_id zone);

// Damage.

SUNDER_C_API sunder_status sunder_world_submit_bullet(sunder_world world, const sunder_bullet* bullet);
SUNDER_C_API sunder_status sunder_world_submit_blast(sunder_world world, const sunder_blast* blast);
SUNDER_C_API sunder_status sunder_world_submit_impact(sunder_world world, const sunder_impact* impact);
SUNDER_C_API sunder_status sunder_world_submit_slice(sunder_world world, const sunder_slice* slice);
SUNDER_C_API sunder_status sunder_world_submit_carve(sunder_world world, const sunder_carve* carve);
SUNDER_C_API sunder_status sunder_world_submit_convex_carve(sunder_world world, const sunder_convex_carve* carve);
SUNDER_C_API sunder_status sunder_world_submit_cutout(sunder_world world, const sunder_cutout* cutout);
SUNDER_C_API sunder_status sunder_world_submit_fill(sunder_world world, const sunder_fill* fill);

/// Starts on the costly part of a blast with spare work, and changes nothing until it is committed.
SUNDER_C_API sunder_status sunder_world_plan(sunder_world world, const sunder_blast* blast, sunder_plan_id* out);
SUNDER_C_API sunder_status sunder_world_commit(sunder_world world, sunder_plan_id plan);
SUNDER_C_API sunder_status sunder_world_cancel(sunder_world world, sunder_plan_id plan);

// Stepping.

/// Carries out commands until `budget` is spent: 1,000 units are roughly a millisecond. A world that has a server or a
/// client is stepped through that.
SUNDER_C_API sunder_status sunder_world_step(sunder_world world, double budget, const sunder_step_stats** out);
SUNDER_C_API sunder_status sunder_world_is_idle(sunder_world world, bool* out);
SUNDER_C_API sunder_status sunder_world_get_tick(sunder_world world, uint64_t* out);

/// Of the last step.
SUNDER_C_API sunder_status sunder_world_get_events(sunder_world world, const sunder_events** out);

/// Tells the world where the game's physics has moved a body.
SUNDER_C_API sunder_status sunder_world_set_motion(sunder_world world, sunder_island_id body, sunder_motion motion);

// Stress.

SUNDER_SPAN(sunder_load_span, sunder_load);
SUNDER_LIST(sunder_bond_stress_list, sunder_bond_stress);
SUNDER_LIST(sunder_reaction_list, sunder_reaction);

/// Replaces the forces that come from `source`, a number of the game's own.
SUNDER_C_API sunder_status sunder_world_set_loads(sunder_world world, uint64_t source, sunder_load_span loads);
SUNDER_C_API sunder_status sunder_world_get_stress(sunder_world world, const sunder_stress_def** out);
SUNDER_C_API sunder_status sunder_world_set_stress_role(sunder_world world, sunder_stress_role role);
SUNDER_C_API sunder_status sunder_world_is_stress_settled(sunder_world world, bool* out);
SUNDER_C_API sunder_status sunder_world_get_stresses(sunder_world world, sunder_island_id island,
                                                     sunder_bond_stress_list* out);
SUNDER_C_API sunder_status sunder_world_get_reactions(sunder_world world, sunder_reaction_list* out);

// Looking.

/// The `shape` of its definition is none: ask for that apart.
SUNDER_C_API sunder_status sunder_world_get_part(sunder_world world, sunder_part_id part,
                                                 const sunder_part_info** found);

SUNDER_SPAN(sunder_anchor_id_span, sunder_anchor_id);
SUNDER_SPAN(sunder_mesh_id_span, sunder_mesh_id);
SUNDER_LIST(sunder_piece_info_list, sunder_piece_info);
SUNDER_LIST(sunder_bond_info_list, sunder_bond_info);

/// A new handle, for the caller to destroy.
SUNDER_C_API sunder_status sunder_world_get_part_shape(sunder_world world, sunder_part_id part, sunder_shape* out);
SUNDER_C_API sunder_status sunder_world_get_island(sunder_world world, sunder_island_id island,
                                                   const sunder_island_info** found);
SUNDER_C_API sunder_status sunder_world_get_piece(sunder_world world, sunder_piece_id piece,
                                                  const sunder_piece_info** found);
SUNDER_C_API sunder_status sunder_world_get_anchor(sunder_world world, sunder_anchor_id anchor,
                                                   const sunder_box** found);
SUNDER_C_API sunder_status sunder_world_get_parts(sunder_world world, sunder_part_id_span* out);
SUNDER_C_API sunder_status sunder_world_get_anchors(sunder_world world, sunder_anchor_id_span* out);
SUNDER_C_API sunder_status sunder_world_get_bodies(sunder_world world, sunder_island_id_span* out);
SUNDER_C_API sunder_status sunder_world_get_meshes(sunder_world world, sunder_island_id island,
                                                   sunder_mesh_id_span* out);
SUNDER_C_API sunder_status sunder_world_get_pieces(sunder_world world, sunder_part_id part,
                                                   sunder_piece_info_list* out);
SUNDER_C_API sunder_status sunder_world_get_bonds(sunder_world world, sunder_part_id part, sunder_bond_info_list* out);
SUNDER_C_API sunder_status sunder_world_get_removed_volume(sunder_world world, double* out);

/// In the frame of the part's shape, with triangles sorted by material.
SUNDER_C_API sunder_status sunder_world_get_mesh(sunder_world world, sunder_mesh_id id, const sunder_mesh** out);

/// A surface's decals, chips, splinters and fittings, to be drawn with its mesh.
SUNDER_C_API sunder_status sunder_world_get_decorations(sunder_world world, sunder_mesh_id id, const sunder_mesh** out);

/// From the frame of the part's shape to where it is now.
SUNDER_C_API sunder_status sunder_world_get_transform(sunder_world world, sunder_mesh_id id, sunder_transform* out);
SUNDER_C_API sunder_status sunder_world_get_part_mesh(sunder_world world, sunder_part_id part,
                                                      const sunder_part_mesh** out);

/// A call of either of these two ends what the other has handed out.
SUNDER_C_API sunder_status sunder_world_get_mesh_colliders(sunder_world world, sunder_mesh_id id,
                                                           const sunder_colliders** out);
SUNDER_C_API sunder_status sunder_world_get_body_colliders(sunder_world world, sunder_island_id body,
                                                           const sunder_colliders** out);

/// The edges of a sprite or a flat surface, to within `tolerance` metres.
SUNDER_C_API sunder_status sunder_world_get_outlines(sunder_world world, sunder_mesh_id id, float tolerance,
                                                     const sunder_polygons** out);
SUNDER_C_API sunder_status sunder_world_get_convex_polygons(sunder_world world, sunder_mesh_id id, float tolerance,
                                                            uint32_t max_corners, const sunder_polygons** out);

// Terrain, voxels and sprites.

SUNDER_C_API sunder_status sunder_world_get_cell_layout(sunder_world world, sunder_part_id part,
                                                        const sunder_cell_layout** found);
SUNDER_C_API sunder_status sunder_world_get_terrain_mesh(sunder_world world, sunder_part_id part,
                                                         sunder_terrain_block block, const sunder_mesh** out);

/// X first and then Y, the substance of each voxel or pixel that the part has in an island, or 0.
SUNDER_C_API sunder_status sunder_world_read_cells(sunder_world world, sunder_part_id part, sunder_island_id island,
                                                   sunder_int3 first, sunder_int3 size, sunder_bytes* out);
SUNDER_C_API sunder_status sunder_world_unload(sunder_world world, sunder_part_id part, sunder_box region);
SUNDER_C_API sunder_status sunder_world_reload(sunder_world world, sunder_part_id part, sunder_box region);

// Exact queries, in world space.

SUNDER_C_API sunder_status sunder_world_cast_ray(sunder_world world, sunder_dvec3 from, sunder_dvec3 direction,
                                                 double range, const sunder_ray_hit** found);
SUNDER_C_API sunder_status sunder_world_overlap_sphere(sunder_world world, sunder_dvec3 center, double radius,
                                                       sunder_piece_id_span* out);
SUNDER_C_API sunder_status sunder_world_overlap_box(sunder_world world, sunder_dvec3 center, sunder_dvec3 half_size,
                                                    sunder_piece_id_span* out);

SUNDER_LIST(sunder_passage_list, sunder_passage);

/// What the bullet would pass through, in order, without firing it.
SUNDER_C_API sunder_status sunder_world_penetrate(sunder_world world, const sunder_bullet* bullet,
                                                  sunder_passage_list* out);

/// From 0 to 1: how much of a ball around `point` is hidden from `source`.
SUNDER_C_API sunder_status sunder_world_get_cover(sunder_world world, sunder_dvec3 source, sunder_dvec3 point,
                                                  double radius, float* out);
SUNDER_C_API sunder_status sunder_world_has_line_of_sight(sunder_world world, sunder_dvec3 from, sunder_dvec3 to,
                                                          bool* out);

/// Hangs something of the game's on the piece nearest to `at`, within `search`, or gives 0.
SUNDER_C_API sunder_status sunder_world_attach(sunder_world world, sunder_dvec3 at, double search,
                                               sunder_attachment_id* out);
SUNDER_C_API sunder_status sunder_world_detach(sunder_world world, sunder_attachment_id attachment);
SUNDER_C_API sunder_status sunder_world_get_attached_piece(sunder_world world, sunder_attachment_id attachment,
                                                           const sunder_piece_info** found);

// Barriers.

SUNDER_LIST(sunder_opening_list, sunder_opening);
SUNDER_LIST(sunder_barrier_rectangle_list, sunder_barrier_rectangle);

SUNDER_C_API sunder_status sunder_world_add_barrier(sunder_world world, const sunder_barrier_def* def,
                                                    sunder_barrier_id* out);
SUNDER_C_API sunder_status sunder_world_remove_barrier(sunder_world world, sunder_barrier_id barrier);
SUNDER_C_API sunder_status sunder_world_get_barrier(sunder_world world, sunder_barrier_id barrier,
                                                    const sunder_barrier_info** found);
SUNDER_C_API sunder_status sunder_world_get_openings(sunder_world world, sunder_barrier_id barrier,
                                                     sunder_opening_list* out);
SUNDER_C_API sunder_status sunder_world_get_occluders(sunder_world world, sunder_barrier_id barrier,
                                                      const sunder_occluder_query* query,
                                                      sunder_barrier_rectangle_list* out);

/// From 0 to 1: the share of the energy of a sound that gets through.
SUNDER_C_API sunder_status sunder_world_get_sound_transmission(sunder_world world, sunder_barrier_id barrier,
                                                               float hertz, float* out);

// Saving. Snapshots and logs hold no shapes: the world that reads one must know them.

SUNDER_C_API sunder_status sunder_world_add_shape(sunder_world world, sunder_shape shape);

/// Of the committed state. The same on every platform.
SUNDER_C_API sunder_status sunder_world_get_hash(sunder_world world, uint64_t* out);
SUNDER_C_API sunder_status sunder_world_get_part_hash(sunder_world world, sunder_part_id part, uint64_t* out);

/// Finishes the commands that are waiting, and gives a snapshot.
SUNDER_C_API sunder_status sunder_world_save(sunder_world world, sunder_bytes* out);

/// Gives the parts that were reset because their shape has changed. On failure nothing changes.
SUNDER_C_API sunder_status sunder_world_load(sunder_world world, sunder_bytes snapshot, sunder_part_id_span* out);
SUNDER_C_API sunder_status sunder_world_start_log(sunder_world world);
SUNDER_C_API sunder_status sunder_world_write_log(sunder_world world, sunder_bytes* out);
SUNDER_C_API sunder_status sunder_world_stop_log(sunder_world world);

/// Queues a log's commands. The world must be in the state that it was in when the log was started.
SUNDER_C_API sunder_status sunder_world_replay(sunder_world world, sunder_bytes log);

#ifdef __cplusplus
}
#endif
