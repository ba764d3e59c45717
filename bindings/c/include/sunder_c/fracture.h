#pragma once

#include "sunder_c/math.h"
#include "sunder_c/tasks.h"

// Breaking a mesh, with no world. docs/fracture.md and docs/patterns.md are the manuals.

#ifdef __cplusplus
extern "C" {
#endif

/// A closed, indexed solid, ready to be broken any number of times, by any number of threads at once.
SUNDER_HANDLE(sunder_prepared_mesh);

/// Scratch memory that is kept between fractures, and the pieces of the last.
SUNDER_HANDLE(sunder_workspace);

/// Lengths here are fractions of the diagonal of the mesh's bounds, so that one setting serves every scale.
typedef struct sunder_prepare_def {
    uint32_t struct_size;
    float weld_tolerance;   ///< Open edges closer than this are sewn together.
    float sheet_thickness;  ///< Given to surfaces that enclose no space, behind their front face.
    float crease_cosine;    ///< Missing normals are smooth where faces differ by a smaller angle; this is 40°.

    /// For the pieces of an earlier fracture. If the whole mesh is closed and has volume, no shell of it is turned,
    /// thickened or dropped as a copy, so its volume stays exactly as it is.
    bool keep_closed;

    /// Fills in RepairReport::self_crossing_shells, which takes several times as long as the rest. It changes no
    /// result.
    bool count_self_crossings;
} sunder_prepare_def;

/// What `prepare` found and mended.
typedef struct sunder_repair_report {
    uint32_t struct_size;
    uint32_t welded_vertices;   ///< Moved onto a neighbour within the tolerance; equal ones do not count.
    uint32_t t_junctions;       ///< Open edges split where others that run along them end.
    uint32_t degenerate_faces;  ///< Dropped for having two equal corners, or no area and nothing to close.
    uint32_t doubled_faces;     ///< Dropped because another face has the same corners.
    uint32_t flipped_faces;     ///< Turned to face outward.
    uint32_t filled_holes;
    uint32_t thickened_sheets;
    uint32_t shells;              ///< Closed surfaces after repair, cavities included.
    uint32_t cavities;            ///< Shells that bound empty space inside another.
    uint32_t overlapping_shells;  ///< Shells that reach into another. They are kept, and break as one.

    /// Shells that pass through themselves, and are kept so. Zero unless PrepareDef::count_self_crossings is set.
    uint32_t self_crossing_shells;
} sunder_repair_report;

/// Turns any triangle soup into a solid: welds it, turns faces outward, fills holes and thickens sheets.
SUNDER_C_API sunder_status sunder_prepared_mesh_create(const sunder_mesh* mesh, const sunder_prepare_def* def,
                                                       sunder_prepared_mesh* out);
SUNDER_C_API sunder_status sunder_prepared_mesh_destroy(sunder_prepared_mesh prepared);
SUNDER_C_API sunder_status sunder_prepared_mesh_get_report(sunder_prepared_mesh prepared,
                                                           const sunder_repair_report** out);

/// The repaired mesh. It and the bounds are relative to the origin, which is zero unless the input lay far away.
SUNDER_C_API sunder_status sunder_prepared_mesh_get_mesh(sunder_prepared_mesh prepared, const sunder_mesh** out);
SUNDER_C_API sunder_status sunder_prepared_mesh_get_origin(sunder_prepared_mesh prepared, sunder_vec3* out);
SUNDER_C_API sunder_status sunder_prepared_mesh_get_bounds(sunder_prepared_mesh prepared, sunder_box* out);
SUNDER_C_API sunder_status sunder_prepared_mesh_get_volume(sunder_prepared_mesh prepared, double* out);

typedef uint8_t sunder_pattern;
enum {
    SUNDER_PATTERN_VORONOI = 0,    ///< The cells around sites scattered through the matter.
    SUNDER_PATTERN_SLICE = 1,      ///< Random planes, each of which parts one of the cells made so far.
    SUNDER_PATTERN_CLUSTERED = 2,  ///< Pockets of small pieces among large ones.
    SUNDER_PATTERN_RADIAL = 3,     ///< Spokes and rings around an axis through the impact.
    SUNDER_PATTERN_SPLINTER = 4,   ///< Voronoi cells stretched along a grain.
    SUNDER_PATTERN_BRICK = 5,      ///< Courses in running bond.
    SUNDER_PATTERN_TETRA = 6,      ///< The Delaunay tetrahedra of scattered points.
    SUNDER_PATTERN_CRACK = 7,      ///< The concave regions between cracks that wander and fork from the impact.
};

/// An instruction set. All give the same bits; the choice is there for tests and measurements.
typedef uint8_t sunder_simd;
enum {
    SUNDER_SIMD_BEST = 0,
    SUNDER_SIMD_SCALAR = 1,
    SUNDER_SIMD_SSE2 = 2,
    SUNDER_SIMD_AVX2 = 3,
    SUNDER_SIMD_NEON = 4,
    SUNDER_SIMD_WASM = 5,
};

/// The planes of Pattern::slice.
typedef struct sunder_slice_def {
    bool x, y, z;  ///< The axes that they may cut across; at least one.
    float tilt;    ///< The greatest slope of a plane's normal against its axis; 0 is square on.
} sunder_slice_def;

typedef struct sunder_brick_def {
    /// Metres: length, height and depth, with the joint. Such bricks are laid from the origin of the mesh's frame. With
    /// zeros they are sized to give the pieces asked for, and fitted to the mesh's bounds.
    sunder_vec3 size;
    float grout;  ///< Metres: the width of the joints, whose matter is left out. Bonds cross them. Not with a reach.
} sunder_brick_def;

/// A grey picture of where matter gives way: cracks follow its bright ridges.
typedef struct sunder_strain_image {
    uint32_t width, height;  ///< Up to limits::strain_image each.
    sunder_bytes pixels;     ///< The top row first.
} sunder_strain_image;

typedef struct sunder_crack_def {
    float branching;             ///< From 0 to 1: the share of cracks that fork off others. The rest leave the impact.
    uint32_t resolution;         ///< The strain map has this many cells squared: 16 to 2,048. 0 suits the pieces.
    uint32_t smoothing;          ///< Rounds of it on the cracks of a cross-section, up to 1,000.
    uint32_t sections;           ///< Cross-sections along the axis, up to 8. A crack steps aside between two.
    bool snap;                   ///< Cracks follow the mesh's own edges, where those are shorter than a piece.
    bool tessellate;             ///< Cut faces are made of small triangles, as they are with any noise.
    sunder_strain_image strain;  ///< If given, it replaces the walks. It is stretched over the mesh.
} sunder_crack_def;

/// The look of cut faces. Their UVs are a flat projection in the mesh's frame, the same in every UV set.
typedef struct sunder_interior_def {
    sunder_material_id material;
    sunder_vec4 color;  ///< Their vertex colour, if the mesh has vertex colours.
    float uv_density;   ///< UV units a metre.
    bool has_atlas;
    sunder_rectangle atlas;  ///< Keeps their UVs inside, lowering the density of all alike if need be.

    /// Materials with holes in their texture, such as leaves. A cut face that only these border takes their look from
    /// its rim, so that it does not show as a solid line through the holes.
    sunder_material_id_span cutouts;
} sunder_interior_def;

typedef struct sunder_collider_def {
    bool enabled;
    uint32_t max_vertices;  ///< Of one hull, from 8 to limits::hull_vertices.
    uint32_t max_hulls;     ///< Of one piece.
    float concavity;        ///< Hulls are split until the air in them is under this fraction of the matter.
} sunder_collider_def;

/// Points and planes are in the frame of the mesh that was given to `prepare`.
typedef struct sunder_fracture_def {
    uint32_t struct_size;
    sunder_pattern pattern;
    uint32_t pieces;  ///< The number of cells. A concave mesh can give more pieces.
    uint64_t seed;
    bool has_impact;
    sunder_dvec3 impact;  ///< Pieces are small near this point and grow away from it.
    float impact_radius;  ///< Metres: roughly how far the small pieces reach. 0 is 30% of the mesh's diagonal.

    /// Metres. If above 0, cells are made only this near to `impact`, and what lies beyond stays whole. Not for slices.
    float reach;
    float least_size;  ///< Metres. With `reach`, there are fewer cells if they would be smaller than this on average.

    sunder_dvec3_span sites;   ///< If given, the Voronoi cells of these instead of a pattern.
    sunder_plane_span planes;  ///< If given, cuts along all of these instead of a pattern.

    /// A fragment under this fraction of the volume of a usual piece around it joins a neighbour, unless it is the
    /// largest in a cell of a pattern. Unset, it is 1e-6 for given sites and planes, whose every cut is meant. For a
    /// pattern it is 0.05, or more where that would give over one and a half times the pieces asked for, as on a coil.
    bool has_sliver;
    float sliver;

    /// Roughens cut faces by this fraction of a usual piece's size, up to 0.5. The outside stays where it is.
    float noise;

    /// The grain of splinters, the way up for bricks, or what radial spokes and cracks spread around. Zero lets the
    /// shape decide: its longest direction, Y, or its thinnest direction.
    sunder_dvec3 axis;
    uint32_t clusters;  ///< Of Pattern::clustered, up to 1,000. 0 suits the number of pieces.
    uint32_t spokes;    ///< Of Pattern::radial, from 3 to 1,000. 0 suits the number of pieces.
    float stretch;      ///< Of Pattern::splinter: how many times longer than wide, from 1 to 32.
    sunder_slice_def slice;
    sunder_brick_def brick;
    sunder_crack_def crack;
    sunder_interior_def interior;
    sunder_collider_def colliders;
} sunder_fracture_def;

typedef void (*sunder_report_progress)(void* context, float fraction);

/// Hears how far a long call has come, from 0 to 1. Called by worker 0 only.
typedef struct sunder_progress {
    sunder_report_progress report;
    void* context;
} sunder_progress;

typedef struct sunder_workspace_def {
    uint32_t struct_size;
    sunder_tasks tasks;  ///< None keeps all work on the calling thread.
    sunder_simd simd;
    sunder_progress progress;
} sunder_workspace_def;

/// For a density of 1: multiply `volume` and `inertia` by kg/m³.
typedef struct sunder_mass_properties {
    double volume;              ///< m³, above zero.
    sunder_dvec3 centroid;      ///< Metres.
    sunder_symmetric3 inertia;  ///< m⁵, about the centroid, with the products of inertia negated as in the matrix.
} sunder_mass_properties;

/// A convex collider with volume.
typedef struct sunder_hull {
    sunder_range points;
    sunder_range triangles;  ///< Their indices count from the hull's first point.
} sunder_hull;

typedef struct sunder_hull_view {
    sunder_vec3_span points;
    sunder_bytes indices;  ///< Three a triangle, counter-clockwise seen from outside.
} sunder_hull_view;

/// A closed, connected lump: once equal positions are welded, every edge is used equally often in both directions.
typedef struct sunder_piece {
    uint32_t struct_size;
    sunder_mass_properties mass;
    sunder_box bounds;
    sunder_range vertices;
    sunder_range triangles;  ///< Sorted by material. Their indices count from the piece's first vertex.
    sunder_range hulls;
    uint32_t cell;  ///< The cell that holds most of it. With given sites, the number of its site.
    bool is_rest;   ///< It lies beyond FractureDef::reach. Its hulls may overlap those of other pieces.
} sunder_piece;

/// The cut face that two pieces share.
typedef struct sunder_bond {
    uint32_t struct_size;
    uint32_t a, b;  ///< Piece numbers, with a < b.
    double area;    ///< m².
    sunder_dvec3 centroid;
    sunder_vec3 normal;         ///< Unit length, from a toward b.
    sunder_symmetric3 section;  ///< m⁴: ∫ r rᵀ dA about the centroid. Along a unit direction d, dᵀ·section·d is the
                                ///< second moment of area for bending in that direction; the trace is the polar moment.
} sunder_bond;

SUNDER_LIST(sunder_piece_list, sunder_piece);
SUNDER_LIST(sunder_bond_list, sunder_bond);
SUNDER_SPAN(sunder_hull_span, sunder_hull);

/// The result of a fracture.
typedef struct sunder_pieces {
    uint32_t struct_size;
    sunder_vec3 origin;  ///< Every position here is relative to this point, the prepared mesh's origin.
    sunder_piece_list pieces;
    sunder_bond_list bonds;  ///< Sorted by a, then b; at most one for a pair of pieces.
    sunder_hull_span hulls;
    const sunder_mesh* meshes;  ///< All the pieces' vertices and triangles, with the attributes of the prepared mesh.
    sunder_vec3_span hull_points;
    sunder_bytes hull_indices;
} sunder_pieces;

SUNDER_C_API sunder_status sunder_workspace_create(const sunder_workspace_def* def, sunder_workspace* out);
SUNDER_C_API sunder_status sunder_workspace_destroy(sunder_workspace workspace);

/// Breaks a mesh into closed pieces with mass, bonds and colliders, with the same bits on every platform.
SUNDER_C_API sunder_status sunder_workspace_fracture(sunder_workspace workspace, sunder_prepared_mesh prepared,
                                                     const sunder_fracture_def* def, const sunder_pieces** out);

/// These three are of the last fracture.
SUNDER_C_API sunder_status sunder_workspace_get_piece_mesh(sunder_workspace workspace, uint32_t piece,
                                                           const sunder_mesh** out);
SUNDER_C_API sunder_status sunder_workspace_get_hull(sunder_workspace workspace, uint32_t hull, sunder_hull_view* out);
SUNDER_C_API sunder_status sunder_workspace_get_hash(sunder_workspace workspace, uint64_t* out);

/// Bytes in someone else's memory, X first and then Y, from 1 to 64 along each axis.
typedef struct sunder_byte_grid {
    sunder_bytes values;
    sunder_int3 size;
} sunder_byte_grid;

/// A rectangle of equal faces of voxels.
typedef struct sunder_quad {
    uint8_t first[3];  ///< The lowest of those voxels.
    uint8_t side;      ///< The way it faces, from -X, +X and on to +Z.
    uint8_t size[3];   ///< In voxels; 1 along its normal.
    uint8_t value;
} sunder_quad;

typedef struct sunder_field_mesh_def {
    uint32_t struct_size;
    /// Samples of 128 and above are in matter. The outer layer only shapes the normals, so 35 a side give 32 cells.
    sunder_byte_grid samples;

    float cell;            ///< Metres.
    sunder_int3 first;     ///< The first inner sample lies this many cells from the origin; up to 8,000 either way.
    bool is_interpolated;  ///< Otherwise every vertex is halfway between two samples.
} sunder_field_mesh_def;

SUNDER_SPAN(sunder_quad_span, sunder_quad);

/// Marching cubes, for a grid that the game keeps itself.
SUNDER_C_API sunder_status sunder_workspace_mesh_field(sunder_workspace workspace, const sunder_field_mesh_def* def,
                                                       const sunder_mesh** out);

/// Greedy meshing. A value of 0 is empty, as is all around the grid.
SUNDER_C_API sunder_status sunder_workspace_mesh_voxels(sunder_workspace workspace, sunder_byte_grid voxels,
                                                        sunder_quad_span* out);

#ifdef __cplusplus
}
#endif
