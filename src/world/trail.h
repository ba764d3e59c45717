#pragma once

#include "world/state.h"

namespace sunder {

/// What damage has changed, as it was before. New pieces and bodies need no note: their numbers tell them.
struct Trail {
    struct PartImage {
        PartId id;
        u32 numbers_used, pieces, pieces_on_ground;
        u64 home_share;
        double removed_volume, collider_debt;
        Box bounds;
        double added_debt = 0;  ///< By the time of `end`.
    };

    struct NodeImage {
        PieceId id;
        IslandId island;
        Health health;
    };

    struct Removal {
        NodeImage node;
        Box bounds;  ///< In the rest frame.
        KeptPiece piece;
    };

    struct BondImage {
        PieceId a, b;
        Graph::Bond bond;
        BondGrade grade;
    };

    /// Empties it. Unless it `is_whole` it tells what was where, but is not enough to undo anything.
    void begin(const State& state, bool is_whole);
    void end(const State& state);

    // Call each before the change that it notes.

    void keep_part(const State& state, PartId id);
    void keep_node(const State& state, u32 node);
    void keep_removal(const State& state, u32 node);
    void keep_bond(const State& state, u32 bond);
    void keep_mesh(MeshId id);

    bool can_undo = false;
    IslandId next_body{};
    Buffer<PartImage> parts;
    Vector<Removal> removals;
    Buffer<IslandInfo> bodies;  ///< Those that were removed.
    Buffer<NodeImage> nodes;
    Buffer<BondImage> bonds;
    Buffer<MeshId> meshes;
    Box ground_bounds = empty_box();
};

}  // namespace sunder
