#include "base/bytes.h"
#include "base/random.h"
#include "support/grounds.h"
#include "world/stress/frames.h"

namespace sunder::testing {
namespace {

World tower(StressMode mode = StressMode::physical) {
    return stressed({.shape = sites::structure(sites::grid_blocks(6, 30, 6, 0.5f))}, {sites::floor}, mode);
}

const Carve notch{.at = {0, 0.75, 1.5}, .half_size = {2.4, 0.2, 2}};

TEST(Pacing, ItCostsNothingWhileNothingChanges) {
    World world = tower();
    settle(world);
    EXPECT_EQ(world.step().work, 0);
    const Load load{{1, 15, 1}, {0, -1000, 0}};
    ASSERT_TRUE(world.set_loads(1, {&load, 1}));
    settle(world);
    const Load nearly{{1, 15, 1.01}, {0, -1010, 0}};
    ASSERT_TRUE(world.set_loads(1, {&nearly, 1}));
    EXPECT_EQ(world.step().work, 0);
}

TEST(Pacing, ABudgetChangesWhenTheAnswerComesAndNotWhatItIs) {
    World quick = tower();
    const double cold = quick.step().work;
    World slow = tower();
    slow.step();
    for (World* world : {&quick, &slow}) world->remove(block(100));
    EXPECT_LT(quick.step().work, cold / 2);

    double most = 0;
    do most = std::max(most, slow.step(50).work);
    while (!slow.is_stress_settled());
    EXPECT_GT(slow.tick(), 5U);
    EXPECT_LT(most, 150);
    EXPECT_EQ(slow.reactions()[0].moment, quick.reactions()[0].moment);
}

TEST(Pacing, ABulletIsNotHeldUpByASolve) {
    World world = tower();
    world.add_part({.shape = sites::panel(2, 2, 0.012f), .material = drywall, .placement = {{10, 0, 0}}});
    world.step(1);
    for (int shot = 0; shot < 5; ++shot) {
        ASSERT_TRUE(world.submit(Bullet{{10.2 + 0.3 * shot, 1, 1}, {0, 0, -1}, 1800}));
        EXPECT_EQ(world.step(200).commands_done, 1U);
        EXPECT_FALSE(world.is_stress_settled());
    }
}

TEST(Pacing, FireOnManyWallsDoesNotKeepABeamFromFailing) {
    World world = stressed(beam(40, test_material(1e5f)), {left_wall, {{10, -1, -1}, {90, 0, 1}}});
    const Shape wall = sites::panel(4, 3, 0.012f);
    for (u32 index = 0; index < 12; ++index)
        world.add_part({.shape = wall, .material = drywall, .placement = {{20.0 + 5 * index, 0, 0}}});
    Random random(1);
    for (u32 step = 0; step < 600 && free_volume(world) < 0.1; ++step) {
        const DVec3 at = random.in_box({20.5, 0.5, 1}, {23.5, 2.5, 1}) + DVec3{5.0 * (step % 12), 0, 0};
        ASSERT_TRUE(world.submit(Bullet{at, {0, 0, -1}, 1800}));
        world.step(step == 0 ? 1 : 100);
    }
    EXPECT_GT(free_volume(world), 0.1);
}

TEST(Pacing, AReplayFollowsACollapseWithoutSolving) {
    World world = tower(StressMode::as_authored);
    world.start_log();
    ASSERT_TRUE(world.submit(notch));
    settle(world, 500);
    EXPECT_GT(free_volume(world), 100);
    Buffer<u8> log;
    world.write_log(log);

    World replay = tower(StressMode::as_authored);
    ASSERT_TRUE(replay.replay(log));
    finish(replay);
    EXPECT_EQ(replay.hash(), world.hash());
    EXPECT_TRUE(replay.stresses().empty());
}

TEST(Pacing, AnObserverSeesOverloadsAndBreaksNothing) {
    World world = tower();
    world.set_stress_role(StressRole::observe);
    ASSERT_TRUE(world.submit(notch));
    settle(world);
    EXPECT_GT(worst_usage(world), 1);
    EXPECT_TRUE(world.bodies().empty());
}

TEST(Pacing, EveryKindOfDamageSettlesInBalance) {
    for (const u64 seed : {3}) {
        World world({.stress = {.mode = StressMode::as_authored}});
        sites::build_yard(world);
        for (u32 index = 0; index < 25; ++index) {
            sites::damage_yard(world, seed, index);
            world.step(300);
        }
        settle(world);
        EXPECT_LE(worst_usage(world), 1.01);
        double held = 0;
        for (const Reaction& reaction : world.reactions()) held += reaction.force.y;
        EXPECT_NEAR(held, world.island(ground)->mass.kilograms * gravity, 0.01 * held);
    }
}

/// The game goes on loading, moving, drawing and unloading things while a worker solves.
u64 play_beside_a_worker(Pace pace, bool looks) {
    ThreadPool pool(2);
    World world({.pace = pace, .stress = {.mode = StressMode::as_authored}, .tasks = &pool});
    grounds::build_quarry(world);
    world.add_part({.shape = sites::structure(sites::grid_blocks(6, 30, 6, 0.5f)), .placement = {{-10, 0, 0}}});
    world.step();
    EXPECT_TRUE(world.submit(Carve{notch.at - DVec3{10, 0, 0}, notch.half_size}));
    for (u32 index = 0; index < 16 || !world.is_stress_settled(); ++index) {
        if (index < 16) grounds::damage_quarry(world, 1, index);
        world.step(300);
        const Load load{{-9, 0.2, 1}, {0, -100.0 * std::min(index, 16U), 0}};
        EXPECT_TRUE(world.set_loads(1, {&load, 1}));
        for (const IslandId body : world.bodies()) world.set_motion(body, {.spin = {0, 3, 0}});
        for (const MeshChanged& changed : world.events().meshes_changed) world.mesh(changed.id);
        if (looks && index % 3 == 0) world.stresses();
        if (looks && index % 5 == 0) world.unload(PartId{1}, {{-99, -99, -99}, {99, 99, 99}});
    }
    EXPECT_GT(free_volume(world), 100);
    EXPECT_LE(worst_usage(world), 1.01);
    return hash_fields(world.hash(), world.tick());
}

TEST(Pacing, AWorkerSolvesBetweenStepsAndARunStillRepeats) {
    EXPECT_EQ(play_beside_a_worker(Pace::counted, false), play_beside_a_worker(Pace::counted, true));
    play_beside_a_worker(Pace::when_ready, true);
}

TEST(Pacing, LoadsThatAreNotFiniteAreRefused) {
    World world = tower();
    const Load load{{0, 0, 0}, {0, std::numeric_limits<double>::quiet_NaN(), 0}};
    EXPECT_FALSE(world.set_loads(1, {&load, 1}));
    EXPECT_FALSE(world.set_loads(1, std::vector<Load>(limits::loads + 1, Load{})));
}

}  // namespace
}  // namespace sunder::testing
