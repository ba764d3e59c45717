#pragma once

#include "world/state.h"

// A save of terrain, voxels or a sprite holds only its edits. The bonds of untouched pieces, to each other and to
// anchors, follow from the shape, so they are written only where they have changed.

namespace sunder {

struct BuiltBond {
    u32 node;
    Graph::End other;
    BondFace face;
};

/// Replaces `out`, in an order that depends on the state alone. Parts of other kinds have none.
void find_built_bonds(const State& state, const Part& part, Buffer<BuiltBond>& out);

/// Whether every saved field of a bond is what adding `built` to the graph would give.
bool is_as_built(const Graph::Bond& bond, const BuiltBond& built);

}  // namespace sunder
