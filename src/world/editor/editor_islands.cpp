#include <algorithm>

#include "base/sort_distinct.h"
#include "world/editor/editor.h"

// Which group keeps an island's id, and the ids of the others, follow from the pieces' ids and volumes alone. The order
// in which a search happens to find them differs after a load.

namespace sunder {
namespace {

/// A body's centroid moves when it loses pieces, and its velocity is that of the centroid.
void follow_centroid(Body& body, const IslandInfo& before) {
    Motion& motion = body.info.motion;
    motion = before.motion;
    motion.velocity += cross(motion.spin, Frame(motion.pose).turn(body.info.mass.centroid - before.mass.centroid));
}

}  // namespace

std::span<const IslandId> Editor::settle() {
    const auto island_of = [&](u32 node) { return state_.graph.node(node).island; };
    const auto by_island = [&](u32 a, u32 b) { return island_of(a) < island_of(b); };
    freed_.clear();
    if (!std::is_sorted(seeds_.begin(), seeds_.end(), by_island)) std::sort(seeds_.begin(), seeds_.end(), by_island);
    for (const u32* first = seeds_.begin(); first != seeds_.end() && island_of(*first) != gone;) {
        const IslandId island = island_of(*first);
        const u32* last =
            std::find_if(first, std::as_const(seeds_).end(), [&](u32 node) { return island_of(node) != island; });
        split(island, {first, last});
        first = last;
    }

    measure_changed_bodies();
    for (const u32 node : removed_nodes_) state_.graph.remove_node(node);
    for (const PartId id : new_parts_) {
        if (state_.has(id)) find_home(state_.part(id));
    }

    // The lists that a new level fills are not kept at that size.
    if (!new_parts_.empty()) {
        seeds_ = {};
        search_.shrink();
    }
    seeds_.clear();
    ground_is_in_doubt_ = false;
    removed_nodes_.clear();
    new_parts_.clear();
    journal_.end_command();
    return freed_;
}

std::span<const IslandId> Editor::changed_bodies() {
    sort_distinct(changed_bodies_);
    return changed_bodies_;
}

void Editor::measure_changed_bodies() {
    for (const IslandId island : changed_bodies()) {
        Body& body = *state_.bodies.find(island);
        body.nodes.erase_if([&](u32 node) { return state_.graph.node(node).island != island; });
        if (body.nodes.empty()) {
            journal_.remove_body(body);
            state_.bodies.remove(island);
            continue;
        }
        const IslandInfo before = body.info;
        measure(body);
        follow_centroid(body, before);
        journal_.touch_body(body, who_);
    }
    changed_bodies_.clear();
}

void Editor::split(IslandId island, std::span<const u32> seeds) {
    search_.run(state_.graph, seeds, island == ground && ground_is_in_doubt_);
    effort_.searched += search_.visited();
    if (search_.groups().empty()) return;

    groups_.clear();
    for (const Range group : search_.groups()) add_group(search_.nodes(group), island != ground);
    IslandInfo parent{};
    if (Body* body = state_.bodies.find(island)) {
        parent = body->info;
        keep_largest_group(*body);
    }
    std::sort(groups_.begin(), groups_.end(), [](const Group& a, const Group& b) { return a.first < b.first; });
    for (const Group& group : groups_) free_group(group, parent);
}

void Editor::add_group(std::span<const u32> nodes, bool with_volume) {
    Group group{nodes, state_.graph.node(nodes[0]).id, 0};
    for (const u32 node : nodes) {
        const PieceId id = state_.graph.node(node).id;
        group.first = lesser(group.first, id);
        if (!with_volume) continue;
        const double cubic_millimetres = state_.part(id.part).matter->mass(id.number).volume * 1e9;
        group.volume += static_cast<u64>(static_cast<i64>(lesser(cubic_millimetres, 0x1p42)));
    }
    groups_.push_back(group);
}

// Adds what the search left unwalked to the groups, and takes out the one that stays in the body.
void Editor::keep_largest_group(Body& body) {
    const IslandId island = body.info.id;
    const auto mark_groups = [&](IslandId mark) {
        for (const Group& group : groups_) {
            for (const u32 node : group.nodes) state_.graph.node(node).island = mark;
        }
    };
    mark_groups(gone);
    remainder_.clear();
    for (const u32 node : body.nodes) {
        if (state_.graph.node(node).island == island) remainder_.push_back(node);
    }
    mark_groups(island);
    if (!remainder_.empty()) add_group(remainder_, true);

    const auto is_smaller = [](const Group& a, const Group& b) {
        return a.volume != b.volume ? a.volume < b.volume : b.first < a.first;
    };
    *std::max_element(groups_.begin(), groups_.end(), is_smaller) = groups_.back();
    groups_.pop_back();
    if (!groups_.empty()) changed_bodies_.push_back(island);
}

/// Moves the first of `nodes` to the body, with those of its part that follow it, and returns how many those are.
u32 Editor::move_run(std::span<const u32> nodes, IslandId from, Body& body, MassSum& sum) {
    const PartId id = state_.graph.node(nodes[0]).id.part;
    Part& part = state_.part(id);
    body.parts.push_back(id);
    journal_.touch_part(state_, id, who_);
    Trail* const trail = journal_.trail;
    if (trail != nullptr) trail->keep_part(state_, id);
    numbers_.clear();
    numbers_.reserve(nodes.size());
    for (const u32 node : nodes) {
        Graph::Node& own = state_.graph.node(node);
        if (own.id.part != id) break;
        if (numbers_.empty() || part.cuttable != nullptr) journal_.touch_meshes(state_, node);
        if (trail != nullptr) trail->keep_node(state_, node);
        numbers_.push_back(own.id.number);
        own.island = body.info.id;
    }
    const Bulk bulk = part.matter->bulk(numbers_, part.shares_a_cubic_metre);
    sum.add(part, bulk.mass, bulk.bounds);
    if (from == part.home) part.home_share -= bulk.share;
    if (from == ground) {
        part.pieces_on_ground -= count_of(numbers_);
        part.collider_debt += bulk.mass.volume;
    }
    return count_of(numbers_);
}

void Editor::free_group(const Group& group, const IslandInfo& parent) {
    const IslandId id = state_.bodies.next_id();
    Body& body = state_.bodies.add(id, parent.id);
    body.nodes.assign(group.nodes);
    MassSum sum;
    for (std::span<const u32> rest = group.nodes; !rest.empty();)
        rest = rest.subspan(move_run(rest, parent.id, body, sum));
    sort_distinct(body.parts);
    for (const PartId part : body.parts) journal_.touch_mesh(state_, {part, id});
    body.info.pieces = count_of(body.nodes);
    body.info.mass = sum.finish();
    body.info.bounds = sum.bounds();
    follow_centroid(body, parent);
    state_.bodies.place(body);
    journal_.touch_body(body, who_);
    if (parent.id == ground) journal_.touch_ground(body.info.bounds);
    freed_.push_back(id);
}

void Editor::measure(Body& body) {
    MassSum sum;
    body.parts.clear();
    for (const u32 node : body.nodes) {
        const PieceId id = state_.graph.node(node).id;
        if (body.parts.empty() || body.parts.back() != id.part) body.parts.push_back(id.part);
        sum.add(state_.part(id.part), id.number);
    }
    sort_distinct(body.parts);
    body.info.pieces = count_of(body.nodes);
    body.info.mass = sum.finish();
    body.info.bounds = sum.bounds();
    state_.bodies.place(body);
}

// It is `ground` if any of the part stands, and otherwise the island of its first piece.
void Editor::find_home(Part& part) {
    const u32* first = std::find_if(part.nodes.begin(), part.nodes.end(), [](u32 node) { return node != none; });
    if (part.pieces_on_ground == 0 && first != part.nodes.end()) {
        part.home = state_.graph.node(*first).island;
        for (const u32 node : state_.bodies.find(part.home)->nodes) {
            const PieceId id = state_.graph.node(node).id;
            if (&state_.part(id.part) == &part) part.home_share += part.share_of(part.matter->mass(id.number).volume);
        }
    }
    part.whole_share = part.home_share;
}

}  // namespace sunder
