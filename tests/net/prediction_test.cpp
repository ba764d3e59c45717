#include <set>

#include "matches.h"
#include "support/bunker.h"
#include "support/grounds.h"
#include "support/invariants.h"
#include "world/world_data.h"

namespace sunder::testing {
namespace {

TEST(Prediction, ShowsAHoleAtOnceAndNothingAgainWhenTheServerAgrees) {
    Match match(build_wall, {}, {.delay = 6});
    match.join(2);
    Match::Player& player = *match.players[0];
    u32 redraws = 0, hits = 0;
    player.after_step = [&] {
        redraws += count_of(player.world.events().meshes_changed);
        for (const Effect& effect : player.world.events().effects) hits += effect.kind == Effect::Kind::hit ? 1 : 0;
    };
    ASSERT_TRUE(player.client->submit(shot_at(1, 1)));
    match.tick();
    EXPECT_TRUE(has_hole(player.world, 1, 1));
    EXPECT_FALSE(has_hole(match.world, 1, 1));
    EXPECT_EQ(player.client->stats().predicted, 1U);
    ASSERT_TRUE(match.drain());
    EXPECT_TRUE(match.agrees());
    EXPECT_EQ(player.client->stats().predicted, 0U);
    EXPECT_EQ(player.client->stats().rollbacks, 0U);
    EXPECT_EQ(redraws, 1U);
    EXPECT_EQ(hits, 1U);
}

TEST(Prediction, ThatIsRefusedTakesBackOnlyTheTilesThatItTouched) {
    Match match(build_wall, {}, good_link);
    Random random(1);
    for (u32 shot = 0; shot < 400; ++shot) {
        const DVec3 at = random.in_box({0, 0, 0}, {4, 3, 0});
        ASSERT_TRUE(match.world.submit(shot_at(at.x, at.y)));
    }
    match.join(1);
    match.judge = [](Request&) { return false; };
    Match::Player& player = *match.players[0];
    std::vector<std::set<MeshId>> redrawn;
    player.after_step = [&] {
        if (player.world.events().meshes_changed.empty()) return;
        redrawn.emplace_back();
        for (const MeshChanged& mesh : player.world.events().meshes_changed) redrawn.back().insert(mesh.id);
    };
    ASSERT_FALSE(has_hole(player.world, 1, 1));
    ASSERT_TRUE(player.client->submit(shot_at(1, 1)));
    ASSERT_TRUE(match.drain());
    EXPECT_TRUE(match.agrees());
    ASSERT_GE(redrawn.size(), 2U);
    EXPECT_EQ(redrawn.back(), redrawn[0]);
    EXPECT_LE(redrawn[0].size(), 4U);
    EXPECT_GT(player.world.meshes(ground).size(), 40U);
}

TEST(Prediction, NeverFlickersAndItsFragmentsFlyOnWhileOthersShoot) {
    Match match(build_wall, {}, {.delay = 8});
    match.join(1);
    Match::Player& player = *match.players[0];
    player.budget = 1;
    ToyPhysics physics(player.world), server_physics(match.world);
    match.before_step = [&] { server_physics.step(); };
    player.before_step = [&] { physics.step(); };
    ASSERT_TRUE(player.client->submit(Blast{{1, 2, 0}, 0.4f, 1e5f}));
    match.tick();
    const std::size_t fragments = player.world.bodies().size();
    ASSERT_GT(fragments, 3U);
    for (u32 tick = 0; player.client->stats().predicted > 0; ++tick) {
        if (tick % 2 == 0) {
            ASSERT_TRUE(match.world.submit(shot_at(3, 0.2 + tick / 50.0)));
        }
        match.tick();
        const std::optional<RayHit> hit = player.world.cast_ray({1, 2, 1}, {0, 0, -1});
        EXPECT_TRUE(!hit || hit->island != ground);
        EXPECT_EQ(player.world.bodies().size(), fragments);
        for (const IslandId id : player.world.bodies()) EXPECT_GT(distance_apart(*player.world.island(id), {}), 0);
    }
    EXPECT_GT(player.client->stats().rollbacks, 1U);
}

// Damage is aimed by one world, and laid over and lifted from another that is in the same state.
TEST(Prediction, LeavesNoTraceInAnyKindOfMatter) {
    using Site = std::pair<void (*)(World&), void (*)(World&, u64, u32)>;
    for (const auto& [build, damage] :
         {Site{sites::build_yard, sites::damage_yard}, Site{sites::build_bunker, sites::damage_bunker},
          Site{grounds::build_quarry, grounds::damage_quarry}}) {
        World plain, world;
        invariants::Listener listener;
        for (World* own : {&plain, &world}) build(*own);
        u32 changes = 0;
        for (u32 index = 0, ticket = 0; index < 12 && !HasFailure(); ++index) {
            for (World* own : {&plain, &world}) {
                damage(*own, 5, index);
                own->step();
            }
            EXPECT_EQ(listener.keep_up(world), "");
            WorldData& data = world.data();
            for (u32 guess = 0; guess < 3; ++guess) damage(world, 6, 3 * index + guess);
            for (; data.queue.size() > 0; data.queue.pop()) data.overlay.add(++ticket, data.queue[0].command);
            for (World* own : {&plain, &world}) own->step();
            EXPECT_EQ(listener.keep_up(world), "");
            changes += world.hash() != plain.hash() ? 1 : 0;

            data.overlay.clear();
            Buffer<u8> expected, found;
            EXPECT_TRUE(plain.save(expected));
            EXPECT_TRUE(world.save(found));
            EXPECT_TRUE(std::equal(found.begin(), found.end(), expected.begin(), expected.end())) << index;
        }
        EXPECT_GT(changes, 8U);
    }
}

class ConflictingShots : public ::testing::TestWithParam<u32> {};

INSTANTIATE_TEST_SUITE_P(InMatchesFrom, ConflictingShots, ::testing::Range(0U, 1000U, 250U));

TEST_P(ConflictingShots, AlwaysConverge) {
    u64 rollbacks = 0;
    for (u64 seed = GetParam(); seed < GetParam() + 250; ++seed) {
        Random random(seed);
        const SimulatedLinkDef link{1 + seed % 8 * 1.0, seed % 5 * 1.0, seed % 7 * 0.05, 0.05, seed};
        Match match(sites::build_range, {}, link);
        match.judge = [&](Request&) { return random.below(8) != 0; };
        match.budget = seed % 3 == 0 ? 200 : World::unlimited;
        match.join(3);
        match.players[0]->budget = 100;
        for (u32 shot = 0; shot < 9; ++shot) {
            ASSERT_TRUE(sites::shoot_at_range(*match.players[shot % 3]->client, random.bits()));
            match.tick(random.below(5));
        }
        ASSERT_TRUE(match.drain() && match.agrees()) << seed;
        ASSERT_TRUE(match.repairs == 0 && match.left.empty()) << seed;
        for (const auto& player : match.players) rollbacks += player->client->stats().rollbacks;
    }
    EXPECT_GT(rollbacks, 750U);
}

TEST(Prediction, KeepsAListenerUpToDateThroughRollbacks) {
    for (u64 seed = 0; seed < 10 && !HasFailure(); ++seed) {
        Match match(sites::build_range, {}, {.delay = 6, .jitter = 3, .loss = 0.2, .seed = seed});
        invariants::Listener listener;
        Match::Player& player = match.add_player();
        player.after_step = [&] { EXPECT_EQ(listener.keep_up(player.world), ""); };
        match.join(1);
        for (u32 shot = 0; shot < 16; ++shot) {
            static_cast<void>(sites::shoot_at_range(*match.players[shot % 2]->client, seed << 8 | shot));
            match.tick(2);
        }
        ASSERT_TRUE(match.drain() && match.agrees());
    }
}

}  // namespace
}  // namespace sunder::testing
