#pragma once

#include <array>
#include <span>

#include "base/vector.h"
#include "graph/bond_face.h"
#include "sunder/ids.h"

namespace sunder {

/// In the order of the ids.
inline u64 key_of(PieceId id) {
    return u64{static_cast<u32>(id.part)} << 32 | id.number;
}

/// Health in 65,535ths. Whole numbers add up the same in any order, and are compact to send.
using Health = u16;
inline constexpr Health full_health = 0xffff;

/// A damage scale in 256ths.
using Scale = u16;
inline constexpr Scale unit_scale = 256;

/// What stress has made of a bond. Most have the default.
struct BondGrade {
    u16 strength = 0;  ///< The top half of a float, less that of 1.
    u8 cracks = 0;     ///< How often its face has been halved. After the first it holds no tension.

    /// Of the strength of its materials.
    double factor() const { return bits_as<float>((u32{strength} + one) << 16); }
    void raise_to(double least) {
        const u32 bits = bits_as<u32>(static_cast<float>(greater(1.0, lesser(least, 1e18))));
        strength = greater(strength, static_cast<u16>(((bits + 0xffff) >> 16) - one));
    }

    bool is_sound() const { return strength < 0x2000 && cracks < 16; }
    friend bool operator==(BondGrade, BondGrade) = default;
    static constexpr u32 one = 0x3f80;
};

template <class Archive, Is<BondGrade> T>
void fields(Archive& archive, T& grade) {
    archive(grade.strength, grade.cracks);
}

/// Pieces joined by bonds. It knows no meshes.
///
/// Nodes and bonds are named by slots, which are reused and differ after a load. So nothing that is state may depend on
/// a slot's number or on the order of a node's links.
class Graph {
public:
    struct Node {
        PieceId id;  ///< Its part is 0 if the slot is free.
        IslandId island;
        u32 first_link;
        u32 link_count;
        Health health;
        u8 link_class;  ///< Of the block that holds its links.
    };

    /// The far end of a bond: a node, or an anchor, which keeps no links of its own.
    class End {
    public:
        End() = default;
        static End of_node(u32 node) { return End(node); }
        static End of_anchor(AnchorId anchor) { return End(static_cast<u32>(anchor) | anchor_bit); }

        bool is_anchor() const { return bits_ >= anchor_bit; }
        u32 node() const { return bits_; }
        AnchorId anchor() const { return AnchorId{bits_ & ~anchor_bit}; }
        friend bool operator==(End, End) = default;

    private:
        static constexpr u32 anchor_bit = 1U << 31;
        explicit End(u32 bits) : bits_(bits) {}
        u32 bits_;
    };

    struct Link {
        End other;
        u32 bond;
    };

    struct Bond {
        u32 a;  ///< The node with the lower id; `none` if the slot is free.
        End b;
        BondFace face;  ///< Its normal points from a toward b.
        Health health;
        Scale scale;
    };

    enum class Change : u8 {
        replaced,  ///< Its slot has been taken or given up.
        bonded,
        weakened,  ///< It has lost a bond, or one of them has changed.
    };

    struct Note {
        u32 node;
        Change change;
    };

    /// While it is watched, every change to a node is noted here for the watcher to clear.
    bool is_watched = false;
    Buffer<Note> notes;

    /// Call it after changing a bond's face, health or scale.
    void note_change(u32 bond) { note_ends(bond, Change::weakened); }

    BondGrade grade(u32 bond) const { return bond < grades_.size() ? grades_[bond] : BondGrade{}; }
    void set_grade(u32 bond, BondGrade grade);

    /// Makes room for this many more, and no more than that if it is a lot.
    void reserve(u32 nodes, u32 bonds);

    u32 add_node(PieceId id, IslandId island);

    /// It must have no bonds left.
    void remove_node(u32 node);

    /// `face` has its normal from `from` toward `to`. The two must not be bonded yet.
    u32 add_bond(u32 from, End to, BondFace face);
    void remove_bond(u32 bond);

    /// The bond between the two, or `none`.
    u32 find_bond(u32 from, End to) const;

    Node& node(u32 slot) { return nodes_[slot]; }
    const Node& node(u32 slot) const { return nodes_[slot]; }
    Bond& bond(u32 slot) { return bonds_[slot]; }
    const Bond& bond(u32 slot) const { return bonds_[slot]; }
    std::span<const Link> links(u32 slot) const {
        return {links_.data() + nodes_[slot].first_link, nodes_[slot].link_count};
    }

    PieceId id_of(End end) const {
        return end.is_anchor() ? PieceId{{}, static_cast<u32>(end.anchor())} : nodes_[end.node()].id;
    }

    u32 node_slots() const { return count_of(nodes_); }
    u32 node_count() const { return count_of(nodes_) - count_of(free_nodes_); }
    u32 bond_count() const { return count_of(bonds_) - count_of(free_bonds_); }

private:
    /// A node's links lie side by side, so that a search reads one cache line for it. Blocks come in classes of size.
    static u32 block_size(u32 link_class) { return 6U << link_class; }

    void note_ends(u32 bond, Change change) {
        if (!is_watched) return;
        notes.push_back({bonds_[bond].a, change});
        if (!bonds_[bond].b.is_anchor()) notes.push_back({bonds_[bond].b.node(), change});
    }

    u32 take_block(u32 link_class);
    void add_link(u32 node, Link link);
    void remove_link(u32 node, u32 bond);

    Buffer<Node> nodes_;
    Buffer<Bond> bonds_;
    Buffer<BondGrade> grades_;  ///< Up to the last that has been set.
    Buffer<Link> links_;
    Buffer<u32> free_nodes_;
    Buffer<u32> free_bonds_;
    std::array<Buffer<u32>, 28> free_blocks_;
};

}  // namespace sunder
