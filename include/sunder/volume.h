#pragma once

#include "sunder/world.h"

// The kinds that are dug and filled: terrain, voxels and sprites. docs/volumes.md is their manual.

namespace sunder {

/// What a cell is made of. A cell holds its place in a palette of up to 256; missing entries have these defaults.
/// Density and strength are those of the part's Material throughout.
struct Substance {
    MaterialId material = 0;  ///< For rendering.
    float health = 1;         ///< How many times the usual damage it takes to destroy. From 0.001 to 1e12.
    Vec4 color{1, 1, 1, 1};   ///< Linear. Meshes have vertex colours if any in the palette is not white.
};

/// Heights from 0 to the largest value, in rows along X, of which the first is at the least Z.
struct Heightmap {
    std::span<const std::uint8_t> bytes{};  ///< Give one of these two.
    std::span<const std::uint16_t> words{};
    Int2 size{};  ///< Up to 16,384 a side. The outermost heights lie on the sides of the terrain's box.
};

/// From `depth` metres under the surface on, terrain is of this substance.
struct Stratum {
    float depth;
    std::uint8_t substance;
};

/// A game's own landscape. It must always give the same answers, on any thread, and outlive the shape. For a state that
/// is the same on every machine, so must they be.
class TerrainGenerator {
public:
    virtual ~TerrainGenerator() = default;

    /// Metres under the surface, negative in the air. It may fall short of the true distance, but must not exceed it.
    virtual double depth(DVec3 point) const = 0;
    virtual std::uint8_t substance(DVec3 /*point*/) const { return 0; }
};

/// A smooth field. Its matter is all of `box`, or the part of it that a heightmap or a generator says, or else a mesh.
/// It can be filled beyond that on every side but the bottom.
struct TerrainDef {
    std::string_view name{};
    Box box{};
    Heightmap heightmap{};
    const TerrainGenerator* generator = nullptr;
    MeshView mesh{};  ///< Any triangle soup. `box` is then ignored.

    float cell = 0.25f;           ///< Metres between samples, from 0.001 to 100.
    bool is_interpolated = true;  ///< Otherwise every vertex is halfway between two samples.
    std::span<const Substance> palette{};
    std::span<const Stratum> strata{};  ///< For a box or a heightmap, by rising depth. Above them is substance 0.
    float uv_density = 1;               ///< UV units a metre.
};

struct Voxel {
    Int3 place;
    std::uint8_t substance;  ///< 0 is empty.
};

/// Cubes, from the first of these that is given.
struct VoxelDef {
    std::string_view name{};

    /// A substance for each cell of `size`, X first and then Y, from `origin` on. 0 is empty.
    std::span<const std::uint8_t> cells{};
    Int3 size{};

    std::span<const Voxel> voxels{};  ///< Counted from `origin`, either way. Of two in one place the later counts.
    Vec3 origin{};

    MeshView mesh{};  ///< Any triangle soup. A voxel's substance is 1 more than the material of a face near it.
    bool keeps_thin_parts = true;  ///< Otherwise a mesh gets only the voxels whose centre is inside it.

    Box box{};  ///< Of substance 1, with its sides rounded to whole cells.

    float cell = 0.1f;  ///< Metres, from 0.001 to 100.
    std::span<const Substance> palette{};
    float uv_density = 1;
};

/// Pixels in the XY plane, with the bottom left corner at the origin, from z = 0 to `thickness`. The UVs of its meshes
/// are those of the image.
struct SpriteDef {
    std::string_view name{};

    /// A substance for each, with the top row first as in an image. 0 is empty. Without any, all are of substance 1.
    std::span<const std::uint8_t> pixels{};
    Int2 size{};

    float cell = 0.01f;                    ///< Metres a pixel, from 0.001 to 100. A coarse one gives digging by tiles.
    float thickness = 0.1f;                ///< Metres, from 0.001 to 100.
    std::span<const Substance> palette{};  ///< Only their health counts.
    MaterialId front = 0;                  ///< Render materials. This one is also of the back.
    MaterialId rim = 1;
    float collider_tolerance = 0.02f;  ///< Metres, up to 100, by which the hulls of bodies may miss the pixels.
};

/// On failure these leave `out` as it was.
SUNDER_API Status make_shape(const TerrainDef& def, Shape& out);
SUNDER_API Status make_shape(const VoxelDef& def, Shape& out);
SUNDER_API Status make_shape(const SpriteDef& def, Shape& out);

}  // namespace sunder
