#pragma once

#include "base/disjoint_sets.h"
#include "geometry/fracture/assembly.h"

namespace sunder {

/// Decides which fragments make up which piece: each is one, except that slivers join a neighbour and what has no
/// volume and no neighbour is dropped. It keeps its memory between calls.
class PieceJoiner {
public:
    /// Fills `assembly.pieces` and each fragment's `piece` and `max_hulls`, and hides the faces inside joined pieces.
    void join(double sliver, u32 max_hulls, Assembly& assembly);

private:
    /// Some joined fragments, under the number of the first.
    struct Lump {
        double volume;
        double least_volume;
        double best_area;
        u32 best_host;
    };

    bool join_slivers(double sliver, double usual_volume, const Assembly& assembly);
    void number_pieces(Assembly& assembly);

    DisjointSets sets_;
    Buffer<Lump> lumps_;
};

}  // namespace sunder
