#pragma once

#include "base/box.h"
#include "base/range.h"
#include "base/simd/kernels.h"

namespace sunder {

/// A bounding volume hierarchy with eight children a node. Node 0 is the root.
struct BoxTree {
    Buffer<BoxNode> nodes;
    Buffer<Range> leaves;  ///< Consecutive runs of `order`.
    Buffer<u32> order;     ///< The numbers of the boxes, leaf by leaf.
};

inline void prefetch_all(const BoxNode& node) {
    for (std::size_t offset = 0; offset < sizeof node + 63; offset += 64)
        prefetch(reinterpret_cast<const char*>(&node) + lesser(offset, sizeof node - 1));
}

/// Calls `visit` with the number of each leaf that may reach inside all of up to eight planes.
template <class Visit>
void for_each_leaf_within(const Kernels& kernels, const BoxTree& tree, const PlaneSubset& planes, const Visit& visit,
                          u32 index = 0) {
    const BoxNode& node = tree.nodes[index];
    u8 reaching[lanes];
    u32 children = node.used_mask & ~kernels.cull_boxes(node, planes, reaching);
    for (u32 inner = children & ~node.leaf_mask; inner != 0;)
        prefetch_all(tree.nodes[node.children[pop_lowest_bit(inner)]]);
    while (children != 0) {
        const u32 lane = pop_lowest_bit(children);
        if ((node.leaf_mask >> lane & 1) == 0) {
            for_each_leaf_within(kernels, tree, planes, visit, node.children[lane]);
        } else {
            visit(node.children[lane]);
        }
    }
}

/// Keeps its memory between builds.
class BoxTreeBuilder {
public:
    /// `boxes` must not be empty. No leaf gets more than `leaf_size` of them.
    void build(std::span<const Box> boxes, u32 leaf_size, BoxTree& tree);

private:
    struct Item {
        float center[3];
        u32 number;
    };

    Box build_node(Range range);
    Box build_leaf(Range range);
    u32 partition(Range range);

    Buffer<Item> items_;
    Buffer<Item> spare_;
    std::span<const Box> boxes_;
    u32 leaf_size_ = 0;
    BoxTree* tree_ = nullptr;
};

}  // namespace sunder
