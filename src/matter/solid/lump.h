#pragma once

#include "geometry/carve/dresser.h"
#include "matter/matter.h"

namespace sunder {

/// One piece of a solid. It is replaced whole and never changed, so a job can read it while the world moves on.
struct Lump {
    Mesh mesh;
    MassProperties mass{};
    u32 depth = 0;  ///< How many breaks it has come out of. What a break leaves standing keeps its depth.

    /// A lump that has been carved has these instead of a mesh, triangles and runs. Only the skin's mesh counts.
    std::shared_ptr<const carve::Carving> carving;
    std::shared_ptr<const Lump> skin;

    // These follow from the above; see `finish`.
    Box bounds{};
    Buffer<Triangle> triangles;
    Buffer<Box> runs;

    /// Caches, which only the world's own thread touches. Hulls come with the break, unless the piece was left
    /// standing.
    mutable Colliders colliders;
    mutable u64 hash = 0;

    void finish();

    /// Instead of giving it a mesh, finishing it and weighing it.
    void set_carving(std::shared_ptr<const carve::Carving> own_carving, std::shared_ptr<const Lump> own_skin);

    u32 triangle_count() const { return carving != nullptr ? carving->face_count : count_of(triangles); }

    /// Works out `mass` from the finished mesh.
    void weigh();

    /// Around it, with room for what rounding and hulls add.
    Box room() const;

    /// Whether `mass`, which came from a file, could be that of the finished mesh.
    bool has_likely_mass() const;

    BoundedSurface surface() const { return {{mesh.positions, triangles, bounds}, runs}; }
};

/// What all the parts of one solid shape share.
struct SolidLook {
    MaterialId inside = 1;
    float uv_density = 1;
    Buffer<MaterialId> cutouts;

    carve::Outfit outfit(const Lump& skin) const { return {skin.mesh, inside, uv_density}; }
};

/// Appends what a lump has in a tile, or all of it if that is 0.
void append_lump(const Lump& lump, u32 tile, const SolidLook& look, Scratch& scratch, Mesh& mesh);

/// Readies a lump for a break.
Status prepare_lump(const Lump& lump, const SolidLook& look, Scratch& scratch, PreparedMesh& out);

/// Unless it has them.
void fill_hulls(const Lump& lump, const SolidLook& look, Workspace& workspace);

/// Whether a mesh from a file has the attributes of `like`, and indices that fit.
bool is_sound(const Mesh& mesh, const Mesh& like);

/// Some of the pieces of a fracture as one lump, in the frame of the mesh that was broken.
std::shared_ptr<Lump> lump_of(const Pieces& pieces, std::span<const u32> numbers);

inline std::shared_ptr<Lump> lump_of(const Pieces& pieces, u32 number) {
    return lump_of(pieces, {&number, 1});
}

/// In that frame too.
ContactPatch patch_of(const Pieces& pieces, const Bond& bond);

/// Appends `source`, moved by `offset`.
void append_mesh(const MeshView& source, Vec3 offset, Mesh& mesh);

/// Appends the hulls of one of `pieces`, moved by its origin.
void add_hulls(const Pieces& pieces, const Piece& piece, Colliders& out);

}  // namespace sunder
