#include "world/journal.h"

#include <algorithm>
#include <tuple>

namespace sunder {
namespace {

/// Settles its debt if so.
bool needs_new_colliders(Part& part) {
    if (part.tiled != nullptr && part.pieces_on_ground > 0 && part.collider_debt < part.tiled->collider_slack())
        return false;
    part.collider_debt = 0;
    return true;
}

/// Calls `visit(first, last)` with the earliest and the latest note about each id, in the order of the ids.
template <class Note, class Visit>
void for_each_subject(Buffer<Note>& notes, Visit visit) {
    std::sort(notes.begin(), notes.end(),
              [](const Note& a, const Note& b) { return std::tie(a.id, a.order) < std::tie(b.id, b.order); });
    for (const Note* first = notes.begin(); first != notes.end();) {
        const Note* last = first;
        while (last + 1 != notes.end() && last[1].id == first->id) ++last;
        visit(*first, *last);
        first = last + 1;
    }
    notes.clear();
}

template <class T>
void hand_over(Buffer<T>& from, Buffer<T>& to) {
    to.swap(from);
    from.clear();
}

}  // namespace

bool Journal::exists(const State& state, MeshId id) {
    if (!state.has(id.part)) return false;
    const Part& part = state.part(id.part);
    if (id.island != ground) {
        const Body* body = state.bodies.find(id.island);
        return body != nullptr && std::binary_search(body->parts.begin(), body->parts.end(), id.part);
    }
    if (part.cuttable == nullptr) return id.tile == 0 && part.pieces_on_ground > 0;
    numbers_.clear();
    part.cuttable->find_in_tile(id.tile, numbers_);
    return std::any_of(numbers_.begin(), numbers_.end(), [&](u32 number) {
        return part.nodes[number] != none && state.graph.node(part.nodes[number]).island == ground;
    });
}

void Journal::touch_mesh(const State& state, MeshId id) {
    if (trail != nullptr) trail->keep_mesh(id);
    if (!meshes_.empty() && meshes_.back().id == id) return;
    const bool is_known = id.island == ground || state.bodies.find(id.island)->is_published;
    meshes_.push_back({id, count_of(meshes_), is_known && exists(state, id)});
}

void Journal::touch_meshes(const State& state, u32 node) {
    state.for_each_mesh(node, tiles_, [&](MeshId id) { touch_mesh(state, id); });
}

void Journal::touch_part(const State& state, PartId part, u64 who) {
    if (!parts_.empty() && parts_.back().id == part && parts_.back().who == who) return;
    parts_.push_back({part, count_of(parts_), state.has(part) ? state.part(part).state() : PartState::intact, who});
}

void Journal::touch_body(Body& body, u64 who) {
    if (!std::exchange(body.is_changed, true)) {
        touched_bodies_.push_back(body.info.id);
        body.who = who;
    }
}

void Journal::remove_body(const Body& body) {
    if (trail != nullptr) trail->bodies.push_back(body.info);
    if (body.is_published) removed_bodies_.push_back(body.info.id);
}

void Journal::revive_body(Body& body) {
    const std::size_t count = removed_bodies_.size();
    removed_bodies_.erase_if([&](IslandId id) { return id == body.info.id; });
    if (removed_bodies_.size() == count) return;
    body.is_published = true;
    body.is_changed = false;
}

void Journal::end_command() {
    if (trail != nullptr) enclose(trail->ground_bounds, ground_bounds_);
    if (ground_bounds_.min.x <= ground_bounds_.max.x) bounds_.push_back(std::exchange(ground_bounds_, empty_box()));
}

void Journal::publish(State& state, Events& out) {
    publish_bodies(state, out);
    publish_meshes(state, out);
    publish_parts(state, out);
    hand_over(bonds_strained, out.bonds_strained);
    hand_over(bonds_broken, out.bonds_broken);
    hand_over(effects, out.effects);
    hand_over(bounds_, out.bounds_changed);
}

void Journal::publish_bodies(State& state, Events& out) {
    std::sort(removed_bodies_.begin(), removed_bodies_.end());
    hand_over(removed_bodies_, out.islands_removed);
    out.islands_changed.clear();
    out.islands_freed.clear();
    std::sort(touched_bodies_.begin(), touched_bodies_.end());
    for (const IslandId id : touched_bodies_) {
        Body* body = state.bodies.find(id);
        if (body == nullptr || !std::exchange(body->is_changed, false)) continue;
        if (std::exchange(body->is_published, true)) {
            out.islands_changed.push_back({id, body->who});
        } else {
            out.islands_freed.push_back({body->info, body->kick, body->who});
        }
    }
    touched_bodies_.clear();
}

void Journal::publish_meshes(State& state, Events& out) {
    out.meshes_changed.clear();
    out.colliders_changed.clear();
    PartId asked{};
    for_each_subject(meshes_, [&](const MeshNote& first, const MeshNote&) {
        const PartId part = first.id.part;
        const bool is_there = exists(state, first.id);
        if (!is_there && !first.existed) return;
        out.meshes_changed.push_back({first.id, !is_there});
        if (first.id.island != ground || std::exchange(asked, part) == part) return;
        if (!state.has(part) || needs_new_colliders(state.part(part))) out.colliders_changed.push_back(part);
    });
}

void Journal::publish_parts(const State& state, Events& out) {
    out.parts_changed.clear();
    for_each_subject(parts_, [&](const PartNote& first, const PartNote& last) {
        if (!state.has(first.id) || state.part(first.id).state() == first.before) return;
        out.parts_changed.push_back({first.id, state.part(first.id).state(), last.who});
    });
}

}  // namespace sunder
