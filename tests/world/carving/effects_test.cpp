#include "base/trigonometry.h"
#include "slabs.h"
#include "support/bunker.h"
#include "world/stress/frames.h"

// What follows from a carve: islands, bonds, queries, and the other sorts of damage.

namespace sunder::testing {
namespace {

/// So that it is in many tiles.
void pit_the_back(World& world) {
    for (u32 pit = 0; pit < 24; ++pit)
        hit(world,
            Carve{.at = to_double(Vector3<u32>{pit % 6, pit / 6, 0}) * 0.6 + DVec3{0.5, 0.5, 0}, .radius = 0.05f});
}

double bonded_area(const World& world, PartId part) {
    double area = 0;
    for (const BondInfo& bond : world.bonds(part)) area += bond.area;
    return area;
}

TEST(Carving, WhatIsCutLooseFallsAndCanBeCarvedWhereItLies) {
    World world = world_with_slab();
    pit_the_back(world);
    const double pitted = standing_volume(world);
    hit(world, box_between({-1, 1.9, -1}, {2, 2, 1}));
    EXPECT_TRUE(world.bodies().empty());
    const Events& events = hit(world, box_between({2, 1.9, -1}, {5, 2, 1}));
    ASSERT_EQ(events.islands_freed.size(), 1U);
    const IslandFreed top = events.islands_freed[0];
    const double pit = (6 - pitted) / 24;
    EXPECT_NEAR(top.mass.volume, 2 - 6 * pit, 1e-5);
    EXPECT_NEAR(top.mass.kilograms, top.mass.volume * concrete.density, 1e-2);
    EXPECT_NEAR(top.mass.centroid.y, 2.5, 1e-3);
    EXPECT_FALSE(world.colliders(top.id).hulls.empty());

    world.set_motion(top.id, {.pose = {{10, 0, 0}}});
    hit(world, box_between({11.3, 0, -1}, {11.4, 5, 1}));
    ASSERT_EQ(free_volumes(world).size(), 2U);
    EXPECT_NEAR(free_volumes(world)[0], 0.65 - 2 * pit, 1e-5);
    EXPECT_NEAR(closed_volume(world), pitted - 0.25, 1e-5);
}

TEST(Carving, AChipIsFreedWithoutTheRestBeingSentAgain) {
    World world = world_with_slab();
    pit_the_back(world);
    const std::size_t tiles = world.meshes(ground).size();
    const std::array<Plane, 2> slot{{{{1, 1, 1}, 7.41}, {{-1, -1, -1}, -7.4}}};
    EXPECT_LT(hit(world, ConvexCarve{slot}).meshes_changed.size(), tiles / 2);
    ASSERT_EQ(free_volumes(world).size(), 1U);
    EXPECT_NEAR(free_volumes(world)[0], 0.09 * 0.09 * 0.09 / 6, 1e-8);
}

TEST(Carving, MatterThatHangsByAnEdgeFalls) {
    World world = world_with_slab();
    hit(world, box_between({2, 0, 0}, {4, 1, 0.5}));
    hit(world, box_between({0, 1, 0}, {2, 3, 0.5}));
    EXPECT_NEAR(standing_volume(world), 1, 1e-5);
    EXPECT_NEAR(closed_volume(world), 3, 1e-5);
}

TEST(Carving, ACavityGoesWithTheMatterAroundItAndACoreComesLoose) {
    World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {4, 4, 4}})});
    hit(world, box_between({0.2, 3.3, 0.2}, {0.7, 3.8, 0.7}));
    for (u32 side = 0; side < 6; ++side) {
        const DVec3 axis = unit_axis<double>(side / 2);
        hit(world, Carve{DVec3{2, 1.5, 2} + axis * (side % 2 == 0 ? 0.75 : -0.75), DVec3{1, 1, 1} - axis * 0.75});
        EXPECT_EQ(world.bodies().size(), side == 5 ? 1U : 0U);
    }
    hit(world, box_between({-1, 2.75, -1}, {5, 3, 5}));
    ASSERT_EQ(free_volumes(world).size(), 2U);
    EXPECT_NEAR(free_volumes(world)[0], 1, 1e-5);
    EXPECT_NEAR(free_volumes(world)[1], 16 - 0.125, 1e-5);
    EXPECT_NEAR(closed_volume(world), 64 - 0.125 - 7 - 4, 1e-4);
}

