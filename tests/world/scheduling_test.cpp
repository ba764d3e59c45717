#include <atomic>
#include <cstdlib>

#include "worlds.h"

namespace sunder::testing {
namespace {

const Blast blast{{0.35, 0.5, 0}, 0.3f, 2e5f};

World creature_world(const WorldDef& def = {}) {
    return world_with({.shape = sites::solid(shapes::creature(12)), .placement = {{0, 0.5, 0}}}, def);
}

u32 steps_to_finish(World& world, double budget) {
    u32 steps = 0;
    for (; !world.is_idle(); ++steps) EXPECT_LT(world.step(budget).work, budget + 100);
    return steps;
}

TEST(Budget, SpreadsABreakOverStepsThatChangeNothingUntilItIsDone) {
    World world = creature_world();
    const u64 before = world.hash();
    ASSERT_TRUE(world.submit(blast));
    EXPECT_EQ(world.step(200).commands_waiting, 1U);
    EXPECT_EQ(world.hash(), before);
    EXPECT_GE(steps_to_finish(world, 200), 5U);
    EXPECT_NE(world.hash(), before);
}

TEST(Budget, WorkersBreakDifferentThingsAtOnce) {
    const auto steps_with = [](u32 workers) {
        ThreadPool pool(workers);
        World world = creature_world({.tasks = &pool});
        for (const double x : {5.0, 10.0})
            world.add_part({.shape = world.part(PartId{1})->def.shape, .placement = {{x, 0.5, 0}}});
        world.step();
        for (const double x : {0.0, 5.0, 10.0})
            EXPECT_TRUE(world.submit(Blast{blast.at + DVec3{x, 0, 0}, blast.radius, blast.energy}));
        return steps_to_finish(world, 200);
    };
    EXPECT_LT(steps_with(4), steps_with(1) / 2);
    EXPECT_EQ(steps_with(4), steps_with(4));
}

TEST(Budget, TheSmallestStillGetsEverythingDone) {
    ThreadPool pool(2);
    for (const WorldDef& def : {WorldDef{}, WorldDef{.pace = Pace::when_ready, .tasks = &pool}}) {
        World world(def);
        sites::build_yard(world);
        const Shape pot = sites::solid(Box{{0, 0, 0}, {0.2f, 0.2f, 0.2f}});
        for (u32 i = 0; i < 8; ++i) world.add_part({.shape = pot, .placement = {{10.0 + i, 0, 0}}});
        world.step();
        ASSERT_TRUE(world.submit(Blast{{1.5, 1.5, 1}, 2, 1e7f}));
        for (u32 i = 0; i < 8; ++i) ASSERT_TRUE(world.submit(Blast{{10.0 + i, 0, 0}, 0.4f, 1e5f}));
        finish(world, def.tasks != nullptr ? World::unlimited : 5);
        EXPECT_GT(world.part(PartId{11})->pieces, 1U);
    }
}

/// A slab that takes many steps to break, and a sheet beside it.
World slab_and_sheet(Order order) {
    World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {2, 2, 0.3f}})}, {.order = order});
    world.add_part({.shape = sites::panel(1, 1, 0.012f), .material = drywall, .placement = {{5, 0, 0}}});
    world.step();
    return world;
}

constexpr Bullet through_the_sheet{{5.5, 0.5, 1}, {0, 0, -1}, 1800};

TEST(Order, ByUrgencyABulletPassesABlastButNotAnEdit) {
    const auto shows_at_once = [](Order order, bool edits) {
        World world = slab_and_sheet(order);
        EXPECT_TRUE(world.submit(Blast{{1, 1, 0.3}, 0.8f, 1e6f}));
        if (edits) world.add_zone({{9, 9, 9}, {10, 10, 10}}, 0);
        EXPECT_TRUE(world.submit(through_the_sheet));
        EXPECT_GT(world.step(100).commands_waiting, 0U);
        return !world.cast_ray(through_the_sheet.at, through_the_sheet.direction);
    };
    EXPECT_TRUE(shows_at_once(Order::by_urgency, false));
    EXPECT_FALSE(shows_at_once(Order::by_urgency, true));
    EXPECT_FALSE(shows_at_once(Order::as_submitted, false));
}

TEST(Order, ByUrgencyDamageThatWaitsForAWorkerIsPassedOnlyByDamageToOtherParts) {
    const auto done_at_once = [](Order order, DVec3 second) {
        ThreadPool pool(2);
        World world = creature_world({.order = order, .tasks = &pool});
        world.add_part({.shape = sites::structure(sites::grid_blocks(2, 2, 2)), .placement = {{10, 0, 0}}});
        world.step();
        EXPECT_TRUE(world.submit(blast));
        EXPECT_TRUE(world.submit(Blast{second, blast.radius, blast.energy}));
        const u32 done = world.step(200).commands_done;
        finish(world, 200);
        return done;
    };
    EXPECT_EQ(done_at_once(Order::by_urgency, {10, 1, 0}), 1U);
    EXPECT_EQ(done_at_once(Order::by_urgency, blast.at), 0U);
    EXPECT_EQ(done_at_once(Order::as_submitted, {10, 1, 0}), 0U);
}

