#include <set>

#include "matches.h"
#include "sunder/asset.h"
#include "sunder/set_piece.h"
#include "support/bunker.h"
#include "support/counting_allocator.h"
#include "support/grounds.h"
#include "world/world_data.h"

// Commands, joins and repairs.

namespace sunder::testing {
namespace {

struct Site {
    const char* name;
    void (*build)(World&);
    void (*damage)(World&, u64 seed, u32 index);
};

class Replication : public ::testing::TestWithParam<Site> {};

INSTANTIATE_TEST_SUITE_P(Of, Replication,
                         ::testing::Values(Site{"AYard", sites::build_yard, sites::damage_yard},
                                           Site{"ABunker", sites::build_bunker, sites::damage_bunker},
                                           Site{"AQuarry", grounds::build_quarry, grounds::damage_quarry}),
                         [](const auto& site) { return site.param.name; });

// The server's budget is short, so its commands are aimed at bodies that have split again by their turn.
TEST_P(Replication, ClientsThatJoinAtAnyTimeEndAsTheServerWithoutRepairs) {
    Match match(GetParam().build, {}, bad_link);
    ToyPhysics physics(match.world);
    physics.gravity = 1;
    match.before_step = [&] { physics.step(); };
    match.budget = 400;
    match.join(1);
    match.players[0]->budget = 700;
    for (u32 index = 0; index < 32; ++index) {
        GetParam().damage(match.world, 3, index);
        if (index % 5 == 4 && !match.world.bodies().empty()) match.world.remove(match.world.bodies()[0]);
        if (index == 10) match.add_player();
        match.tick(index % 4 == 3 ? 12 : 0);
    }
    ASSERT_TRUE(match.drain());
    match.tick(200);
    EXPECT_TRUE(match.agrees());
    EXPECT_EQ(match.repairs, 0U);
    EXPECT_TRUE(match.left.empty());
    EXPECT_EQ(match.server->peers().size(), 2U);
    EXPECT_GT(match.world.bodies().size(), 3U);
}

TEST(Stream, CarriesReinforcementsNewPartsAndResets) {
    Match match(sites::build_range, {}, bad_link);
    match.join(1);
    World& world = match.world;
    const std::vector<std::function<void()>> edits{
        [&] { EXPECT_TRUE(world.set_damage_scale(PartId{1}, 0.5f)); },
        [&] {
            EXPECT_TRUE(world.set_damage_scale(PieceId{PartId{2}, 0}, PieceId{PartId{2}, 1}, 0));
        },
        [&] { world.set_immunity(PartId{3}, tags::blast); },
        [&] {
            world.add_zone({{0, 0, -1}, {1, 1, 1}}, 0);
        },
        [&] {
            world.add_part({.shape = world.part(PartId{1})->def.shape, .placement = {{5, 0, 0}}, .user_data = 7});
        },
        [&] {
            EXPECT_TRUE(world.add_bond({PartId{2}, 0}, {PartId{2}, 15}, {1, 1, 0}, 0.01f));
        },
        [&] {
            world.break_bond({PartId{2}, 2}, {PartId{2}, 3});
        },
        [&] {
            world.remove(PieceId{PartId{2}, 5});
        },
        [&] { world.reset(PartId{2}); },
        [&] { world.remove(AnchorId{1}); },
        [&] { world.add_anchor(sites::floor); },
        [&] { world.reset(); },
        [&] { world.remove(PartId{1}); }};
    for (const auto& edit : edits) {
        const u64 before = world.hash();
        edit();
        ASSERT_TRUE(match.drain());
        EXPECT_NE(world.hash(), before);
        EXPECT_TRUE(match.agrees());
    }
    EXPECT_EQ(match.repairs, 0U);
    EXPECT_EQ(match.players[0]->world.part(PartId{4})->def.user_data, 7U);
}

TEST(Stream, CarriesWhatStressBreaksToAClientThatJoinsInTheMiddleOfTheCollapse) {
    const auto build = [](World& world) {
        world.add_anchor(sites::floor);
        world.add_part({.shape = sites::structure(sites::grid_blocks(4, 20, 2, 0.5f)), .material = brick});
    };
    Match match(build, {}, bad_link, {.stress = {.mode = StressMode::as_authored}});
    match.join(1);
    u32 strains = 0;
    match.players[0]->after_step = [&] { strains += count_of(match.players[0]->world.events().bonds_strained); };
    ASSERT_TRUE(match.world.submit(Carve{.at = {0.75, 0.75, 0.5}, .half_size = {0.7, 0.2, 1}}));
    match.add_player();
    match.tick(120);
    ASSERT_TRUE(match.drain());
    EXPECT_FALSE(match.world.bodies().empty());
    EXPECT_GT(strains, 0U);
    EXPECT_TRUE(match.agrees());
    EXPECT_EQ(match.repairs, 0U);
}

TEST(Stream, CarriesDamageStatesThatAClientPredicts) {
    const auto build = [](World& world) {
        const std::array<Mesh, 3> meshes{shapes::box({0, 0, 0}, {1, 3, 1}), shapes::box({0, 0, 0}, {1, 2, 1}),
                                         shapes::box()};
        const std::array<DamageState, 2> states{{{meshes[0].view(), 100}, {meshes[1].view(), 200}}};
        const std::array<ChunkSource, 1> sources{{{meshes[2].view()}}};
        Workspace workspace;
        Shape shape;
        EXPECT_TRUE(bake({.sources = sources, .states = states}, workspace, shape));
        world.add_anchor(sites::floor);
        world.add_part({.shape = shape});
    };
    Match match(build, {}, bad_link);
    match.join(2);
    for (const double volume : {2, 1}) {
        for (const u32 index : {0, 1}) {
            const auto energy = static_cast<float>(1508 * 120 / volume);
            ASSERT_TRUE(match.players[index]->client->submit(
                Blast{.at = {0.5, 0.9, 1}, .radius = 0.1f, .energy = energy, .core = 1}));
        }
        match.add_player();
        ASSERT_TRUE(match.drain() && match.agrees());
        for (const auto& player : match.players) EXPECT_NEAR(standing_volume(player->world), volume, 1e-6);
    }
    EXPECT_EQ(match.repairs, 0U);
}

TEST(Stream, CarriesASetPieceToAClientThatJoinsInTheMiddleOfIt) {
    SetPiece recording{.intact = {{{.shape = sites::structure(sites::grid_blocks(1, 2, 1), "post")}}}, .frames = 200};
    const std::array<Mesh, 1> fallen{shapes::box({3, 0, 0}, {4, 1, 1})};
    Workspace workspace;
    ASSERT_TRUE(make_aftermath(shapes::box().view(), fallen, stone, workspace, recording.aftermath));
    std::vector<SetPiecePlayer> views(3, SetPiecePlayer(recording, {{10, 0, 0}}, 5));
    Match match([&](World& world) { views[0].add_shapes(world); }, {}, bad_link);
    match.world.add_anchor(sites::floor);
    ASSERT_TRUE(views[0].add(match.world));
    match.before_step = [&] { views[0].update(match.world); };
    match.after_step = [&] { views[0].observe(match.world); };
    for (const u32 index : {1, 2}) {
        match.join(1);
        Match::Player& player = *match.players.back();
        player.after_step = [&, index] { views[index].observe(player.world); };
        EXPECT_EQ(views[0].trigger(match.world), index == 1);
        match.tick(40);
    }
    for (const u32 index : {1, 2}) {
        EXPECT_EQ(views[index].phase(), SetPiecePlayer::Phase::playing);
        EXPECT_EQ(views[0].frame() - views[index].frame(), match.world.tick() - match.players[index - 1]->world.tick());
    }
    match.tick(200);
    ASSERT_TRUE(match.drain() && match.agrees());
    for (const SetPiecePlayer& view : views) EXPECT_EQ(view.phase(), SetPiecePlayer::Phase::ended);
    EXPECT_EQ(match.repairs, 0U);
}

TEST(Stream, CostsAtMostTwentyBytesABulletAndNothingForOneThatMisses) {
    Match match(build_wall, {}, good_link);
    match.join(1);
    Random random(1);
    const auto cost_of = [&](const Bullet& bullet) {
        const u64 before = match.server->stats(PeerId{1})->backlog;
        EXPECT_TRUE(match.world.submit(bullet));
        match.server->step();
        return match.server->stats(PeerId{1})->backlog - before;
    };
    cost_of(shot_at(1, 1));
    std::vector<u64> hits, misses;
    for (u32 index = 0; index < 41; ++index) {
        const DVec3 from = random.in_box({-40, 0, 1}, {40, 10, 80});
        hits.push_back(cost_of({from, random.in_box({0, 0, 0}, {4, 3, 0}) - from, 1800}));
        misses.push_back(cost_of({from, {0, 1, 0}, 1800}));
    }

    // One step in thirty also posts hashes.
    std::sort(hits.begin(), hits.end());
    std::sort(misses.begin(), misses.end());
    EXPECT_GT(hits[0], 0U);
    EXPECT_LE(hits[37], 20U);
    EXPECT_EQ(misses[37], 0U);
}

TEST(Stream, ServesThirtyTwoClientsAndRefusesTheNext) {
    Match match(sites::build_range, {}, {.delay = 4, .jitter = 2, .loss = 0.1});
    match.join(32);
    for (u32 index = 0; index < 32; ++index) {
        EXPECT_TRUE(sites::shoot_at_range(*match.players[index]->client, index));
        match.tick();
    }
    const Client& last = *match.add_player().client;
    match.tick(60);
    ASSERT_TRUE(match.drain());
    EXPECT_TRUE(match.agrees());
    EXPECT_EQ(match.server->peers().size(), 32U);
    EXPECT_EQ(last.parting(), Parting::full);
}

TEST(Stream, TheServersMemoryDoesNotGrowWithTheMatch) {
    CountingAllocator allocator;
    Match match(sites::build_range, {}, bad_link, {.allocator = &allocator});
    ToyPhysics physics(match.world);
    match.before_step = [&] { physics.step(); };
    match.join(2, {.predicts = false});
    std::vector<std::size_t> held;
    for (u32 round = 0; round < 24; ++round) {
        for (u32 shot = 0; shot < 30; ++shot) {
            EXPECT_TRUE(sites::shoot_at_range(*match.players[shot % 2]->client, shot));
            match.tick(4);
        }
        ASSERT_TRUE(match.drain());
        match.world.reset();
        match.tick(30);
        held.push_back(allocator.bytes);
    }
    EXPECT_LT(static_cast<double>(held.back()), 1.1 * static_cast<double>(held[11]));
}

/// Does to a client's world what its server never did.
void corrupt(Match::Player& player, const std::function<void(World&)>& change) {
    Buffer<u8> snapshot;
    EXPECT_TRUE(player.world.save(snapshot));
    World copy;
    sites::build_range(copy);
    ASSERT_TRUE(copy.load(snapshot));
    change(copy);
    EXPECT_TRUE(copy.save(snapshot));
    ASSERT_TRUE(player.world.load(snapshot));
    player.client->step();
}

TEST(Repair, APartThatDiffersIsReportedAndSentAlone) {
    Match match(sites::build_range, {}, bad_link);
    match.join(2);
    ASSERT_TRUE(match.world.submit(Blast{{1, 2, -0.25}, 0.5f, 1e5f}));
    ASSERT_TRUE(match.drain());
    Match::Player& player = *match.players[0];
    corrupt(player, [](World& world) {
        EXPECT_TRUE(world.submit(Bullet{{0.3, 0.8, 1}, {0, 0, -1}, 100, 0.008f, 0.99f}));
    });
    ASSERT_FALSE(match.agrees());

    std::set<PartId> repaired, redrawn;
    player.after_step = [&] {
        repaired.insert(player.client->events().repaired.begin(), player.client->events().repaired.end());
        for (const MeshChanged& mesh : player.world.events().meshes_changed) redrawn.insert(mesh.id.part);
    };
    match.tick(400);
    EXPECT_TRUE(match.agrees());
    EXPECT_EQ(repaired, std::set{PartId{1}});
    EXPECT_EQ(redrawn, std::set{PartId{1}});
    EXPECT_EQ(match.repairs, 1U);
    EXPECT_TRUE(match.left.empty());
}

TEST(Repair, AClientRecoversFromAnyDifferenceWhileTheFightGoesOn) {
    for (u64 seed = 0; seed < 24; ++seed) {
        SCOPED_TRACE(seed);
        Match match(sites::build_range, {}, {.delay = 4, .jitter = 2, .loss = 0.1, .seed = seed});
        match.join(2);
        corrupt(*match.players[0], [&](World& world) {
            const DVec3 at = Random(seed).in_box({0, 0, -0.5}, {2, 2.3, 0});
            if (seed % 8 == 0) return world.remove(PartId{2});
            if (seed % 8 == 1) return world.remove(AnchorId{1});
            if (seed % 8 == 2) return static_cast<void>(world.add_anchor({{0, 2, -1}, {2, 3, 1}}));
            EXPECT_TRUE(world.submit(Blast{at, 0.6f, 1e5f}));
        });
        for (u32 shot = 0; shot < 20; ++shot) {
            static_cast<void>(sites::shoot_at_range(*match.players[shot % 2]->client, seed << 8 | shot));
            match.tick(10);
        }
        match.tick(600);
        ASSERT_TRUE(match.drain());
        EXPECT_EQ(match.players[0]->client->phase(), Phase::playing);
        EXPECT_TRUE(match.agrees());
    }
}

TEST(Repair, LeavesBodiesHeldWhereTheyHaveComeToRestMeanwhile) {
    const auto build = [](World& world) { world.add_part({.shape = sites::structure(sites::grid_blocks(8, 8, 1))}); };
    Match match(build, {.join_kbps = 32}, good_link);
    match.join(1);
    Match::Player& player = *match.players[0];
    constexpr IslandId body{1};
    player.world.data().state.part(PartId{1}).def.damage_scale = 2;
    for (u32 tick = 0; match.repairs == 0 && tick < 600; ++tick) {
        match.world.set_motion(body, {{{0, 0.1 * tick, 0}}});
        match.tick();
    }

    // The repair takes seconds to arrive.
    match.world.set_motion(body, {{{7, 0, 0}}});
    ASSERT_TRUE(match.drain());
    EXPECT_TRUE(match.agrees());
    EXPECT_EQ(player.world.island(body)->motion.pose.position, match.world.island(body)->motion.pose.position);
}

}  // namespace
}  // namespace sunder::testing
