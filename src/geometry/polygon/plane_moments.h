#pragma once

#include "geometry/mesh/moments.h"

namespace sunder {

/// The integrals of 1, x, y, x², xy and y² over a plane region.
struct PlaneMoments {
    double area, x, y, xx, xy, yy;

    /// Of the same region seen from behind.
    PlaneMoments operator-() const { return {-area, -x, -y, -xx, -xy, -yy}; }

    /// About the plane's origin, where its axes lead along `right` and `up`. The area is left as it is.
    Moments in_space(DVec3 right, DVec3 up) const {
        return {area, right * x + up * y, outer(right) * (xx - xy) + outer(up) * (yy - xy) + outer(right + up) * xy};
    }
};

}  // namespace sunder
