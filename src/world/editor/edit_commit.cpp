#include "world/editor/edit_commit.h"

#include <algorithm>

#include "base/trigonometry.h"
#include "graph/stress/joint.h"
#include "world/damage/resolve.h"

namespace sunder {
namespace {

using Type = Command::Type;

Scale to_scale(float scale) {
    return static_cast<Scale>(std::ceil(scale * unit_scale));
}

void add_part(const Command& command, State& state, Editor& editor) {
    if (command.id != state.parts.size() + 1) return;
    Part& part = state.parts.emplace_back();
    part.set_def(command.part);
    state.part_bounds.add(part.frame.apply(part.def.shape.bounds()));
    editor.build_part(PartId{command.id});
}

void remove_part(PartId id, State& state, Editor& editor) {
    editor.clear_part(id);
    Part& part = state.part(id);
    const double removed_volume = part.removed_volume;
    part = {};
    part.removed_volume = removed_volume;
    state.part_bounds.set(id, empty_box());
}

void reset_all(State& state, Editor& editor) {
    for (const auto change : {&Editor::clear_part, &Editor::build_part}) {
        for (u32 id = 1; id <= state.parts.size(); ++id) {
            if (state.has(PartId{id})) (editor.*change)(PartId{id});
        }
    }
}

void remove_body(const Command& command, State& state, Editor& editor) {
    for_each_removed_body(state, command, [&](IslandId island) {
        // In an order that a load keeps, since their volumes are summed.
        Buffer<u32>& nodes = state.bodies.find(island)->nodes;
        std::sort(nodes.begin(), nodes.end(),
                  [&](u32 a, u32 b) { return state.graph.node(a).id < state.graph.node(b).id; });
        for (const u32 node : nodes) editor.destroy(node);
    });
}

void edit_bond(const Command& command, State& state, Editor& editor) {
    const bool is_anchor_first = command.a.part == PartId{};
    const u32 node = state.node_of(is_anchor_first ? command.b : command.a);
    const std::optional<Graph::End> other = state.end_of(is_anchor_first ? command.a : command.b);
    if (node == none || !other) return;
    const u32 bond = state.graph.find_bond(node, *other);
    if (bond != none && command.type == Type::break_bond) editor.break_bond(bond);
    if (bond != none && command.type == Type::scale_bond) {
        state.graph.bond(bond).scale = to_scale(command.amount);
        state.graph.note_change(bond);
    }
    if (bond != none || command.type != Type::add_bond || *other == Graph::End::of_node(node)) return;
    if (state.graph.node(node).island != state.island_of(*other)) return;

    // A disc that faces from the one toward the other.
    const DVec3 at = to_double(command.box.min);
    const DVec3 normal = normalized(
        (other->is_anchor() ? at : state.centroid_of(other->node())) - state.centroid_of(node), DVec3{0, -1, 0});
    const double moment = double{command.amount} * command.amount / (4 * pi);
    const Symmetric3 section = (Symmetric3{1, 1, 1, 0, 0, 0} + outer(normal) * -1) * moment;
    state.graph.add_bond(node, *other, BondFace::of(command.amount, at, normal, section));
}

// Wear inside a piece changes no state, but is still heard.
void strain_bond(const Command& command, State& state, Editor& editor) {
    if (!state.has(command.a.part)) return;
    const u32 node = state.node_of(command.a);
    const std::optional<Graph::End> other = state.end_of(command.b);
    const u32 slot = node != none && other ? state.graph.find_bond(node, *other) : none;
    const bool cracks = command.type == Type::crack_bond;
    const Frame& frame = state.bodies.frame_of(node != none ? state.graph.node(node).island : ground);
    editor.report({command.a, command.b, frame.apply(to_double(command.box.min)), command.amount, cracks,
                   state.part(command.a.part).def.material.id, command.cause.who});
    if (slot == none || (!cracks && command.id == 0)) return;

    Graph::Bond& bond = state.graph.bond(slot);
    BondGrade grade = state.graph.grade(slot);
    grade.cracks += cracks ? 1 : 0;
    if (command.id >= bond.health || !grade.is_sound()) return editor.break_bond(slot);
    bond.health -= static_cast<Health>(command.id);
    if (cracks) bond.face = stress::half_of(bond.face, to_double(command.box.max));
    state.graph.set_grade(slot, grade);
    state.graph.note_change(slot);
}

void edit_part(const Command& command, State& state, Editor& editor) {
    const PartId id{command.id};
    if (!state.has(id)) return;
    if (command.type == Type::remove_part) remove_part(id, state, editor);
    if (command.type == Type::scale_part) state.part(id).def.damage_scale = command.amount;
    if (command.type == Type::set_immunity) state.part(id).def.immune_to = command.cause.tags;
    if (command.type == Type::reset_part) {
        editor.clear_part(id);
        editor.build_part(id);
    }
}

void edit_surroundings(const Command& command, State& state, Editor& editor) {
    if (command.type == Type::add_anchor && command.id == state.anchors.size() + 1) {
        state.anchors.push_back(command.box);
        editor.bond_to_anchor(AnchorId{command.id});
    } else if (command.type == Type::remove_anchor && state.has(AnchorId{command.id})) {
        editor.unbond_from_anchor(AnchorId{command.id});
        state.anchors[command.id - 1] = empty_box();
    } else if (command.type == Type::add_zone && command.id == state.zones_made + 1) {
        state.zones.push_back({ZoneId{++state.zones_made}, command.box, to_scale(command.amount)});
    } else if (command.type == Type::remove_zone) {
        state.zones.erase_if([&](const Zone& zone) { return zone.id == ZoneId{command.id}; });
    }
}

}  // namespace

void commit_edit(const Command& command, State& state, Editor& editor) {
    switch (command.type) {
        case Type::add_part:
            return add_part(command, state, editor);
        case Type::add_anchor:
            return edit_surroundings(command, state, editor);
        case Type::remove_anchor:
        case Type::add_zone:
        case Type::remove_zone:
            edit_surroundings(command, state, editor);
            break;
        case Type::remove_part:
        case Type::reset_part:
        case Type::scale_part:
        case Type::set_immunity:
            edit_part(command, state, editor);
            break;
        case Type::add_bond:
        case Type::break_bond:
        case Type::scale_bond:
            edit_bond(command, state, editor);
            break;
        case Type::strain_bond:
        case Type::crack_bond:
            strain_bond(command, state, editor);
            break;
        case Type::remove_body:
            remove_body(command, state, editor);
            break;
        case Type::remove_piece:
            if (state.node_of(command.a) != none) editor.destroy(state.node_of(command.a));
            break;
        case Type::reset_all:
            reset_all(state, editor);
            break;
        default:
            break;
    }
    editor.settle();
}

}  // namespace sunder
