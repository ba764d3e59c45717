#include "apps/sandbox/scene/island_bodies.h"

#include <algorithm>
#include <utility>

#include "io/scene/islands.h"
#include "io/scene/placing.h"

namespace sunder::sandbox {

IslandBodies::IslandBodies(const Session& session, std::span<const io::Finish> finishes, std::uint32_t first_body)
    : session_(session), finishes_(finishes), first_body_(first_body), next_body_(first_body) {
    const std::vector<io::SceneSetPiece>& set_pieces = session.scene().set_pieces;
    for (std::size_t index = 0; index < set_pieces.size(); ++index) {
        for (const Clip& clip : set_pieces[index].recording->clips) clips_.push_back({index, &clip});
    }
    next_body_ += static_cast<std::uint32_t>(clips_.size());
}

void IslandBodies::notice(const Events& events) {
    for (const IslandId id : events.islands_removed) {
        if (const auto gone = bodies_.extract(id)) spare_bodies_.push_back(gone.mapped());
    }
    for (const MeshChanged& changed : events.meshes_changed) changes_[changed.id] = !changed.removed;
}

bool IslandBodies::update_clips(GpuBodies& out) {
    const io::Scene& scene = session_.scene();
    bool has_changed = false;
    for (std::uint32_t index = 0; index < clips_.size(); ++index) {
        ShownClip& own = clips_[index];
        if (own.is_shown == session_.playback().set_pieces()[own.set_piece].shows(*own.clip)) continue;
        own.is_shown = !own.is_shown;
        has_changed = true;
        const MeshId key{.tile = 1 + index};
        out.erase(key);
        if (!own.is_shown) continue;
        Mesh mesh;
        io::append_finished(scene, own.clip->mesh.view(), scene.set_pieces[own.set_piece].first_finish, glm::dmat4(1),
                            mesh);
        Bodies bodies;
        bodies.add(first_body_ + index, mesh.view(), finishes_);
        out.put(key, std::move(bodies));
    }
    return has_changed;
}

// The bulldozer's part is only its collider.
bool IslandBodies::is_hidden(PartId part) const {
    const Bulldozer* bulldozer = session_.player().bulldozer();
    const auto hides = [part](const SetPiecePlayer& player) { return player.hides(part); };
    return (bulldozer != nullptr && bulldozer->part() == part) ||
           std::ranges::any_of(session_.playback().set_pieces(), hides);
}

void IslandBodies::fetch(MeshId id, GpuBodies& out) {
    const World& world = session_.world();
    const std::optional<PartInfo> part = world.part(id.part);
    if (!part || !bodies_.contains(id.island) || is_hidden(id.part)) return out.erase(id);
    Mesh mesh;
    io::append_placed(session_.scene(), part->def, world.mesh(id), {}, mesh);
    io::append_placed(session_.scene(), part->def, world.decorations(id), {}, mesh);
    Bodies bodies;
    bodies.add(body_of(id.island), mesh.view(), finishes_);
    out.put(id, std::move(bodies));
}

std::vector<std::uint32_t> IslandBodies::update(GpuBodies& out) {
    std::vector<std::uint32_t> newcomers;
    const World& world = session_.world();
    for (const IslandId id : world.bodies()) {
        if (bodies_.contains(id)) continue;
        if (spare_bodies_.empty()) spare_bodies_.push_back(next_body_++);
        newcomers.push_back(bodies_[id] = spare_bodies_.back());
        spare_bodies_.pop_back();
    }
    // A set piece hides its parts for as long as its clips stand in for them.
    if (const bool clips_changed = update_clips(out); std::exchange(is_new_, false) || clips_changed) {
        for (const auto& entry : bodies_) {
            for (const MeshId id : world.meshes(entry.first)) {
                if (is_hidden(id.part) == out.contains(id)) changes_[id] = true;
            }
        }
    }
    for (const auto& [id, exists] : std::exchange(changes_, {})) exists ? fetch(id, out) : out.erase(id);
    out.flush();
    return newcomers;
}

std::vector<glm::mat4> IslandBodies::poses() const {
    std::vector<glm::mat4> poses(next_body_, glm::mat4(1));
    for (std::size_t index = 0; index < clips_.size(); ++index) {
        const auto& [set_piece, clip, is_shown] = clips_[index];
        if (is_shown)
            poses[first_body_ + index] = io::to_matrix(session_.playback().set_pieces()[set_piece].pose(*clip));
    }
    for (const auto& [id, body] : bodies_) {
        if (id != ground) poses[body] = io::to_matrix(session_.shown_pose(id));
    }
    return poses;
}

}  // namespace sunder::sandbox
