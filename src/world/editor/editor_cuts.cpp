#include <algorithm>

#include "world/editor/editor.h"

// Putting the pieces that a cut leaves, its heirs, in the place of those that it went through, their parents.

namespace sunder {
namespace {

using End = Graph::End;

/// Metres that matter may be from a bolt for it to hold.
constexpr double bolt_reach = 0.01;

}  // namespace

Editor::CutOutcome Editor::cut(PartId id, IslandId island, Job& job, const Cut& cut) {
    Part& part = state_.part(id);
    if (journal_.trail != nullptr) journal_.trail->keep_part(state_, id);
    const Succession& succession = part.cuttable->add_heirs(job);
    CutOutcome outcome{{succession.first_heir, count_of(succession.heirs)}};
    if (succession.parents.empty() && succession.heirs.empty()) return outcome;
    journal_.touch_part(state_, id, who_);
    const bool names_tiles = island == ground && part.tiled == nullptr;
    for (u32 index = 0; names_tiles && index < succession.tiles.size(); ++index)
        journal_.touch_mesh(state_, {id, ground, succession.tiles[index]});
    for (const Succession::Parent& parent : succession.parents) {
        if (!names_tiles) note_change(part.nodes[parent.number]);
        if (island == ground && !is_empty(parent.changed)) journal_.touch_ground(part.frame.apply(parent.changed));
        outcome.removed_volume += part.matter->mass(parent.number).volume;
    }
    for (u32 number = outcome.heirs.first; number < end_of(outcome.heirs); ++number) {
        loosen(names_tiles ? enter_node(state_.graph.add_node({id, number}, island)) : add_node({id, number}, island));
        outcome.removed_volume -= part.matter->mass(number).volume;
        outcome.has_fragments |= succession.group_of(number) != 0;
    }

    // A burst has spent what health there was.
    for (const Succession::Parent& parent : succession.parents) {
        const Health health = state_.graph.node(part.nodes[parent.number]).health;
        for (u32 number = parent.heirs.first; cut.type != Cut::Type::burst && number < end_of(parent.heirs); ++number)
            state_.graph.node(part.nodes[number]).health = health;
    }
    for (const Succession::Parent& parent : succession.parents) pass_on_bonds(part, succession, parent);
    for (const Succession::Parent& parent : succession.parents) {
        const u32 node = part.nodes[parent.number];
        while (!state_.graph.links(node).empty()) unlink(state_.graph.links(node).back().bond);
        remove_node(node);
    }
    if (!is_empty(succession.grown)) join_growth(id, island, succession);

    part.removed_volume += outcome.removed_volume;

    // Bullet holes seldom add up to anything that colliders show.
    if (island == ground)
        part.collider_debt += std::abs(outcome.removed_volume) * (cut.type == Cut::Type::hole ? 0.25 : 1);
    for (u32 number = outcome.heirs.first; number < end_of(outcome.heirs); ++number) {
        if (succession.heir(number).is_dust && state_.graph.links(part.nodes[number]).empty())
            destroy(part.nodes[number]);
    }
    return outcome;
}

// What a fill has added may touch anything in its island, or nothing.
void Editor::join_growth(PartId id, IslandId island, const Succession& succession) {
    const Part& part = state_.part(id);
    const Box grown = part.frame.apply(succession.grown);
    if (island == ground) journal_.touch_ground(grown);
    for (u32 number = succession.first_heir; number < part.matter->numbers_used(); ++number) {
        const u32 node = part.nodes[number];
        note_change(node);
        if (state_.graph.links(node).empty()) doubt(node);
        const Box reach = padded(intersection(state_.bounds_of(node), grown), state_.gap_of(part));
        if (smallest(size_of(reach)) < 0) continue;
        for (const u32 other : finder_.in_island(state_, island, Region::of_box(reach)))
            join(node, End::of_node(other));
        for (u32 anchor = 0; island == ground && anchor < state_.anchors.size(); ++anchor) {
            if (overlap(state_.anchors[anchor], reach)) join(node, End::of_anchor(AnchorId{anchor + 1}));
        }
    }

    // A search stops when one group is left, so the island needs a seed of its own for loose growth to part from.
    if (const Body* body = state_.bodies.find(island)) {
        loosen(*std::find_if(body->nodes.begin(), body->nodes.end(),
                             [&](u32 node) { return state_.graph.node(node).island == island; }));
    }
}

void Editor::join(u32 node, End other) {
    if (other == End::of_node(node) || state_.graph.find_bond(node, other) != none) return;
    const Part& part = state_.part_of_node(node);
    if (is_seam(node, other)) {
        const auto patch = part.tiled->seam(state_.graph.node(node).id.number, state_.graph.id_of(other).number);
        if (!patch) return;
        journal_.touch_meshes(state_, other.node());
        add_bond(node, other, placed(*patch, part.frame));
        return;
    }
    if (part.def.loose || (!other.is_anchor() && state_.part_of_node(other.node()).def.loose)) return;
    if (const auto patch = contact_of(node, other)) add_bond(node, other, *patch);
}

void Editor::pass_on_bonds(const Part& part, const Succession& succession, const Succession::Parent& parent) {
    for (u32 first = parent.heirs.first; part.tiled != nullptr && first < end_of(parent.heirs); ++first) {
        for (u32 second = first + 1; second < end_of(parent.heirs); ++second) {
            if (succession.group_of(first) != succession.group_of(second)) continue;
            if (const auto patch = part.tiled->seam(first, second)) {
                add_bond(part.nodes[first], End::of_node(part.nodes[second]), placed(*patch, part.frame));
            }
        }
    }
    const u32 node = part.nodes[parent.number];
    for (u32 index = 0; index < state_.graph.links(node).size(); ++index) {
        const Graph::Link link = state_.graph.links(node)[index];
        if (is_seam(node, link.other)) {
            pass_on_seam(part, succession, parent, link);
        } else {
            pass_on_contact(part, succession, parent, link);
        }
    }
}

void Editor::pass_on_seam(const Part& part, const Succession& succession, const Succession::Parent& parent,
                          Graph::Link link) {
    const OldBond old = copy_of(link.bond);
    const u32 other = state_.graph.node(link.other.node()).id.number;
    const Succession::Parent* twin =
        std::partition_point(succession.parents.begin(), succession.parents.end(),
                             [&](const Succession::Parent& p) { return p.number < other; });
    const bool is_cut_too = twin != succession.parents.end() && twin->number == other;
    if (is_cut_too && other < parent.number) return;

    for (u32 heir = parent.heirs.first; !is_cut_too && heir < end_of(parent.heirs); ++heir) {
        if (succession.group_of(heir) != 0 || !part.tiled->meet_alike(parent.number, heir, other)) continue;
        return pass_on(old, part.nodes[heir], link.other, old.a == link.other.node() ? old.face.reversed() : old.face);
    }
    if (!is_cut_too) journal_.touch_meshes(state_, link.other.node());
    const Range others = is_cut_too ? twin->heirs : Range{other, 1};
    for (u32 heir = parent.heirs.first; heir < end_of(parent.heirs); ++heir) {
        for (u32 second = others.first; second < end_of(others); ++second) {
            if (succession.group_of(heir) != succession.group_of(second)) continue;
            if (const auto patch = part.tiled->seam(heir, second)) {
                pass_on(old, part.nodes[heir], End::of_node(part.nodes[second]), face_of(placed(*patch, part.frame)));
            }
        }
    }
}

// Unlike a break, a cut can take the whole contact away.
void Editor::pass_on_contact(const Part& part, const Succession& succession, const Succession::Parent& parent,
                             Graph::Link link) {
    const OldBond old = copy_of(link.bond);
    const u32 node = part.nodes[parent.number];
    const BondFace face = old.a == node ? old.face : old.face.reversed();
    const Box reach = padded(bounds_of(link.other), state_.gap_between(node, link.other));
    heirs_.clear();
    near_heirs_.clear();
    for (u32 number = parent.heirs.first; number < end_of(parent.heirs); ++number) {
        if (succession.heir(number).is_loose) continue;
        heirs_.push_back(part.nodes[number]);
        if (overlap(state_.bounds_of(heirs_.back()), reach)) near_heirs_.push_back(heirs_.back());
    }
    const bool is_untouched = is_empty(parent.changed) || !overlap(part.frame.apply(parent.changed), reach);
    if (is_untouched && near_heirs_.size() == 1) return pass_on(old, near_heirs_[0], link.other, face);
    if (share_contact(old, near_heirs_, link.other) || heirs_.empty() || contact_of(node, link.other)) return;

    // It was no contact, but a bolt.
    const DVec3 place = to_double(face.centroid);
    const auto distance_of = [&](u32 own) { return length(state_.nearest(own, place, room_) - place); };
    const u32 heir = nearest_among(heirs_, place);
    if (distance_of(heir) <= distance_of(node) + bolt_reach) pass_on(old, heir, link.other, face);
}

}  // namespace sunder
