#pragma once

#include "base/range.h"
#include "graph/island_search.h"
#include "world/bond_finder.h"
#include "world/journal.h"
#include "world/lookup.h"
#include "world/mass_sum.h"

namespace sunder {

/// The changes to pieces and bonds that commands are made of. They keep the tables and the journal in step, and leave
/// islands for `settle` to sort out at the end of the command. None of them can fail.
class Editor {
public:
    Editor(State& state, Journal& journal) : state_(state), journal_(journal) {}

    /// Who the following changes are put down to.
    void begin(u64 who) { who_ = who; }

    /// Gives a part with no pieces those of its intact shape, on `ground`, bonded to all that they touch there.
    void build_part(PartId id);

    /// Removes all its pieces.
    void clear_part(PartId id);

    void bond_to_anchor(AnchorId anchor);
    void unbond_from_anchor(AnchorId anchor);

    /// For a piece that its matter already has.
    u32 add_node(PieceId id, IslandId island);

    /// Counts its volume as removed.
    void destroy(u32 node);

    /// Puts the pieces of a finished job in a node's place, and returns their numbers. They take over its bonds.
    Range replace(u32 node, Job& job);

    struct CutOutcome {
        Range heirs;  ///< Their numbers. Those that were dust are gone again.
        double removed_volume = 0;
        bool has_fragments = false;
    };

    /// The same for the finished job of a cut.
    CutOutcome cut(PartId id, IslandId island, Job& job, const Cut& cut);

    /// Whether a bond from the node to `other` is between tiles of one part.
    bool is_seam(u32 node, Graph::End other) const {
        const PartId part = state_.graph.node(node).id.part;
        return state_.part(part).tiled != nullptr && !other.is_anchor() &&
               state_.graph.node(other.node()).id.part == part;
    }

    /// Reports it, unlike the bonds that go with a piece.
    void break_bond(u32 bond);

    void report(const BondStrained& strain) { journal_.bonds_strained.push_back(strain); }

    /// Has `settle` check that the node is still held, even if it has lost no bond.
    void doubt(u32 node);

    /// Has `settle` check the island of the node, which has lost a bond.
    void loosen(u32 node) { seeds_.push_back(node); }

    /// Makes bodies of what has come loose, and returns them. Parts built since the last call get their homes.
    std::span<const IslandId> settle();

    /// Sums up a body's mass, bounds and parts from its nodes.
    void measure(Body& body);

    /// Takes back the damage that left this trail, which must be the last that has been done.
    void undo(const Trail& trail);

    /// Takes a part's pieces out of the graph and of their bodies, with no search for islands. Its own tables are left.
    void drop_part(PartId id);

    /// Does nothing unless both its ends are there, in one island.
    void restore_bond(const Trail::BondImage& image);

    /// Has `measure_changed_bodies` see to a body that has gained or lost nodes.
    void note_changed_body(IslandId island) { changed_bodies_.push_back(island); }

    /// Those that have no nodes left are removed.
    void measure_changed_bodies();

    struct Effort {
        u32 searched = 0;  ///< Pieces, for islands.
        u32 contacts = 0;  ///< That have been measured again.
    };

    /// Since the last call.
    Effort take_effort() { return std::exchange(effort_, {}); }

private:
    /// Some nodes that hold together.
    struct Group {
        std::span<const u32> nodes;
        PieceId first;
        u64 volume;
    };

    /// A copy of a bond, for its heirs to take after.
    struct OldBond : Graph::Bond {
        BondGrade grade;
    };

    OldBond copy_of(u32 bond) const { return {state_.graph.bond(bond), state_.graph.grade(bond)}; }

    /// The island of a node that has been removed. Its slot is kept until `settle`, so that lists can go on naming it.
    static constexpr IslandId gone{none};

    u32 enter_node(u32 node);
    u32 add_bond(u32 from, Graph::End to, const ContactPatch& patch);
    void bond_to_parts(PartId id);
    void bond_part_to_anchor(PartId id, AnchorId anchor);
    void remove_bond(u32 bond);
    void remove_node(u32 node);
    void unlink(u32 bond);
    void note_change(u32 node);

    void inherit(u32 node, const Graph::Link& link, std::span<const u32> heirs);
    Box bounds_of(Graph::End end) const;
    std::optional<ContactPatch> contact_of(u32 node, Graph::End other);
    bool share_contact(const OldBond& old, std::span<const u32> heirs, Graph::End other);
    u32 nearest_among(std::span<const u32> nodes, DVec3 point);
    void pass_on(const OldBond& old, u32 heir, Graph::End other, const BondFace& face);

    void join_growth(PartId id, IslandId island, const Succession& succession);
    void join(u32 node, Graph::End other);
    void pass_on_bonds(const Part& part, const Succession& succession, const Succession::Parent& parent);
    void pass_on_seam(const Part& part, const Succession& succession, const Succession::Parent& parent,
                      Graph::Link link);
    void pass_on_contact(const Part& part, const Succession& succession, const Succession::Parent& parent,
                         Graph::Link link);

    void rewind_part(const Trail::PartImage& image);
    void drop_node(u32 node);
    void purge_changed_bodies();
    void restore_nodes(const Trail& trail);

    std::span<const IslandId> changed_bodies();
    void split(IslandId island, std::span<const u32> seeds);
    void add_group(std::span<const u32> nodes, bool with_volume);
    void keep_largest_group(Body& body);
    u32 move_run(std::span<const u32> nodes, IslandId from, Body& body, MassSum& sum);
    void free_group(const Group& group, const IslandInfo& parent);
    void find_home(Part& part);

    State& state_;
    Journal& journal_;
    u64 who_ = 0;

    Buffer<u32> seeds_;
    bool ground_is_in_doubt_ = false;
    Buffer<u32> removed_nodes_;
    Buffer<IslandId> changed_bodies_;
    Buffer<PartId> near_parts_;
    Buffer<PartId> new_parts_;

    PieceFinder finder_;
    PieceFinder other_finder_;
    BondFinder contacts_;
    SurfaceRoom room_;
    Buffer<InnerBond> inner_bonds_;
    Buffer<u32> heirs_;
    Buffer<u32> near_heirs_;

    IslandSearch search_;
    Effort effort_;
    Buffer<Group> groups_;
    Buffer<u32> remainder_;
    Buffer<u32> numbers_;
    Buffer<IslandId> freed_;
};

}  // namespace sunder
