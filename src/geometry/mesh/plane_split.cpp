#include "geometry/mesh/plane_split.h"

namespace sunder {

void PlaneSplitter::split(const Surface& surface, const Plane& plane) {
    points.assign(surface.points);
    first_cut_ = count_of(points);
    heights_.resize(points.size());
    for (u32 i = 0; i < points.size(); ++i) heights_[i] = dot(plane.normal, to_double(points[i])) - plane.offset;
    const auto side = [&](u32 point) { return heights_[point] > 0 ? 1U : 0U; };

    below.clear();
    above.clear();
    crossed_.clear();
    const std::array<Buffer<Triangle>*, 4> lists{&below, &crossed_, &crossed_, &above};
    for (const Triangle& t : surface.triangles) lists[side(t[0]) + side(t[1]) + side(t[2])]->push_back(t);

    cut_edges_.clear();
    outline_.clear();
    table_.reset(count_of(crossed_));
    for (const Triangle& t : crossed_) {
        const u32 lone = side(t[0]) == side(t[1]) ? 2 : side(t[0]) == side(t[2]) ? 1 : 0;
        const u32 a = t[lone];
        const u32 b = t[(lone + 1) % 3];
        const u32 c = t[(lone + 2) % 3];
        const u32 ab = cut_edge(a, b);
        const u32 ca = cut_edge(c, a);
        const bool tip_is_above = side(a) == 1;
        (tip_is_above ? above : below).push_back({a, ab, ca});
        (tip_is_above ? below : above).push_back({ab, b, c});
        (tip_is_above ? below : above).push_back({ab, c, ca});
        outline_.push_back({(tip_is_above ? ab : ca) - first_cut_, (tip_is_above ? ca : ab) - first_cut_});
    }

    const DVec3 right = perpendicular(plane.normal);
    const DVec3 up = cross(plane.normal, right);
    places_.resize(cut_edges_.size());
    for (u32 i = 0; i < places_.size(); ++i) {
        const DVec3 place = to_double(points[first_cut_ + i]) - center_of(surface.bounds);
        places_[i] = {dot(right, place), dot(up, place)};
    }
    cap_.clear();
    triangulator_.fill(places_, outline_, cap_);
    for (const Triangle& t : cap_) {
        below.push_back({first_cut_ + t[0], first_cut_ + t[1], first_cut_ + t[2]});
        above.push_back({first_cut_ + t[0], first_cut_ + t[2], first_cut_ + t[1]});
    }
}

u32 PlaneSplitter::cut_edge(u32 a, u32 b) {
    const u32 low = lesser(a, b);
    const u32 high = greater(a, b);
    u32& entry = table_.find(u64{low} << 32 | high,
                             [&](u32 index) { return cut_edges_[index].from == low && cut_edges_[index].to == high; });
    if (entry == none) {
        entry = count_of(cut_edges_);
        cut_edges_.push_back({low, high});
        const double t = heights_[low] / (heights_[low] - heights_[high]);
        points.push_back(to_float(to_double(points[low]) * (1 - t) + to_double(points[high]) * t));
    }
    return first_cut_ + entry;
}

}  // namespace sunder
