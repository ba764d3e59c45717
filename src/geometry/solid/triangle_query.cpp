#include "geometry/solid/triangle_query.h"

namespace sunder {
namespace {

/// Copies the planes that reach `lane` to `out`, which has room for all, and returns their number.
u32 select_planes(const u32* planes, const u8* reaching, u32 count, u32 lane, u32* out) {
    u32 selected = 0;
    for (u32 i = 0; i < count; ++i) {
        out[selected] = planes[i];
        selected += reaching[i] >> lane & 1U;
    }
    return selected;
}

}  // namespace

void TriangleQuery::run(const Kernels& kernels, const PreparedData& mesh, std::span<const FloatPlane> planes) {
    kernels_ = &kernels;
    mesh_ = &mesh;
    planes_ = planes.data();
    inside.clear();
    straddlers.clear();
    straddled.clear();
    active_.resize(planes.size());
    for (u32 i = 0; i < planes.size(); ++i) active_[i] = i;
    visit_node(0, {0, count_of(planes)});
}

void TriangleQuery::run_ray(const Kernels& kernels, const PreparedData& mesh, const FloatPlane& first,
                            const FloatPlane& second, const FloatPlane& start) {
    const std::array<FloatPlane, 5> planes{first, flipped(first), second, flipped(second), start};
    run(kernels, mesh, planes);
}

void TriangleQuery::visit_node(u32 index, Range active) {
    const BoxNode& node = mesh_->tree.nodes[index];
    const u32 top = end_of(active);
    reaching_.resize(top + active.count);
    u32 children = node.used_mask & ~kernels_->cull_boxes(node, subset(active), reaching_.data() + active.first);
    while (children != 0) {
        const u32 lane = pop_lowest_bit(children);
        active_.resize(top + active.count);
        const Range narrowed{top, select_planes(active_.data() + active.first, reaching_.data() + active.first,
                                                active.count, lane, active_.data() + top)};
        if ((node.leaf_mask >> lane & 1) != 0) {
            visit_leaf(node.children[lane], narrowed);
        } else {
            visit_node(node.children[lane], narrowed);
        }
    }
}

void TriangleQuery::visit_leaf(u32 index, Range active) {
    const Range leaf = mesh_->tree.leaves[index];
    const TriangleBlock* block = &mesh_->triangle_blocks[mesh_->leaf_blocks[index]];
    u8* reaching = reaching_.data() + active.first;
    for (u32 first = leaf.first; first < end_of(leaf); first += lanes) {
        const auto used = static_cast<u32>(low_bits(lesser(end_of(leaf) - first, lanes)));
        const u32 kept = used & ~kernels_->cull_triangles(*block++, subset(active), reaching);
        if (kept == 0) continue;
        u32 crossed = 0;
        for (u32 i = 0; i < active.count; ++i) crossed |= reaching[i];

        u32* whole = inside.grow(lanes);
        for (u32 lane = 0; lane < lanes; ++lane) {
            *whole = first + lane;
            whole += (kept & ~crossed) >> lane & 1;
        }
        inside.resize(static_cast<std::size_t>(whole - inside.data()));

        for (u32 rest = kept & crossed; rest != 0;) {
            const u32 lane = pop_lowest_bit(rest);
            const u32 start = count_of(straddled);
            u32* planes = straddled.grow(active.count);
            const u32 count = select_planes(active_.data() + active.first, reaching, active.count, lane, planes);
            straddled.resize(start + count);
            straddlers.push_back({first + lane, {start, count}});
        }
    }
}

PlaneSubset TriangleQuery::subset(Range active) const {
    return {planes_, active_.data() + active.first, active.count, float_margin};
}

}  // namespace sunder
