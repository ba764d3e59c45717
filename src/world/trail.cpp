#include "world/trail.h"

namespace sunder {

void Trail::begin(const State& state, bool is_whole) {
    can_undo = is_whole;
    next_body = state.bodies.next_id();
    parts.clear();
    removals.clear();
    bodies.clear();
    nodes.clear();
    bonds.clear();
    meshes.clear();
    ground_bounds = empty_box();
}

void Trail::end(const State& state) {
    for (PartImage& image : parts) image.added_debt = state.part(image.id).collider_debt - image.collider_debt;
}

void Trail::keep_part(const State& state, PartId id) {
    const auto is_its = [&](const PartImage& image) { return image.id == id; };
    if ((!parts.empty() && is_its(parts.back())) || std::any_of(parts.begin(), parts.end(), is_its)) return;
    const Part& part = state.part(id);
    parts.push_back({id, part.matter->numbers_used(), part.pieces, part.pieces_on_ground, part.home_share,
                     part.removed_volume, part.collider_debt, state.part_bounds[id]});
}

void Trail::keep_node(const State& state, u32 node) {
    const Graph::Node& own = state.graph.node(node);
    if (can_undo) nodes.push_back({own.id, own.island, own.health});
}

void Trail::keep_removal(const State& state, u32 node) {
    const Graph::Node& own = state.graph.node(node);
    removals.push_back(
        {{own.id, own.island, own.health}, state.bounds_of(node), state.part(own.id.part).matter->keep(own.id.number)});
}

void Trail::keep_bond(const State& state, u32 bond) {
    const Graph::Bond& own = state.graph.bond(bond);
    if (can_undo) bonds.push_back({state.graph.node(own.a).id, state.graph.id_of(own.b), own, state.graph.grade(bond)});
}

void Trail::keep_mesh(MeshId id) {
    if (can_undo && (meshes.empty() || meshes.back() != id)) meshes.push_back(id);
}

}  // namespace sunder
