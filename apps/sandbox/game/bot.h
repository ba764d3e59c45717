#pragma once

#include <vector>

#include "adapters/recast/nav_mesh.h"
#include "apps/sandbox/game/space.h"

namespace sunder::sandbox {

/// Walks from stop to stop by the shortest way that the damage allows, and watches for the player.
class Bot {
public:
    static constexpr float eye_height = 1.5f;

    /// The world must outlive it. There are at least two stops.
    Bot(const World& world, std::vector<DVec3> stops);

    /// Call it after each step of the world.
    void advance(glm::vec3 player_head);

    glm::vec3 feet() const { return feet_; }
    glm::vec3 heading() const { return heading_; }
    bool sees_player() const { return sees_player_; }
    const recast::NavMesh& mesh() const { return mesh_; }

    /// The corners that it has yet to pass.
    const std::vector<Vec3>& way() const { return way_; }

    /// From its first stop to its second.
    const recast::Path& route() const { return route_; }

private:
    void plan();
    void walk();

    const World& world_;
    std::vector<DVec3> stops_;
    recast::NavMesh mesh_;
    recast::Path route_;
    std::vector<Vec3> way_;
    std::size_t next_stop_ = 1;
    glm::vec3 feet_, heading_{0, 0, 1};
    bool is_plan_stale_ = true, sees_player_ = false;
};

}  // namespace sunder::sandbox
