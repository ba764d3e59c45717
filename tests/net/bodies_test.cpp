#include <deque>

#include "base/bytes.h"
#include "matches.h"

namespace sunder::testing {
namespace {

/// A wall of 10 by 10 blocks, which one blast scatters.
void build_blocks(World& world) {
    static const Shape blocks = sites::structure(sites::grid_blocks(10, 10, 1, 0.4f));
    world.add_anchor(sites::floor);
    world.add_part({.shape = blocks, .material = brick});
}

constexpr Blast scatter{{2, 2, 0}, 4, 1e8f};

/// Gives every peer its physics, and measures how far the first client is from the server.
struct Yard {
    explicit Yard(const ServerDef& def, const SimulatedLinkDef& link, void (*build)(World&) = build_blocks)
        : match(build, def, link) {
        match.before_step = [&] { physics.step(); };
        match.after_step = [&] {
            physics.correct(match.server->events().corrections);
            for (const IslandId id : match.world.bodies()) history[match.world.tick()][id] = *match.world.island(id);
        };
    }

    Match::Player& join(double gravity) {
        Match::Player& player = match.add_player();
        ToyPhysics& own = client_physics.emplace_back(player.world);
        own.gravity = gravity;
        if (gravity > 0) player.before_step = [&] { own.step(); };
        player.after_step = [&] {
            own.correct(player.client->events().corrections);
            if (&player == match.players[0].get()) measure(player);
        };
        return player;
    }

    void measure(const Match::Player& player) {
        for (const auto& [id, body] : history[player.world.tick()]) {
            if (body.motion.velocity != DVec3{}) errors.push_back(distance_apart(body, player.client->shown_pose(id)));
        }
    }

    double error_at(double share) {
        std::sort(errors.begin(), errors.end());
        return errors.at(static_cast<std::size_t>(share * static_cast<double>(errors.size() - 1)));
    }

    void expect_same_poses() const {
        for (const auto& player : match.players) {
            for (const IslandId id : match.world.bodies()) {
                ASSERT_TRUE(match.server->is_resting(id));
                EXPECT_EQ(hash_fields(player->world.island(id)->motion.pose),
                          hash_fields(match.world.island(id)->motion.pose));
            }
        }
    }

