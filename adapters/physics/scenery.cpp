#include "adapters/physics/scenery.h"

#include <set>
#include <utility>

#include "adapters/physics/vectors.h"

namespace sunder::physics {

void Scenery::rebuild() {
    match_anchors();
    for (const auto& [id, collider] : meshes_) remove(collider);
    meshes_.clear();
    std::set<MeshId> ids;  // A surface is listed once for each tile.
    for (const MeshId& id : world_.meshes(ground)) ids.insert(is_tiled(id.part) ? id : MeshId{id.part, ground});
    for (const MeshId id : ids) add_mesh(id);
}

void Scenery::apply(const Events& events) {
    match_anchors();
    PartId part_at_hand{};
    bool has_tiles = false, had_tiles = false;
    for (const MeshChanged& changed : events.meshes_changed) {
        if (changed.id.tile == 0) continue;
        if (std::exchange(part_at_hand, changed.id.part) != changed.id.part) {
            const auto first = meshes_.upper_bound({part_at_hand, ground});
            had_tiles = first != meshes_.end() && first->first.part == part_at_hand;
            has_tiles = is_tiled(part_at_hand);
        }
        if (had_tiles) remove_mesh(changed.id);
        if (has_tiles && !changed.removed) add_mesh(changed.id);
    }
    for (const PartId part : events.colliders_changed) {
        remove_mesh({part, ground});
        if (!is_tiled(part)) add_mesh({part, ground});
    }
}

bool Scenery::is_tiled(PartId part) const {
    const std::optional<PartInfo> info = world_.part(part);
    return info && info->has_tiled_colliders;
}

// Anchors have no events, and after a load an id may name another box.
void Scenery::match_anchors() {
    std::erase_if(anchors_, [&](const auto& entry) {
        const std::optional<Box> box = world_.anchor(entry.first);
        if (box && box->min == entry.second.bounds.min && box->max == entry.second.bounds.max) return false;
        remove(entry.second);
        return true;
    });
    for (const AnchorId id : world_.anchors()) {
        const std::optional<Box> box = anchors_.contains(id) ? std::nullopt : world_.anchor(id);
        if (!box) continue;
        const auto handle = engine_.add_static_box({Label::Kind::anchor, static_cast<std::uint32_t>(id)}, *box);
        if (handle) anchors_[id] = {*handle, *box};
        wake(*box);
    }
}

void Scenery::add_mesh(MeshId id) {
    const Colliders& colliders = world_.colliders(id);
    if (colliders.triangle_indices.empty()) return;
    glm::dvec3 low = to_glm(colliders.points[0]);
    glm::dvec3 high = low;
    for (const Vec3& point : colliders.points) {
        low = glm::min(low, to_glm(point));
        high = glm::max(high, to_glm(point));
    }
    const Box bounds{narrowed(low), narrowed(high)};
    const auto handle = engine_.add_static_mesh({Label::Kind::standing_part, static_cast<std::uint32_t>(id.part)},
                                                {.positions = colliders.points, .indices = colliders.triangle_indices});
    if (handle) meshes_[id] = {*handle, bounds};
    wake(bounds);
}

void Scenery::remove_mesh(MeshId id) {
    if (const auto old = meshes_.extract(id)) remove(old.mapped());
}

void Scenery::remove(const Collider& collider) {
    engine_.remove(collider.handle);
    wake(collider.bounds);
}

void Scenery::wake(const Box& bounds) {
    engine_.wake(around(to_glm(bounds.min), to_glm(bounds.max)));
}

}  // namespace sunder::physics
