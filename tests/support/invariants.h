#pragma once

#include <map>
#include <string>
#include <vector>

#include "sunder/world.h"

// What must hold for a world after any commands. Each check returns what is wrong, or nothing.

namespace sunder::invariants {

using Fault = std::string;

std::vector<IslandId> all_islands(const World& world);

/// Of the triangles of a mesh and its decorations, in any order.
std::uint64_t look_of(const World& world, MeshId id);

/// Its islands are those that a plain flood fill over its bonds finds.
Fault check_islands(const World& world);

/// Every mesh is closed, those of an island enclose its volume, and it has colliders.
Fault check_meshes(const World& world);

/// m³: what is left and what has been removed.
double accounted_volume(const World& world);

/// A game that knows a world by its events alone.
class Listener {
public:
    /// Call it after each step.
    Fault keep_up(const World& world);

private:
    Fault apply(const World& world);

    std::map<IslandId, double> bodies_;
    std::map<MeshId, std::uint64_t> meshes_;
};

}  // namespace sunder::invariants
