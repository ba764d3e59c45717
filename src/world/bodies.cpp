#include "world/bodies.h"

#include <algorithm>

#include "base/find_by_id.h"
#include "base/splice.h"

namespace sunder {

void Bodies::reserve(u32 spare) {
    if (free_slots_.size() >= spare) return;
    const u32 first = count_of(pool_);
    pool_.resize(first + spare - free_slots_.size());
    for (u32 slot = count_of(pool_); slot-- > first;) {
        pool_[slot].nodes.reserve(1);
        pool_[slot].parts.reserve(1);
        free_slots_.push_back(slot);
    }
}

Body& Bodies::add(IslandId id, IslandId parent) {
    reserve(1);
    const u32 slot = free_slots_.back();
    free_slots_.pop_back();
    if (ids_.empty() || id > ids_.back()) {
        ids_.push_back(id);
        slots_.push_back(slot);
        world_bounds_.push_back(empty_box());
    } else {
        const u32 index = index_of(id);
        insert_at(ids_, index, id);
        insert_at(slots_, index, slot);
        insert_at(world_bounds_, index, empty_box());
    }
    next_id_ = greater(next_id_, static_cast<u32>(id) + 1);

    const u32 place = static_cast<u32>(id) % remembered_splits;
    while (parents_.size() <= place) parents_.push_back(ground);
    if (next_id_ - static_cast<u32>(id) <= remembered_splits) parents_[place] = parent;

    Body& body = pool_[slot];
    body.info = {id, parent, 0, {}, {}, {}};
    body.nodes.clear();
    body.parts.clear();
    body.is_published = false;
    body.is_changed = false;
    body.kick = {};
    body.who = 0;
    return body;
}

void Bodies::remove(IslandId id) {
    const u32 index = index_of(id);
    free_slots_.push_back(slots_[index]);
    splice(ids_, index, 1);
    splice(slots_, index, 1);
    splice(world_bounds_, index, 1);
}

Body* Bodies::find(IslandId id) {
    const u32 index = index_of(id);
    return index < ids_.size() && ids_[index] == id ? &pool_[slots_[index]] : nullptr;
}

void Bodies::place(Body& body) {
    body.frame = Frame(body.info.motion.pose);
    const Box bounds = body.frame.apply(body.info.bounds);
    const float rounding = largest(max(abs(bounds.min), abs(bounds.max))) * 0x1p-20f + 0x1p-9f;
    const u32 index = index_of(body.info.id);
    world_bounds_[index] = padded(bounds, rounding);

    // Games move them in order, just after their physics has emptied the caches.
    if (index + 2 >= slots_.size()) return;
    const auto* later = reinterpret_cast<const char*>(&at(index + 2));
    for (std::size_t offset = 0; offset < sizeof(Body); offset += 64) prefetch(later + offset);
}

IslandId Bodies::as_known(IslandId id, IslandId known) const {
    while (id >= known && id != ground && next_id_ - static_cast<u32>(id) <= remembered_splits) {
        const u32 place = static_cast<u32>(id) % remembered_splits;
        if (place >= parents_.size() || parents_[place] >= id) break;
        id = parents_[place];
    }
    return id;
}

u32 Bodies::index_of(IslandId id) const {
    // The latest are asked for most, and follow each other.
    const u32 age = ids_.empty() ? 0 : static_cast<u32>(ids_.back()) - static_cast<u32>(id);
    if (age < ids_.size() && ids_[ids_.size() - 1 - age] == id) return count_of(ids_) - 1 - age;
    return static_cast<u32>(first_not(ids_, [id](IslandId own) { return own < id; }) - ids_.data());
}

}  // namespace sunder
