#pragma once

#include <cstdint>

/// Input past these limits is refused, unless its comment says otherwise. A count or a size gives Error::over_limit,
/// and a place, a length or a setting may give Error::malformed. docs/limits.md has them all.
namespace sunder::limits {

// Meshes and fracture.

inline constexpr std::uint32_t triangles = 10'000'000;
inline constexpr std::uint32_t vertices = 30'000'000;
inline constexpr std::uint32_t uv_sets = 8;
inline constexpr double smallest_size = 1e-15;  ///< Metres, of the longest side of a mesh's bounds.
inline constexpr double largest_coordinate = 1e15;
inline constexpr std::uint32_t pieces = 100'000;          ///< Asked for, given as sites, or made by given planes.
inline constexpr std::uint32_t detailed_pieces = 10'000;  ///< With noise, or by Pattern::crack.
inline constexpr std::uint32_t strain_image = 16'384;     ///< Pixels a side.
inline constexpr std::uint32_t planes = 1'024;
inline constexpr std::uint32_t hull_vertices = 256;
inline constexpr std::uint32_t hulls_per_piece = 256;
inline constexpr std::uint32_t threads = 256;  ///< A ThreadPool starts no more.

// Shapes.

inline constexpr std::uint32_t blocks = 2'000'000;     ///< Of one structure.
inline constexpr double surface_size = 64;             ///< Metres across.
inline constexpr std::uint32_t corners = 100'000;      ///< Of the rings of an outline, a cutout, a stencil or a motif.
inline constexpr std::uint32_t decorations = 1'000;    ///< Decals and fittings of one surface.
inline constexpr std::int32_t grid_side = 8'000;       ///< Cells along one axis of terrain or voxels.
inline constexpr std::int32_t sprite_side = 16'384;    ///< Pixels.
inline constexpr std::uint32_t bricks = 1U << 20;      ///< Of 4,096 cells each, in the bounds of one shape.
inline constexpr std::uint32_t mesh_cells = 1U << 27;  ///< In the bounds of a mesh that becomes terrain or voxels.

// A world.

inline constexpr double world_coordinate = 1e6;      ///< Metres, of any place or length given to a World.
inline constexpr double energy = 1e18;               ///< Joules.
inline constexpr double force = 1e15;                ///< Newtons.
inline constexpr std::uint32_t loads = 10'000;       ///< Of one source.
inline constexpr std::uint32_t chunks = 1'000;       ///< Of one blast.
inline constexpr std::uint32_t fill_bricks = 4'096;  ///< In the bounds of one fill.
inline constexpr std::uint32_t barrier_cells = 1U << 20;
inline constexpr std::uint32_t barrier_rectangles = 64;  ///< Openings, or occluders, of one. Smaller ones are left out.
inline constexpr std::uint32_t waiting_commands = 250'000;
inline constexpr std::uint32_t ids = 2'000'000'000;      ///< Of the bodies of a world, and of the pieces of a part.
inline constexpr std::uint32_t saved_pieces = 1U << 25;  ///< In the intact shapes of all the parts of a snapshot.

// Multiplayer.

inline constexpr std::uint32_t clients = 1'024;
inline constexpr std::uint32_t waiting_requests = 256;  ///< Of one client, like the next.
inline constexpr std::uint32_t owned_bodies = 16;
inline constexpr std::uint32_t request_bytes = 4'096;
inline constexpr std::uint32_t input_bytes = 256;
inline constexpr std::uint32_t level_bytes =
    1'024;  ///< Clients get an empty ServerDef::level in place of a longer one.

}  // namespace sunder::limits
