#pragma once

#include "base/range.h"
#include "geometry/polygon/edge_sum.h"
#include "geometry/polygon/plane_moments.h"

namespace sunder {

/// Measures what plane regions have in common. It keeps its memory between uses.
///
/// A region is the signed sum of the strips under the edges of its outline. So what two share is the signed sum of what
/// their strips share, and no outline of it is ever built: edges that touch or coincide need no care.
class SharedAreas {
public:
    void clear();

    /// Adds the region that the triangles cover, and returns its number. Clockwise ones cover it negatively.
    u32 add_region(std::span<const DVec2> points, std::span<const Triangle> triangles);

    PlaneMoments shared_by(u32 first, u32 second) const;

private:
    struct Strip {
        double left, right;
        double height;  ///< At `left`.
        double slope;
        double sign;
        u32 number;

        double height_at(double x) const { return height + slope * (x - left); }
    };

    static void add_overlap(const Strip& later, const Strip& earlier, PlaneMoments& sum);

    Buffer<Strip> strips_;  ///< For each region, from left to right.
    Buffer<Range> regions_;
    EdgeSum outline_;
};

}  // namespace sunder
