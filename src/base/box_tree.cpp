#include "base/box_tree.h"

#include <algorithm>
#include <array>

namespace sunder {

void BoxTreeBuilder::build(std::span<const Box> boxes, u32 leaf_size, BoxTree& tree) {
    boxes_ = boxes;
    leaf_size_ = leaf_size;
    tree_ = &tree;
    items_.resize(boxes.size());
    spare_.resize(boxes.size());
    for (u32 i = 0; i < boxes.size(); ++i) {
        const Vec3 center = (boxes[i].min + boxes[i].max) * 0.5f;
        items_[i] = {{center.x, center.y, center.z}, i};
    }
    tree.nodes.clear();
    tree.leaves.clear();
    tree.order.clear();
    build_node({0, count_of(boxes)});
}

Box BoxTreeBuilder::build_node(Range range) {
    std::array<Range, lanes> groups{range};
    u32 count = 1;
    for (; count < lanes; ++count) {
        u32 fullest = 0;
        for (u32 i = 1; i < count; ++i) fullest = groups[i].count > groups[fullest].count ? i : fullest;
        const Range whole = groups[fullest];
        if (whole.count <= leaf_size_) break;
        const u32 lower = partition(whole);
        for (u32 i = count; i > fullest + 1; --i) groups[i] = groups[i - 1];
        groups[fullest] = {whole.first, lower};
        groups[fullest + 1] = {whole.first + lower, whole.count - lower};
    }

    const u32 index = count_of(tree_->nodes);
    tree_->nodes.grow(1);
    BoxNode node{};
    Box all = empty_box();
    for (u32 lane = 0; lane < count; ++lane) {
        const bool is_leaf = groups[lane].count <= leaf_size_;
        node.children[lane] = is_leaf ? count_of(tree_->leaves) : count_of(tree_->nodes);
        node.used_mask |= 1U << lane;
        node.leaf_mask |= (is_leaf ? 1U : 0U) << lane;
        const Box box = is_leaf ? build_leaf(groups[lane]) : build_node(groups[lane]);
        node.center.set(lane, (box.min + box.max) * 0.5f);
        node.half_size.set(lane, (box.max - box.min) * 0.5f);
        enclose(all, box);
    }
    tree_->nodes[index] = node;
    return all;
}

Box BoxTreeBuilder::build_leaf(Range range) {
    tree_->leaves.push_back(range);
    Box box = empty_box();
    for (const Item& item : part_of(items_, range)) {
        tree_->order.push_back(item.number);
        enclose(box, boxes_[item.number]);
    }
    return box;
}

// Splits at the mean of the longest axis, judged from a sample, and returns the size of the lower side.
u32 BoxTreeBuilder::partition(Range range) {
    const std::span<Item> items = part_of(items_, range);
    const u32 stride = range.count / 64 + 1;
    Box spread = empty_box();
    Vec3 sum{};
    float samples = 0;
    for (u32 i = 0; i < range.count; i += stride) {
        const Vec3 center{items[i].center[0], items[i].center[1], items[i].center[2]};
        enclose(spread, center);
        sum += center;
        samples += 1;
    }
    const u32 axis = largest_axis(spread.max - spread.min);
    const float middle = component(sum, axis) / samples;

    u32 lower = 0;
    u32 upper = 0;
    for (const Item item : items) {
        const u32 is_lower = item.center[axis] < middle ? 1 : 0;
        items[lower] = item;
        spare_[upper] = item;
        lower += is_lower;
        upper += 1 - is_lower;
    }
    std::copy_n(spare_.begin(), upper, items.begin() + lower);

    // A bound on the imbalance bounds the depth, and with it the recursion of every query.
    const u32 least = range.count / 16 + 1;
    return std::clamp(lower, least, range.count - least);
}

}  // namespace sunder