TEST(Order, ByUrgencyABulletsHitIsGivenOnceAndAheadOfASlowBreak) {
    ThreadPool pool(2);
    World world = creature_world({.order = Order::by_urgency, .tasks = &pool});
    const auto count = [&](Effect::Kind kind) {
        const Buffer<Effect>& effects = world.events().effects;
        return std::count_if(effects.begin(), effects.end(), [&](const Effect& own) { return own.kind == kind; });
    };
    ASSERT_TRUE(world.submit(Bullet{{0, 0.5, 3}, {0, 0, -1}, 2e4f}));
    ASSERT_EQ(world.step(50).commands_waiting, 1U);
    EXPECT_EQ(count(Effect::Kind::hit), 1);
    while (!world.is_idle()) {
        world.step(50);
        EXPECT_EQ(count(Effect::Kind::hit), 0);
    }
    EXPECT_EQ(count(Effect::Kind::shattered), 1);
}

TEST(Order, ByUrgencyBulletsMayTakeFourTimesTheBudget) {
    const auto done_at_once = [](Order order) {
        World world = slab_and_sheet(order);
        for (u32 shot = 0; shot < 40; ++shot)
            EXPECT_TRUE(world.submit(Bullet{{5.1 + shot / 50.0, 0.5, 1}, {0, 0, -1}, 1800}));
        const StepStats stats = world.step(150);
        EXPECT_LT(stats.work, 600);
        EXPECT_EQ(stats.work > 300, order == Order::by_urgency);
        return stats.commands_done;
    };
    EXPECT_GE(done_at_once(Order::by_urgency), done_at_once(Order::as_submitted) * 2);
}

TEST(Order, ByUrgencyABreachGoesToAWorkerAndWaitsOneStepMoreUnderFire) {
    const auto steps_to_breach = [](u32 shots_a_step) {
        ThreadPool pool(2);
        World world = world_with({.shape = sites::panel(4, 3, 0.012f), .material = drywall},
                                 {.order = Order::by_urgency, .tasks = &pool});
        world.add_part({.shape = sites::panel(1, 1, 0.012f), .material = drywall, .placement = {{5, 0, 0}}});
        world.step();
        EXPECT_TRUE(world.submit(Blast{{2, 1.5, 0.1}, 0.8f, 1e6f}));
        u32 steps = 0;
        for (; world.part(PartId{1})->is_pristine && steps < 10; ++steps) {
            for (u32 shot = 0; shot < shots_a_step; ++shot)
                EXPECT_TRUE(world.submit(Bullet{{5.1 + shot / 10.0, 0.1 + steps / 10.0, 1}, {0, 0, -1}, 1800}));
            world.step(250);
        }
        return steps;
    };
    EXPECT_EQ(steps_to_breach(0), 2U);
    EXPECT_EQ(steps_to_breach(2), 3U);
}

TEST(Order, ByUrgencyThreeBreachesUnderFireEachTakeAtMostThreeSteps) {
    ThreadPool pool(2);
    World world({.order = Order::by_urgency, .tasks = &pool});
    world.add_anchor(sites::floor);
    const Shape wall = sites::panel(4, 3, 0.012f);
    for (u32 index = 0; index < 4; ++index)
        world.add_part({.shape = wall, .material = drywall, .placement = {{5.0 * index, 0, 0}}});
    world.step();
    for (u32 step = 0; step <= 4; ++step) {
        for (u32 index = step == 0 ? 0 : 2; step < 2 && index < 2 + step; ++index)
            ASSERT_TRUE(world.submit(Blast{{2 + 5.0 * index, 1.5, 0.1}, 0.8f, 1e6f}));
        for (u32 shot = 0; shot < 3; ++shot)
            ASSERT_TRUE(world.submit(Bullet{{16 + shot / 2.0, 0.5 + step / 3.0, 1}, {0, 0, -1}, 1800}));
        world.step(150);
        for (u32 index = 0; step >= 3 && index < step - 1; ++index)
            EXPECT_FALSE(world.part(PartId{index + 1})->is_pristine) << step;
    }
}

TEST(Order, ByUrgencyFireThatTakesTheWholeBudgetStarvesNothing) {
    World world = slab_and_sheet(Order::by_urgency);
    for (const double x : {10.0, 12.0})
        world.add_part({.shape = sites::structure(sites::grid_blocks(1, 1, 1)), .placement = {{x, 5, 0}}});
    world.step();
    const IslandId first = world.bodies()[world.bodies().size() - 2], second = world.bodies().back();
    world.remove(first);
    ASSERT_TRUE(world.submit(Carve{.at = {12.5, 5.5, 0.5}, .radius = 1}));
    for (u32 step = 0; step < 4; ++step) {
        EXPECT_TRUE(world.island(first));
        for (u32 shot = 0; shot < 4; ++shot)
            ASSERT_TRUE(world.submit(Bullet{{5.1 + shot / 5.0, 0.1 + step / 5.0, 1}, {0, 0, -1}, 1800}));
        world.step(70);
    }
    EXPECT_FALSE(world.island(first) || world.island(second));
}

