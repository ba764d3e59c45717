#include "base/random.h"
#include "matter/matter.h"
#include "world/stress/frames.h"

namespace sunder::testing {
namespace {

/// The tension at the root of a cantilever of cubes.
float root_stress(int links) {
    return static_cast<float>(3 * 2000 * gravity * links * links * 0.25);
}

TEST(Failure, ACantileverSnapsAtItsRootAndNowhereElse) {
    World holds = stressed(beam(40, test_material(root_stress(40) * 1.02f)), {left_wall});
    settle(holds);
    EXPECT_TRUE(holds.bodies().empty());

    World snaps = stressed(beam(40, test_material(root_stress(40) * 0.2f)), {left_wall});
    settle(snaps);
    EXPECT_EQ(free_volumes(snaps), std::vector{40 * 0.25 * 0.25 * 0.25});
}

TEST(Failure, AColumnIsCrushedAndAStubIsShornAtTheirOwnStrengths) {
    const auto falls = [](int width, int height, const Box& anchor, const Material& material) {
        World world =
            stressed({.shape = sites::structure(sites::grid_blocks(width, height, 1)), .material = material}, {anchor});
        settle(world);
        return !world.bodies().empty();
    };
    const auto weight = static_cast<float>(2000 * gravity);
    EXPECT_FALSE(falls(1, 10, sites::floor, test_material(1, 10.2f * weight, 1e3f)));
    EXPECT_TRUE(falls(1, 10, sites::floor, test_material(1e15f, 9.8f * weight)));
    EXPECT_FALSE(falls(1, 1, left_wall, test_material(1e15f, 1e15f, 1.02f * weight)));
    EXPECT_TRUE(falls(1, 1, left_wall, test_material(1e15f, 1e15f, 0.98f * weight)));
}

TEST(Failure, EveryLargeStructureGetsItsTurnAtASolver) {
    constexpr u32 towers = 5;
    const Shape tower = sites::structure(sites::grid_blocks(4, 30, 4));
    for (const float strength : {1e9f, 1e5f}) {
        World world({.stress = {.mode = StressMode::physical}});
        world.add_anchor(sites::floor);
        for (u32 index = 0; index < towers; ++index)
            world.add_part(
                {.shape = tower, .material = test_material(1e9f, strength), .placement = {{6.0 * index, 0, 0}}});
        for (u32 step = 0; step < 3000; ++step) world.step(1000);
        ASSERT_TRUE(world.is_stress_settled());
        double carried = 0;
        for (const Reaction& reaction : world.reactions()) carried += reaction.force.y;
        const double weight = towers * 480 * 2000 * gravity;
        if (strength == 1e9f) {
            EXPECT_NEAR(carried, weight, 0.01 * weight);
        } else {
            EXPECT_LT(world.island(ground)->mass.volume, 480) << "a tower still stands";
        }
    }
}

TEST(Failure, AsAuthoredLeavesHalfAsMuchAgainAndIsSaved) {
    const PartDef part = beam(40, test_material(1e3f, 1e3f, 1e3f));
    World world = stressed(part, {left_wall}, StressMode::as_authored);
    settle(world);
    EXPECT_NEAR(worst_usage(world), 0.655, 0.012);

    Buffer<u8> snapshot;
    EXPECT_TRUE(world.save(snapshot));
    World loaded({.stress = {.mode = StressMode::as_authored}});
    loaded.add_shape(part.shape);
    ASSERT_TRUE(loaded.load(snapshot));
    settle(loaded);
    EXPECT_EQ(loaded.hash(), world.hash());

    const Load load{{9.9, 0.25, 0.125}, {0, -1000, 0}};
    ASSERT_TRUE(loaded.set_loads(1, {&load, 1}));
    settle(loaded);
    EXPECT_FALSE(loaded.bodies().empty());
}

TEST(Failure, WhatIsCutInheritsItsGrade) {
    World world = stressed({.shape = sites::panel(4, 1, 0.05f), .material = test_material(1e4f)}, {left_wall},
                           StressMode::as_authored);
    settle(world);
    ASSERT_TRUE(world.submit(Carve{.at = {3.5, 0.5, 0}, .radius = 0.2f}));
    settle(world);
    EXPECT_TRUE(world.bodies().empty());
    EXPECT_GT(worst_usage(world), 0.5);
}

TEST(Failure, ProtectionHoldsAgainstStress) {
    PartDef part = beam(40, test_material(root_stress(20)));
    part.immune_to = tags::stress;
    World world = stressed(part, {left_wall});
    settle(world);
    EXPECT_TRUE(world.bodies().empty());
    world.set_immunity(PartId{1}, 0);
    settle(world);
    EXPECT_FALSE(world.bodies().empty());
}

TEST(Failure, AnOverloadCreaksAndWearsBeforeItFalls) {
    Material material = test_material(root_stress(40) / 1.2f);
    material.endurance = 1;
    World world = stressed(beam(40, material), {left_wall});
    int creaks = 0;
    float health = 1;
    while (world.bodies().empty() && world.tick() < 600) {
        for (const BondInfo& bond : world.bonds(PartId{1})) health = std::min(health, bond.health);
        world.step();
        for (const BondStrained& strain : world.events().bonds_strained) creaks += strain.at.x == 0 ? 1 : 0;
    }
    EXPECT_NEAR(static_cast<double>(world.tick()), 60, 20);
    EXPECT_GE(creaks, 5);
    EXPECT_LT(health, 0.7f);
}

// Between walls that take its thrust, a beam with next to no tensile strength stands as a flat arch.
TEST(Failure, MasonryCracksAndGoesOnBearing) {
    Material masonry = test_material(2e4f, 1e7f, 2e5f);
    masonry.friction = 0.7f;
    World arch = stressed(beam(12, masonry), {left_wall, right_wall(3)});
    int cracks = 0;
    do {
        arch.step();
        for (const BondStrained& strain : arch.events().bonds_strained) cracks += strain.has_cracked ? 1 : 0;
    } while (!arch.is_stress_settled());
    EXPECT_GE(cracks, 3);
    EXPECT_TRUE(arch.bodies().empty());
    const double weight = 12 * 0.25 * 0.25 * 0.25 * 2000 * gravity;
    EXPECT_GT(arch.reactions()[0].force.x, weight * 3 / 8 / 0.25);

    World ledge = stressed(beam(12, masonry), {left_wall});
    settle(ledge);
    EXPECT_NEAR(free_volume(ledge), 12 * 0.25 * 0.25 * 0.25, 1e-6);

    masonry.friction = 0;
    World brittle = stressed(beam(12, masonry), {left_wall, right_wall(3)});
    settle(brittle);
    EXPECT_FALSE(brittle.bodies().empty());
}

TEST(Failure, ASolidSnapsWhereItIsTooThin) {
    Mesh mesh;
    for (const Box& box : {Box{{0, 0, 0}, {1, 0.4f, 0.4f}}, Box{{0.9f, 0.19f, 0.19f}, {1.3f, 0.21f, 0.21f}},
                           Box{{1.2f, 0, 0}, {3, 0.4f, 0.4f}}})
        add_box_sides(box, 63, 0, 1, mesh);
    World world = stressed({.shape = sites::solid(mesh), .material = test_material(5e6f)}, {left_wall});
    settle(world);
    EXPECT_NEAR(free_volume(world), 1.8 * 0.16, 0.001);
}

// The neck lies anywhere, and at a slant.
TEST(Failure, AWallThatIsShotDownToAThreadFailsThereUnderFire) {
    for (u64 seed = 1; seed <= 4; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Material board = drywall;
        board.cutting.lace_radius = 0;
        World world =
            stressed({.shape = sites::panel(3, 1, 0.012f), .material = board}, {left_wall}, StressMode::as_authored);
        settle(world);
        const double x = random.between(0.5, 1.5);
        const double slant = random.between(-0.4, 0.4);
        const auto fire = [&](double at_x, double at_y) {
            ASSERT_TRUE(world.submit(Bullet{{at_x, at_y, 1}, {0, 0, -1}, 1800}));
            world.step(1000);
        };
        for (double y = 1; y > 0.03 && free_volume(world) < 0.01; y -= 0.004) fire(x + slant * y, y);
        for (int shot = 0; shot < 120 && free_volume(world) < 0.01; ++shot)
            fire(x - random.between(0.03, 0.2), random.between(0.1, 0.9));
        EXPECT_GT(free_volume(world), (3 - x - 0.45) * 0.012);
        EXPECT_GT(standing_volume(world), (x - 0.45) * 0.012);
    }
}

// The post is a cell at each 20 cm, and the peg on its side is another.
TEST(Failure, ALoadActsOnTheMatterThatIsThereAndNotOnAPegBesideIt) {
    const auto usage_under_load_at = [](DVec3 at) {
        Mesh post = shapes::blocks(2, 3, 3, [](int x, int y, int z) { return x == 0 || (y == 1 && z == 1); });
        const auto of = [](std::array<float, 4> places, float index) { return places[static_cast<u32>(index)]; };
        for (Vec3& p : post.positions)
            p = {of({0, 0.2f, 0.25f}, p.x), of({0, 2, 2.01f, 3.2f}, p.y), of({0, 0.1f, 0.11f, 0.2f}, p.z)};
        World world = stressed({.shape = sites::solid(post), .material = test_material(1e9f)}, {sites::floor});
        settle(world);
        const Load load{.at = at, .force = {0, -1000, 0}, .search = 0.01f};
        EXPECT_TRUE(world.set_loads(1, {&load, 1}));
        settle(world);
        return worst_usage(world) * 1e9;
    };
    EXPECT_LT(usage_under_load_at({0.2, 2.04, 0.105}), 2e5);
    EXPECT_GT(usage_under_load_at({0.25, 2.005, 0.105}), 1000 * 0.02 / (1e-6 / 6));
}

TEST(Failure, APushOnATableSnapsItsLegs) {
    Mesh mesh;
    add_box_sides({{0, 0.7f, 0}, {1.6f, 0.75f, 0.8f}}, 63, 0, 1, mesh);
    for (const float x : {0.05f, 1.5f}) {
        for (const float z : {0.05f, 0.7f}) add_box_sides({{x, 0, z}, {x + 0.04f, 0.71f, z + 0.04f}}, 63, 0, 1, mesh);
    }
    World world = stressed({.shape = sites::solid(mesh), .material = wood}, {sites::floor});
    const auto push = [&](double newtons) {
        const Load load{{0, 0.72, 0.4}, {newtons, 0, 0}};
        ASSERT_TRUE(world.set_loads(1, {&load, 1}));
        settle(world);
    };
    push(500);
    EXPECT_TRUE(world.bodies().empty());
    push(5000);
    EXPECT_GT(free_volume(world), 1.6 * 0.8 * 0.05);
}

/// A loose rod of 20 cubes.
World loose_rod(float tensile) {
    PartDef rod = beam(20, test_material(tensile));
    rod.loose = true;
    World world = stressed(rod, {});
    settle(world);
    return world;
}

TEST(Failure, ASpinningRodIsPulledApartInTheMiddle) {
    const auto pull = static_cast<float>(2000 * 10 * 10 * 5 * 5 / 8.0);
    for (const float strength : {1.05f * pull, 0.95f * pull}) {
        World world = loose_rod(strength);
        world.set_motion(world.bodies()[0], {.spin = {0, 10, 0}});
        settle(world);
        EXPECT_EQ(world.bodies().size(), strength > pull ? 1U : 2U);
    }
}

TEST(Failure, SparesABodyThatIsShorterThanTheLeast) {
    for (const int links : {4, 6}) {
        World world = stressed(beam(links, test_material(1e3f), 0.1f), {});
        settle(world);
        world.set_motion(world.bodies()[0], {.spin = {0, 50, 0}});
        settle(world);
        EXPECT_EQ(world.bodies().size() == 1, links == 4) << links;
    }
}

// A free rod that is struck at one end bends most a third of the way along, by 4 F L / 27.
TEST(Failure, ARodThatLandsOnOneEndBreaksAThirdOfTheWayAlong) {
    const double force = 1e5;
    World world = loose_rod(static_cast<float>(0.95 * 4 * force * 5 / 27 / (0.25 * 0.25 * 0.25 / 6)));
    const Load load{{0, 0, 0.125}, {0, force, 0}, world.bodies()[0]};
    ASSERT_TRUE(world.set_loads(1, {&load, 1}));
    world.step(1);
    ASSERT_TRUE(world.set_loads(1, {}));
    settle(world, 20);
    ASSERT_GE(world.bodies().size(), 2U);
    EXPECT_NEAR(free_volumes(world).back(), 13 * 0.25 * 0.25 * 0.25, 1e-6);
}

TEST(Failure, StressSettlesWhenALoadLeavesABodyTooSimpleToSolve) {
    World world = stressed(beam(2, test_material(1e3f), 1), {});
    settle(world);
    const Load load{{0, 0, 0.5}, {0, 1e6, 0}, world.bodies()[0]};
    for (u32 source = 1; source <= 3; ++source) {
        ASSERT_TRUE(world.set_loads(source, {&load, 1}));
        world.step();
    }
    settle(world);
    EXPECT_EQ(world.bodies().size(), 2U);
}

}  // namespace
}  // namespace sunder::testing
