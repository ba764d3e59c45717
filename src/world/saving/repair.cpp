#include "world/saving/repair.h"

#include "world/saving/envelope.h"
#include "world/saving/stored_state.h"

// Putting the server's parts in the place of a client's that differ.

namespace sunder {
namespace {

constexpr Format repair_format{"SNDR", 1, "it is not a Sunder repair", "the repair is damaged or cut short",
                               "the repair is from a later version of Sunder"};

/// Notes its meshes as about to change, or as just changed.
void touch_part(WorldData& world, PartId id) {
    const State& state = world.state;
    world.journal.touch_part(state, id, 0);
    if (!state.has(id)) return;
    for (const u32 node : state.part(id).nodes) {
        if (node != none) world.journal.touch_meshes(state, node);
    }
    world.journal.touch_ground(state.part_bounds[id]);
}

/// Whether what stays would make sense beside it.
bool fits(const State& own, const StateReader& repair, PartChoice choice) {
    const State& theirs = repair.state;
    if (own.parts.size() != theirs.parts.size() || !repair.changed_parts.empty()) return false;
    for (u32 index = own.bodies.index_of(theirs.bodies.next_id()); index < own.bodies.ids().size(); ++index) {
        const Buffer<PartId>& parts = own.bodies.at(index).parts;
        if (!std::all_of(parts.begin(), parts.end(), [&](PartId part) { return choice.has(part); })) return false;
    }
    for (u32 id = 1; id <= own.anchors.size(); ++id) {
        if (own.has(AnchorId{id}) && !theirs.has(AnchorId{id})) return false;
    }
    return true;
}

/// Lists its bonds for later.
void transplant(WorldData& world, StateReader& repair, PartId id) {
    State& state = world.state;
    State& theirs = repair.state;
    Part& part = state.part(id) = std::move(theirs.part(id));
    state.may_have_ground |= part.is_ground;
    state.part_bounds.set(id, theirs.part_bounds[id]);
    const NumberTable their_nodes = part.nodes;
    for (const u32 their_node : their_nodes) {
        if (their_node == none) continue;
        const Graph::Node& image = theirs.graph.node(their_node);
        const u32 node = state.graph.add_node(image.id, image.island);
        state.graph.node(node).health = image.health;
        part.nodes.erase(image.id.number);
        part.nodes.add(image.id.number, node);
        for (const Graph::Link link : theirs.graph.links(their_node)) {
            const Graph::Bond& bond = theirs.graph.bond(link.bond);
            if (bond.a == their_node)
                repair.outer_bonds.push_back(
                    {image.id, theirs.graph.id_of(bond.b), bond, theirs.graph.grade(link.bond)});
        }
        if (image.island == ground) continue;
        if (state.bodies.find(image.island) == nullptr) {
            state.bodies.add(image.island, theirs.bodies.find(image.island)->info.parent);
        }
        state.bodies.find(image.island)->nodes.push_back(node);
        world.editor.note_changed_body(image.island);
    }
}

}  // namespace

bool write_repair(const WorldData& world, std::span<const PartId> parts, Buffer<u8>& out) {
    Buffer<PartId> listed;
    listed.assign(parts);
    begin_envelope(repair_format, out);
    ByteWriter writer(out);
    writer(listed);
    if (!write_state(world.state, world.tick, {parts}, writer)) return false;
    end_envelope(out);
    return true;
}

bool apply_repair(WorldData& world, std::span<const u8> repair, Buffer<PartId>& parts) {
    if (!open_envelope(repair_format, repair)) return false;
    ByteReader bytes(repair);
    bytes(parts);
    if (std::adjacent_find(parts.begin(), parts.end(), std::greater_equal()) != parts.end()) return false;
    const PartChoice choice{parts};
    StateReader reader(bytes, world.shapes, choice);
    world.overlay.lift();
    State& state = world.state;
    if (reader.read() != Error::ok || !fits(state, reader, choice)) return false;

    Buffer<PartId> real = parts;
    real.erase_if([&](PartId id) { return static_cast<u32>(id) - 1 >= state.parts.size(); });
    world.editor.begin(0);
    for (const PartId id : real) touch_part(world, id);
    for (const PartId id : real) world.editor.drop_part(id);
    state.contact_gap = reader.state.contact_gap;
    state.anchors = reader.state.anchors;
    state.zones = reader.state.zones;
    state.zones_made = reader.state.zones_made;
    world.issued = {count_of(state.parts), count_of(state.anchors), state.zones_made};
    for (const PartId id : real) transplant(world, reader, id);

    // One whose other end is missing or elsewhere is left out: that part differs too, and is repaired next.
    for (const Trail::BondImage& image : reader.outer_bonds) world.editor.restore_bond(image);
    world.editor.measure_changed_bodies();
    state.bodies.skip_to(reader.state.bodies.next_id());
    for (const IslandId id : reader.state.bodies.ids())
        place_body(world, id, reader.state.bodies.find(id)->info.motion);
    for (const PartId id : real) touch_part(world, id);
    world.journal.end_command();
    if (world.analyst != nullptr) world.analyst->start_over();
    return true;
}

}  // namespace sunder
