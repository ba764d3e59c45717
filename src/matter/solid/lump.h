#pragma once

#include "matter/matter.h"

namespace sunder {

/// One piece of a solid. It is replaced whole and never changed, so a job can read it while the world moves on.
struct Lump {
    Mesh mesh;
    MassProperties mass{};
    u32 depth = 0;  ///< How many breaks it has come out of. What a break leaves standing keeps its depth.

    // These follow from the above; see `finish`.
    Box bounds{};
    Buffer<Triangle> triangles;
    Buffer<Box> runs;

    /// Caches, which only the world's own thread touches. Hulls come with the break, unless the piece was left
    /// standing.
    mutable Colliders colliders;
    mutable u64 hash = 0;

    void finish();
    BoundedSurface surface() const { return {{mesh.positions, triangles, bounds}, runs}; }
};

/// What all the parts of one solid shape share.
struct SolidLook {
    MaterialId inside = 1;
    float uv_density = 1;
    Buffer<MaterialId> cutouts;
};

/// Appends `source`, moved by `offset`.
void append_mesh(const MeshView& source, Vec3 offset, Mesh& mesh);

/// Appends the hulls of one of `pieces`, moved by its origin.
void add_hulls(const Pieces& pieces, const Piece& piece, Colliders& out);

}  // namespace sunder
