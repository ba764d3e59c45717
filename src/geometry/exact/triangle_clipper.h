#pragma once

#include "geometry/exact/triangle_line.h"

namespace sunder {

/// What is left of one triangle inside some planes, exactly. It keeps its memory between triangles.
class TriangleClipper {
public:
    /// The first lines are `triangle_sides`.
    static constexpr u32 side_count = 3;

    /// Between two lines.
    struct Corner {
        Meeting meeting;
        u32 in, out;
    };

    TriangleClipper() { lines_.assign(triangle_sides); }

    void begin() {
        lines_.resize(side_count);
        polygon_.resize(3);
        polygon_[0] = {{{1, 0, 0}, {1, 0, 0}}, 1, 2};
        polygon_[1] = {{{0, 1, 0}, {0, 1, 0}}, 2, 0};
        polygon_[2] = {{{0, 0, 1}, {0, 0, 1}}, 0, 1};
    }

    /// Returns whether anything is left.
    bool clip(const TriangleLine& by);

    /// In the order of the triangle's own.
    std::span<const Corner> corners() const { return polygon_; }
    const TriangleLine& line(u32 index) const { return lines_[index]; }

private:
    Buffer<TriangleLine> lines_;
    Buffer<Corner> polygon_;
    Buffer<Corner> clipped_;
    Buffer<u8> outside_;
};

inline bool TriangleClipper::clip(const TriangleLine& by) {
    const u32 count = count_of(polygon_);
    outside_.resize(count + 1);
    u32 outside_count = 0;
    for (u32 i = 0; i < count; ++i) {
        const Corner& corner = polygon_[i];
        outside_[i] = orientation(corner.meeting, lines_[corner.in], lines_[corner.out], by) > 0 ? 1 : 0;
        outside_count += outside_[i];
    }
    if (outside_count == 0 || outside_count == count) return outside_count == 0;

    const u32 line = count_of(lines_);
    lines_.push_back(by);

    // The corners that are outside are consecutive, since the tests are exact.
    outside_[count] = outside_[0];
    u32 last_outside = 0;
    for (u32 i = 1; i < count; ++i) last_outside = outside_[i] > outside_[i + 1] ? i : last_outside;
    const u32 kept = count - outside_count;
    clipped_.resize(kept + 2);
    for (u32 i = 0, from = last_outside; i < kept; ++i) {
        from = from + 1 == count ? 0 : from + 1;
        clipped_[i] = polygon_[from];
    }
    const u32 leaving = clipped_[kept - 1].out;
    const u32 returning = clipped_[0].in;
    clipped_[kept] = {meeting_of(lines_[leaving], lines_[line]), leaving, line};
    clipped_[kept + 1] = {meeting_of(lines_[line], lines_[returning]), line, returning};
    polygon_.swap(clipped_);
    return true;
}

}  // namespace sunder
