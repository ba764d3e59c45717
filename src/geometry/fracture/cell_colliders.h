#pragma once

#include "geometry/fracture/assembly.h"
#include "geometry/hull/decomposer.h"

namespace sunder {

/// Makes and holds the hulls of the cells that one worker is given. A hull of matter in a convex cell stays in that
/// cell, so only the fragments of one cell can get in each other's way.
class CellColliders {
public:
    void clear();

    /// Sets the `hulls` of each of the fragments of one cell.
    void add_cell(const Kernels& kernels, const ColliderDef& def, std::span<PlacedFragment> fragments);

    Buffer<Hull> hulls;
    HullStore store;

private:
    void add_own_hull(const PlacedFragment& placed);
    void add_copy(const HullView& hull);

    Decomposer decomposer_;
    Buffer<Triangle> triangles_;
};

}  // namespace sunder
