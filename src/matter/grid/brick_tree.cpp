#include "matter/grid/brick_tree.h"

namespace sunder::cells {
namespace {

u32 child_of(Int3 brick, u32 level) {
    const Int3 place = brick + all_axes(brick_range);
    return static_cast<u32>((place.x >> level & 1) | (place.y >> level & 1) << 1 | (place.z >> level & 1) << 2);
}

}  // namespace

CellBox BrickTree::bricks_around(const Form& form, const Box& box) {
    const DVec3 per_cell{1.0 / form.pitch().x, 1.0 / form.pitch().y, 1.0 / form.pitch().z};
    const auto brick_at = [&](Vec3 point) { return floor_of(times(form.place_of(to_double(point)), per_cell)); };
    return intersection(form.all_bricks(), {brick_at(box.min), brick_at(box.max) + all_axes(1)});
}

u32 BrickTree::find(Int3 brick) const {
    u32 node = 0;
    for (u32 level = levels; level-- > 0 && node != none;) node = nodes_[node][child_of(brick, level)];
    return node;
}

void BrickTree::set(Int3 brick, u32 value) {
    std::array<u32, levels> path{};
    for (u32 level = levels - 1; level > 0; --level) {
        if (nodes_[path[level]][child_of(brick, level)] == none) {
            if (free_nodes_.empty()) {
                free_nodes_.push_back(count_of(nodes_));
                nodes_.push_back(empty_node);
            }
            nodes_[path[level]][child_of(brick, level)] = free_nodes_.back();
            free_nodes_.pop_back();
        }
        path[level - 1] = nodes_[path[level]][child_of(brick, level)];
    }
    nodes_[path[0]][child_of(brick, 0)] = value;
    for (u32 level = 0; level + 1 < levels && nodes_[path[level]] == empty_node; ++level) {
        free_nodes_.push_back(path[level]);
        nodes_[path[level + 1]][child_of(brick, level + 1)] = none;
    }
}

}  // namespace sunder::cells
