#pragma once

#include <span>

#include "adapters/recast/nav_mesh.h"
#include "adapters/recast/obstacles.h"

namespace sunder::recast {

/// Metres beyond a tile from which obstacles can change it.
float tile_margin(const NavDef& def);

/// Runs Recast's pipeline for the tile in column `x` and row `z`, and puts the result into `mesh` in place of the old.
/// Detour keeps those of `links` that start in the tile.
void rebuild_tile(dtNavMesh& mesh, int x, int z, const NavDef& def, const Obstacles& obstacles,
                  std::span<const Link> links);

}  // namespace sunder::recast
