#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "base/box.h"
#include "support/measure.h"
#include "support/shapes.h"
#include "support/sites.h"

namespace sunder::testing {

/// A world with a floor and one part on it, already built.
inline World world_with(const PartDef& part, const WorldDef& def = {}) {
    World world(def);
    world.add_anchor(sites::floor);
    EXPECT_EQ(world.add_part(part), PartId{1});
    world.step();
    return world;
}

inline World world_of_blocks(int size_x, int size_y, int size_z) {
    return world_with({.shape = sites::structure(sites::grid_blocks(size_x, size_y, size_z))});
}

inline PieceId block(u32 number) {
    return {PartId{1}, number};
}

template <class Damage>
const Events& hit(World& world, const Damage& damage) {
    EXPECT_TRUE(world.submit(damage));
    world.step();
    return world.events();
}

inline double standing_volume(const World& world) {
    return world.island(ground)->mass.volume;
}

/// In rising order.
inline std::vector<double> free_volumes(const World& world) {
    std::vector<double> volumes;
    for (const IslandId id : world.bodies()) volumes.push_back(world.island(id)->mass.volume);
    std::sort(volumes.begin(), volumes.end());
    return volumes;
}

inline void finish(World& world, double budget = World::unlimited) {
    do world.step(budget);
    while (!world.is_idle());
}

}  // namespace sunder::testing
