#pragma once

#include "base/transform.h"
#include "geometry/query/surface_queries.h"
#include "support/match.h"
#include "world/worlds.h"

namespace sunder::testing {

using sites::Match;
using sites::ToyPhysics;
using Phase = Client::Phase;

inline constexpr SimulatedLinkDef good_link{.delay = 3};
inline constexpr SimulatedLinkDef bad_link{.delay = 6, .jitter = 3, .loss = 0.3, .duplication = 0.1};

/// A sheet of 4 by 3 metres in the XY plane.
inline void build_wall(World& world) {
    static const Shape wall = sites::panel(4, 3, 0.012f);
    world.add_anchor(sites::floor);
    world.add_part({.shape = wall, .material = drywall});
}

inline Bullet shot_at(double x, double y) {
    return {{x, y, 2}, {0, 0, -1}, 1800};
}

inline bool has_hole(const World& world, double x, double y) {
    return !world.cast_ray({x, y, 2}, {0, 0, -1});
}

/// Metres between where two poses put a body's centroid.
inline double distance_apart(const IslandInfo& body, const Transform& pose) {
    return length(Frame(body.motion.pose).apply(body.mass.centroid) - Frame(pose).apply(body.mass.centroid));
}

}  // namespace sunder::testing
