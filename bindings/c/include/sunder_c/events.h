#pragma once

#include "sunder_c/part.h"
#include "sunder_c/stress.h"

// What a step of a world has done, and what walls mean for play. docs/world.md and docs/gameplay.md are the manuals.

#ifdef __cplusplus
extern "C" {
#endif

/// A box around a wall, a floor or a hatch, which is looked through along its own Z. Whatever stands in it counts, of
/// any part and kind; bodies do not.
typedef struct sunder_barrier_def {
    uint32_t struct_size;
    sunder_box box;  ///< In the frame of `placement`.
    sunder_transform placement;
    sunder_vec2 body;  ///< Metres along X and Y that an opening must have. With a zero, none are looked for.
    float cell;        ///< Metres, at least 0.001: the step of openings and occluders. Areas do not depend on it.
} sunder_barrier_def;

typedef struct sunder_barrier_info {
    uint32_t struct_size;
    double area;              ///< m², of the box's face.
    double open_area;         ///< m² in which nothing stands.
    double see_through_area;  ///< m² in which nothing stands but clear matter. It includes `open_area`.
    double areal_mass;        ///< kg/m²: the mean over what is not open.
} sunder_barrier_info;

typedef struct sunder_occluder_query {
    uint32_t struct_size;
    uint32_t count;      ///< At most.
    float least_area;    ///< m² that an occluder must have.
    float ignored_hole;  ///< m². A hole, or a cluster of holes in neighbouring cells, up to this may be covered.
} sunder_occluder_query;

/// Where an opening or an occluder is.
typedef struct sunder_barrier_rectangle {
    uint32_t struct_size;
    sunder_rectangle place;   ///< In the frame of the barrier's placement.
    sunder_dvec3 corners[4];  ///< In world space, halfway through the box; counter-clockwise seen from its +Z.
} sunder_barrier_rectangle;

/// A way through all the layers of a barrier that its body fits.
typedef struct sunder_opening {
    uint32_t struct_size;
    sunder_rectangle place;   ///< In the frame of the barrier's placement.
    sunder_dvec3 corners[4];  ///< In world space, halfway through the box; counter-clockwise seen from its +Z.
    sunder_opening_id id;     ///< It stays while the opening grows or shrinks.
    sunder_barrier_id barrier;
} sunder_opening;

typedef uint8_t sunder_opening_change;
enum {
    SUNDER_OPENING_CHANGE_APPEARED = 0,
    SUNDER_OPENING_CHANGE_RESIZED = 1,
    SUNDER_OPENING_CHANGE_CLOSED = 2,
};

typedef uint8_t sunder_effect_kind;
enum {
    SUNDER_EFFECT_KIND_HIT = 0,        ///< Damage has reached a part.
    SUNDER_EFFECT_KIND_EXIT = 1,       ///< A bullet has come out of one.
    SUNDER_EFFECT_KIND_SHATTERED = 2,  ///< A piece of a solid has broken, or a surface has given fragments.
    SUNDER_EFFECT_KIND_REMOVED = 3,    ///< Matter has been destroyed; `volume` says how much.
};

typedef struct sunder_opening_changed {
    uint32_t struct_size;
    sunder_rectangle place;   ///< In the frame of the barrier's placement.
    sunder_dvec3 corners[4];  ///< In world space, halfway through the box; counter-clockwise seen from its +Z.
    sunder_opening_id id;     ///< It stays while the opening grows or shrinks.
    sunder_barrier_id barrier;
    sunder_opening_change kind;
} sunder_opening_changed;

/// A new body. Make it from `sunder_world_get_body_colliders`.
typedef struct sunder_island_freed {
    uint32_t struct_size;
    sunder_island_id id;
    sunder_island_id parent;  ///< What it broke from; the ground too if it was created loose.
    uint32_t pieces;
    sunder_mass mass;
    sunder_box bounds;  ///< In the rest frame.
    sunder_motion motion;
    sunder_dvec3 kick;  ///< m/s: the push of the hit that freed it, to add to the velocity that it has inherited.
    uint64_t who;
} sunder_island_freed;

/// A body that has lost pieces or had them broken, so its mass and colliders are to be fetched again.
typedef struct sunder_island_changed {
    uint32_t struct_size;
    sunder_island_id id;
    uint64_t who;
} sunder_island_changed;

typedef struct sunder_mesh_changed {
    uint32_t struct_size;
    sunder_mesh_id id;
    bool removed;  ///< Otherwise it is new or different.
} sunder_mesh_changed;

typedef struct sunder_bond_broken {
    uint32_t struct_size;
    sunder_piece_id a, b;
    sunder_dvec3 at;  ///< World space.
    float area;
    uint64_t who;
} sunder_bond_broken;

/// A cue for sound and particles.
typedef struct sunder_effect {
    uint32_t struct_size;
    sunder_effect_kind kind;
    sunder_part_id part;
    uint32_t material;       ///< Material::id.
    sunder_dvec3 at;         ///< World space.
    sunder_dvec3 direction;  ///< Unit length: the way that dust flies.
    float energy;            ///< Joules.
    float volume;            ///< m³.
    sunder_cause cause;
} sunder_effect;

typedef struct sunder_part_changed {
    uint32_t struct_size;
    sunder_part_id id;
    sunder_part_state state;
    uint64_t who;
} sunder_part_changed;

typedef struct sunder_attachment_changed {
    uint32_t struct_size;
    sunder_attachment_id id;
    sunder_island_id island;  ///< That it now moves with.
    bool lost_support;        ///< It has left the ground, or its piece is gone.
    bool piece_is_gone;
} sunder_attachment_changed;

SUNDER_LIST(sunder_island_changed_list, sunder_island_changed);
SUNDER_LIST(sunder_island_freed_list, sunder_island_freed);
SUNDER_LIST(sunder_mesh_changed_list, sunder_mesh_changed);
SUNDER_SPAN(sunder_part_id_span, sunder_part_id);
SUNDER_LIST(sunder_bond_strained_list, sunder_bond_strained);
SUNDER_LIST(sunder_bond_broken_list, sunder_bond_broken);
SUNDER_LIST(sunder_effect_list, sunder_effect);
SUNDER_LIST(sunder_part_changed_list, sunder_part_changed);
SUNDER_LIST(sunder_attachment_changed_list, sunder_attachment_changed);
SUNDER_LIST(sunder_opening_changed_list, sunder_opening_changed);

/// What one step did, net: something that came and went within it is not listed. Apply the arrays in the order below.
/// It is plain data, so a listener on another thread can keep a copy.
typedef struct sunder_events {
    uint32_t struct_size;
    uint64_t tick;
    sunder_island_id_span islands_removed;  ///< These three are in the order of their ids.
    sunder_island_changed_list islands_changed;
    sunder_island_freed_list islands_freed;
    sunder_mesh_changed_list meshes_changed;  ///< These two are in the order of their ids.
    sunder_part_id_span
        colliders_changed;  ///< Whose colliders on the ground are to be fetched again; they may be none.
    sunder_bond_strained_list bonds_strained;  ///< These three are in the order of their commands.
    sunder_bond_broken_list bonds_broken;
    sunder_effect_list effects;
    sunder_part_changed_list parts_changed;
    sunder_attachment_changed_list attachments_changed;
    sunder_box_span bounds_changed;  ///< Around what has changed of the ground, for navigation and lighting.

    sunder_opening_changed_list openings_changed;  ///< In the order of their barriers, then of their ids.
} sunder_events;

typedef struct sunder_step_stats {
    uint32_t struct_size;
    uint32_t commands_done;
    uint32_t commands_waiting;
    uint32_t jobs_running;
    uint32_t pieces_broken;
    uint32_t pieces_searched;  ///< By the search for islands.
    double work;               ///< Units spent on the calling thread.
    uint32_t pieces;           ///< These three are totals after the step; `bodies` leaves the ground out.
    uint32_t bonds;
    uint32_t bodies;
    bool is_short_of_memory;  ///< See sunder_allocate.
    double plan_ms;           ///< Wall-clock time on the calling thread, waiting for workers included.
    double commit_ms;
    double stress_ms;
    double total_ms;
} sunder_step_stats;

#ifdef __cplusplus
}
#endif
