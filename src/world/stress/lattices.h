#pragma once

#include "geometry/lattice/lattice.h"
#include "world/state.h"

namespace sunder::stress {

/// The cells of the pieces that are no natural blocks, and how their bonds fall on those cells. It is only a cache.
class Lattices {
public:
    /// The part of a bond that lies between two cells.
    struct Share {
        u32 cell_a, cell_b;
        BondFace face;
    };

    /// For when a node's slot has been given up or taken.
    void forget(u32 node);
    void forget_all() { nodes_.clear(), bonds_.clear(), common_.clear(); }

    /// Frees what a node has to itself, to be made again if it is asked for.
    void shed(const State& state, u32 node);

    /// Null if the piece is one cell. Making it is charged to `budget`.
    const Lattice* of(const State& state, u32 node, double& budget);

    /// For a bond with more than one cell at an end.
    std::span<const Share> shares_of(const State& state, u32 bond, double& budget);

    /// Whether the solver takes the piece as rigid ground.
    static bool is_ground(const State& state, Graph::End end) {
        return end.is_anchor() ||
               (state.graph.node(end.node()).island == ground && state.part_of_node(end.node()).is_ground);
    }

private:
    struct Divided {
        u64 serial = 0;  ///< 0 until it has been tried.
        bool is_common = false;
        std::shared_ptr<const Lattice> lattice;
    };

    struct Shared {
        u64 serial_a = 0, serial_b = 0;
        Vector<Share> shares;
    };

    /// Of a piece that is the same in every part of a shape.
    struct Common {
        u64 shape;
        u32 number;
        std::weak_ptr<const Lattice> lattice;
    };

    /// One end of a bond.
    struct Side {
        const Lattice* lattice;
        Graph::End end;
        u32 cells() const { return lattice != nullptr ? count_of(lattice->cells) : 1; }
    };

    std::weak_ptr<const Lattice>& common(const Part& part, u32 number);
    std::shared_ptr<const Lattice> make(const Part& part, u32 number, double& budget);
    static Box bounds_of(const State& state, const Side& side, u32 cell);
    void find_shares(const State& state, const Side& a, const Side& b, Buffer<Share>& shares, double& budget);
    static void spread_evenly(const State& state, const Side& a, const Side& b, const BondFace& face,
                              Buffer<Share>& shares);

    Vector<Divided> nodes_;
    Vector<Shared> bonds_;
    Vector<Common> common_;  ///< Sorted.
    u64 serials_ = 0;
    LatticeMaker maker_;
    Lattice made_;
    PatchFinder patches_;
    SurfaceRoom room_;
    std::array<Buffer<Triangle>, 2> skins_;
    Buffer<Box> bounds_;
    Buffer<Share> found_;
};

}  // namespace sunder::stress
