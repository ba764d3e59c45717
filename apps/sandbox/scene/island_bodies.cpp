#include "apps/sandbox/scene/island_bodies.h"

#include <utility>

#include "io/scene/placing.h"

namespace sunder::sandbox {

void IslandBodies::notice(const Events& events) {
    for (const IslandId id : events.islands_removed) {
        if (const auto gone = islands_.extract(id)) spare_bodies_.push_back(gone.mapped().body);
        has_lost_any_ = true;
    }
    for (const MeshChanged& changed : events.meshes_changed) {
        if (const auto found = islands_.find(changed.id.island); found != islands_.end()) found->second.mesh.reset();
    }
}

bool IslandBodies::update(const io::Scene& scene, const World& world) {
    for (const IslandId id : world.bodies()) {
        const Island next{spare_bodies_.empty() ? static_cast<std::uint32_t>(islands_.size()) : spare_bodies_.back()};
        if (islands_.try_emplace(id, next).second && !spare_bodies_.empty()) spare_bodies_.pop_back();
    }
    bool has_changed = std::exchange(has_lost_any_, false);
    for (auto& [id, island] : islands_) {
        if (island.mesh) continue;
        island.mesh = io::island_mesh(scene, world, id);
        has_changed = true;
    }
    return has_changed;
}

Bodies IslandBodies::surfaces(std::span<const io::Finish> finishes) const {
    Bodies bodies;
    for (const auto& entry : islands_) {
        const Island& island = entry.second;
        if (island.mesh) bodies.add(island.body, island.mesh->view(), finishes);
    }
    return bodies;
}

std::vector<glm::mat4> IslandBodies::poses(const World& world) const {
    std::vector<glm::mat4> poses(islands_.size() + spare_bodies_.size(), glm::mat4(1));
    for (const IslandId id : world.bodies()) {
        if (const std::optional<IslandInfo> info = world.island(id))
            poses[body_of(id)] = io::to_matrix(info->motion.pose);
    }
    return poses;
}

}  // namespace sunder::sandbox