TEST(Order, ByUrgencyBulletsThatAStepHasNoRoomForStillGiveTheirHits) {
    World world = slab_and_sheet(Order::by_urgency);
    for (u32 shot = 0; shot < 10; ++shot)
        ASSERT_TRUE(world.submit(Bullet{{5.1 + shot / 20.0, 0.5, 1}, {0, 0, -1}, 1800}));
    const auto is_hit = [](const Effect& own) { return own.kind == Effect::Kind::hit; };
    for (const int hits : {10, 0}) {
        EXPECT_GT(world.step(10).commands_waiting, 0U);
        EXPECT_EQ(std::count_if(world.events().effects.begin(), world.events().effects.end(), is_hit), hits);
    }
}

TEST(Order, WhatHasBeenPassedIsPlannedAgain) {
    World world({.order = Order::by_urgency});
    world.add_part({.shape = sites::solid(Box{{0, 0, 0}, {2, 2, 0.3f}})});
    world.step();
    ASSERT_TRUE(world.submit(Impact{.at = {1, 2, 0}, .energy = 1e4f, .cause = {.tags = tags::contact}}));
    ASSERT_EQ(world.step(10).commands_waiting, 1U);
    world.remove(world.bodies()[0]);
    finish(world);
    EXPECT_TRUE(world.bodies().empty());
}

TEST(Order, ByUrgencyContactDamageThatHasWaitedTooLongIsDropped) {
    for (const auto& [tags, waiting] : {std::pair{tags::contact, 0U}, {Tags{}, 1U}}) {
        World world = slab_and_sheet(Order::by_urgency);
        ASSERT_TRUE(world.submit(Impact{.at = {1, 2, 0}, .energy = 1e4f, .cause = {.tags = tags}}));
        for (u32 step = 0; step < 30; ++step) EXPECT_EQ(world.step(0).commands_waiting, 1U);
        world.step(0);
        EXPECT_EQ(world.step(0).commands_waiting, waiting);
    }
}

TEST(Plans, ACommittedOneIsReadyAtOnceAndGivesWhatASubmitWould) {
    World direct = creature_world();
    hit(direct, blast);

    World world = creature_world();
    const u64 before = world.hash();
    const PlanId cancelled = world.plan(Blast{{0, 0.5, 0.5}, 0.5f, 1e6f});
    const PlanId plan = world.plan(blast);
    for (u32 tick = 0; tick < 30; ++tick) world.step(200);
    world.cancel(cancelled);
    EXPECT_EQ(world.hash(), before);
    EXPECT_TRUE(world.commit(plan));
    EXPECT_TRUE(world.commit(cancelled));
    EXPECT_EQ(steps_to_finish(world, 200), 1U);
    EXPECT_EQ(world.hash(), direct.hash());
    EXPECT_EQ(world.step().jobs_running, 0U);
}

TEST(Plans, AStaleOneIsDoneAgain) {
    ThreadPool pool(2);
    const Slice slice{{0, 0.55, 0}, {0, 1, 0}};
    World direct = creature_world();
    hit(direct, slice);
    hit(direct, blast);

    World world = creature_world({.tasks = &pool});
    const PlanId plan = world.plan(blast);
    hit(world, slice);
    EXPECT_TRUE(world.commit(plan));
    world.step();
    EXPECT_EQ(world.hash(), direct.hash());
}

class Hooks final : public Allocator, public Profiler {
public:
    void* allocate(std::size_t size) override {
        ++calls;
        bytes += size;
        return std::malloc(size);
    }
    void release(void* block, std::size_t size) override {
        bytes -= size;
        std::free(block);
    }
    void begin_zone(const char*) override {
        ++zones;
        ++depth;
    }
    void end_zone() override { --depth; }

    std::atomic<std::size_t> calls{0}, bytes{0}, zones{0}, depth{0};
};

TEST(Hooks, TheWorldGivesBackAllThatItAllocatesAndClosesItsZones) {
    Hooks hooks;
    ThreadPool pool(2);
    {
        World world = creature_world({.tasks = &pool, .allocator = &hooks, .profiler = &hooks});
        const std::size_t before = hooks.bytes;
        hit(world, blast);
        EXPECT_GT(hooks.bytes, before + 100'000);
        ASSERT_TRUE(world.submit(Slice{{0, 0.5, 0}, {0, 1, 0}}));
        world.step(10);
    }
    EXPECT_EQ(hooks.bytes, 0U);
    EXPECT_GT(hooks.zones, 4U);
    EXPECT_EQ(hooks.depth, 0U);
}

TEST(Hooks, AnIdleStepAllocatesNothing) {
    Hooks hooks;
    World world = creature_world({.allocator = &hooks});
    hit(world, blast);
    world.step();
    const std::size_t calls = hooks.calls;
    world.step();
    EXPECT_EQ(hooks.calls, calls);
}

}  // namespace
}  // namespace sunder::testing
