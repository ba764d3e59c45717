#include "geometry/polygon/shared_area.h"

#include <algorithm>

namespace sunder {
namespace {

/// Adds the region between y = 0 and a segment, by Simpson's rule, which is exact for these cubics.
void add_under(DVec2 from, DVec2 to, double sign, PlaneMoments& sum) {
    const double sixth = sign * (to.x - from.x) * (1.0 / 6);
    const auto add = [&](DVec2 p, double weight) {
        const double column = weight * p.y;
        sum.area += column;
        sum.x += column * p.x;
        sum.y += column * p.y * 0.5;
        sum.xx += column * p.x * p.x;
        sum.xy += column * p.x * p.y * 0.5;
        sum.yy += column * p.y * p.y * (1.0 / 3);
    };
    add(from, sixth);
    add((from + to) * 0.5, 4 * sixth);
    add(to, sixth);
}

}  // namespace

void SharedAreas::clear() {
    strips_.clear();
    regions_.clear();
}

u32 SharedAreas::add_region(std::span<const DVec2> points, std::span<const Triangle> triangles) {
    outline_.reset(3 * count_of(triangles));
    for (const Triangle& triangle : triangles) outline_.add(triangle);

    const u32 first = count_of(strips_);
    outline_.for_each([&](DirectedEdge edge) {
        const DVec2 from = points[edge.from];
        const DVec2 to = points[edge.to];
        if (from.x == to.x) return;
        const bool is_top = to.x < from.x;
        const DVec2 left = is_top ? to : from;
        const double slope = (to.y - from.y) / (to.x - from.x);
        strips_.push_back({left.x, greater(from.x, to.x), left.y, slope, is_top ? 1.0 : -1.0, count_of(strips_)});
    });
    std::sort(strips_.begin() + first, strips_.end(),
              [](const Strip& a, const Strip& b) { return a.left != b.left ? a.left < b.left : a.number < b.number; });
    regions_.push_back(range_since(first, strips_));
    return count_of(regions_) - 1;
}

PlaneMoments SharedAreas::shared_by(u32 first, u32 second) const {
    PlaneMoments sum{};
    std::span<const Strip> a = part_of(strips_, regions_[first]);
    std::span<const Strip> b = part_of(strips_, regions_[second]);
    while (!a.empty() && !b.empty()) {
        if (b[0].left < a[0].left) std::swap(a, b);
        for (u32 i = 0; i < b.size() && b[i].left < a[0].right; ++i) add_overlap(b[i], a[0], sum);
        a = a.subspan(1);
    }
    return sum;
}

void SharedAreas::add_overlap(const Strip& later, const Strip& earlier, PlaneMoments& sum) {
    const double left = later.left;
    const double right = lesser(later.right, earlier.right);
    const DVec2 at_left{later.height, earlier.height_at(left)};
    const DVec2 at_right{later.height_at(right), earlier.height_at(right)};
    DVec2 from{left, lesser(at_left.x, at_left.y)};
    const double gap_left = at_left.x - at_left.y;
    const double gap_right = at_right.x - at_right.y;
    if (gap_left * gap_right < 0) {
        const double t = gap_left / (gap_left - gap_right);
        const DVec2 crossing{left + (right - left) * t, at_left.x + (at_right.x - at_left.x) * t};
        add_under(from, crossing, later.sign * earlier.sign, sum);
        from = crossing;
    }
    add_under(from, {right, lesser(at_right.x, at_right.y)}, later.sign * earlier.sign, sum);
}

}  // namespace sunder
