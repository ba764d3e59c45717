#include "world/saving/snapshot.h"

#include "world/saving/envelope.h"
#include "world/saving/stored_state.h"

namespace sunder {
namespace {

constexpr Format snapshot_format{"SNDS", 1, "it is not a Sunder snapshot", "the snapshot is damaged or cut short",
                                 "the snapshot is from a later version of Sunder"};

/// Notes every mesh as about to change, or as just changed.
void touch_everything(WorldData& world) {
    State& state = world.state;
    for (u32 id = 1; id <= state.parts.size(); ++id) {
        if (!state.has(PartId{id})) continue;
        for (const u32 node : state.part(PartId{id}).nodes) {
            if (node != none && state.graph.node(node).island == ground) world.journal.touch_meshes(state, node);
        }
        world.journal.touch_ground(state.part_bounds[PartId{id}]);
    }
    for (const IslandId island : state.bodies.ids()) {
        for (const PartId part : state.bodies.find(island)->parts) world.journal.touch_mesh(state, {part, island});
    }
}

void adopt(WorldData& world, StateReader& snapshot) {
    world.shift.cancel();
    stop_log(world);
    while (world.queue.size() > 0) world.queue.pop();
    world.jobs.drop_all();
    world.overlay.forget_state();
    Trail* const trail = std::exchange(world.journal.trail, nullptr);
    world.editor.settle();
    touch_everything(world);
    for (u32 id = 1; id <= snapshot.state.parts.size(); ++id) world.journal.touch_part(world.state, PartId{id}, 0);
    for (const IslandId island : world.state.bodies.ids()) world.journal.remove_body(*world.state.bodies.find(island));

    State& state = world.state = std::move(snapshot.state);
    world.tick = snapshot.tick;
    world.issued = {count_of(state.parts), count_of(state.anchors), state.zones_made};
    world.needs_settling = false;
    world.editor.begin(0);
    for (u32 index = count_of(state.bodies.ids()); index-- > 0;) {
        Body& body = *state.bodies.find(state.bodies.ids()[index]);
        if (body.nodes.empty()) {
            state.bodies.remove(body.info.id);
            continue;
        }
        world.editor.measure(body);
        world.journal.touch_body(body, 0);
    }
    touch_everything(world);

    // What hung on the old form of a changed part may hang on nothing now.
    for (u32 node = 0; node < state.graph.node_slots(); ++node) world.editor.doubt(node);
    for (const PartId id : snapshot.changed_parts) world.editor.build_part(id);
    world.editor.settle();
    world.journal.trail = trail;
    if (world.analyst == nullptr) return;
    world.analyst->start_over();
    world.analyst->grade(snapshot.changed_parts);
}

}  // namespace

Status write_snapshot(const WorldData& world, Buffer<u8>& out) {
    begin_envelope(snapshot_format, out);
    ByteWriter writer(out);
    const Status status = write_state(world.state, world.tick, {}, writer);
    status ? end_envelope(out) : out.clear();
    return status;
}

Status load_snapshot(WorldData& world, std::span<const u8> snapshot, Buffer<PartId>* reset_parts) {
    if (const Status status = open_envelope(snapshot_format, snapshot); !status) return status;
    ByteReader bytes(snapshot);
    StateReader reader(bytes, world.shapes);
    const Error error = reader.read();
    if (error == Error::mismatch) return {error, "the snapshot uses a shape that this world does not know"};
    if (error != Error::ok) return {error, snapshot_format.damaged};
    adopt(world, reader);
    if (world.witness != nullptr) world.witness->after_load();
    if (reset_parts != nullptr) *reset_parts = reader.changed_parts;
    return {};
}

Status World::save(Buffer<u8>& out) {
    const WorldScope scope(data_->def);
    finish_commands(*data_);
    return write_snapshot(*data_, out);
}

Status World::load(std::span<const u8> snapshot, Buffer<PartId>* reset_parts) {
    const WorldScope scope(data_->def);
    return load_snapshot(*data_, snapshot, reset_parts);
}

}  // namespace sunder
