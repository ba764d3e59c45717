#include <algorithm>

#include "world/built_bonds.h"
#include "world/envelope.h"
#include "world/world_data.h"

// Snapshots. docs/formats.md gives their layout.

namespace sunder {
namespace {

constexpr Format snapshot_format{"SNDS", 1, "it is not a Sunder snapshot", "the snapshot is damaged or cut short",
                                 "the snapshot is from a later version of Sunder"};

/// Of all the parts together, intact: far above real use, and it keeps a false count from taking much memory.
constexpr u64 most_piece_numbers = 1 << 25;

/// The island and the health of some pieces in a row.
struct PieceRun {
    u32 count = 0;
    IslandId island{};
    Health health = 0;
};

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

u64 losses_of(const State& state) {
    u64 losses = 0;
    for (const Part& part : state.parts) losses += part.grid != nullptr ? part.grid->losses() : 0;
    return losses;
}

/// Writes, for each part, which of its built bonds are no longer as they were, and returns the slots of the others.
Buffer<u32> write_built_bonds(const State& state, ByteWriter& writer) {
    Buffer<u32> implied;
    Buffer<BuiltBond> built;
    Buffer<u32> changed;
    for (const Part& part : state.parts) {
        find_built_bonds(state, part, built);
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

void write_bonds(const State& state, ByteWriter& writer) {
    const Graph& graph = state.graph;
    const Buffer<u32> implied = write_built_bonds(state, writer);
    writer(graph.bond_count() - count_of(implied));
    Buffer<Graph::Link> links;
    for (const Part& part : state.parts) {
        for (const u32 node : part.nodes) {
            if (node == none) continue;
            links.assign(graph.links(node));
            std::sort(links.begin(), links.end(),
                      [&](Graph::Link a, Graph::Link b) { return graph.id_of(a.other) < graph.id_of(b.other); });
            for (const Graph::Link link : links) {
                const Graph::Bond& bond = graph.bond(link.bond);
                if (bond.a == node && !std::binary_search(implied.begin(), implied.end(), link.bond))
                    writer(graph.node(node).id, graph.id_of(bond.b), bond.face, bond.health, bond.scale,
                           graph.grade(link.bond));
            }
        }
    }
}

/// Builds a state of its own, so that the world's stays as it is if the data turns out bad.
class SnapshotReader {
public:
    SnapshotReader(std::span<const u8> bytes, const ShapeLibrary& shapes) : reader_(bytes), shapes_(shapes) {}

    Status read() {
        reader_(tick, state.contact_gap, state.anchors, state.zones, state.zones_made);
        reader_.require(state.contact_gap >= 1e-6f && state.contact_gap <= 1 && tick < u64{1} << 62);
        for (const Box& anchor : state.anchors) reader_.require(anchor.min.x > anchor.max.x || bool(check_box(anchor)));
        read_bodies();
        for (u32 count = reader_.get_count(); count > 0 && reader_.ok(); --count) {
            if (!read_part()) return {Error::mismatch, "the snapshot uses a shape that this world does not know"};
        }
        for (u32 index = 0; index < state.parts.size() && reader_.ok(); ++index) read_built_bonds(state.parts[index]);
        for (u32 count = reader_.get_count(); count > 0 && reader_.ok(); --count) read_bond();
        return reader_.ok() && reader_.at_end() ? Status{} : Status{Error::damaged, snapshot_format.damaged};
    }

    State state;
    u64 tick = 0;
    Buffer<PartId> changed_parts;  ///< They have no pieces yet.

private:
    void read_bodies() {
        const auto next_id = reader_.get<IslandId>();
        for (u32 count = reader_.get_count(); count > 0 && reader_.ok(); --count) {
            IslandInfo info{};
            reader_(info.id, info.parent, info.motion.pose, info.motion.velocity, info.motion.spin);
            if (!reader_.require(info.id >= state.bodies.next_id() && info.id < next_id &&
                                 bool(check(info.motion.pose))))
                return;
            state.bodies.add(info.id, info.parent).info = info;
        }
        reader_.require(next_id != ground && next_id < IslandId{1U << 31});
        state.bodies.skip_to(next_id);
    }

    /// False if its shape is not known.
    bool read_part() {
        Part& part = state.parts.emplace_back();
        const PartId id{count_of(state.parts)};
        state.part_bounds.push_back(empty_box());
        reader_(part.removed_volume);
        if (!reader_.get<bool>()) return true;
        const auto name = reader_.get<ShapeName>();
        Buffer<u8> contents;
        reader_(part.def, contents);
        part.def.shape = shapes_.find(name);
        if (part.def.shape.empty()) return !reader_.ok();
        if (!reader_.require(bool(check(part.def)))) return true;

        part.set_def(part.def);
        state.part_bounds.back() = part.frame.apply(part.def.shape.bounds());
        part.make_matter();
        piece_numbers_ += part.matter->numbers_used();
        if (!reader_.require(piece_numbers_ <= most_piece_numbers)) return true;
        if (part.def.shape.hash() != name.hash) {
            changed_parts.push_back(id);
        } else {
            ByteReader inner(contents);
            read_pieces(id, inner);
            reader_.require(inner.ok() && inner.at_end());
        }
        return true;
    }

    void read_pieces(PartId id, ByteReader& inner) {
        Part& part = state.part(id);
        inner(part.home, part.whole_share, part.grade);
        inner.require(part.grade.is_sound());
        part.matter->load(inner);
        if (!inner.require(part.matter->numbers_used() < 1U << 31)) return;
        Buffer<u32> numbers;
        part.matter->find(Region(), numbers);
        std::sort(numbers.begin(), numbers.end());
        PieceRun run;
        for (const u32 number : numbers) {
            if (run.count == 0) inner(run.count, run.island, run.health);
            if (!inner.require(run.count-- > 0 && (run.island == ground || state.bodies.find(run.island) != nullptr)))
                return;
            state.graph.node(editor_.add_node({id, number}, run.island)).health = run.health;
        }
        inner.require(run.count == 0);
    }

    void read_built_bonds(const Part& part) {
        const auto changed = reader_.get<Buffer<u32>>();
        Buffer<BuiltBond> built;
        find_built_bonds(state, part, built);
        const u32* next = changed.begin();
        for (u32 index = 0; index < built.size(); ++index) {
            if (next != changed.end() && *next == index) {
                ++next;
            } else {
                state.graph.add_bond(built[index].node, built[index].other, built[index].face);
            }
        }
    }

    void read_bond() {
        PieceId a;
        PieceId b;
        Graph::Bond saved{};
        BondGrade grade;
        reader_(a, b, saved.face, saved.health, saved.scale, grade);
        const auto has_changed = [&](PartId id) {
            return std::binary_search(changed_parts.begin(), changed_parts.end(), id);
        };
        if (has_changed(a.part) || has_changed(b.part)) return;

        const u32 node = state.node_of(a);
        const std::optional<Graph::End> other = state.end_of(b);
        const bool is_next = std::pair(a, b) > std::exchange(last_bond_, {a, b});
        if (!reader_.require(node != none && other && (other->is_anchor() || a < b) && is_next)) return;
        const IslandId island = other->is_anchor() ? ground : state.graph.node(other->node()).island;
        const bool is_sound = saved.health > 0 && saved.face.area > 0 && std::isfinite(saved.face.spread_squared());
        if (!reader_.require(state.graph.node(node).island == island && is_sound && grade.is_sound())) return;
        const bool may_be_built = state.part(a.part).grid != nullptr;
        if (may_be_built && !reader_.require(state.graph.find_bond(node, *other) == none)) return;
        const u32 slot = state.graph.add_bond(node, *other, saved.face);
        state.graph.bond(slot).health = saved.health;
        state.graph.bond(slot).scale = saved.scale;
        state.graph.set_grade(slot, grade);
    }

    ByteReader reader_;
    const ShapeLibrary& shapes_;
    Journal unused_journal_;
    Editor editor_{state, unused_journal_};
    u64 piece_numbers_ = 0;
    std::pair<PieceId, PieceId> last_bond_;
};

/// Notes every mesh as about to change, or as just changed.
void touch_everything(WorldData& world) {
    State& state = world.state;
    for (u32 id = 1; id <= state.parts.size(); ++id) {
        if (!state.has(PartId{id})) continue;
        for (const u32 node : state.part(PartId{id}).nodes) {
            if (node != none && state.graph.node(node).island == ground) world.journal.touch_meshes(state, node);
        }
        world.journal.touch_ground(state.part_bounds[id - 1]);
    }
    for (const IslandId island : state.bodies.ids()) {
        for (const PartId part : state.bodies.find(island)->parts) world.journal.touch_mesh(state, {part, island});
    }
}

void adopt(WorldData& world, SnapshotReader& snapshot) {
    while (world.queue.size() > 0) world.queue.pop();
    world.jobs.drop_all();
    world.editor.settle();
    touch_everything(world);
    for (u32 id = 1; id <= snapshot.state.parts.size(); ++id) world.journal.touch_part(world.state, PartId{id}, 0);
    for (const IslandId island : world.state.bodies.ids()) world.journal.remove_body(*world.state.bodies.find(island));

    State& state = world.state = std::move(snapshot.state);
    world.tick = snapshot.tick;
    world.issued = {count_of(state.parts), count_of(state.anchors), state.zones_made};
    world.needs_settling = false;
    world.log.is_recording = false;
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
    if (world.analyst == nullptr) return;
    world.analyst->start_over();
    world.analyst->grade(snapshot.changed_parts);
}

}  // namespace

void World::save(Buffer<u8>& out) {
    const WorldScope scope(data_->def);
    StepStats stats;
    run_commands(*data_, unlimited, true, stats);

    const State& state = data_->state;
    begin_envelope(snapshot_format, out);
    ByteWriter writer(out);
    writer(data_->tick, state.contact_gap, state.anchors, state.zones, state.zones_made);
    writer(state.bodies.next_id(), count_of(state.bodies.ids()));
    for (const IslandId id : state.bodies.ids()) {
        const IslandInfo& info = state.bodies.find(id)->info;
        writer(info.id, info.parent, info.motion.pose, info.motion.velocity, info.motion.spin);
    }
    writer(count_of(state.parts));
    const u64 losses = losses_of(state);
    for (const Part& own : state.parts) write_part(state, own, writer);
    if (losses_of(state) != losses) return out.clear();
    write_bonds(state, writer);
    end_envelope(out);
}

Status World::load(std::span<const u8> snapshot, Buffer<PartId>* reset_parts) {
    const WorldScope scope(data_->def);
    if (const Status status = open_envelope(snapshot_format, snapshot); !status) return status;
    SnapshotReader reader(snapshot, data_->shapes);
    if (const Status status = reader.read(); !status) return status;
    adopt(*data_, reader);
    if (reset_parts != nullptr) *reset_parts = reader.changed_parts;
    return {};
}

}  // namespace sunder
