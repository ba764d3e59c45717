#include "base/random.h"
#include "support/bunker.h"
#include "support/grounds.h"
#include "support/ordeal.h"
#include "worlds.h"

// What must hold for every kind of matter, checked on three sites that have them all between them, under every sort of
// damage.

namespace sunder::testing {
namespace {

constexpr u32 hits = 40;

struct Site {
    const char* name;
    void (*build)(World&);
    void (*damage)(World&, u64 seed, u32 index);
    u64 seeds;
};

class Conformance : public ::testing::TestWithParam<Site> {
protected:
    static World damaged_site(u64 seed, const WorldDef& def = {}, double budget = World::unlimited, u32 count = hits) {
        World world(def);
        GetParam().build(world);
        for (u32 index = 0; index < count; ++index) {
            GetParam().damage(world, seed, index);
            world.step(budget);
        }
        finish(world, budget);
        return world;
    }
};

INSTANTIATE_TEST_SUITE_P(On, Conformance,
                         ::testing::Values(Site{"AYard", sites::build_yard, sites::damage_yard, 4},
                                           Site{"ABunker", sites::build_bunker, sites::damage_bunker, 2},
                                           Site{"AQuarry", grounds::build_quarry, grounds::damage_quarry, 2}),
                         [](const auto& site) { return site.param.name; });

TEST_P(Conformance, MassIsAccountedForAndEveryMeshIsClosed) {
    const double whole = standing_volume(damaged_site(0, {}, World::unlimited, 0));
    for (u64 seed = 0; seed < GetParam().seeds; ++seed) {
        const World world = damaged_site(seed);
        EXPECT_GT(world.bodies().size(), 20U);
        EXPECT_NEAR(invariants::accounted_volume(world) / whole, 1, 1e-5);
        EXPECT_EQ(invariants::check_meshes(world), "");
        EXPECT_EQ(invariants::check_islands(world), "");
    }
}

TEST_P(Conformance, TheHashIsTheSameForAnyBudgetWorkersAndPace) {
    ThreadPool pool(3);
    for (u64 seed = 0; seed < GetParam().seeds / 2; ++seed) {
        const u64 expected = damaged_site(seed).hash();
        EXPECT_NE(damaged_site(seed, {}, World::unlimited, hits / 2).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {}, 40).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {.tasks = &pool}).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {.tasks = &pool}, 150).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {.pace = Pace::when_ready, .tasks = &pool}, 150).hash(), expected);
        EXPECT_EQ(damaged_site(seed, {.pace = Pace::synchronous, .tasks = &pool}, 0).hash(), expected);
    }
}

TEST_P(Conformance, ALoadedWorldGoesOnAsTheSavedOneWouldHave) {
    for (u64 seed = 0; seed < GetParam().seeds; ++seed) {
        World saved = damaged_site(seed, {}, World::unlimited, hits / 2);
        Buffer<u8> snapshot;
        EXPECT_TRUE(saved.save(snapshot));
        World loaded = damaged_site(seed + 100, {}, World::unlimited, 3);
        ASSERT_TRUE(loaded.load(snapshot));
        EXPECT_EQ(loaded.hash(), saved.hash());
        Buffer<u8> again;
        EXPECT_TRUE(loaded.save(again));
        EXPECT_TRUE(std::equal(snapshot.begin(), snapshot.end(), again.begin(), again.end()));

        for (u32 index = hits / 2; index < hits; ++index) GetParam().damage(loaded, seed, index);
        finish(loaded);
        EXPECT_EQ(loaded.hash(), damaged_site(seed).hash());
    }
}

TEST_P(Conformance, EventsAloneKeepAListenerUpToDate) {
    World world;
    invariants::Listener listener;
    Buffer<u8> snapshot;
    GetParam().build(world);
    for (u32 index = 0; index < hits && !HasFailure(); ++index) {
        SCOPED_TRACE(index);
        GetParam().damage(world, 7, index);
        if (index == 8) {
            EXPECT_TRUE(world.save(snapshot));
        }
        if (index == 12 && !world.bodies().empty()) world.remove(world.bodies()[0]);
        if (index == 15) world.reset(PartId{1});
        if (index == 18) world.remove(PartId{2});
        if (index == 22) {
            ASSERT_TRUE(world.load(snapshot));
        }
        if (index == 26) world.reset();
        world.step(index % 3 == 0 ? World::unlimited : 600);

        EXPECT_EQ(listener.keep_up(world), "");
    }
}

TEST_P(Conformance, AResetWorldIsAsItWasBuilt) {
    World world = damaged_site(1);
    world.reset();
    world.step();
    EXPECT_EQ(world.hash(), damaged_site(1, {}, World::unlimited, 0).hash());
    EXPECT_EQ(world.removed_volume(), 0);
}

TEST_P(Conformance, AWorldThatTakesBulletsFirstIsMatchedByItsLog) {
    World world({.order = Order::by_urgency}), copy;
    GetParam().build(world);
    GetParam().build(copy);
    world.start_log();
    for (u32 index = 0; index < hits / 2; ++index) {
        GetParam().damage(world, 3, index);
        world.step(100);
    }
    Buffer<u8> log;
    world.write_log(log);
    finish(world);
    ASSERT_TRUE(copy.replay(log));
    finish(copy);
    EXPECT_EQ(copy.hash(), world.hash());
}

TEST(Ordeal, RandomCommandsKeepEveryInvariant) {
    for (u64 seed = 0; seed < 24; ++seed) {
        Random random(seed);
        std::array<u8, 129> script{};
        for (u8& byte : script) byte = static_cast<u8>(random.below(256));
        EXPECT_EQ(invariants::run_ordeal(script), "") << seed;
    }
}

TEST(Islands, MatchAFloodFillWhileAGridErodes) {
    for (u64 seed = 0; seed < 5; ++seed) {
        World world = world_of_blocks(6, 6, 6);
        Random random(seed);
        for (u32 round = 0; round < 40; ++round) {
            for (u32 i = 0; i < 5; ++i) world.remove(block(random.below(216)));
            hit(world, Blast{random.in_box({0, 0, 0}, {6, 6, 6}), 1, 1e6f});
            EXPECT_EQ(invariants::check_islands(world), "");
        }
    }
}

}  // namespace
}  // namespace sunder::testing
