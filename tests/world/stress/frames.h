#pragma once

#include "world/worlds.h"

namespace sunder::testing {

inline constexpr double gravity = 9.81;

/// A wall to build a beam into, at x = 0.
inline constexpr Box left_wall{{-1, -5, -5}, {0, 5, 5}};

inline Box right_wall(float x) {
    return {{x, -5, -5}, {x + 1, 5, 5}};
}

/// With no friction and no endurance, so that it simply fails at its strengths.
inline Material test_material(float tensile = 1e15f, float compressive = 1e15f, float shear = 1e15f) {
    return {.density = 2000,
            .tensile_strength = tensile,
            .compressive_strength = compressive,
            .shear_strength = shear,
            .friction = 0,
            .endurance = 0};
}

/// Returns the number of steps.
inline int settle(World& world, double budget = World::unlimited) {
    int steps = 0;
    do world.step(budget);
    while (++steps < 20'000 && !world.is_stress_settled());
    EXPECT_TRUE(world.is_stress_settled());
    return steps;
}

/// Not yet stepped.
inline World stressed(const PartDef& part, std::initializer_list<Box> anchors, StressMode mode = StressMode::physical) {
    World world({.stress = {.mode = mode}});
    for (const Box& anchor : anchors) world.add_anchor(anchor);
    world.add_part(part);
    return world;
}

inline PartDef beam(int links, const Material& material, float side = 0.25f) {
    return {.shape = sites::structure(sites::grid_blocks(links, 1, 1, side)), .material = material};
}

inline double free_volume(const World& world) {
    double volume = 0;
    for (const double own : free_volumes(world)) volume += own;
    return volume;
}

inline float worst_usage(const World& world, IslandId island = ground) {
    float worst = 0;
    for (const BondStress& stress : world.stresses(island)) worst = std::max(worst, stress.usage);
    return worst;
}

}  // namespace sunder::testing
