#include "geometry/polygon/convex_parts.h"

#include <algorithm>

namespace sunder::planar {

std::span<const Triangle> FigureFiller::fill(const Figure& figure, u32 label) {
    points_.resize(figure.points.size());
    std::transform(figure.points.begin(), figure.points.end(), points_.begin(), to_real);
    triangles_.clear();

    const auto fill_label = [&](u32 own) {
        edges_.clear();
        u32 first = 0;
        for (const Contour contour : figure.contours) {
            for (u32 from = first; contour.label == own && from < contour.end; ++from) {
                edges_.push_back({from, from + 1 < contour.end ? from + 1 : first});
            }
            first = contour.end;
        }
        triangulator_.fill(points_, edges_, triangles_);
    };

    // Each label is filled alone, so that no triangle spans two.
    label != 0 ? fill_label(label) : figure.for_each_label(fill_label);
    return triangles_;
}

void ConvexSplitter::split(const Figure& figure, Buffer<Point>& points, Buffer<Range>& polygons) {
    find_diagonals(figure);
    const auto start = [&](u32 side) { return figure.points[sides_[side].from]; };
    const auto bend = [&](u32 in, u32 out) { return turn(start(in), start(out), start(sides_[out].next)); };
    const auto stays_convex = [&](u32 in, u32 out) {
        const DVec2 here = to_real(start(out));
        return bend(in, out) > 0 ||
               (bend(in, out) == 0 && dot(here - to_real(start(in)), to_real(start(sides_[out].next)) - here) > 0);
    };
    for (const Diagonal& diagonal : diagonals_) {
        const Side own = sides_[diagonal.side];
        const Side twin = sides_[diagonal.twin];
        if (!stays_convex(own.previous, twin.next) || !stays_convex(twin.previous, own.next)) continue;
        sides_[own.previous].next = twin.next;
        sides_[twin.next].previous = own.previous;
        sides_[twin.previous].next = own.next;
        sides_[own.next].previous = twin.previous;
        sides_[diagonal.side].next = none;
        sides_[diagonal.twin].next = none;
    }
    for (u32 first = 0; first < sides_.size(); ++first) {
        const u32 first_point = count_of(points);
        for (u32 side = first; sides_[side].next != none; side = std::exchange(sides_[side].next, none)) {
            if (bend(sides_[side].previous, side) > 0) points.push_back(start(side));
        }
        if (points.size() >= first_point + 3) {
            polygons.push_back(range_since(first_point, points));
        } else {
            points.resize(first_point);
        }
    }
}

void ConvexSplitter::find_diagonals(const Figure& figure) {
    sides_.clear();
    for (const Triangle& triangle : filler_.fill(figure)) {
        if (turn(figure.points[triangle[0]], figure.points[triangle[1]], figure.points[triangle[2]]) <= 0) continue;
        const u32 first = count_of(sides_);
        for (u32 k = 0; k < 3; ++k) sides_.push_back({triangle[k], first + (k + 2) % 3, first + (k + 1) % 3});
    }
    diagonals_.clear();
    table_.reset(count_of(sides_));
    for (u32 side = 0; side < sides_.size(); ++side) {
        const u32 from = sides_[side].from;
        const u32 to = sides_[sides_[side].next].from;
        u32& twin = table_.find(u64{lesser(from, to)} << 32 | greater(from, to), [&](u32 other) {
            return sides_[other].from == to && sides_[sides_[other].next].from == from;
        });
        if (twin == none) {
            twin = side;
            continue;
        }
        const DVec2 along = to_real(figure.points[to] - figure.points[from]);
        diagonals_.push_back({dot(along, along), side, twin});
    }
    std::sort(diagonals_.begin(), diagonals_.end(), [](const Diagonal& a, const Diagonal& b) {
        return a.squared_length != b.squared_length ? a.squared_length > b.squared_length : a.side < b.side;
    });
}

}  // namespace sunder::planar
