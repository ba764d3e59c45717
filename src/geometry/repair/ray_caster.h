#pragma once

#include "geometry/repair/box_index.h"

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

    /// The nearest hit within `reach` for which `counts` holds. `direction` has unit length.
    template <class Counts>
    Hit first_hit(DVec3 origin, DVec3 direction, double reach, Budget& budget, Counts counts) const {
        const Ray ray(origin, direction);
        Hit first;
        const auto is_on_the_way = [&](const Box& box) { return ray.meets(box, lesser(first.distance, reach), 0); };
        tree_.search(budget, is_on_the_way, [&](u32 face) {
            const Hit hit = intersect(face, origin, direction);
            if (hit.distance < lesser(first.distance, reach) && counts(hit)) first = hit;
        });
        return first;
    }

    /// How many times the faces, which must be closed, wrap around `point`.
    i32 winding_number(DVec3 point, Budget& budget) const;

private:
    Hit intersect(u32 face, DVec3 origin, DVec3 direction) const;

    const Soup& soup_;
    std::span<const Face> faces_;
    BoxIndex tree_;
};

}  // namespace sunder::mending
