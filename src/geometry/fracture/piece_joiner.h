#pragma once

#include "base/disjoint_sets.h"
#include "geometry/fracture/assembly.h"

namespace sunder {

struct SliverRule {
    double fraction;   ///< Of the volume of a usual piece, or of the neighbour if that is smaller.
    bool keeps_cells;  ///< The largest fragment of a cell is never a sliver, however small the cell was made.
    u32 most_pieces;   ///< While there are more, the fraction is raised, up to 1.
};

/// Decides which fragments make up which piece: each is one, except that slivers join a neighbour and what has no
/// volume and no neighbour is dropped. It keeps its memory between calls.
class PieceJoiner {
public:
    /// Fills `assembly.pieces` and each fragment's `piece` and `max_hulls`, and hides the faces inside joined pieces.
    void join(const SliverRule& rule, u32 max_hulls, Assembly& assembly);

private:
    /// Some joined fragments, under the number of the first.
    struct Lump {
        double volume;
        double least_volume;
        bool is_kept;
        double best_area;
        u32 best_host;
    };

    bool join_slivers(double fraction, double usual_volume, const Assembly& assembly);
    void number_pieces(Assembly& assembly);

    DisjointSets sets_;
    Buffer<Lump> lumps_;
    u32 lump_count_ = 0;
};

}  // namespace sunder
