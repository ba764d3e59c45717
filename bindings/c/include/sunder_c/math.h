#pragma once

#include "sunder_c/base.h"

// Units are metres; Y is up and the frame is right-handed, as in glTF.

#ifdef __cplusplus
extern "C" {
#endif

typedef struct sunder_vec2 {
    float x, y;
} sunder_vec2;

typedef struct sunder_vec3 {
    float x, y, z;
} sunder_vec3;

typedef struct sunder_dvec2 {
    double x, y;
} sunder_dvec2;

typedef struct sunder_dvec3 {
    double x, y, z;
} sunder_dvec3;

typedef struct sunder_int2 {
    int32_t x, y;
} sunder_int2;

typedef struct sunder_int3 {
    int32_t x, y, z;
} sunder_int3;

typedef struct sunder_vec4 {
    float x, y, z, w;
} sunder_vec4;

/// A symmetric 3×3 matrix.
typedef struct sunder_symmetric3 {
    double xx, yy, zz, xy, xz, yz;
} sunder_symmetric3;

/// The points x with dot(normal, x) = offset. The normal may have any length but zero.
typedef struct sunder_plane {
    sunder_dvec3 normal;
    double offset;
} sunder_plane;

/// A unit quaternion.
typedef struct sunder_rotation {
    double x, y, z, w;
} sunder_rotation;

/// Turns, then moves.
typedef struct sunder_transform {
    sunder_dvec3 position;
    sunder_rotation rotation;
} sunder_transform;

typedef struct sunder_box {
    sunder_vec3 min, max;
} sunder_box;

typedef struct sunder_rectangle {
    sunder_vec2 min, max;
} sunder_rectangle;

/// A run of elements in an array.
typedef struct sunder_range {
    uint32_t first, count;
} sunder_range;

/// The game's own number for a render material.
typedef uint16_t sunder_material_id;

SUNDER_SPAN(sunder_vec2_span, sunder_vec2);
SUNDER_SPAN(sunder_vec3_span, sunder_vec3);
SUNDER_SPAN(sunder_vec4_span, sunder_vec4);
SUNDER_SPAN(sunder_dvec2_span, sunder_dvec2);
SUNDER_SPAN(sunder_dvec3_span, sunder_dvec3);
SUNDER_SPAN(sunder_plane_span, sunder_plane);
SUNDER_SPAN(sunder_box_span, sunder_box);
SUNDER_SPAN(sunder_range_span, sunder_range);
SUNDER_SPAN(sunder_material_id_span, sunder_material_id);
SUNDER_SPAN(sunder_ring_span, sunder_vec2_span);

/// A triangle mesh in someone else's memory. Each vertex attribute is either empty or as long as `positions`.
typedef struct sunder_mesh {
    uint32_t struct_size;
    sunder_vec3_span positions;
    sunder_u32_span indices;    ///< Three a triangle, counter-clockwise seen from outside.
    sunder_vec3_span normals;   ///< A zero normal stands for a missing one.
    sunder_vec4_span tangents;  ///< As in glTF: w is +1 or -1. A zero xyz stands for a missing one.
    sunder_vec4_span colors;    ///< Linear RGBA.
    sunder_vec2_span uvs[8];
    sunder_material_id_span materials;  ///< One a triangle; empty means material 0 throughout.
} sunder_mesh;

#ifdef __cplusplus
}
#endif
