#pragma once

#include "sunder_c/world.h"

// Things that are broken beforehand, prefabs and kits. docs/assets.md and docs/kits.md are the manuals.

#ifdef __cplusplus
extern "C" {
#endif

/// A prefab: parts of any kind and anchors that belong together, in a frame of their own.
SUNDER_HANDLE(sunder_asset);

/// Places assets, and keeps the scaled and mirrored shapes that it makes for them.
SUNDER_HANDLE(sunder_kit);

/// One level of a hierarchy of chunks.
typedef struct sunder_level_def {
    uint32_t struct_size;
    const sunder_fracture_def*
        fracture;     ///< Of each chunk of the level above. Each gets a seed of its own from this one.
    float threshold;  ///< How many times the usual damage it takes to open such a chunk. From 0.001 to 1e6.
} sunder_level_def;

SUNDER_LIST(sunder_level_def_list, sunder_level_def);

/// A chunk of the top level: a whole model, or one of the parts that an artist has split it into.
typedef struct sunder_chunk_source {
    const sunder_mesh* mesh;  ///< Any triangle soup.
    sunder_level_def_list levels;
} sunder_chunk_source;

/// A look that a part has until it has taken `threshold` times the usual damage.
typedef struct sunder_damage_state {
    const sunder_mesh* mesh;
    float threshold;
} sunder_damage_state;

SUNDER_SPAN(sunder_chunk_source_span, sunder_chunk_source);
SUNDER_SPAN(sunder_damage_state_span, sunder_damage_state);

typedef struct sunder_bake_def {
    uint32_t struct_size;
    const char* name;
    sunder_chunk_source_span sources;

    /// It goes through these in order before it becomes `sources`. The first is the intact one.
    sunder_damage_state_span states;

    /// Breaks each source once, by its last level, into as many pieces as all its levels make together, and groups
    /// those upward. Otherwise each level breaks the chunks of the one above.
    bool clusters_upward;

    /// The level whose chunks are the pieces of an intact part; the sources are level 0. With `states` it must be 0.
    uint32_t support_level;

    bool holds_together;        ///< Sources that touch none of the others are bonded to the first all the same.
    bool leaves_break;          ///< The smallest chunks go on breaking at run time, and carves are exact, as in solids.
    float tolerance;            ///< Metres, from 1e-6 to 1. Faces of two sources this close are bonded.
    sunder_material_id inside;  ///< These two are for the faces that are cut at run time.
    float uv_density;
    const sunder_prepare_def* prepare;
} sunder_bake_def;

/// What a baked shape holds.
typedef struct sunder_bake_info {
    uint32_t struct_size;
    sunder_u32_span chunks;  ///< On each level, where a damage state counts as one.
    uint32_t states;
    uint32_t support_level;
    uint32_t pieces;  ///< Of an intact part.
    uint32_t leaves;
    uint32_t bonds;   ///< Between leaves.
    uint32_t groups;  ///< Of leaves that hold together. More than one, and some may fall at once.
    uint64_t hulls;
    uint64_t triangles;
    double volume;  ///< m³, intact.
    bool leaves_break;
} sunder_bake_info;

/// Makes a structure whose pieces open into smaller ones where they are hit.
SUNDER_C_API sunder_status sunder_workspace_bake(sunder_workspace workspace, const sunder_bake_def* def,
                                                 sunder_shape* out);

/// Null if the shape was not baked.
SUNDER_C_API sunder_status sunder_shape_describe(sunder_shape shape, const sunder_bake_info** found);

/// What a tool or a game calls a part of an asset.
typedef struct sunder_part_label {
    const char* name;
    sunder_material_id first_material;  ///< Where the MaterialId 0 of its shape is among the asset's render materials.
} sunder_part_label;

SUNDER_LIST(sunder_part_def_list, sunder_part_def);
SUNDER_SPAN(sunder_part_label_span, sunder_part_label);

/// A prefab: parts of any kind that belong together, in a frame of their own. Any number of instances share its shapes.
/// sunder/kit.h scales, mirrors and nests them.
typedef struct sunder_asset_info {
    uint32_t struct_size;
    sunder_part_def_list parts;
    sunder_box_span anchors;
    sunder_bytes extra;             ///< The game's own. The tool keeps render materials there.
    sunder_part_label_span labels;  ///< Of the first so many parts; the others have the default.
} sunder_asset_info;

/// An empty one.
SUNDER_C_API sunder_status sunder_asset_create(sunder_asset* out);

/// From the bytes of a `.sunder` file. Shape i is named `name`, "#" and i.
SUNDER_C_API sunder_status sunder_asset_read(sunder_bytes bytes, const char* name, sunder_asset* out);
SUNDER_C_API sunder_status sunder_asset_destroy(sunder_asset asset);
SUNDER_C_API sunder_status sunder_asset_write(sunder_asset asset, sunder_bytes* out);

/// The `shape` of each part is none: ask for that apart.
SUNDER_C_API sunder_status sunder_asset_get_info(sunder_asset asset, const sunder_asset_info** out);

/// A new handle, for the caller to destroy.
SUNDER_C_API sunder_status sunder_asset_get_part_shape(sunder_asset asset, uint32_t index, sunder_shape* out);
SUNDER_C_API sunder_status sunder_asset_add_part(sunder_asset asset, const sunder_part_def* def,
                                                 sunder_part_label label);
SUNDER_C_API sunder_status sunder_asset_add_anchor(sunder_asset asset, sunder_box box);
SUNDER_C_API sunder_status sunder_asset_set_extra(sunder_asset asset, sunder_bytes extra);

/// A new asset: this one as it stands in an outer frame.
SUNDER_C_API sunder_status sunder_asset_placed(sunder_asset asset, sunder_transform placement, sunder_asset* out);

/// Refuses what a world would, and an asset with no parts.
SUNDER_C_API sunder_status sunder_asset_check(sunder_asset asset);

/// Adds an asset's anchors and parts, and gives the first part; the others follow on.
SUNDER_C_API sunder_status sunder_world_add_instance(sunder_world world, sunder_asset asset, sunder_transform placement,
                                                     sunder_part_id* out);

/// A sheet, or a frame of studs.
typedef struct sunder_layer {
    const sunder_material* material;

    /// Metres. Layers with 0 share what the others leave of the wall; if there are none, all are scaled to fill it.
    float thickness;

    /// If above 0, it is a frame: upright studs at most this many metres apart, from 0.05 to 64, and a border along the
    /// outline and around each opening.
    float stud_spacing;
    float stud_width;  ///< Metres, from 0.005 to 1.

    sunder_material_id face;  ///< The render material of its faces inside the wall,
    sunder_material_id rim;   ///< and that of its edges and cuts.
} sunder_layer;

SUNDER_SPAN(sunder_layer_span, sunder_layer);

typedef struct sunder_wall_def {
    uint32_t struct_size;
    const char* name;  ///< Its parts and their shapes get this, "/" and their number.
    const sunder_mesh* mesh;

    /// From 1 to 16, starting at the front: the face that looks most nearly along +X, +Y or +Z.
    sunder_layer_span layers;
    float uv_density;  ///< UV units a metre, on all but the two outer faces.
} sunder_wall_def;

/// A pane or a board, to be cut at run time as a surface.
typedef struct sunder_panel_def {
    uint32_t struct_size;
    const char* name;  ///< As a wall's, if it has leaves.
    const sunder_mesh* mesh;
    const sunder_material* material;
    float thickness;  ///< Metres, for a mesh that is only one face. It goes behind that.
    sunder_material_id rim;
    float uv_density;

    /// If given, it is broken by this beforehand, into at most 1,000 leaves that are bonded along their edges.
    const sunder_fracture_def* leaves;
} sunder_panel_def;

/// Common walls.
typedef uint8_t sunder_wall_preset;
enum {
    SUNDER_WALL_PRESET_STUD_WALL = 0,
    SUNDER_WALL_PRESET_TIMBER_WALL = 1,
    SUNDER_WALL_PRESET_BRICK_VENEER = 2,
    SUNDER_WALL_PRESET_PLASTERED_BRICK = 3,
};

/// From front to back. They are valid for ever.
SUNDER_C_API sunder_status sunder_preset_layers(sunder_wall_preset preset, sunder_layer_span* out);

/// Appends a surface for each layer.
SUNDER_C_API sunder_status sunder_asset_add_layers(sunder_asset asset, const sunder_wall_def* def);

/// Appends a surface, or one for each leaf.
SUNDER_C_API sunder_status sunder_asset_add_panel(sunder_asset asset, const sunder_panel_def* def,
                                                  sunder_workspace workspace);

/// How one asset stands in another, or in a world.
typedef struct sunder_placing {
    uint32_t struct_size;
    sunder_transform transform;

    /// Along the asset's own axes, before `transform`. Each is from 0.001 to 1,000 in size, and a negative one mirrors.
    sunder_vec3 scale;

    /// Metres, up to 1, for modules that do not quite meet. Each part's becomes at least this, unless that would undo a
    /// bond within the asset: a contact narrower than twice the gap is none, so a thin pane and its frame keep theirs.
    float contact_gap;

    sunder_part_label
        label;  ///< Its name and "/" go before those of the parts, and its first material is added to theirs.
} sunder_placing;

/// The game's own ground, in the frame of the parts that stand on it.
typedef struct sunder_ground_def {
    uint32_t struct_size;
    const sunder_mesh* mesh;  ///< Only its triangles that face up count. It need not be closed.
    float gap;                ///< Metres, up to 1. An underside this far above the ground stands on it.
    float depth;  ///< Metres, from 0.001 to 1,000. What is deeper than this is taken to be on a floor below.

    /// Metres, from 0.01 to 100. On a slope the anchors are steps of this length.
    float step;
} sunder_ground_def;

/// A part that is not loose, and has matter that no anchor holds.
typedef struct sunder_floating {
    uint32_t struct_size;
    sunder_part_id part;
    double volume;          ///< m³, of that matter.
    double share;           ///< Of the part's volume.
    sunder_dvec3 centroid;  ///< Of that matter, in the rest frame.
} sunder_floating;

SUNDER_C_API sunder_status sunder_kit_create(sunder_kit* out);
SUNDER_C_API sunder_status sunder_kit_destroy(sunder_kit kit);

/// Appends the parts, labels and anchors of `piece` to `house`.
SUNDER_C_API sunder_status sunder_kit_place(sunder_kit kit, sunder_asset piece, const sunder_placing* placing,
                                            sunder_asset house);
SUNDER_C_API sunder_status sunder_kit_add_instance(sunder_kit kit, sunder_world world, sunder_asset asset,
                                                   const sunder_placing* placing, sunder_part_id* out);

/// Appends anchors that hold the parts just where they touch the game's ground or are sunk in it.
SUNDER_C_API sunder_status sunder_asset_find_anchors(sunder_asset asset, const sunder_ground_def* def);

SUNDER_LIST(sunder_floating_list, sunder_floating);

/// Ask it of a world that has just been built, to find modules that do not meet.
SUNDER_C_API sunder_status sunder_world_find_floating(sunder_world world, sunder_floating_list* out);

#ifdef __cplusplus
}
#endif