    Match match;
    ToyPhysics physics{match.world};
    std::deque<ToyPhysics> client_physics;
    std::map<u64, std::map<IslandId, IslandInfo>> history;
    std::vector<double> errors;
};

class EachCarry : public ::testing::TestWithParam<Carry> {};

INSTANTIATE_TEST_SUITE_P(Of, EachCarry, ::testing::Values(Carry::lockstep, Carry::snapshot, Carry::state));

TEST_P(EachCarry, BodiesRestInTheSamePlaceForEveryoneAndThenCostNothing) {
    Yard yard({.carry = GetParam()}, bad_link);
    const Match::Player& first = yard.join(9.81);
    yard.join(7);
    yard.match.tick(200);
    const auto idle_bytes = [&] {
        const u64 before = yard.match.server->stats(PeerId{1})->bytes_sent;
        yard.match.tick(600);
        return static_cast<double>(yard.match.server->stats(PeerId{1})->bytes_sent - before);
    };
    const double with_no_bodies = idle_bytes();
    ASSERT_TRUE(yard.match.world.submit(scatter));
    yard.match.tick(20);
    yard.join(9.81);
    yard.match.tick(400);
    yard.join(9.81);
    ASSERT_TRUE(yard.match.drain());
    ASSERT_GT(first.world.bodies().size(), 80U);
    yard.expect_same_poses();
    EXPECT_LT(idle_bytes(), 1.25 * with_no_bodies);
    yard.expect_same_poses();
}

TEST_P(EachCarry, NoSecondHasMoreThanItsBandwidth) {
    Yard yard({.carry = GetParam(), .kbps = 48}, good_link);
    yard.join(9.81);
    yard.match.tick(90);
    ASSERT_TRUE(yard.match.world.submit(scatter));
    std::vector<u64> totals;
    for (u32 tick = 0; tick < 300; ++tick) {
        yard.match.tick();
        const LinkStats stats = *yard.match.server->stats(PeerId{1});
        totals.push_back(stats.bytes_sent + 36 * stats.packets_sent);
    }
    u64 peak = 0;
    for (u32 tick = 60; tick < totals.size(); ++tick) peak = greater(peak, totals[tick] - totals[tick - 60]);
    EXPECT_LE(peak, 6000U);
    EXPECT_GT(peak, GetParam() == Carry::lockstep ? 2000U : 5400U);
}

TEST(Lockstep, KeepsDeterministicPhysicsExactOverABadLinkAndAfterAStall) {
    Yard yard({.carry = Carry::lockstep}, bad_link);
    Match::Player& player = yard.join(9.81);
    yard.match.tick(200);
    ASSERT_TRUE(player.client->submit(Blast{{2, 2, 0}, 4, 1e7f}));
    yard.match.tick(30);
    player.is_frozen = true;
    yard.match.tick(100);
    player.is_frozen = false;
    yard.match.tick(200);
    EXPECT_GT(yard.errors.size(), 1000U);
    EXPECT_EQ(yard.error_at(1), 0);
    EXPECT_LT(yard.match.world.tick() - player.world.tick(), 30U);
}

TEST(Lockstep, GivesEveryPeerTheSameInputsAtTheSameTicksAfterTheirDelay) {
    Match match(build_wall, {.carry = Carry::lockstep, .input_delay = 40}, bad_link);
    match.join(2);
    using Record = std::vector<std::tuple<u64, PeerId, u8>>;
    std::array<Record, 3> records;
    const auto note = [&](u32 peer, const World& world, const Buffer<Input>& inputs) {
        for (const Input& input : inputs) records[peer].emplace_back(world.tick(), input.from, input.bytes[0]);
    };
    match.after_step = [&] { note(0, match.world, match.server->events().inputs); };
    for (const u32 index : {0, 1}) {
        Match::Player& player = *match.players[index];
        player.after_step = [&, index] { note(index + 1, player.world, player.client->events().inputs); };
    }
    ASSERT_TRUE(match.drain());
    for (u32 tick = 0; tick < 100; ++tick) {
        for (const auto& player : match.players)
            ASSERT_TRUE(player->client->send_input(std::array{static_cast<u8>(player->world.tick())}));
        ASSERT_TRUE(match.server->send_input(std::array{static_cast<u8>(match.world.tick() + 1 - 40)}));
        match.tick();
    }
    match.tick(120);
    EXPECT_EQ(records[0].size(), 300U);
    EXPECT_TRUE(records[1] == records[0] && records[2] == records[0]);
    const auto is_on_time = [](const auto& own) { return static_cast<u8>(std::get<0>(own) - 40) == std::get<2>(own); };
    EXPECT_GT(std::count_if(records[0].begin(), records[0].end(), is_on_time), 280);
    EXPECT_EQ(match.server->send_input(std::vector<u8>(257)).error, Error::over_limit);
    EXPECT_EQ(match.players[0]->client->send_input(std::vector<u8>(257)).error, Error::over_limit);
}

TEST(Snapshots, MoveBodiesWithNoPhysicsAndCurvesAreCloserThanLines) {
    std::array<double, 2> errors{};
    for (const bool is_linear : {false, true}) {
        Yard yard({.carry = Carry::snapshot, .blends_linearly = is_linear, .kbps = 1000, .ticks_a_packet = 4},
                  good_link);
        yard.join(0);
        yard.match.tick(90);
        ASSERT_TRUE(yard.match.world.submit(scatter));
        yard.match.tick(200);
        errors[is_linear ? 1 : 0] = yard.error_at(0.5);
    }
    EXPECT_LT(errors[0], 0.004);
    EXPECT_LT(errors[0], errors[1]);
    EXPECT_LT(errors[1], 0.01);
}

TEST(State, CorrectsPhysicsThatDiffersAndSmoothsTheJumps) {
    Yard yard({}, {.delay = 3, .jitter = 1, .loss = 0.05});
    Match::Player& player = yard.join(5);
    yard.match.tick(90);
    ASSERT_TRUE(yard.match.world.submit(scatter));
    double jumps = 0, shown_jumps = 0;
    std::map<IslandId, IslandInfo> simulated;
    std::map<IslandId, Transform> shown;
    player.before_step = [&] {
        yard.client_physics[0].step();
        for (const IslandId id : player.world.bodies()) {
            simulated[id] = *player.world.island(id);
            shown[id] = player.client->shown_pose(id);
        }
    };
    for (u32 tick = 0; tick < 200; ++tick) {
        yard.match.tick();
        for (const Correction& own : player.client->events().corrections) {
            if (!simulated.contains(own.body)) continue;
            IslandInfo body = simulated[own.body];
            jumps += distance_apart(body, own.motion.pose);
            body.motion.pose = shown[own.body];
            shown_jumps += distance_apart(body, player.client->shown_pose(own.body));
        }
    }
    EXPECT_LT(yard.error_at(0.5), 0.06);
    EXPECT_GT(jumps, 1);
    EXPECT_LT(shown_jumps, jumps / 3);
}

void build_two_walls(World& world) {
    build_blocks(world);
    static const Shape blocks = sites::structure(sites::grid_blocks(10, 10, 1, 0.4f));
    world.add_part({.shape = blocks, .material = brick, .placement = {{150, 0, 0}}});
}

/// The corrections that a client gets for the bodies of each wall in their first second.
std::array<u32, 2> count_corrections(Yard& yard, const std::function<void(Client&)>& prepare) {
    Match::Player& player = yard.join(9.81);
    yard.physics.gravity = 1;
    yard.match.tick(90);
    prepare(*player.client);
    yard.match.tick(30);
    EXPECT_TRUE(yard.match.world.submit(scatter));
    EXPECT_TRUE(yard.match.world.submit(Blast{{152, 2, 0}, 4, 1e8f}));
    std::array<u32, 2> counts{};
    for (u32 tick = 0; tick < 60; ++tick) {
        yard.match.tick();
        for (const Correction& own : player.client->events().corrections)
            counts[player.world.island(own.body)->mass.centroid.x < 75 ? 0 : 1] += own.is_held ? 0 : 1;
    }
    return counts;
}

TEST(State, FavoursBodiesNearTheView) {
    Yard yard({}, good_link, build_two_walls);
    const auto [far, near] = count_corrections(yard, [](Client& client) { client.set_view({150, 0, 0}); });
    EXPECT_GT(far, 50U);
    EXPECT_GT(near, 2 * far);
}

TEST(Carrying, IsChosenForEachPart) {
    Yard yard({}, good_link, build_two_walls);
    const auto counts =
        count_corrections(yard, [&](Client&) { yard.match.server->set_carry(PartId{2}, Carry::lockstep); });
    EXPECT_GT(counts[0], 100U);
    EXPECT_EQ(counts[1], 0U);
}

TEST(Carrying, InLockstepEndsWithThePart) {
    Match match(build_two_walls, {}, good_link);
    match.server->set_carry(PartId{2}, Carry::lockstep);
    match.join(1);
    match.world.remove(PartId{2});
    match.tick(30);
    Client& client = *match.players[0]->client;
    ASSERT_TRUE(client.submit(shot_at(1, 1)));
    EXPECT_EQ(client.stats().predicted, 1U);
}

TEST(Carrying, GoesOnForABodyThatShrinksToDebris) {
    const auto build = [](World& world) {
        world.add_part({.shape = sites::structure(sites::grid_blocks(2, 1, 1, 0.08f)), .placement = {{0, 5, 0}}});
    };
    Yard yard({.carry = Carry::snapshot}, good_link, build);
    yard.physics.gravity = 3;
    yard.join(0);
    yard.match.tick(70);
    yard.match.world.remove(PieceId{PartId{1}, 1});
    yard.match.tick(200);
    ASSERT_EQ(yard.match.world.bodies().size(), 1U);
    yard.expect_same_poses();
}

TEST(Rests, ArriveWhileHundredsOfPacketsAreOnTheirWay) {
    const auto build = [](World& world) {
        const Shape block = sites::structure(sites::grid_blocks(1, 1, 1));
        for (u32 index = 0; index < 500; ++index) world.add_part({.shape = block, .placement = {{2.0 * index, 0, 0}}});
    };
    Yard yard({.kbps = 1e5f, .ticks_a_packet = 1}, {.delay = 25, .loss = 0.2}, build);
    Match& match = yard.match;
    match.before_step = match.after_step = {};
    match.join(1);
    Random random(1);
    for (u32 tick = 0; tick < 150; ++tick) {
        for (const IslandId id : match.world.bodies().subspan(tick < 50 ? 0 : 50)) {
            const DVec3 place = random.in_box({}, {99, 99, 99});
            match.world.set_motion(id, {{place}, place, place});
        }
        match.tick();
    }
    match.tick(30);
    ASSERT_TRUE(match.drain(600));
    yard.expect_same_poses();
}

TEST(Carrying, LeavesDebrisUnderItsMaterialsSizeToEachPeer) {
    const std::array<LocalSize, 1> sizes{{{brick.id, 100}}};
    Yard yard({.local_sizes = sizes}, good_link, build_two_walls);
    EXPECT_EQ(count_corrections(yard, [](Client&) {}), (std::array<u32, 2>{}));
    EXPECT_TRUE(yard.match.agrees());
}

void build_crate(World& world) {
    world.add_part({.shape = sites::solid(Box{{0, -6, 0}, {1, -5, 1}}, "crate")});
}

TEST(Ownership, PassesBetweenClientsWhoseMotionEveryoneFollows) {
    Yard yard({}, good_link, build_crate);
    constexpr IslandId crate{1};
    Match& match = yard.match;
    yard.join(9.81);
    yard.join(9.81);
    match.tick(90);
    for (const u32 owner : {0, 1}) {
        Match::Player& player = *match.players[owner];
        ASSERT_TRUE(player.client->claim(crate));
        match.tick(20);
        ASSERT_TRUE(player.client->owns(crate));
        EXPECT_FALSE(match.players[1 - owner]->client->owns(crate));
        EXPECT_EQ(match.server->owner(crate), PeerId{owner + 1});
        for (u32 tick = 0; tick < 20; ++tick) {
            yard.client_physics[owner].bodies[crate].pose.position.x += 0.1;
            match.tick();
        }
        match.tick(60);
        for (const World* world : {&match.world, &match.players[0]->world, &match.players[1]->world})
            EXPECT_NEAR(world->island(crate)->motion.pose.position.x, 2.0 * (owner + 1), 0.01);
    }
    match.players[1]->client->release(crate);
    ASSERT_TRUE(match.drain());
    EXPECT_EQ(match.server->owner(crate), PeerId{});
    match.tick(30);
    yard.expect_same_poses();
}

TEST(Ownership, NeedsTheRefereeAndIsLostByALeapOrByLeaving) {
    Yard yard({}, good_link, build_crate);
    constexpr IslandId crate{1};
    Match& match = yard.match;
    Client& client = *yard.join(9.81).client;
    match.tick(90);
    match.judge = [&](Request& request) { return request.body != crate; };
    ASSERT_TRUE(client.claim(crate));
    match.tick(20);
    EXPECT_FALSE(client.owns(crate));

    ASSERT_TRUE(match.server->set_owner(crate, PeerId{1}));
    match.tick(20);
    yard.client_physics[0].bodies[crate].pose.position.x += 100;
    match.tick(60);
    EXPECT_FALSE(client.owns(crate));
    EXPECT_NEAR(match.world.island(crate)->motion.pose.position.x, 0, 0.01);
    yard.expect_same_poses();

    ASSERT_TRUE(match.server->set_owner(crate, PeerId{1}));
    client.leave();
    match.tick(10);
    EXPECT_EQ(match.server->owner(crate), PeerId{});
}

TEST(Ownership, IsLostByManyShortLeaps) {
    Yard yard({}, good_link, build_crate);
    constexpr IslandId crate{1};
    yard.join(9.81);
    yard.match.tick(90);
    ASSERT_TRUE(yard.match.server->set_owner(crate, PeerId{1}));
    yard.match.tick(20);
    for (u32 tick = 0; tick < 60; ++tick) {
        yard.client_physics[0].bodies[crate].pose.position.x += 4;
        yard.match.tick();
    }
    EXPECT_EQ(yard.match.server->owner(crate), PeerId{});
    EXPECT_LT(yard.match.world.island(crate)->motion.pose.position.x, 100);
}

TEST(Ownership, EndsWithTheBodyInOnePlaceWhicheverNewsComesFirst) {
    for (u64 seed = 0; seed < 40 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Yard yard({.limits = {.speed = 1}}, {.delay = 2, .jitter = 2, .loss = 0.5, .seed = seed}, build_crate);
        constexpr IslandId crate{1};
        Match& match = yard.match;
        const Client& client = *yard.join(9.81).client;
        ASSERT_TRUE(match.drain() && match.server->set_owner(crate, PeerId{1}) && match.drain());
        ASSERT_TRUE(client.owns(crate));

        // The two leave in packets of their own.
        match.players[0]->down.def.loss = 1;
        yard.client_physics[0].bodies[crate].pose.position.x += 100;
        match.tick(8 + seed % 16);
        match.players[0]->down.def.loss = 0.5;
        match.tick(60);
        ASSERT_TRUE(match.drain());
        yard.expect_same_poses();
    }
}

}  // namespace
}  // namespace sunder::testing
