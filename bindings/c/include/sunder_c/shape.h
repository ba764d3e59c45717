#pragma once

#include "sunder_c/damage.h"
#include "sunder_c/material.h"

// Intact matter of every kind. docs/world.md, docs/surfaces.md and docs/volumes.md are the manuals.

#ifdef __cplusplus
extern "C" {
#endif

/// It never changes, so any number of parts, worlds and threads share it. Saves refer to it by name, or else by hash.
SUNDER_HANDLE(sunder_shape);

/// What a custom cutter draws on. It lasts for that one call.
SUNDER_HANDLE(sunder_stencil);

/// A solid is one piece, which is broken at run time wherever it is hit.
typedef struct sunder_solid_def {
    uint32_t struct_size;
    const char* name;
    const sunder_mesh* mesh;  ///< Any triangle soup. If it has no positions, the solid is `box`.
    sunder_box box;
    sunder_material_id outside;       ///< The render material of `box`.
    sunder_material_id inside;        ///< The render material of cut faces.
    float uv_density;                 ///< UV units a metre, on `box` and on cut faces.
    sunder_material_id_span cutouts;  ///< As in InteriorDef.
    const sunder_prepare_def* prepare;
} sunder_solid_def;

/// A structure is made of ready pieces, which come apart but do not break.
typedef struct sunder_structure_def {
    uint32_t struct_size;
    const char* name;
    sunder_box_span blocks;  ///< One piece each, numbered in this order.
    sunder_material_id outside;
    float uv_density;
} sunder_structure_def;

/// A tileable pattern of cells, such as bricks. One repeat is the unit square of UV space. Each cell is listed once and
/// whole, so it may reach beyond that square; with their repeats the cells cover the plane and do not overlap.
typedef struct sunder_motif {
    uint32_t struct_size;
    sunder_vec2_span points;
    sunder_range_span cells;  ///< Each a ring of `points`, in either winding.
} sunder_motif;

/// Where and how hard a surface is hit.
typedef struct sunder_cut_site {
    uint32_t struct_size;
    sunder_dvec2 at;
    double radius;  ///< A cutter's rings are clipped to the square within `reach` times this of `at`.
    uint64_t seed;  ///< The same for every player.
    sunder_tags tags;
    sunder_dvec2 uv;            ///< The texture coordinates at `at`,
    sunder_dvec2 per_u, per_v;  ///< and the way that one unit of each leads in the plane.
} sunder_cut_site;

typedef uint8_t sunder_fate;
enum {
    SUNDER_FATE_REMOVED = 0,  ///< A hole. It may overlap any ring and cross itself.
    SUNDER_FATE_LOOSE = 1,    ///< A fragment that comes away from everything.
    SUNDER_FATE_CRACKED = 2,  ///< A fragment that stays bonded to the other parts and the anchors that it touches.
};

/// Adds a ring, in either winding. Those with the same `fragment`, below 65,536, hold together.
SUNDER_C_API sunder_status sunder_stencil_add(sunder_stencil stencil, sunder_dvec2_span ring, sunder_fate fate,
                                              uint32_t fragment);

typedef void (*sunder_draw_cut)(void* context, sunder_cutter settings, const sunder_cut_site* site,
                                sunder_stencil stencil);

/// A game's own cutter. Workers call it too. For players to agree, it must be a pure function that rounds alike on
/// their machines.
typedef struct sunder_custom_cutter {
    uint32_t struct_size;
    void* context;
    sunder_draw_cut draw;
} sunder_custom_cutter;

/// A flat picture on a face, such as a poster. It is cut with the surface and travels with its fragments.
typedef struct sunder_decal {
    sunder_rectangle place;
    sunder_rectangle uvs;  ///< `uvs.min` is at the top left, for one who faces it.
    sunder_material_id material;
    bool is_on_back;
} sunder_decal;

/// Something that sticks out, such as a nail or a hook. It is never cut: it follows the matter at `at`, and goes with
/// it.
typedef struct sunder_fitting {
    sunder_vec2 at;
    const sunder_mesh* mesh;  ///< In the shape's frame.
} sunder_fitting;

SUNDER_SPAN(sunder_decal_span, sunder_decal);
SUNDER_SPAN(sunder_fitting_span, sunder_fitting);

/// A sheet that lies in XY, from its back at z = 0 to its front at z = `thickness`.
typedef struct sunder_surface_def {
    uint32_t struct_size;
    const char* name;

    /// The first ring less all the others, in metres; at most 64 m across. Rings may wind either way, touch and cross.
    sunder_ring_span outline;

    /// Without an outline: an artist's flat mesh, in any plane. It becomes the front, with its UVs and materials, and
    /// the thickness goes behind it. The shape has the mesh's frame.
    const sunder_mesh* mesh;

    /// With a mesh: triangles that face the other way, whose UVs and materials the back takes, seen straight through.
    const sunder_mesh* back_mesh;

    float thickness;  ///< Metres, from 0.0001 to 10.

    /// If not 0, an outline is bent around an axis along Y that lies this far behind its back at x = 0. One that goes
    /// all the way round, to within a centimetre, closes into a tube.
    float bend_radius;

    /// Render materials. With a mesh, the front has the mesh's, and so has the back unless `back` is given.
    sunder_material_id front;
    bool has_back;
    sunder_material_id back;
    sunder_material_id rim;  ///< Also of the decorations that its material spawns.

    float uv_density;         ///< UV units a metre, on an outline's faces and on every rim.
    sunder_vec2 u_direction;  ///< Of an outline's texture, and so of its grain or its courses.

    const sunder_motif* motif;           ///< It is copied.
    const sunder_custom_cutter* cutter;  ///< Its context must outlive the shape.
    sunder_decal_span decals;
    sunder_fitting_span fittings;
} sunder_surface_def;

/// What a cell is made of. A cell holds its place in a palette of up to 256; missing entries have these defaults.
/// Density and strength are those of the part's Material throughout.
typedef struct sunder_substance {
    sunder_material_id material;  ///< For rendering.
    float health;                 ///< How many times the usual damage it takes to destroy. From 0.001 to 1e12.
    sunder_vec4 color;            ///< Linear. Meshes have vertex colours if any in the palette is not white.
} sunder_substance;

/// Heights from 0 to the largest value, in rows along X, of which the first is at the least Z.
typedef struct sunder_heightmap {
    sunder_bytes bytes;  ///< Give one of these two.
    sunder_u16_span words;
    sunder_int2 size;  ///< Up to 16,384 a side. The outermost heights lie on the sides of the terrain's box.
} sunder_heightmap;

/// From `depth` metres under the surface on, terrain is of this substance.
typedef struct sunder_stratum {
    float depth;
    uint8_t substance;
} sunder_stratum;

/// Metres under the surface, negative in the air. It may fall short of the true distance, but must not exceed it.
typedef double (*sunder_terrain_depth)(void* context, sunder_dvec3 point);
typedef uint8_t (*sunder_terrain_substance)(void* context, sunder_dvec3 point);

/// A game's own landscape. It must always give the same answers, on any thread.
typedef struct sunder_terrain_generator {
    uint32_t struct_size;
    void* context;
    sunder_terrain_depth depth;
    sunder_terrain_substance substance;  ///< Null gives substance 0.
} sunder_terrain_generator;

SUNDER_SPAN(sunder_substance_span, sunder_substance);
SUNDER_SPAN(sunder_stratum_span, sunder_stratum);

/// A smooth field. Its matter is all of `box`, or the part of it that a heightmap or a generator says, or else a mesh.
/// It can be filled beyond that on every side but the bottom.
typedef struct sunder_terrain_def {
    uint32_t struct_size;
    const char* name;
    sunder_box box;
    sunder_heightmap heightmap;
    const sunder_terrain_generator* generator;
    const sunder_mesh* mesh;  ///< Any triangle soup. `box` is then ignored.

    float cell;            ///< Metres between samples, from 0.001 to 100.
    bool is_interpolated;  ///< Otherwise every vertex is halfway between two samples.
    sunder_substance_span palette;
    sunder_stratum_span strata;  ///< For a box or a heightmap, by rising depth. Above them is substance 0.
    float uv_density;            ///< UV units a metre.
} sunder_terrain_def;

typedef struct sunder_voxel {
    sunder_int3 place;
    uint8_t substance;  ///< 0 is empty.
} sunder_voxel;

SUNDER_SPAN(sunder_voxel_span, sunder_voxel);

/// Cubes, from the first of these that is given.
typedef struct sunder_voxel_def {
    uint32_t struct_size;
    const char* name;

    /// A substance for each cell of `size`, X first and then Y, from `origin` on. 0 is empty.
    sunder_bytes cells;
    sunder_int3 size;

    sunder_voxel_span voxels;  ///< Counted from `origin`, either way. Of two in one place the later counts.
    sunder_vec3 origin;

    const sunder_mesh* mesh;  ///< Any triangle soup. A voxel's substance is 1 more than the material of a face near it.
    bool keeps_thin_parts;    ///< Otherwise a mesh gets only the voxels whose centre is inside it.

    sunder_box box;  ///< Of substance 1, with its sides rounded to whole cells.

    float cell;  ///< Metres, from 0.001 to 100.
    sunder_substance_span palette;
    float uv_density;
} sunder_voxel_def;

/// Pixels in the XY plane, with the bottom left corner at the origin, from z = 0 to `thickness`. The UVs of its meshes
/// are those of the image.
typedef struct sunder_sprite_def {
    uint32_t struct_size;
    const char* name;

    /// A substance for each, with the top row first as in an image. 0 is empty. Without any, all are of substance 1.
    sunder_bytes pixels;
    sunder_int2 size;

    float cell;                     ///< Metres a pixel, from 0.001 to 100. A coarse one gives digging by tiles.
    float thickness;                ///< Metres, from 0.001 to 100.
    sunder_substance_span palette;  ///< Only their health counts.
    sunder_material_id front;       ///< Render materials. This one is also of the back.
    sunder_material_id rim;
    float collider_tolerance;  ///< Metres, up to 100, by which the hulls of bodies may miss the pixels.
} sunder_sprite_def;

SUNDER_C_API sunder_status sunder_shape_create_solid(const sunder_solid_def* def, sunder_shape* out);
SUNDER_C_API sunder_status sunder_shape_create_structure(const sunder_structure_def* def, sunder_shape* out);
SUNDER_C_API sunder_status sunder_shape_create_surface(const sunder_surface_def* def, sunder_shape* out);
SUNDER_C_API sunder_status sunder_shape_create_terrain(const sunder_terrain_def* def, sunder_shape* out);
SUNDER_C_API sunder_status sunder_shape_create_voxels(const sunder_voxel_def* def, sunder_shape* out);
SUNDER_C_API sunder_status sunder_shape_create_sprite(const sunder_sprite_def* def, sunder_shape* out);

/// Parts that have been made of it keep it.
SUNDER_C_API sunder_status sunder_shape_destroy(sunder_shape shape);
SUNDER_C_API sunder_status sunder_shape_get_name(sunder_shape shape, const char** out);

/// As a scene file spells it, such as "surface".
SUNDER_C_API sunder_status sunder_shape_get_kind(sunder_shape shape, const char** out);
SUNDER_C_API sunder_status sunder_shape_get_hash(sunder_shape shape, uint64_t* out);
SUNDER_C_API sunder_status sunder_shape_get_bounds(sunder_shape shape, sunder_box* out);
SUNDER_C_API sunder_status sunder_shape_get_highest_material(sunder_shape shape, sunder_material_id* out);

#ifdef __cplusplus
}
#endif
