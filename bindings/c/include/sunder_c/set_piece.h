#pragma once

#include "sunder_c/asset.h"

// A collapse that was recorded once, and always plays the same. docs/set_pieces.md is the manual.

#ifdef __cplusplus
extern "C" {
#endif

/// A recording, what stands before it and what is left after it.
SUNDER_HANDLE(sunder_set_piece);

/// One instance of a set piece.
SUNDER_HANDLE(sunder_player);

/// The clip's pivot is at `place`, and the clip is turned about it. Poses between two keys are blended.
typedef struct sunder_clip_key {
    uint32_t frame;
    sunder_vec3 place;
    sunder_vec4 rotation;  ///< A unit quaternion.
} sunder_clip_key;

SUNDER_SPAN(sunder_clip_key_span, sunder_clip_key);

/// One form of one mesh of a recording. A frame is a step of the world.
typedef struct sunder_clip {
    uint32_t struct_size;

    const sunder_mesh* mesh;  ///< In the set piece's frame. Its materials are among those of the intact asset.
    sunder_vec3 pivot;
    uint32_t first_frame;
    uint32_t end_frame;         ///< The first in which it is gone.
    sunder_clip_key_span keys;  ///< By rising frame. With none it stays where it is.
} sunder_clip;

SUNDER_LIST(sunder_clip_list, sunder_clip);

/// The frames of a set piece.
typedef struct sunder_recording {
    uint32_t struct_size;
    uint32_t frames;  ///< From 1 to 1,000,000.
    sunder_clip_list clips;
} sunder_recording;

typedef uint8_t sunder_player_phase;
enum {
    SUNDER_PLAYER_PHASE_ABSENT = 0,
    SUNDER_PLAYER_PHASE_INTACT = 1,
    SUNDER_PLAYER_PHASE_PLAYING = 2,
    SUNDER_PLAYER_PHASE_ENDED = 3,
};

SUNDER_LIST(sunder_mesh_list, sunder_mesh);

/// Makes the aftermath of closed meshes as they are at the end of a recording: what still stands, and the bodies.
SUNDER_C_API sunder_status sunder_workspace_make_aftermath(sunder_workspace workspace, const sunder_mesh* standing,
                                                           sunder_mesh_list bodies, const sunder_material* material,
                                                           sunder_asset* out);
SUNDER_C_API sunder_status sunder_set_piece_create(sunder_asset intact, sunder_asset aftermath,
                                                   const sunder_recording* recording, sunder_set_piece* out);

/// From the bytes of a `.setpiece` file. Its shapes are named after `name`.
SUNDER_C_API sunder_status sunder_set_piece_read(sunder_bytes bytes, const char* name, sunder_set_piece* out);
SUNDER_C_API sunder_status sunder_set_piece_destroy(sunder_set_piece set_piece);
SUNDER_C_API sunder_status sunder_set_piece_write(sunder_set_piece set_piece, sunder_bytes* out);
SUNDER_C_API sunder_status sunder_set_piece_get_recording(sunder_set_piece set_piece, const sunder_recording** out);

/// A new handle, for the caller to destroy.
SUNDER_C_API sunder_status sunder_set_piece_get_intact(sunder_set_piece set_piece, sunder_asset* out);

/// `id` tells it from the other instances in the world, and is below 2³⁰.
SUNDER_C_API sunder_status sunder_player_create(sunder_set_piece set_piece, sunder_transform placement, uint32_t id,
                                                sunder_player* out);
SUNDER_C_API sunder_status sunder_player_destroy(sunder_player player);

/// Builds it intact.
SUNDER_C_API sunder_status sunder_player_add(sunder_player player, sunder_world world);

/// Makes its shapes known, for a world that is about to load or replay.
SUNDER_C_API sunder_status sunder_player_add_shapes(sunder_player player, sunder_world world);

/// Its first frame is the next step. It must be built and still intact.
SUNDER_C_API sunder_status sunder_player_trigger(sunder_player player, sunder_world world);

/// Call it before each step.
SUNDER_C_API sunder_status sunder_player_update(sunder_player player, sunder_world world);

/// Call it after each step, and after a load.
SUNDER_C_API sunder_status sunder_player_observe(sunder_player player, sunder_world world);
SUNDER_C_API sunder_status sunder_player_get_phase(sunder_player player, sunder_player_phase* out);
SUNDER_C_API sunder_status sunder_player_get_frame(sunder_player player, uint32_t* out);

/// While it plays, draw the clips that it shows, with their poses, in place of the parts that it hides.
SUNDER_C_API sunder_status sunder_player_shows(sunder_player player, uint32_t clip, bool* out);
SUNDER_C_API sunder_status sunder_player_get_pose(sunder_player player, uint32_t clip, sunder_transform* out);
SUNDER_C_API sunder_status sunder_player_hides(sunder_player player, sunder_part_id part, bool* out);

#ifdef __cplusplus
}
#endif
