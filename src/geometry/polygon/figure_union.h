#pragma once

#include "geometry/polygon/convex_parts.h"
#include "geometry/polygon/overlay.h"

namespace sunder::planar {

/// Joins figures that lie side by side, and simplifies the result. It keeps its memory between calls.
class FigureUnion {
public:
    void clear() { parts_.clear(); }

    /// It is copied.
    void add(const Figure& figure);

    /// Connected figures of one label, whose edges are within `tolerance` of the true ones. A ring that is too small
    /// for that to mean anything stays as it is. Valid until the next call.
    const Figures& finish(double tolerance);

    /// Calls `visit(polygon)` with convex polygons of at most `most_corners` that make up those figures.
    template <class Visit>
    void for_each_convex_part(double tolerance, u32 most_corners, Visit visit) {
        split(finish(tolerance));
        for (const Range polygon : polygons_) {
            for (u32 start = 1; start + 1 < polygon.count; start += most_corners - 2) {
                ring_.assign(1, points_[polygon.first]);
                ring_.append(
                    part_of(points_, {polygon.first + start, lesser(polygon.count - start, most_corners - 1)}));
                visit(std::span<const Point>(ring_));
            }
        }
    }

private:
    void split(const Figures& figures);
    const Figures& overlay(const Figures& figures, double tolerance, Figures& out);

    Figures parts_, united_, simplified_;
    Overlay overlay_;
    ConvexSplitter splitter_;
    Buffer<Point> ring_, points_;
    Buffer<Range> polygons_;
    Buffer<u32> stack_;
};

}  // namespace sunder::planar