TEST(Carving, OverlappingShellsHoldTogetherWhileTheyMeet) {
    Mesh mesh = shapes::box({0, 0, 0}, {1, 2, 1});
    shapes::append(mesh, shapes::box({0.5f, 1.25f, 0.25f}, {3, 1.75f, 0.75f}));
    World world = world_with({.shape = sites::solid(mesh)});
    hit(world, box_between({0.25, 1.5, 0}, {1.25, 2, 1}));
    EXPECT_TRUE(world.bodies().empty());
    hit(world, box_between({0.25, 1, 0}, {1.25, 1.5, 1}));
    ASSERT_EQ(free_volumes(world).size(), 1U);
    EXPECT_NEAR(free_volumes(world)[0], 1.75 * 0.25, 1e-5);
    EXPECT_NEAR(closed_volume(world), 1.25 + 1.75 * 0.25, 1e-5);
}

TEST(Carving, DetailsThatTouchNothingStayWithTheMatterNearThem) {
    Mesh mesh = shapes::box({0, 0, 0}, {1, 4, 1});
    shapes::append(mesh, shapes::box({1.05f, 0.5f, 0}, {1.3f, 1, 1}));
    shapes::append(mesh, shapes::box({1.05f, 3, 0}, {1.3f, 3.25f, 1}));
    shapes::append(mesh, shapes::box({-0.5f, 1, 0}, {-0.25f, 1.25f, 0.25f}));
    World world = world_with({.shape = sites::solid(mesh)});
    hit(world, box_between({-1, 0.9, -1}, {-0.2, 1.3, 1}));
    hit(world, box_between({0, 1.75, -1}, {0.5, 2, 2}));
    EXPECT_TRUE(world.bodies().empty());
    hit(world, box_between({0.5, 1.75, -1}, {1, 2, 2}));
    ASSERT_EQ(free_volumes(world).size(), 1U);
    EXPECT_NEAR(free_volumes(world)[0], 2 + 0.0625, 1e-5);
    EXPECT_NEAR(standing_volume(world), 1.75 + 0.125, 1e-5);
}

TEST(Carving, BondsShrinkAndGoWithTheMatter) {
    World world = world_with_slab();
    const PartId lintel = world.add_part({.shape = sites::solid(Box{{1, 3, 0}, {3, 3.5f, 0.5f}})});
    pit_the_back(world);
    EXPECT_NEAR(bonded_area(world, PartId{1}), 2 + 1, 1e-5);
    hit(world, box_between({0, 0, 0}, {1, 0.25, 0.5}));
    hit(world, box_between({0, 2.75, 0}, {2.5, 3, 0.5}));
    EXPECT_NEAR(bonded_area(world, lintel), 0.25, 1e-5);
    EXPECT_NEAR(bonded_area(world, PartId{1}), 1.5 + 0.25, 1e-5);
    hit(world, box_between({2.5, 2.75, 0}, {4, 3, 0.5}));
    EXPECT_EQ(free_volumes(world), std::vector{0.5});
    hit(world, box_between({1, 0, 0}, {4, 0.25, 0.5}));
    EXPECT_EQ(world.bodies().size(), 2U);
    EXPECT_EQ(world.island(ground)->pieces, 0U);
    hit(world, box_between({0, 0, 0}, {4, 3.5, 0.5}));
    EXPECT_TRUE(world.bodies().empty());
    EXPECT_NEAR(world.removed_volume(), 6.5, 1e-9);
}

TEST(Carving, RaysSightOpeningsAndSoundFindAHole) {
    World world = world_with_slab();
    const BarrierId wall =
        world.add_barrier({.box = {{0, 0, -0.1f}, {4, 3, 0.6f}}, .body = {0.8f, 0.8f}, .cell = 0.05f});
    pit_the_back(world);
    EXPECT_FALSE(world.has_line_of_sight({2, 1.4, -1}, {2, 1.4, 1}));
    EXPECT_LT(world.sound_transmission(wall), 1e-4f);

    const Events& events = hit(world, box_between({1.5, 1, -1}, {2.5, 2, 1}));
    EXPECT_EQ(events.openings_changed.size(), 1U);
    EXPECT_EQ(events.colliders_changed.size(), 1U);
    EXPECT_TRUE(world.has_line_of_sight({2, 1.4, -1}, {2, 1.4, 1}));
    EXPECT_NEAR(world.barrier(wall)->open_area, 1, 1e-3);
    EXPECT_NEAR(world.sound_transmission(wall), 1.0 / 12, 0.003);
    const std::optional<RayHit> jamb = world.cast_ray({2, 1.4, 0.25}, {1, 0, 0});
    ASSERT_TRUE(jamb);
    EXPECT_NEAR(jamb->distance, 0.5, 1e-6);
    EXPECT_NEAR(jamb->normal.x, -1, 1e-6);
    const Colliders& colliders = world.colliders(ground);
    EXPECT_NEAR(measure::volume({colliders.points, colliders.triangle_indices}), standing_volume(world), 1e-5);
}

