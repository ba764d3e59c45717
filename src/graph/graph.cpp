#include "graph/graph.h"

#include <algorithm>

namespace sunder {
namespace {

template <class T>
u32 take_slot(Buffer<T>& items, Buffer<u32>& free_slots) {
    if (free_slots.empty()) {
        items.grow(1);
        return count_of(items) - 1;
    }
    const u32 slot = free_slots.back();
    free_slots.pop_back();
    return slot;
}

}  // namespace

void Graph::reserve(u32 nodes, u32 bonds) {
    nodes_.reserve(std::size_t{node_count()} + nodes);
    bonds_.reserve(std::size_t{bond_count()} + bonds);
    if (nodes > free_blocks_[0].size())
        links_.reserve(links_.size() + (nodes - free_blocks_[0].size()) * block_size(0));
}

u32 Graph::add_node(PieceId id, IslandId island) {
    const u32 slot = take_slot(nodes_, free_nodes_);
    nodes_[slot] = {id, island, take_block(0), 0, full_health, 0};
    if (is_watched) notes.push_back({slot, Change::replaced});
    return slot;
}

void Graph::remove_node(u32 node) {
    assert(nodes_[node].link_count == 0);
    free_blocks_[nodes_[node].link_class].push_back(nodes_[node].first_link);
    nodes_[node].id = {};
    free_nodes_.push_back(node);
    if (is_watched) notes.push_back({node, Change::replaced});
}

u32 Graph::add_bond(u32 from, End to, BondFace face) {
    const u32 slot = take_slot(bonds_, free_bonds_);
    if (!to.is_anchor() && nodes_[to.node()].id < nodes_[from].id) {
        bonds_[slot] = {to.node(), End::of_node(from), face.reversed(), full_health, unit_scale};
    } else {
        bonds_[slot] = {from, to, face, full_health, unit_scale};
    }
    add_link(from, {to, slot});
    if (!to.is_anchor()) add_link(to.node(), {End::of_node(from), slot});
    if (slot < grades_.size()) grades_[slot] = {};
    note_ends(slot, Change::bonded);
    return slot;
}

void Graph::set_grade(u32 bond, BondGrade grade) {
    if (grade == this->grade(bond)) return;
    while (grades_.size() <= bond) grades_.push_back({});
    grades_[bond] = grade;
    note_change(bond);
}

void Graph::remove_bond(u32 bond) {
    note_change(bond);
    Bond& own = bonds_[bond];
    remove_link(own.a, bond);
    if (!own.b.is_anchor()) remove_link(own.b.node(), bond);
    own.a = none;
    free_bonds_.push_back(bond);
}

u32 Graph::find_bond(u32 from, End to) const {
    for (const Link link : links(from)) {
        if (link.other == to) return link.bond;
    }
    return none;
}

u32 Graph::take_block(u32 link_class) {
    Buffer<u32>& free_blocks = free_blocks_[link_class];
    if (free_blocks.empty()) {
        links_.grow(block_size(link_class));
        return count_of(links_) - block_size(link_class);
    }
    const u32 first = free_blocks.back();
    free_blocks.pop_back();
    return first;
}

void Graph::add_link(u32 node, Link link) {
    Node& own = nodes_[node];
    if (own.link_count == block_size(own.link_class)) {
        const u32 larger = take_block(own.link_class + 1);
        std::copy_n(&links_[own.first_link], own.link_count, &links_[larger]);
        free_blocks_[own.link_class++].push_back(own.first_link);
        own.first_link = larger;
    }
    links_[own.first_link + own.link_count++] = link;
}

// It looks from the back, so taking a node's bonds off from there costs nothing however many it has.
void Graph::remove_link(u32 node, u32 bond) {
    Node& own = nodes_[node];
    Link* last = &links_[own.first_link + --own.link_count];
    Link* link = last;
    while (link->bond != bond) --link;
    *link = *last;
}

}  // namespace sunder
