#include "world/world_data.h"

namespace sunder {

// Bonds are summed, because their order differs after a load.
u64 World::hash(PartId part) const {
    const WorldScope scope(data_->def);
    const State& state = data_->state;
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

u64 World::hash() const {
    const WorldScope scope(data_->def);
    const State& state = data_->state;
    FieldHasher add;
    add(state.contact_gap, state.anchors, state.zones);
    for (u32 id = 1; id <= state.parts.size(); ++id) add(hash(PartId{id}));
    return add.value();
}

}  // namespace sunder
