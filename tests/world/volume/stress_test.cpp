#include <numeric>

#include "volumes.h"

// Terrain, voxels and sprites under their own weight.

namespace sunder::testing {
namespace {

constexpr WorldDef physical{.stress = {.mode = StressMode::physical}};

void settle(World& world) {
    for (u32 step = 0; step < 600 && (step == 0 || !world.is_idle() || !world.is_stress_settled()); ++step)
        world.step();
    EXPECT_TRUE(world.is_stress_settled());
}

/// A wall of bricks up to x = 1, from which a neck, `length` long and `depth` deep, holds out a head of 1 × 1 × 0.4 m.
/// `spare` cells of wall on the far side make the shape larger.
Shape gallows(bool is_sprite, i32 length, i32 depth, i32 spare = 0) {
    const Int3 size{spare + 20 + length, 30, is_sprite ? 1 : 4};
    std::vector<u8> cells;
    contour::for_each_in({{}, size}, [&](Int3 place) {
        const Int2 own{place.x - spare, is_sprite ? 29 - place.y : place.y};
        cells.push_back(own.x < 10 || own.y >= (own.x < 10 + length ? 30 - depth : 20) ? 1 : 0);
    });
    return is_sprite ? grounds::sprite({.pixels = cells, .size = {size.x, size.y}, .cell = 0.1f, .thickness = 0.4f})
                     : grounds::voxels({.cells = cells, .size = size});
}

// The head weighs 7.5 kN. On a neck of 0.6 m that is 0.3 MPa at a depth of 0.7 m, and 3 MPa at 0.2 m; brick takes 0.4.
TEST(VolumeStress, AnOverhangBreaksAtItsNeckOnlyIfThatIsTooThin) {
    for (const bool is_sprite : {false, true}) {
        for (const i32 spare : {0, 5, 300}) {
            SCOPED_TRACE(::testing::Message() << "sprite " << is_sprite << ", spare " << spare);
            World thick = world_with({.shape = gallows(is_sprite, 6, 7, spare), .material = brick}, physical);
            settle(thick);
            EXPECT_EQ(thick.removed_volume(), 0);
            EXPECT_TRUE(thick.bodies().empty());

            World thin = world_with({.shape = gallows(is_sprite, 6, 2, spare), .material = brick}, physical);
            settle(thin);
            const std::vector<double> fallen = free_volumes(thin);
            EXPECT_NEAR(fallen.empty() ? 0 : fallen.back(), 0.42, 0.05);
            EXPECT_LT(thin.removed_volume(), 0.05);
        }
    }
}

TEST(VolumeStress, WhatStandsAsAuthoredFallsOnceItsNeckIsDugAndHarmsNoNeighbour) {
    World world =
        world_with({.shape = gallows(false, 3, 5), .material = brick}, {.stress = {.mode = StressMode::as_authored}});
    const PartId bystander = world.add_part({.shape = grounds::voxels({.box = {{0, 0, 0.42f}, {2.3f, 3, 0.82f}}})});
    settle(world);
    ASSERT_TRUE(world.bodies().empty());
    world.set_immunity(bystander, tags::first_own);
    hit(world, Carve{.at = {1.15, 2.6, 0.2}, .half_size = {0.15, 0.2, 0.3}, .cause = {.tags = tags::first_own}});
    settle(world);
    EXPECT_FALSE(world.bodies().empty());
    EXPECT_TRUE(world.part(bystander)->is_pristine);
}

TEST(VolumeStress, ABuildingTopplesWhenMostOfItsGroundIsDugAway) {
    const std::array<Shape, 2> towers{sites::structure(sites::grid_blocks(2, 6, 2)),
                                      grounds::voxels({.box = {{}, {2, 6, 2}}, .cell = 0.25f})};
    for (const Shape& tower : towers) {
        World world = world_of_dirt({{0, 0, 0}, {8, 3, 8}}, 0.25f, physical);
        world.add_part({.shape = tower, .material = brick, .placement = {{3, 3, 3}}, .immune_to = tags::carve});
        hit(world, Carve{.at = {2.4, 3, 4}, .half_size = {1, 1, 2}});
        settle(world);
        EXPECT_TRUE(world.bodies().empty()) << tower.kind();
        hit(world, Carve{.at = {3.5, 3, 4}, .half_size = {1, 1, 2}});
        settle(world);
        const std::vector<double> fallen = free_volumes(world);
        EXPECT_GT(std::accumulate(fallen.begin(), fallen.end(), 0.0), 15) << tower.kind();
    }
}

TEST(VolumeStress, ALoadBreaksLooseVoxelsABudgetAtATimeButNotLooseTerrain) {
    constexpr Box bar{{0, 1, 0}, {24, 2, 1}};
    for (const Shape& shape : {grounds::terrain({.box = bar}), grounds::voxels({.box = bar})}) {
        World world = world_with({.shape = shape, .material = dirt}, physical);
        const Load load{{12, 1, 0.5}, {0, 1e6, 0}, world.bodies()[0]};
        ASSERT_TRUE(world.set_loads(1, {&load, 1}));
        EXPECT_LT(world.step(100).work, 350) << shape.kind();
        ASSERT_TRUE(world.set_loads(1, {}));
        settle(world);
        EXPECT_EQ(world.bodies().size() > 1, shape.kind() == "voxels");
    }
}

}  // namespace
}  // namespace sunder::testing
