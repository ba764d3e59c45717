#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "sunder/world.h"

class dtNavMesh;

namespace sunder::recast {

/// Lengths are in metres.
struct NavDef {
    Box bounds{};  ///< At most 16,384 tiles; what lies beyond them is left out.
    float cell = 0.15f, cell_height = 0.1f;
    int tile_cells = 32;

    float radius = 0.3f, height = 1.7f, climb = 0.4f;  ///< Of an agent.
    float slope = 45;                                  ///< Degrees.

    /// An opening in a wall is linked if its sill is no higher than `vault`, and one in a floor if the fall is no
    /// deeper than `drop`. A link ends `link_reach` from the middle of the wall, or from the rim of the hatch.
    float vault = 1.2f, drop = 4, link_reach = 0.8f;
};

/// An off-mesh connection through an Opening.
struct Link {
    Vec3 from, to;
    bool is_one_way;
};

struct Path {
    std::vector<Vec3> corners;  ///< Empty if either end is more than 2 m from the mesh.
    float length = 0;
    bool is_complete = false;  ///< Otherwise it ends as near to the goal as can be reached.
};

/// A Detour navigation mesh of a world's anchors and of all that stands on them. Bodies are not obstacles.
///
///     world.step();
///     if (mesh.update() > 0) path = mesh.find_path(here, goal);
class NavMesh {
public:
    /// Builds every tile. The world must outlive it. Make it before the step that finds the barriers' first openings.
    NavMesh(const World& world, const NavDef& def);
    NavMesh(NavMesh&&) noexcept;
    NavMesh& operator=(NavMesh&&) noexcept;
    ~NavMesh();

    /// Call it after each step of the world. It notes the tiles whose colliders or openings have changed, rebuilds up
    /// to `most_tiles` of those that wait, and returns how many. If a step was missed, all tiles wait.
    std::uint32_t update(std::uint32_t most_tiles = UINT32_MAX);

    std::uint32_t stale_tiles() const;
    std::uint32_t tile_count() const;

    Path find_path(Vec3 from, Vec3 to) const;

    /// For drawing. The edges of the polygons are two points each.
    std::vector<Link> links() const;
    std::vector<Vec3> edges() const;

    /// For queries and crowds of the game's own. Every polygon and link has the flag 1.
    const dtNavMesh& detour() const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace sunder::recast
