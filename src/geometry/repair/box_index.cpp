#include "geometry/repair/box_index.h"

#include <algorithm>

namespace sunder::mending {
namespace {

constexpr u32 leaf_size = 4;

template <u32 Axis>
void split_at_median(std::span<BoxIndex::Item> items) {
    const auto precedes = [](const BoxIndex::Item& a, const BoxIndex::Item& b) {
        const float first = component(a.box.min + a.box.max, Axis);
        const float second = component(b.box.min + b.box.max, Axis);
        return first != second ? first < second : a.index < b.index;
    };
    std::nth_element(items.data(), items.data() + items.size() / 2, items.data() + items.size(), precedes);
}

double inverse_of(double value) {
    return std::abs(value) > 1e-100 ? 1 / value : 1e100;
}

}  // namespace

BoxIndex::BoxIndex(Buffer<Item> items) : items_(std::move(items)) {
    nodes_.reserve(items_.size() + 1);
    nodes_.grow(1);
    build(0, 0, count_of(items_));
}

void BoxIndex::build(u32 node, u32 first, u32 count) {
    const std::span<Item> items{items_.data() + first, count};
    Box box = empty_box();
    if (count <= leaf_size) {
        // Standard libraries agree on what falls on each side of a median, but not on its order.
        std::sort(items.begin(), items.end(), [](const Item& a, const Item& b) { return a.index < b.index; });
        for (const Item& item : items) enclose(box, item.box);
        nodes_[node] = {box, first, count};
        return;
    }
    Box centers = empty_box();
    for (const Item& item : items) enclose(centers, item.box.min + item.box.max);
    constexpr std::array splitters{split_at_median<0>, split_at_median<1>, split_at_median<2>};
    splitters[largest_axis(size_of(centers))](items);

    const u32 child = count_of(nodes_);
    nodes_.grow(2);
    build(child, first, count / 2);
    build(child + 1, first + count / 2, count - count / 2);
    enclose(box, nodes_[child].box);
    enclose(box, nodes_[child + 1].box);
    nodes_[node] = {box, child, branch};
}

Ray::Ray(DVec3 origin, DVec3 direction)
    : origin_(origin), inverse_{inverse_of(direction.x), inverse_of(direction.y), inverse_of(direction.z)} {}

}  // namespace sunder::mending
