#include "world/saving/built_bonds.h"
#include "world/saving/stored_state.h"

namespace sunder {

Error StateReader::read() {
    reader_(tick, state.contact_gap, state.anchors, state.zones, state.zones_made);
    reader_.require(state.contact_gap >= 1e-6f && state.contact_gap <= 1 && tick < u64{1} << 62);
    for (const Box& anchor : state.anchors) reader_.require(anchor.min.x > anchor.max.x || bool(check_box(anchor)));
    read_bodies();

    for (u32 count = reader_.get_count(); count > 0 && reader_.ok(); --count) {
        if (!read_part()) return Error::mismatch;
    }
    for (u32 index = 0; index < state.parts.size() && reader_.ok(); ++index) {
        if (choice_.has(PartId{index + 1})) read_built_bonds(state.parts[index]);
    }
    StoredBond bond;
    for (u32 count = reader_.get_count(); count > 0 && reader_.ok(); --count) {
        bond = read_bond(bond, reader_);
        add_bond(bond);
    }
    return reader_.ok() && reader_.at_end() ? Error::ok : Error::damaged;
}

void StateReader::read_bodies() {
    const auto next_id = reader_.get<IslandId>();
    for (u32 count = reader_.get_count(); count > 0 && reader_.ok(); --count) {
        IslandInfo info{};
        reader_(info.id, info.parent, info.motion.pose, info.motion.velocity, info.motion.spin);
        if (!reader_.require(info.id >= state.bodies.next_id() && info.id < next_id && bool(check(info.motion.pose))))
            return;
        state.bodies.add(info.id, info.parent).info = info;
    }
    reader_.require(next_id != ground && next_id < Bodies::id_ceiling);
    state.bodies.skip_to(next_id);
}

/// False if its shape is not known.
bool StateReader::read_part() {
    Part& part = state.parts.emplace_back();
    const PartId id{count_of(state.parts)};
    state.part_bounds.add(empty_box());
    if (!choice_.has(id)) {
        reader_.require(!reader_.get<bool>());
        return true;
    }
    reader_(part.removed_volume);
    if (!reader_.get<bool>()) return true;
    const auto name = reader_.get<ShapeName>();
    Buffer<u8> contents;
    reader_(part.def, contents);
    part.def.shape = shapes_.find(name);
    if (part.def.shape.empty()) return !reader_.ok();
    if (!reader_.require(bool(check(part.def)))) return true;

    part.set_def(part.def);
    state.part_bounds.set(id, part.frame.apply(part.def.shape.bounds()));
    part.make_matter();
    state.may_have_ground |= part.is_ground;
    // The limit keeps a short file from taking much memory.
    built_pieces_ += part.built_pieces;
    if (!reader_.require(built_pieces_ <= limits::saved_pieces)) return true;
    if (part.def.shape.hash() != name.hash) {
        changed_parts.push_back(id);
    } else {
        ByteReader inner(contents);
        read_pieces(id, inner);
        reader_.require(inner.ok() && inner.at_end());
    }
    return true;
}

void StateReader::read_pieces(PartId id, ByteReader& inner) {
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

void StateReader::read_built_bonds(const Part& part) {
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

void StateReader::add_bond(const StoredBond& bond) {
    const PieceId a = bond.a;
    const PieceId b = bond.b;
    const BondGrade grade = bond.grade;
    const auto has_changed = [&](PartId id) {
        return std::binary_search(changed_parts.begin(), changed_parts.end(), id);
    };
    if (has_changed(a.part) || has_changed(b.part)) return;

    const BondFace face = bond.is_plain_seam ? plain_seam(state, a, b).value_or(BondFace{}) : bond.face;
    const Graph::Bond saved{none, {}, face, bond.health, bond.scale};
    const bool is_sound = saved.health > 0 && saved.face.area > 0 && std::isfinite(saved.face.spread_squared());
    if (!reader_.require(is_sound && grade.is_sound())) return;
    if (!choice_.has(a.part) || (b.part != PartId{} && !choice_.has(b.part))) {
        if (reader_.require(a.part < b.part)) outer_bonds.push_back({a, b, saved, grade});
        return;
    }

    const u32 node = state.node_of(a);
    const std::optional<Graph::End> other = state.end_of(b);
    const bool is_next = std::pair(a, b) > std::exchange(last_bond_, {a, b});
    if (!reader_.require(node != none && other && (other->is_anchor() || a < b) && is_next)) return;
    if (!reader_.require(state.graph.node(node).island == state.island_of(*other))) return;
    const bool may_be_built = state.part(a.part).grid != nullptr;
    if (may_be_built && !reader_.require(state.graph.find_bond(node, *other) == none)) return;
    const u32 slot = state.graph.add_bond(node, *other, saved.face);
    state.graph.bond(slot).health = saved.health;
    state.graph.bond(slot).scale = saved.scale;
    state.graph.set_grade(slot, grade);
}

}  // namespace sunder
