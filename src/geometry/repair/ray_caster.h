#pragma once

#include "geometry/repair/box_tree.h"

namespace sunder::mending {

/// Casts rays at faces, which must outlive it and stay where they are.
class RayCaster {
public:
    struct Hit {
        u32 face = none;
        double distance = std::numeric_limits<double>::max();
        bool is_front = false;
    };

    RayCaster(const Soup& soup, std::span<const Face> faces);

    Hit first_hit(DVec3 origin, DVec3 direction, Budget& budget) const;

    /// How many times the faces, which must be closed, wrap around `point`.
    i32 winding_number(DVec3 point, Budget& budget) const;

private:
    Hit intersect(u32 face, DVec3 origin, DVec3 direction) const;

    const Soup& soup_;
    std::span<const Face> faces_;
    BoxTree tree_;
};

}  // namespace sunder::mending
