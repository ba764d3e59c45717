#include "geometry/mesh/contact.h"

#include <algorithm>

namespace sunder {
namespace {

using Corners = std::array<DVec3, 3>;

Corners corners_of(const Surface& surface, u32 triangle, DVec3 origin) {
    const Triangle& indices = surface.triangles[triangle];
    return {to_double(surface.points[indices[0]]) - origin, to_double(surface.points[indices[1]]) - origin,
            to_double(surface.points[indices[2]]) - origin};
}

bool separates(DVec3 axis, const Corners& a, const Corners& b, double gap) {
    const DVec3 along_a{dot(axis, a[0]), dot(axis, a[1]), dot(axis, a[2])};
    const DVec3 along_b{dot(axis, b[0]), dot(axis, b[1]), dot(axis, b[2])};
    const double apart = greater(smallest(along_a) - largest(along_b), smallest(along_b) - largest(along_a));
    return apart * std::abs(apart) > gap * std::abs(gap) * length_squared(axis);
}

bool triangles_meet(const Corners& a, const Corners& b, double gap) {
    const Corners edges_a{a[1] - a[0], a[2] - a[1], a[0] - a[2]};
    const Corners edges_b{b[1] - b[0], b[2] - b[1], b[0] - b[2]};
    const DVec3 normal_a = cross(edges_a[0], edges_a[1]);
    const DVec3 normal_b = cross(edges_b[0], edges_b[1]);
    if (normal_a == DVec3{} || normal_b == DVec3{}) return false;
    if (separates(normal_a, a, b, gap) || separates(normal_b, a, b, gap)) return false;
    for (u32 i = 0; i < 3; ++i) {
        if (separates(cross(normal_a, edges_a[i]), a, b, gap)) return false;
        if (separates(cross(normal_b, edges_b[i]), a, b, gap)) return false;
        for (const DVec3 edge : edges_b) {
            if (separates(cross(edges_a[i], edge), a, b, gap)) return false;
        }
    }
    return true;
}

template <class Item>
Box bounds_of_items(std::span<Item> items) {
    Box box = empty_box();
    for (const Item& item : items) enclose(box, item.box);
    return box;
}

/// Moves the items that pass `test` to the front, and returns them.
template <class Item, class Test>
std::span<Item> select(std::span<Item> items, Test test) {
    return items.first(static_cast<std::size_t>(std::partition(items.begin(), items.end(), test) - items.begin()));
}

}  // namespace

bool lies_within(const Surface& inner, const Surface& outer) {
    if (!contains(outer.bounds, inner.bounds)) return false;
    const Triangle& t = inner.triangles[0];
    const DVec3 sum = to_double(inner.points[t[0]]) + to_double(inner.points[t[1]]) + to_double(inner.points[t[2]]);
    return winding_number(outer, sum * (1.0 / 3)) > 0;
}

i32 winding_number(const Surface& surface, DVec3 point) {
    i32 winding = 0;
    for (u32 triangle = 0; triangle < surface.triangles.size(); ++triangle) {
        const auto [a, b, c] = corners_of(surface, triangle, point);
        const bool faces_up = passes_left(a, b);
        if (passes_left(b, c) != faces_up || passes_left(c, a) != faces_up) continue;
        const double volume = dot(a, cross(b, c));
        if (faces_up ? volume > 0 : volume < 0) winding += faces_up ? 1 : -1;
    }
    return winding;
}

bool ContactFinder::surfaces_meet(const Surface& a, const Surface& b, double gap) {
    a_ = &a;
    b_ = &b;
    gap_ = gap;
    const auto margin = static_cast<float>(greater(gap, 0.0));
    const auto gather = [&](const Surface& surface, const Box& region, float own_margin) {
        for (u32 index = 0; index < surface.triangles.size(); ++index) {
            const Triangle& t = surface.triangles[index];
            const Box box =
                padded(bounds_of(surface.points[t[0]], surface.points[t[1]], surface.points[t[2]]), own_margin);
            if (overlap(box, region)) items_.push_back({box, index});
        }
    };
    if (!overlap(padded(a.bounds, margin), b.bounds)) return false;
    items_.clear();
    gather(a, b.bounds, margin);
    const std::size_t count = items_.size();
    if (count == 0) return false;
    gather(b, bounds_of_items<Item>(items_), 0);
    const std::span<Item> items = items_;
    return search(items.first(count), items.subspan(count), 0);
}

// Halves the longer list and keeps, of the other, only what reaches each half.
bool ContactFinder::search(std::span<Item> a, std::span<Item> b, u32 depth) {
    constexpr std::size_t few_pairs = 256;
    constexpr u32 deepest = 48;
    if (u64{a.size()} * b.size() <= few_pairs || depth == deepest) return any_pair_meets(a, b);

    const bool halve_a = a.size() >= b.size();
    const std::span<Item> halved = halve_a ? a : b;
    const u32 axis = largest_axis(size_of(bounds_of_items(halved)));
    const auto middle = halved.begin() + static_cast<std::ptrdiff_t>(halved.size() / 2);
    std::nth_element(halved.begin(), middle, halved.end(), [axis](const Item& p, const Item& q) {
        const double place_p = component(center_of(p.box), axis);
        const double place_q = component(center_of(q.box), axis);
        return place_p != place_q ? place_p < place_q : p.triangle < q.triangle;
    });
    for (const std::span<Item> half : {halved.first(halved.size() / 2), halved.subspan(halved.size() / 2)}) {
        const Box box = bounds_of_items(half);
        const std::span<Item> near = select(halve_a ? b : a, [&](const Item& item) { return overlap(item.box, box); });
        if (halve_a ? search(half, near, depth + 1) : search(near, half, depth + 1)) return true;
    }
    return false;
}

bool ContactFinder::any_pair_meets(std::span<const Item> a, std::span<const Item> b) const {
    for (const Item& p : a) {
        for (const Item& q : b) {
            if (!overlap(p.box, q.box)) continue;
            const DVec3 origin = to_double(p.box.min);
            if (triangles_meet(corners_of(*a_, p.triangle, origin), corners_of(*b_, q.triangle, origin), gap_)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace sunder
