#pragma once

#include "sunder_c/fracture.h"

// What parts are made of. docs/world.md and docs/cutters.md are the manuals.

#ifdef __cplusplus
extern "C" {
#endif

typedef uint8_t sunder_cutter_kind;
enum {
    SUNDER_CUTTER_KIND_ELLIPSE = 0,  ///< Turned at random.
    SUNDER_CUTTER_KIND_SPLINE = 1,   ///< A smooth, ragged blob.
    SUNDER_CUTTER_KIND_POLYGON = 2,  ///< Regular, with its corners exactly on the radius.
    SUNDER_CUTTER_KIND_VORONOI = 3,  ///< The cells around the hit, which fall as fragments.
    SUNDER_CUTTER_KIND_GLASS = 4,    ///< Radial and concentric cracks. Shards fall unless they touch a frame.
    SUNDER_CUTTER_KIND_GRAIN =
        5,  ///< Cells of the shape's motif or, if it has none, of a stock one: splinters along U.
    SUNDER_CUTTER_KIND_BRICKS = 6,  ///< Likewise: courses along U.
    SUNDER_CUTTER_KIND_CUSTOM = 7,  ///< The shape's CustomCutter or, if it has none, `spline`.
};

/// A material's way of cutting, for one type of damage.
typedef struct sunder_cutter {
    sunder_cutter_kind kind;
    float size;          ///< Multiplies the radius that the damage gives. From 0.01 to 100.
    float roughness;     ///< From 0 to 1: how far the outline strays from a circle.
    uint32_t corners;    ///< Of an ellipse, a spline or a polygon. From 3 to 256.
    uint32_t fragments;  ///< About how many it frees, up to 1,000. With 0 it leaves only a hole.
    float motif_size;    ///< UV units that one repeat of the motif covers. From 0.001 to 1,000.
} sunder_cutter;

/// The decorations that a hit on a surface leaves. Each is off at 0.
typedef struct sunder_scars {
    float entry_chip;  ///< Metres of chipped paint around a hole, on the side of the hit. Up to 1.
    float exit_chip;   ///< The same on the far side.
    float splinters;   ///< Their length in metres, up to 1. They stand on the corners of a hole, along the grain.
    float rebar;       ///< Metres between bars, at least 0.02. They stick out where a hole's edge crosses them.
} sunder_scars;

/// How a surface is cut. docs/surfaces.md says how each figure is used.
typedef struct sunder_cutting {
    sunder_cutter bullet;
    sunder_cutter blast;
    sunder_cutter impact;
    float exit_scale;  ///< Of the hole of a bullet that has just come through another sheet. From 0.1 to 10.

    /// Where the holes within `lace_radius` of a bullet have `lace_corners` corners, all of that region gives way.
    float lace_radius;  ///< Metres, up to 1. With 0 nothing does.
    uint32_t lace_corners;

    sunder_scars scars;
} sunder_cutting;

/// How a hit breaks a solid. The fields are those of FractureDef, in the part's own frame.
typedef struct sunder_breaking {
    sunder_pattern pattern;  ///< Slices part the whole of a piece, and the others only what is near the hit.
    float noise;
    sunder_vec3 axis;
    sunder_vec3 brick_size;  ///< Metres, from 0.001 to 1,000.
} sunder_breaking;

/// What a part is made of. docs/world.md says how each figure is used. The defaults are those of concrete.
typedef struct sunder_material {
    uint32_t struct_size;
    uint32_t id;             ///< The game's own, passed back in effects. The presets have 1 to 8.
    float density;           ///< kg/m³.
    float youngs_modulus;    ///< Pa.
    float tensile_strength;  ///< Pa.
    float compressive_strength;
    float shear_strength;
    float toughness;          ///< J/m²: the energy that a crack takes.
    float hardness;           ///< Pa: the pressure with which it resists a bullet.
    float least_size;         ///< Metres. Nothing is broken into pieces smaller than this on average.
    uint32_t max_depth;       ///< How many times over a fragment can be broken.
    uint32_t pieces_per_hit;  ///< Of a solid, at most.
    bool is_clear;            ///< It does not block sight.
    sunder_cutting cutting;
    sunder_breaking breaking;

    /// Above 0 it is masonry: pressure adds this much of itself to its shear strength, and a bond that fails in bending
    /// cracks and goes on bearing compression. Up to 2.
    float friction;
    float endurance;  ///< Roughly the seconds that a bond lasts at a 20% overload. With 0 it fails at once.
} sunder_material;

/// Typical handbook figures. Each has this number as its `id`.
typedef uint8_t sunder_preset;
enum {
    SUNDER_PRESET_CONCRETE = 1,
    SUNDER_PRESET_BRICK = 2,
    SUNDER_PRESET_STONE = 3,
    SUNDER_PRESET_WOOD = 4,
    SUNDER_PRESET_DRYWALL = 5,
    SUNDER_PRESET_GLASS = 6,
    SUNDER_PRESET_STEEL = 7,
    SUNDER_PRESET_DIRT = 8,
};

/// It is valid for ever. Null if there is no such preset.
SUNDER_C_API const sunder_material* sunder_preset_material(sunder_preset preset);

#ifdef __cplusplus
}
#endif
