#pragma once

#include "sunder_c/damage.h"

// Things that fall under their own weight. docs/stress.md is the manual.

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t sunder_stress_mode;
enum {
    SUNDER_STRESS_MODE_OFF = 0,       ///< Whatever is connected to an anchor stands.
    SUNDER_STRESS_MODE_PHYSICAL = 1,  ///< The materials' strengths as given.
    SUNDER_STRESS_MODE_AS_AUTHORED =
        2,  ///< Besides, each bond of a new part is made at least 1.5 times as strong as its load as built.
};

/// Failures are commands, so only one of the worlds that share a sequence of commands may judge.
typedef uint8_t sunder_stress_role;
enum {
    SUNDER_STRESS_ROLE_JUDGE = 0,    ///< Solves, and breaks what is overloaded.
    SUNDER_STRESS_ROLE_OBSERVE = 1,  ///< Solves, and changes nothing.
    SUNDER_STRESS_ROLE_FOLLOW = 2,   ///< Leaves it to another world: a client, or a replay.
};

typedef struct sunder_stress_def {
    uint32_t struct_size;
    sunder_stress_mode mode;
    sunder_stress_role role;
    sunder_vec3 gravity;  ///< m/s².
    float least_body;     ///< Metres. A body that is shorter than this is never analysed.
    uint32_t rounds;      ///< How many times failure can spread in one step.
} sunder_stress_def;

/// A force from the game, in world space.
typedef struct sunder_load {
    sunder_dvec3 at;
    sunder_dvec3 force;  ///< Newtons.
    sunder_island_id island;
    float search;  ///< Metres. It acts on the nearest piece of the island within this, or on nothing.
} sunder_load;

typedef uint8_t sunder_failure;
enum {
    SUNDER_FAILURE_TENSION = 0,
    SUNDER_FAILURE_COMPRESSION = 1,
    SUNDER_FAILURE_SHEAR = 2,
};

/// What crosses a bond, a part of a wide bond, or a section inside one piece. In the rest frame.
typedef struct sunder_bond_stress {
    uint32_t struct_size;
    sunder_piece_id a, b;  ///< `b` may stand for an anchor. They are equal inside a piece.
    sunder_dvec3 at;
    sunder_vec3 normal;  ///< From a toward b.
    float area;
    sunder_dvec3 force;   ///< Newtons, that b puts on a.
    sunder_dvec3 moment;  ///< N m, about `at`.
    float usage;          ///< The share of its strength that is in use. It is overloaded above 1.
    sunder_failure mode;  ///< That it is nearest to.
} sunder_bond_stress;

/// What an anchor puts on all that it holds.
typedef struct sunder_reaction {
    uint32_t struct_size;
    sunder_anchor_id anchor;
    sunder_dvec3 at;  ///< The middle of the contact area.
    sunder_dvec3 force;
    sunder_dvec3 moment;  ///< About `at`.
} sunder_reaction;

/// A cue for creaks and dust: an overloaded bond has worn a little more, or has cracked and still bears compression.
typedef struct sunder_bond_strained {
    uint32_t struct_size;
    sunder_piece_id a, b;
    sunder_dvec3 at;  ///< World space.
    float usage;      ///< It gives way at 2.
    bool has_cracked;
    uint32_t material;  ///< Material::id.
    uint64_t who;
} sunder_bond_strained;

#ifdef __cplusplus
}
#endif
