#include "world/editor/editor.h"

namespace sunder {

using End = Graph::End;

void Editor::build_part(PartId id) {
    journal_.touch_part(state_, id, who_);
    Part& part = state_.part(id);
    part.make_matter();
    state_.may_have_ground |= part.is_ground;
    part.home = ground;
    part.whole_share = 0;
    part.home_share = 0;
    part.removed_volume = 0;
    const u32 count = part.matter->numbers_used();
    state_.graph.reserve(count, 3 * count);
    state_.bodies.reserve(count / 64);
    for (u32 number = 0; number < count; ++number) doubt(add_node({id, number}, ground));
    journal_.touch_ground(state_.part_bounds[id]);
    new_parts_.push_back(id);

    struct Sink final : BondSink {
        Sink(Editor& own_editor, const Part& own_part) : editor(own_editor), part(own_part) {}
        void add(const InnerBond& bond) override {
            editor.add_bond(part.nodes[bond.a], End::of_node(part.nodes[bond.b]), placed(bond.patch, part.frame));
        }
        Editor& editor;
        const Part& part;
    };
    Sink sink(*this, part);
    part.matter->find_inner_bonds(state_.contact_gap, sink);
    if (part.def.loose) return;
    for (u32 anchor = 1; anchor <= state_.anchors.size(); ++anchor) bond_part_to_anchor(id, AnchorId{anchor});
    bond_to_parts(id);
}

void Editor::bond_to_parts(PartId id) {
    const Box own_bounds = state_.part_bounds[id];
    state_.part_bounds.find(Region::of_box(padded(own_bounds, 1)), near_parts_);
    for (const PartId other : near_parts_) {
        const Part& theirs = state_.part(other);
        const float gap = greater(state_.gap_of(state_.part(id)), state_.gap_of(theirs));
        if (other == id || !overlap(state_.part_bounds[other], padded(own_bounds, gap))) continue;
        if (theirs.pieces_on_ground == 0 || theirs.def.loose) continue;
        for (const u32 node : finder_.in_part(state_, id, Region::of_box(padded(state_.part_bounds[other], gap)))) {
            for (const u32 neighbour :
                 other_finder_.in_part(state_, other, Region::of_box(padded(state_.bounds_of(node), gap)))) {
                if (state_.graph.node(neighbour).island != ground) continue;
                const auto patch = contact_of(node, End::of_node(neighbour));
                if (patch) add_bond(node, End::of_node(neighbour), *patch);
            }
        }
    }
}

void Editor::bond_to_anchor(AnchorId anchor) {
    for (u32 index = 0; index < state_.parts.size(); ++index) {
        const Part& part = state_.parts[index];
        if (part.pieces_on_ground > 0 && !part.def.loose) bond_part_to_anchor(PartId{index + 1}, anchor);
    }
}

void Editor::bond_part_to_anchor(PartId id, AnchorId anchor) {
    const Box& box = state_.anchors[static_cast<u32>(anchor) - 1];
    const Box reach = padded(box, state_.gap_of(state_.part(id)));
    if (!overlap(reach, state_.part_bounds[id])) return;
    for (const u32 node : finder_.in_part(state_, id, Region::of_box(reach))) {
        if (state_.graph.node(node).island != ground) continue;
        const auto patch = contact_of(node, End::of_anchor(anchor));
        if (patch) add_bond(node, End::of_anchor(anchor), *patch);
    }
}

// A bond made by hand can be anywhere, so every node is asked.
void Editor::unbond_from_anchor(AnchorId anchor) {
    for (u32 node = 0; node < state_.graph.node_slots(); ++node) {
        const u32 bond = state_.graph.find_bond(node, End::of_anchor(anchor));
        if (bond != none) break_bond(bond);
    }
}

void Editor::clear_part(PartId id) {
    for (const u32 node : state_.part(id).nodes) {
        if (node != none) destroy(node);
    }
}

u32 Editor::add_node(PieceId id, IslandId island) {
    const u32 node = state_.graph.add_node(id, island);
    journal_.touch_meshes(state_, node);
    return enter_node(node);
}

/// Gives a node of the graph to its part and its body.
u32 Editor::enter_node(u32 node) {
    const PieceId id = state_.graph.node(node).id;
    const IslandId island = state_.graph.node(node).island;
    Part& part = state_.part(id.part);
    part.nodes.add(id.number, node);
    if (part.grid != nullptr) {
        Box bounds = state_.part_bounds[id.part];
        enclose(bounds, state_.bounds_of(node));
        state_.part_bounds.set(id.part, bounds);
    }
    ++part.pieces;
    part.pieces_on_ground += island == ground ? 1 : 0;
    if (island == part.home) part.home_share += part.share_of(part.matter->mass(id.number).volume);
    if (island != ground) state_.bodies.find(island)->nodes.push_back(node);
    return node;
}

void Editor::destroy(u32 node) {
    const PieceId id = state_.graph.node(node).id;
    Part& part = state_.part(id.part);
    if (journal_.trail != nullptr) journal_.trail->keep_part(state_, id.part);
    const double volume = part.matter->mass(id.number).volume;
    part.removed_volume += volume;
    note_change(node);
    if (state_.graph.node(node).island == ground) {
        journal_.touch_ground(state_.bounds_of(node));
        part.collider_debt += volume;
    }
    remove_node(node);
}

void Editor::note_change(u32 node) {
    const Graph::Node& own = state_.graph.node(node);
    journal_.touch_part(state_, own.id.part, who_);
    journal_.touch_meshes(state_, node);
    if (own.island != ground && (changed_bodies_.empty() || changed_bodies_.back() != own.island)) {
        changed_bodies_.push_back(own.island);
    }
}

void Editor::remove_node(u32 node) {
    while (!state_.graph.links(node).empty()) remove_bond(state_.graph.links(node).back().bond);
    if (journal_.trail != nullptr) journal_.trail->keep_removal(state_, node);
    Graph::Node& own = state_.graph.node(node);
    Part& part = state_.part(own.id.part);
    part.nodes.erase(own.id.number);
    --part.pieces;
    part.pieces_on_ground -= own.island == ground ? 1 : 0;
    if (own.island == part.home) part.home_share -= part.share_of(part.matter->mass(own.id.number).volume);
    part.matter->remove(own.id.number);
    own.island = gone;
    removed_nodes_.push_back(node);
}

Range Editor::replace(u32 node, Job& job) {
    const PieceId id = state_.graph.node(node).id;
    const IslandId island = state_.graph.node(node).island;
    Part& part = state_.part(id.part);
    if (journal_.trail != nullptr) journal_.trail->keep_part(state_, id.part);
    const u32 first = part.matter->numbers_used();
    inner_bonds_.clear();
    part.matter->add_pieces(job, inner_bonds_);
    const Range numbers{first, part.matter->numbers_used() - first};
    if (numbers.count == 0) return numbers;

    note_change(node);
    heirs_.clear();
    const double volume = part.matter->mass(id.number).volume;
    double lost = volume;
    for (u32 number = first; number < end_of(numbers); ++number) {
        lost -= part.matter->mass(number).volume;
        heirs_.push_back(add_node({id.part, number}, island));
        loosen(heirs_.back());

        // The largest is mostly as it was, and where it is not, it borders one of the others.
        if (island == ground && number != first) journal_.touch_ground(state_.bounds_of(heirs_.back()));
    }

    // A break keeps the volume, but a damage state is another thing.
    if (std::abs(lost) > 1e-4 * volume || numbers.count == 1) {
        part.removed_volume += lost;
        if (island == ground) journal_.touch_ground(state_.part_bounds[id.part]);
    }

    // Its inside is taken to have been as strong as the strongest of its bonds.
    BondGrade grade = part.grade;
    for (const Graph::Link link : state_.graph.links(node))
        grade.strength = greater(grade.strength, state_.graph.grade(link.bond).strength);
    for (const InnerBond& bond : inner_bonds_) {
        state_.graph.set_grade(
            add_bond(part.nodes[bond.a], End::of_node(part.nodes[bond.b]), placed(bond.patch, part.frame)), grade);
    }
    for (u32 index = 0; index < state_.graph.links(node).size(); ++index) {
        const Graph::Link link = state_.graph.links(node)[index];
        inherit(node, link, heirs_);
    }
    remove_node(node);
    return numbers;
}

void Editor::inherit(u32 node, const Graph::Link& link, std::span<const u32> heirs) {
    const OldBond old = copy_of(link.bond);
    const Box reach = padded(bounds_of(link.other), state_.gap_between(node, link.other));
    near_heirs_.clear();
    for (const u32 heir : heirs) {
        if (overlap(state_.bounds_of(heir), reach)) near_heirs_.push_back(heir);
    }
    if (near_heirs_.size() != 1 && share_contact(old, near_heirs_, link.other)) return;

    // Only one heir is near, or the bond is no contact but was made by hand. It goes whole to the nearest.
    const u32 nearest = near_heirs_.size() == 1 ? near_heirs_[0] : nearest_among(heirs, to_double(old.face.centroid));
    pass_on(old, nearest, link.other, old.a == node ? old.face : old.face.reversed());
}

Box Editor::bounds_of(End end) const {
    return end.is_anchor() ? state_.anchors[static_cast<u32>(end.anchor()) - 1] : state_.bounds_of(end.node());
}

std::optional<ContactPatch> Editor::contact_of(u32 node, End other) {
    if (!other.is_anchor()) return contacts_.between(state_, node, other.node());
    const float gap = state_.gap_between(node, other);
    const Box anchor = bounds_of(other);
    return PatchFinder::with_anchor(state_.surface_near(node, padded(anchor, gap), room_), anchor, gap);
}

/// Gives each heir the part of a contact that is its own, and returns whether any had one.
bool Editor::share_contact(const OldBond& old, std::span<const u32> heirs, End other) {
    bool has_any = false;
    for (const u32 heir : heirs) {
        ++effort_.contacts;
        const std::optional<ContactPatch> patch = contact_of(heir, other);
        if (patch) pass_on(old, heir, other, face_of(*patch));
        has_any = has_any || patch;
    }
    return has_any;
}

u32 Editor::nearest_among(std::span<const u32> nodes, DVec3 point) {
    u32 nearest = nodes[0];
    double least = std::numeric_limits<double>::max();
    for (const u32 node : nodes) {
        const double squared = length_squared(state_.nearest(node, point, room_) - point);
        nearest = squared < least ? node : nearest;
        least = lesser(least, squared);
    }
    return nearest;
}

/// A share of a bond has the health that the whole had. Of bonds that a fill merges, one is kept.
void Editor::pass_on(const OldBond& old, u32 heir, End other, const BondFace& face) {
    if (state_.graph.find_bond(heir, other) != none) return;
    const u32 slot = state_.graph.add_bond(heir, other, face);
    state_.graph.bond(slot).health = old.health;
    state_.graph.bond(slot).scale = old.scale;
    state_.graph.set_grade(slot, old.grade);
}

u32 Editor::add_bond(u32 from, End to, const ContactPatch& patch) {
    return state_.graph.add_bond(from, to, face_of(patch));
}

void Editor::break_bond(u32 bond) {
    const Graph::Bond& own = state_.graph.bond(bond);
    const Graph::Node& a = state_.graph.node(own.a);
    const DVec3 at = state_.bodies.frame_of(a.island).apply(to_double(own.face.centroid));
    journal_.bonds_broken.push_back({a.id, state_.graph.id_of(own.b), at, own.face.area, who_});
    remove_bond(bond);
}

// Both sides of a seam get a rim when it goes.
void Editor::remove_bond(u32 bond) {
    const Graph::Bond& own = state_.graph.bond(bond);
    if (is_seam(own.a, own.b)) {
        for (const u32 node : {own.a, own.b.node()}) journal_.touch_meshes(state_, node);
    }
    unlink(bond);
}

void Editor::unlink(u32 bond) {
    const Graph::Bond& own = state_.graph.bond(bond);
    if (own.b.is_anchor()) {
        doubt(own.a);
    } else {
        loosen(own.a);
        loosen(own.b.node());
    }
    if (journal_.trail != nullptr) journal_.trail->keep_bond(state_, bond);
    state_.graph.remove_bond(bond);
}

void Editor::doubt(u32 node) {
    loosen(node);
    ground_is_in_doubt_ = true;
}

}  // namespace sunder
