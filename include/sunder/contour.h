#pragma once

#include "sunder/fracture.h"

// The meshers of terrain and voxels, for grids that a game keeps itself. docs/volumes.md describes them.

namespace sunder {

/// Bytes in someone else's memory, X first and then Y, from 1 to 64 along each axis.
struct ByteGrid {
    std::span<const std::uint8_t> values{};
    Int3 size{};
};

struct FieldMeshDef {
    /// Samples of 128 and above are in matter. The outer layer only shapes the normals, so 35 a side give 32 cells.
    ByteGrid samples{};

    float cell = 1;  ///< Metres.
    Int3 first{};    ///< The first inner sample lies this many cells from the origin; up to 8,000 either way.
    bool is_interpolated = true;  ///< Otherwise every vertex is halfway between two samples.
};

/// Marching cubes. Replaces `out` with positions, normals and indices; the mesh is open at the sides of the grid, where
/// it meets that of a grid with the same samples there vertex for vertex.
SUNDER_API Status mesh_field(const FieldMeshDef& def, Workspace& workspace, Mesh& out);

/// A rectangle of equal faces of voxels.
struct Quad {
    std::array<std::uint8_t, 3> first;  ///< The lowest of those voxels.
    std::uint8_t side;                  ///< The way it faces, from -X, +X and on to +Z.
    std::array<std::uint8_t, 3> size;   ///< In voxels; 1 along its normal.
    std::uint8_t value;
};

/// Greedy meshing. A value of 0 is empty, as is all around the grid. Replaces `out`.
SUNDER_API Status mesh_voxels(const ByteGrid& voxels, Workspace& workspace, Buffer<Quad>& out);

}  // namespace sunder
