#include <algorithm>

#include "world/editor/editor.h"

// Taking a damage command back. It costs what the command has touched, and the bodies that that is in.

namespace sunder {
namespace {

template <class T, class Visit>
void for_each_from_last(const Buffer<T>& values, Visit visit) {
    for (std::size_t index = values.size(); index-- > 0;) visit(values[index]);
}

}  // namespace

void Editor::undo(const Trail& trail) {
    assert(trail.can_undo && journal_.trail == nullptr);
    for (const IslandInfo& info : trail.bodies) {
        if (info.id < trail.next_body) state_.bodies.add(info.id, info.parent).info = info;
    }
    for (const MeshId id : trail.meshes) {
        if (id.island == ground || state_.bodies.find(id.island) != nullptr) journal_.touch_mesh(state_, id);
    }
    for (const Trail::PartImage& image : trail.parts) journal_.touch_part(state_, image.id, who_);
    journal_.touch_ground(trail.ground_bounds);

    for (const Trail::PartImage& image : trail.parts) rewind_part(image);
    purge_changed_bodies();
    restore_nodes(trail);
    for_each_from_last(trail.bonds, [&](const Trail::BondImage& image) { restore_bond(image); });

    for (const IslandId island : state_.bodies.ids().subspan(state_.bodies.index_of(trail.next_body)))
        changed_bodies_.push_back(island);
    measure_changed_bodies();
    state_.bodies.skip_to(trail.next_body);
    journal_.end_command();
}

void Editor::rewind_part(const Trail::PartImage& image) {
    Part& part = state_.part(image.id);
    for (u32 number = part.matter->numbers_used(); number-- > image.numbers_used;) {
        const u32 node = part.nodes[number];
        if (node == none) continue;
        drop_node(node);
        part.nodes.erase(number);
        part.matter->remove(number);
    }
    part.matter->rewind(image.numbers_used);
    part.pieces = image.pieces;
    part.pieces_on_ground = image.pieces_on_ground;
    part.home_share = image.home_share;
    part.removed_volume = image.removed_volume;
    state_.part_bounds.set(image.id, image.bounds);

    // If the game has fetched colliders since, they are now out by what the command had changed.
    if (part.collider_debt >= image.collider_debt + image.added_debt) {
        part.collider_debt = image.collider_debt;
    } else {
        part.collider_debt += image.added_debt;
    }
}

/// Takes it out of the graph at once. Its body still lists its slot.
void Editor::drop_node(u32 node) {
    while (!state_.graph.links(node).empty()) state_.graph.remove_bond(state_.graph.links(node).back().bond);
    const IslandId island = std::exchange(state_.graph.node(node).island, gone);
    if (island != ground) changed_bodies_.push_back(island);
    state_.graph.remove_node(node);
}

void Editor::drop_part(PartId id) {
    for (const u32 node : state_.part(id).nodes) {
        if (node != none) drop_node(node);
    }
    purge_changed_bodies();
}

// Before the slots are taken again.
void Editor::purge_changed_bodies() {
    for (const IslandId island : changed_bodies()) {
        state_.bodies.find(island)->nodes.erase_if([&](u32 node) { return state_.graph.node(node).island != island; });
    }
}

void Editor::restore_nodes(const Trail& trail) {
    const auto restore = [&](u32 node, const Trail::NodeImage& image, bool is_new) {
        Graph::Node& own = state_.graph.node(node);
        own.health = image.health;
        if ((std::exchange(own.island, image.island) == image.island && !is_new) || image.island == ground) return;
        state_.bodies.find(image.island)->nodes.push_back(node);
        changed_bodies_.push_back(image.island);
    };
    for (const auto& [image, bounds, piece] : trail.removals) {
        Part& part = state_.part(image.id.part);
        if (image.id.number >= part.matter->numbers_used()) continue;
        part.matter->put_back(image.id.number, piece);
        const u32 node = state_.graph.add_node(image.id, image.island);
        part.nodes.add(image.id.number, node);
        restore(node, image, true);
    }
    for_each_from_last(trail.nodes, [&](const Trail::NodeImage& image) {
        if (const u32 node = state_.node_of(image.id); node != none) restore(node, image, false);
    });
}

void Editor::restore_bond(const Trail::BondImage& image) {
    const u32 node = state_.node_of(image.a);
    const std::optional<Graph::End> other = state_.end_of(image.b);
    if (node == none || !other) return;
    if (state_.graph.node(node).island != state_.island_of(*other)) return;
    u32 slot = state_.graph.find_bond(node, *other);
    if (slot == none) slot = state_.graph.add_bond(node, *other, image.bond.face);
    state_.graph.bond(slot).health = image.bond.health;
    state_.graph.bond(slot).scale = image.bond.scale;
    state_.graph.set_grade(slot, image.grade);
    state_.graph.note_change(slot);
}

}  // namespace sunder
