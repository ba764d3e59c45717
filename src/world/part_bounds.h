#pragma once

#include "base/box_tree.h"
#include "matter/region.h"
#include "sunder/ids.h"

namespace sunder {

/// The bounds of each part in the rest frame, and a tree to find them by. That of a part which has been removed is
/// empty.
class PartBounds {
public:
    const Box& operator[](PartId id) const { return boxes_[static_cast<u32>(id) - 1]; }

    /// For the next part.
    void add(const Box& box);
    void set(PartId id, const Box& box);

    /// Replaces `parts` with those that may overlap the region, in the order of their ids.
    void find(const Region& region, Buffer<PartId>& parts) const;

private:
    void find_under(const BoxNode& node, const Region& region, Buffer<PartId>& parts) const;
    void rebuild();

    Buffer<Box> boxes_;
    BoxTree tree_;  ///< Its `order` holds the numbers of parts.

    /// Those that are new or have grown since the tree was built.
    Buffer<PartId> strays_;
    Buffer<u8> is_stray_;
};

}  // namespace sunder
