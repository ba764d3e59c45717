#include "geometry/polygon/common_part.h"

#include <algorithm>

// The ring is taken to be moved by (ε, ε²).

namespace sunder::planar {
namespace {

/// 1 if that moves a point of the ring to the left of a line, and otherwise 0.
i64 leans_left(Point along) {
    return (along.y != 0 ? along.y < 0 : along.x > 0) ? 1 : 0;
}

/// Where a height that runs from `first` to `last` is zero.
double share_to_zero(i64 first, i64 last) {
    return static_cast<double>(first) / static_cast<double>(first - last);
}

template <class Crossing>
void sort_along(Buffer<Crossing>& crossings) {
    if (crossings.size() < 2) return;
    std::sort(crossings.begin(), crossings.end(), [](const Crossing& a, const Crossing& b) {
        return a.edge != b.edge ? a.edge < b.edge : a.share != b.share ? a.share < b.share : a.point < b.point;
    });
}

}  // namespace

void CommonPart::find(std::span<const Point> ring, const Figure& figure, u32 label) {
    points_.clear();
    edges_.clear();
    on_ring_.clear();
    if (ring.size() < 3) return;
    ring_ = ring;
    bounds_ = Bounds::of(ring);
    i32 winding = 0;
    figure.for_each_ring([&](std::span<const Point> contour, u32 own) {
        if (label == 0 || own == label) winding += walk_contour(contour);
    });
    walk_ring(winding);
}

/// Adds what lies within the ring, and returns how often the contour winds around the ring's last corner.
i32 CommonPart::walk_contour(std::span<const Point> contour) {
    const Point probe = ring_.back();
    const Bounds bounds = bounds_;
    i32 around_probe = 0;
    u32 opening = none, start = none;
    Point from = contour.back();
    for (u32 index = 0; index < contour.size(); from = contour[index++]) {
        const Point to = contour[index];
        if ((from.y <= probe.y) != (to.y <= probe.y)) {
            const bool is_left = turn(from, to, probe) + leans_left(to - from) > 0;
            around_probe += (is_left ? 1 : 0) - (to.y < from.y ? 1 : 0);
        }
        const Bounds own{{lesser(from.x, to.x), lesser(from.y, to.y)}, {greater(from.x, to.x), greater(from.y, to.y)}};
        if (!own.overlaps(bounds)) continue;

        i32 winding = cross(from, to);
        if (winding != 0 && index == 0) start = opening = add_point(to_real(from));
        for (const Crossing& crossing : on_edge_) {
            add_edges(std::exchange(start, crossing.point), crossing.point, winding);
            winding += crossing.change;
        }
        if (winding == 0) continue;
        const u32 end = index + 1 == contour.size() ? opening : add_point(to_real(to));
        add_edges(std::exchange(start, end), end, winding);
    }
    return around_probe;
}

/// Lists the crossings of an edge in order, and returns how often the ring winds around its start.
i32 CommonPart::cross(Point from, Point to) {
    on_edge_.clear();
    const Point along = to - from;
    const i64 lean = leans_left(along);
    i32 winding = 0;
    Point last = ring_.back();
    i64 last_height = wide_cross(along, last - from);
    for (u32 edge = 0; edge < ring_.size(); last = ring_[edge++]) {
        const i64 height = wide_cross(along, ring_[edge] - from);
        const i64 before = std::exchange(last_height, height);
        const bool enters = before + lean > 0;
        if (enters == (height + lean > 0)) continue;

        const Point side = ring_[edge] - last;
        const i64 at_start = wide_cross(side, from - last), at_end = wide_cross(side, to - last);
        const auto has_passed = [&](i64 depth) { return (depth >= leans_left(side)) == enters; };
        const i32 change = enters ? 1 : -1;
        if (has_passed(at_start)) {
            winding += change;
        } else if (has_passed(at_end)) {
            const double share = share_to_zero(at_start, at_end);
            const u32 point = add_point(to_real(from) + to_real(along) * share);
            on_edge_.push_back({0, point, share, change});
            on_ring_.push_back({edge, point, share_to_zero(before, height), -change});
        }
    }
    sort_along(on_edge_);
    return winding;
}

/// `winding` is the figure's around the ring's last corner.
void CommonPart::walk_ring(i32 winding) {
    if (winding == 0 && on_ring_.empty()) return;
    sort_along(on_ring_);
    const u32 opening = winding != 0 ? add_point(to_real(ring_.back())) : none;
    u32 start = opening;
    const Crossing* crossing = on_ring_.begin();
    for (u32 edge = 0; edge < ring_.size(); ++edge) {
        for (; crossing != on_ring_.end() && crossing->edge == edge; winding += crossing++->change)
            add_edges(std::exchange(start, crossing->point), crossing->point, winding);
        if (winding == 0) continue;
        const u32 end = edge + 1 == ring_.size() ? opening : add_point(to_real(ring_[edge]));
        add_edges(std::exchange(start, end), end, winding);
    }
}

u32 CommonPart::add_point(DVec2 point) {
    points_.push_back(point);
    return count_of(points_) - 1;
}

void CommonPart::add_edges(u32 from, u32 to, i32 count) {
    for (; count > 0; --count) edges_.push_back({from, to});
    for (; count < 0; ++count) edges_.push_back({to, from});
}

}  // namespace sunder::planar
