#pragma once

#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <vector>

#include "adapters/physics/simulation.h"
#include "adapters/physics/vectors.h"

namespace sunder::physics {

/// A test that runs once with each engine of this build.
class EachEngine : public testing::TestWithParam<std::string_view> {};

#define WITH_EACH_ENGINE(suite)                                                                               \
    INSTANTIATE_TEST_SUITE_P(Engines, suite, testing::ValuesIn(engine_names().begin(), engine_names().end()), \
                             [](const auto& engine) { return std::string(engine.param); })

/// A world with a floor whose top is at y = 0. The simulation starts with the first `run`, from `def` as it is then.
class Playground : public EachEngine {
protected:
    static Box cube(Vec3 center, float side);

    PartId add_solid(const Box& box, PartDef part = {.loose = true});
    PartId add_blocks(const std::vector<Box>& blocks, PartDef part = {});

    /// A block that nothing holds. It is not `loose`, so it counts as debris.
    PartId add_debris(Vec3 center, float side) { return add_blocks({cube(center, side)}); }

    void run(int ticks);

    /// Of the part's first piece.
    IslandId body_of(PartId part) const;
    glm::dvec3 centroid(IslandId body) const;
    double height(PartId part) const { return centroid(body_of(part)).y; }
    Motion motion(IslandId body) const { return world.island(body).value_or(IslandInfo{}).motion; }
    bool exists(PartId part) const { return !world.pieces(part).empty(); }

    void launch(PartId part, DVec3 velocity, DVec3 spin = {});

    /// The effects so far of kind `hit`.
    std::vector<Effect> hits;

    World world;
    AnchorId floor = world.add_anchor({{-50, -1, -50}, {50, 0, 50}});
    SimulationDef def;
    EngineDef engine_def;
    std::unique_ptr<Simulation> simulation;
    SimulationStats stats;  ///< Of the last tick, but with the impacts and removals of all.
};

}  // namespace sunder::physics