TEST(Carving, HitsSlicesAndCarvesFollowEachOther) {
    World world = world_with_slab();
    pit_the_back(world);
    hit(world, Blast{.at = {1, 2, 0.5}, .radius = 0.5f, .energy = 3e5f});
    EXPECT_GT(world.bodies().size(), 5U);
    double before = world.removed_volume();
    hit(world, box_between({3, 0.7, -1}, {3.25, 0.95, 1}));
    EXPECT_NEAR(world.removed_volume() - before, 0.25 * 0.25 * 0.5, 1e-5);
    before = standing_volume(world);
    hit(world, Slice{{0, 2.75, 0}, {0, 1, 0}});
    EXPECT_NEAR(before - standing_volume(world), 0.5, 0.01);
    EXPECT_NEAR(closed_volume(world) + world.removed_volume(), 6, 1e-4);
}

TEST(Carving, ABakedStructureWithSolidLeavesIsCarvedExactly) {
    for (u32 level = 0; level <= 2; ++level) {
        World world = world_with({.shape = sites::baked_with_solid_leaves(slab, level), .material = concrete});
        hit(world, box_between({1, 1, -1}, {3, 1.5, 1}));
        EXPECT_NEAR(world.removed_volume(), 0.5, 1e-5);
        EXPECT_NEAR(closed_volume(world), 5.5, 1e-5);
        EXPECT_TRUE(world.has_line_of_sight({2, 1.25, -1}, {2, 1.25, 1}));
        EXPECT_TRUE(world.bodies().empty());

        hit(world, box_between({-1, 2, -1}, {5, 2.5, 1}));
        ASSERT_EQ(free_volumes(world).size(), 1U);
        EXPECT_NEAR(free_volumes(world)[0], 1, 1e-5);
        EXPECT_NEAR(closed_volume(world), 4.5, 1e-5);
    }
}

TEST(Carving, ABeamSnapsWhereItHasBeenNotched) {
    // The root takes 3 ρ g L² / h = 3.8 MPa, and a neck of a fifth of the height 2 m from the end 24 MPa.
    const PartDef part{.shape = sites::solid(Box{{0, 0, 0}, {4, 0.25f, 0.25f}}), .material = test_material(8e6f)};
    World world = stressed(part, {left_wall});
    settle(world);
    EXPECT_TRUE(world.bodies().empty());
    ASSERT_TRUE(world.submit(box_between({1.75, 0.05, -1}, {2.25, 1, 1})));
    settle(world);
    ASSERT_FALSE(world.bodies().empty());
    EXPECT_NEAR(free_volumes(world).back(), 1.75 * 0.0625, 0.01);
}

TEST(Carving, RandomToolsLeaveAConcaveMeshClosed) {
    const Shape creature = sites::solid(shapes::creature(8));
    for (u64 seed = 0; seed < 3; ++seed) {
        World world = world_with({.shape = creature, .placement = {{0, 0.5, 0}}});
        const double whole = standing_volume(world);
        Random random(seed);
        for (u32 round = 0; round < 60; ++round) {
            const DVec3 at = random.in_box({-1, 0, -0.5}, {1, 1, 0.5});
            const DVec3 axis = random.direction() * 0.6;
            const DVec3 half_size = random.in_box({0.01, 0.01, 0.01}, {0.4, 0.2, 0.05});
            hit(world, Carve{at,
                             round % 3 == 0 ? DVec3{} : half_size,
                             round % 3 == 1 ? 0 : 0.08f,
                             {},
                             {},
                             {axis.x, axis.y, axis.z, 0.8}});
        }
        EXPECT_GT(world.removed_volume(), 0.1 * whole);
        EXPECT_NEAR(closed_volume(world) + world.removed_volume(), whole, 1e-5);
    }
}

}  // namespace
}  // namespace sunder::testing
