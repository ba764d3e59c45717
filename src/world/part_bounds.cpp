#include "world/part_bounds.h"

#include <algorithm>

namespace sunder {

void PartBounds::add(const Box& box) {
    boxes_.push_back(empty_box());
    is_stray_.push_back(0);
    set(PartId{count_of(boxes_)}, box);
}

void PartBounds::set(PartId id, const Box& box) {
    const u32 index = static_cast<u32>(id) - 1;
    const bool has_grown = !is_empty(box) && !contains(boxes_[index], box);
    boxes_[index] = box;
    if (!has_grown || std::exchange(is_stray_[index], 1) != 0) return;
    strays_.push_back(id);
    if (strays_.size() > 32 + boxes_.size() / 256) rebuild();
}

void PartBounds::rebuild() {
    Buffer<Box> boxes;
    Buffer<u32> ids;
    for (u32 index = 0; index < boxes_.size(); ++index) {
        if (is_empty(boxes_[index])) continue;
        boxes.push_back(boxes_[index]);
        ids.push_back(index + 1);
    }
    BoxTreeBuilder().build(boxes, 4, tree_);
    for (u32& number : tree_.order) number = ids[number];
    strays_.clear();
    is_stray_.assign(boxes_.size(), 0);
}

void PartBounds::find(const Region& region, Buffer<PartId>& parts) const {
    parts.assign(strays_);
    if (!tree_.nodes.empty()) find_under(tree_.nodes[0], region, parts);
    parts.erase_if([&](PartId id) { return is_empty((*this)[id]) || !region.may_overlap((*this)[id]); });
    std::sort(parts.begin(), parts.end());
}

// The tree differs from peer to peer, so it must never rule out what a part's own box would let in.
void PartBounds::find_under(const BoxNode& node, const Region& region, Buffer<PartId>& parts) const {
    for (u32 children = node.used_mask; children != 0;) {
        const u32 lane = pop_lowest_bit(children);
        const Vec3 center = node.center.get(lane), half = node.half_size.get(lane);
        const float rounding = (largest(abs(center)) + largest(half)) * 0x1p-18f + 1e-4f;
        if (!region.may_overlap(padded({center - half, center + half}, rounding))) continue;
        if ((node.leaf_mask >> lane & 1) == 0) {
            find_under(tree_.nodes[node.children[lane]], region, parts);
            continue;
        }
        for (const u32 id : part_of(tree_.order, tree_.leaves[node.children[lane]])) {
            if (is_stray_[id - 1] == 0) parts.push_back(PartId{id});
        }
    }
}

}  // namespace sunder
