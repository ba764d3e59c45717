#pragma once

#include "base/box.h"
#include "base/bytes.h"
#include "base/memory.h"
#include "geometry/mesh/moments.h"
#include "geometry/mesh/triangle.h"

// A solid in the form in which it is carved: its closed surface, dealt out to patches by a fixed binary tree of tiles.
// A carve replaces the patches that it touches and shares the others.
//
// Faces hold no attributes. Those of the skin name the triangle that they are a part of in the mesh that was first
// carved, and those of the lining, which carves leave, have only normals. So nothing drifts however often it is cut.

namespace sunder::carve {

struct Face {
    enum class Kind : u8 {
        skin,
        flat,   ///< Lining whose texture lies in its own plane.
        round,  ///< Lining whose texture is projected from -X. The five numbers after it are +X and on to +Z.
        last = round + 5,
    };

    Triangle points;
    Triangle looks;  ///< At each corner: for skin its source triangle, and for lining a packed normal.
    u32 body;        ///< As in RepairedMesh.
    Kind kind;

    bool is_skin() const { return kind == Kind::skin; }
};

/// Sixteen bits for each of two coordinates on an octahedron. The axes are exact.
u32 pack_normal(DVec3 normal);
Vec3 unpack_normal(u32 packed);

Face::Kind round_kind(DVec3 normal);

/// Faces that are closed only together with the other patches. Points are the same if their places and bodies are.
struct Patch {
    Buffer<Vec3> points;
    Buffer<Face> faces;

    // These follow from the above; see `finish`.
    Box bounds{};
    Moments moments;  ///< Of the cones from the middle of the tile tree.

    mutable u64 hash = 0;  ///< A cache, which only the world's own thread touches.

    void finish(DVec3 reference);

    Box bounds_of(const Face& face) const {
        return sunder::bounds_of(points[face.points[0]], points[face.points[1]], points[face.points[2]]);
    }
};

/// Tile 1 is all of space, and tile n is halved into 2n and 2n + 1.
inline constexpr u32 root_tile = 1;
inline constexpr u32 deepest_level = 30;

inline u32 level_of(u32 tile) {
    return static_cast<u32>(std::bit_width(tile)) - 1;
}

/// The first of the deepest tiles in it, and the one after the last.
inline u32 start_of(u32 tile) {
    return tile << (deepest_level - level_of(tile));
}
inline u32 end_of_tile(u32 tile) {
    return (tile + 1) << (deepest_level - level_of(tile));
}

struct Carving {
    struct Entry {
        u32 tile;
        Box bounds;
        std::shared_ptr<const Patch> patch;
    };

    Box space{};            ///< What the tile tree divides.
    Vector<Entry> entries;  ///< By the starts of their tiles, which do not overlap.
    bool is_one_shell = false;

    // These follow from the above; see `finish`.
    Box bounds{};
    MassProperties mass{};
    u32 face_count = 0;

    void finish();

    /// All in one patch.
    static Carving of(std::shared_ptr<Patch> patch, const Box& space, bool is_one_shell);

    /// Null if it has none there.
    const Patch* patch_in(u32 tile) const;
};

/// Appends the tiles in which the two differ.
void find_changed_tiles(const Carving& before, const Carving& after, Buffer<u32>& tiles);

u64 hash_of(const Carving& carving);
void write(const Carving& carving, ByteWriter& writer);

/// Data that is not closed, or that names a source triangle past `sources`, makes the reader fail.
Carving read_carving(ByteReader& reader, const Box& space, u32 sources);

/// Lengths in metres.
struct Precision {
    double noise;      ///< What rounding can explain. A face this near to a plane of a brush lies in it.
    double tolerance;  ///< The step of the lattice whose points simplifying leaves on their sides of the surface.
};

}  // namespace sunder::carve
