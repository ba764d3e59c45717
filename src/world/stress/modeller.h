#pragma once

#include "world/stress/lattices.h"
#include "world/stress/model.h"

namespace sunder::stress {

/// Copies pieces of the world into a Model. The result follows from the state alone, and not from its slots.
class Modeller {
public:
    explicit Modeller(Lattices& lattices) : lattices_(lattices) {}

    /// Lists the nodes that hold together with `seed` other than through the ground. It gives up, and returns false,
    /// at a node for which `is_free` is false.
    template <class IsFree>
    bool collect(const State& state, u32 seed, IsFree is_free);

    std::span<const u32> nodes() const { return nodes_; }

    /// Divides pieces and their bonds while the budget lasts, and returns those that are left. Any may have gone.
    std::span<const u32> divide(const State& state, std::span<const u32> nodes, double& budget);

    /// Fills in all but the springs' stiffness, for which see Model::tune, and the loads. The motions are zero.
    void copy(const State& state, Model& model, double& budget);

private:
    struct Key {
        PieceId id;
        u32 node;
    };

    struct Tie {
        u32 a, b;
        Model::Joint joint;
    };

    void begin(const State& state);
    void add_cells(const State& state, Model& model, u32 node, const Lattice* lattice);
    void add_ties(const State& state, const Model& model, u32 member, double& budget);
    void add_bond(const State& state, const Model& model, u32 member, u32 slot, double& budget);
    void add_joints(Model& model, u32 member);

    Lattices& lattices_;
    Buffer<u32> nodes_;
    Buffer<u32> places_;                ///< By slot; `none` unless it is listed.
    Buffer<const Lattice*> divisions_;  ///< By member.
    Buffer<Key> keys_, spare_keys_;
    Buffer<Tie> ties_;
    Buffer<Graph::Link> links_;
};

template <class IsFree>
bool Modeller::collect(const State& state, u32 seed, IsFree is_free) {
    begin(state);
    nodes_.push_back(seed);
    places_[seed] = 0;
    for (u32 index = 0; index < nodes_.size(); ++index) {
        for (const Graph::Link link : state.graph.links(nodes_[index])) {
            if (link.other.is_anchor() || places_[link.other.node()] != none) continue;
            if (state.may_have_ground && Lattices::is_ground(state, link.other)) continue;
            if (!is_free(link.other.node())) return false;
            places_[link.other.node()] = 0;
            nodes_.push_back(link.other.node());
        }
    }
    return true;
}

}  // namespace sunder::stress
