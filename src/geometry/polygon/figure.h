#pragma once

#include "base/range.h"
#include "base/vector.h"

// Polygons with whole-number corners, on which every test is exact in 64 bits.

namespace sunder::planar {

using Point = Vector2<i32>;

/// Coordinates run from 0 to `extent`, and may stray beyond by `margin`. A crossing then has a numerator below 2⁶³.
inline constexpr i32 extent_bits = 20;
inline constexpr i32 extent = 1 << extent_bits;
inline constexpr i32 margin = 64;

inline i64 wide_cross(Point a, Point b) {
    return i64{a.x} * b.y - i64{a.y} * b.x;
}

/// Twice the triangle's area: above 0 if it turns left.
inline i64 turn(Point a, Point b, Point c) {
    return wide_cross(b - a, c - a);
}

inline DVec2 to_real(Point point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

/// It starts as that of nothing.
struct Bounds {
    Point min{2 * extent, 2 * extent};
    Point max{-extent, -extent};

    static Bounds of(std::span<const Point> points) {
        Bounds bounds;
        for (const Point point : points) bounds.add(point);
        return bounds;
    }

    void add(Point point) {
        min = {lesser(min.x, point.x), lesser(min.y, point.y)};
        max = {greater(max.x, point.x), greater(max.y, point.y)};
    }

    void add(const Bounds& other) {
        min = {lesser(min.x, other.min.x), lesser(min.y, other.min.y)};
        max = {greater(max.x, other.max.x), greater(max.y, other.max.y)};
    }

    /// Also if they only touch.
    bool overlaps(const Bounds& other) const {
        return ((other.max.x - min.x) | (max.x - other.min.x) | (other.max.y - min.y) | (max.y - other.min.y)) >= 0;
    }

    bool contains(const Bounds& other) const {
        return ((other.min.x - min.x) | (max.x - other.max.x) | (other.min.y - min.y) | (max.y - other.max.y)) >= 0;
    }

    i32 longer_side() const { return greater(max.x - min.x, max.y - min.y); }
    friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// Calls `visit(from, to)` for each edge of a ring that has corners, starting with the one into the first.
template <class T, class Visit>
void for_each_edge(std::span<const T> ring, Visit visit) {
    T from = ring.back();
    for (const T to : ring) visit(std::exchange(from, to), to);
}

/// Above 0 if it winds to the left.
inline i64 twice_area(std::span<const Point> ring) {
    i64 sum = 0;
    for_each_edge(ring, [&](Point from, Point to) { sum += turn(ring[0], from, to); });
    return sum;
}

/// A ring with matter to its left.
struct Contour {
    u32 end;    ///< Of its points, which follow those of the contour before.
    u32 label;  ///< Of that matter; above 0.
};

/// Contours that do not cross, in someone else's memory. Where two labels meet, both have an edge.
struct Figure {
    std::span<const Point> points;
    std::span<const Contour> contours;

    /// Calls `visit(ring, label)`.
    template <class Visit>
    void for_each_ring(Visit visit) const {
        u32 first = 0;
        for (const Contour contour : contours) {
            visit(points.subspan(first, contour.end - first), contour.label);
            first = contour.end;
        }
    }

    template <class Visit>
    void for_each_edge(Visit visit) const {
        for_each_ring([&](std::span<const Point> ring, u32) { planar::for_each_edge(ring, visit); });
    }

    /// Visits each once, in rising order.
    template <class Visit>
    void for_each_label(Visit visit) const {
        for (u32 done = 0;;) {
            u32 next = none;
            for (const Contour contour : contours) next = contour.label > done ? lesser(next, contour.label) : next;
            if (next == none) return;
            visit(done = next);
        }
    }

    i64 twice_area() const {
        i64 sum = 0;
        for_each_ring([&](std::span<const Point> ring, u32) { sum += planar::twice_area(ring); });
        return sum;
    }

    /// Or 0 outside. A point on an edge belongs to exactly one of the figures that share that edge.
    u32 label_at(Point point) const {
        u32 sum = 0;
        for_each_ring([&](std::span<const Point> ring, u32 label) {
            planar::for_each_edge(ring, [&](Point from, Point to) {
                if ((from.y <= point.y) == (to.y <= point.y)) return;
                const bool rises = from.y < to.y;
                if ((rises ? turn(from, to, point) : turn(to, from, point)) > 0) sum += rises ? label : 0 - label;
            });
        });
        return sum;
    }

    bool contains(Point point) const { return label_at(point) != 0; }
};

/// Figures that are each connected.
struct Figures {
    struct Entry {
        Range points, contours;
        u32 group;
    };

    Buffer<Point> points;
    Buffer<Contour> contours;
    Buffer<Entry> entries;

    u32 size() const { return count_of(entries); }
    Figure operator[](u32 index) const {
        return {part_of(points, entries[index].points), part_of(contours, entries[index].contours)};
    }

    void clear() {
        points.clear();
        contours.clear();
        entries.clear();
    }
};

}  // namespace sunder::planar
