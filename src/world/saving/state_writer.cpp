#include "world/saving/built_bonds.h"
#include "world/saving/stored_state.h"

namespace sunder {
namespace {

void write_runs(const State& state, const Part& part, ByteWriter& writer) {
    PieceRun run;
    for (const u32 node : part.nodes) {
        if (node == none) continue;
        const Graph::Node& own = state.graph.node(node);
        if (run.count > 0 && (own.island != run.island || own.health != run.health))
            writer(std::exchange(run.count, 0), run.island, run.health);
        run = {run.count + 1, own.island, own.health};
    }
    if (run.count > 0) writer(run.count, run.island, run.health);
}

void write_part(const State& state, const Part& part, ByteWriter& writer) {
    writer(part.removed_volume, part.matter != nullptr);
    if (part.matter == nullptr) return;
    write_name(writer, part.def.shape);

    // Its length comes first, so that a world whose shape has changed can pass over it.
    Buffer<u8> contents;
    ByteWriter inner(contents);
    inner(part.home, part.whole_share, part.grade);
    part.matter->save(inner);
    write_runs(state, part, inner);
    writer(part.def, contents);
}

u64 built_pieces_of(const State& state, PartChoice choice) {
    u64 pieces = 0;
    for (u32 id = 1; id <= state.parts.size(); ++id)
        pieces += choice.has(PartId{id}) ? state.part(PartId{id}).built_pieces : 0;
    return pieces;
}

u64 losses_of(const State& state) {
    u64 losses = 0;
    for (const Part& part : state.parts) losses += part.grid != nullptr ? part.grid->losses() : 0;
    return losses;
}

/// Writes, for each part, which of its built bonds are no longer as they were, and returns the slots of the others.
Buffer<u32> write_built_bonds(const State& state, PartChoice choice, ByteWriter& writer) {
    Buffer<u32> implied;
    Buffer<BuiltBond> built;
    Buffer<u32> changed;
    for (u32 id = 1; id <= state.parts.size(); ++id) {
        if (!choice.has(PartId{id})) continue;
        find_built_bonds(state, state.part(PartId{id}), built);
        changed.clear();
        for (u32 index = 0; index < built.size(); ++index) {
            const u32 bond = state.graph.find_bond(built[index].node, built[index].other);
            const bool is_implied = bond != none && is_as_built(state.graph.bond(bond), built[index]) &&
                                    state.graph.grade(bond) == BondGrade{};
            (is_implied ? implied : changed).push_back(is_implied ? bond : index);
        }
        writer(changed);
    }
    std::sort(implied.begin(), implied.end());
    return implied;
}

void write_bonds(const State& state, PartChoice choice, ByteWriter& writer) {
    const Graph& graph = state.graph;
    const Buffer<u32> implied = write_built_bonds(state, choice, writer);
    Buffer<u32> listed;
    Buffer<Graph::Link> links;
    for (const Part& part : state.parts) {
        for (const u32 node : part.nodes) {
            if (node == none) continue;
            links.assign(graph.links(node));
            links.erase_if([&](Graph::Link link) {
                const bool is_chosen = choice.has(graph.node(node).id.part) ||
                                       (!link.other.is_anchor() && choice.has(graph.id_of(link.other).part));
                return !is_chosen || graph.bond(link.bond).a != node ||
                       std::binary_search(implied.begin(), implied.end(), link.bond);
            });
            std::sort(links.begin(), links.end(),
                      [&](Graph::Link a, Graph::Link b) { return graph.id_of(a.other) < graph.id_of(b.other); });
            for (const Graph::Link link : links) listed.push_back(link.bond);
        }
    }
    writer(count_of(listed));
    StoredBond before;
    for (const u32 slot : listed) {
        const Graph::Bond& bond = graph.bond(slot);
        StoredBond own{graph.node(bond.a).id, graph.id_of(bond.b), bond.face,
                       bond.health,           bond.scale,          graph.grade(slot)};
        own.is_plain_seam = plain_seam(state, own.a, own.b) == bond.face;
        if (own.is_plain_seam) own.face = before.face;
        write_bond(own, std::exchange(before, own), writer);
    }
}

void write_bodies(const State& state, PartChoice choice, ByteWriter& writer) {
    Buffer<IslandId> ids;
    for (const IslandId id : state.bodies.ids()) {
        const Buffer<PartId>& parts = state.bodies.find(id)->parts;
        if (std::any_of(parts.begin(), parts.end(), [&](PartId part) { return choice.has(part); })) ids.push_back(id);
    }
    writer(state.bodies.next_id(), count_of(ids));
    for (const IslandId id : ids) {
        const IslandInfo& info = state.bodies.find(id)->info;
        writer(info.id, info.parent, info.motion.pose, info.motion.velocity, info.motion.spin);
    }
}

}  // namespace

Status write_state(const State& state, u64 tick, PartChoice choice, ByteWriter& writer) {
    if (built_pieces_of(state, choice) > limits::saved_pieces)
        return {Error::over_limit, "the intact shapes of the world's parts have more than 33,554,432 pieces"};

    writer(tick, state.contact_gap, state.anchors, state.zones, state.zones_made);
    write_bodies(state, choice, writer);
    writer(count_of(state.parts));
    const u64 losses = losses_of(state);
    for (u32 id = 1; id <= state.parts.size(); ++id) {
        choice.has(PartId{id}) ? write_part(state, state.part(PartId{id}), writer) : writer(false);
    }
    write_bonds(state, choice, writer);
    return losses_of(state) == losses ? Status{} : lost_brick;
}

}  // namespace sunder
