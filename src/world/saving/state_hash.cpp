#include "world/saving/state_hash.h"

#include "world/world_data.h"

namespace sunder {
namespace {

// Bonds are summed, because their order differs after a load.
u64 hash_of(const State& state, PartId part) {
    if (!state.has(part)) return 0;
    const Part& own = state.part(part);
    FieldHasher add;
    add(own.def.shape.hash(), own.def.material, own.def.placement, own.def.contact_gap, own.def.immune_to,
        own.def.damage_scale, own.grade);
    for (const u32 node : own.nodes) {
        if (node == none) continue;
        u64 bonds = 0;
        for (const Graph::Link link : state.graph.links(node)) {
            const Graph::Bond& bond = state.graph.bond(link.bond);
            if (bond.a != node) continue;
            bonds += hash_fields(state.graph.id_of(bond.b), bond.face, bond.health, bond.scale,
                                 state.graph.grade(link.bond));
        }
        const Graph::Node& piece = state.graph.node(node);
        add(piece.id.number, piece.island, piece.health, own.matter->hash(piece.id.number), bonds);
    }
    return add.value();
}

}  // namespace

u64 audit_hash(const State& state, PartId part) {
    if (part != PartId{})
        return state.has(part) ? hash_fields(hash_of(state, part), state.part(part).matter->numbers_used()) : 0;
    return hash_fields(state.contact_gap, state.anchors, state.zones, state.zones_made, count_of(state.parts),
                       state.bodies.next_id());
}

u64 World::hash(PartId part) const {
    const WorldScope scope(data_->def);
    return hash_of(data_->state, part);
}

u64 World::hash() const {
    const WorldScope scope(data_->def);
    const State& state = data_->state;
    FieldHasher add;
    add(state.contact_gap, state.anchors, state.zones);
    for (u32 id = 1; id <= state.parts.size(); ++id) add(hash_of(state, PartId{id}));
    return add.value();
}

}  // namespace sunder
