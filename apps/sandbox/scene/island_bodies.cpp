#include "apps/sandbox/scene/island_bodies.h"

#include <algorithm>
#include <utility>

#include "io/scene/placing.h"

namespace sunder::sandbox {

namespace {

std::size_t batch_of(MeshId id) {
    return id.tile == 0 ? 0
                        : 1 + (id.tile + 31 * static_cast<std::size_t>(id.part)) % (IslandBodies::Batches().size() - 1);
}

}  // namespace

void IslandBodies::notice(const Events& events) {
    for (const IslandId id : events.islands_removed) {
        if (const auto gone = bodies_.extract(id)) spare_bodies_.push_back(gone.mapped());
    }
    for (const MeshChanged& changed : events.meshes_changed) {
        meshes_.erase(changed.id);
        stale_.set(batch_of(changed.id));
    }
}

IslandBodies::Batches IslandBodies::update(const io::Scene& scene, const World& world) {
    if (stale_.none()) return {};
    for (const IslandId id : world.bodies()) {
        const auto next = spare_bodies_.empty() ? static_cast<std::uint32_t>(bodies_.size()) : spare_bodies_.back();
        if (bodies_.try_emplace(id, next).second && !spare_bodies_.empty()) spare_bodies_.pop_back();
    }
    for (const auto& entry : bodies_) {
        for (const MeshId id : world.meshes(entry.first)) fetch(scene, world, id);
    }
    return std::exchange(stale_, {});
}

void IslandBodies::fetch(const io::Scene& scene, const World& world, MeshId id) {
    const std::optional<PartInfo> part = meshes_.contains(id) ? std::nullopt : world.part(id.part);
    if (!part) return;
    io::append_placed(scene, part->def, world.mesh(id), {}, meshes_[id]);
    io::append_placed(scene, part->def, world.decorations(id), {}, meshes_[id]);
}

Bodies IslandBodies::surfaces(std::size_t batch, const io::Scene& scene,
                              std::span<const SetPiecePlayer> set_pieces) const {
    Bodies bodies;
    if (batch == 0) bodies.add(body_of(ground), scene.ground_mesh.view(), scene.finishes);
    for (const auto& [id, mesh] : meshes_) {
        const auto hides = [part = id.part](const SetPiecePlayer& player) { return player.hides(part); };
        if (batch_of(id) == batch && std::none_of(set_pieces.begin(), set_pieces.end(), hides))
            bodies.add(body_of(id.island), mesh.view(), scene.finishes);
    }
    return bodies;
}

std::vector<glm::mat4> IslandBodies::poses(const World& world) const {
    std::vector<glm::mat4> poses(count(), glm::mat4(1));
    for (const IslandId id : world.bodies()) {
        if (const std::optional<IslandInfo> info = world.island(id))
            poses[body_of(id)] = io::to_matrix(info->motion.pose);
    }
    return poses;
}

}  // namespace sunder::sandbox
