#include "matches.h"
#include "net/protocol.h"

// Handshakes, rejoining, and clients that misbehave.

namespace sunder::testing {
namespace {

TEST(Handshake, RefusesAnotherVersionOfTheGame) {
    Match match(build_wall, {.game_version = 2}, bad_link);
    const Client& client = *match.add_player({.game_version = 3}).client;
    match.tick(120);
    EXPECT_EQ(client.phase(), Phase::parted);
    EXPECT_EQ(client.reason(), "the server and the client have different versions of the game");
}

TEST(Handshake, RefusesAnotherProtocolInWordsThatEveryVersionReads) {
    Match match(build_wall);
    const std::array<u8, 19> greeting{'G', 'S', 'N', 'D', 'N', 2, 0, 0, 0};
    match.server->receive(PeerId{9}, greeting);
    const std::span<const Packet> answers = match.server->send();
    ASSERT_EQ(answers.size(), 1U);
    EXPECT_EQ(std::vector(answers[0].bytes.begin(), answers[0].bytes.end()), (std::vector<u8>{'F', 0, 0, 5}));
    EXPECT_EQ(Parting{5}, Parting::other_protocol);
}

TEST(Handshake, NamesAnAssetThatDiffers) {
    Match match(sites::build_range, {}, good_link);
    Match::Player& player = match.add_player();
    player.world.add_shape(sites::solid(Box{{0, 0, 0}, {1, 1, 1}}, "slab"));
    match.tick(60);
    EXPECT_EQ(player.client->reason(), "the server and the client have different assets: slab");
    ASSERT_EQ(match.left.size(), 1U);
    EXPECT_EQ(match.left[0].parting, Parting::other_assets);
    EXPECT_LT(player.bulk_received, 200U);
}

TEST(Handshake, NamesAShapeThatIsFirstUsedLater) {
    Match match(build_wall, {}, good_link);
    match.join(1);
    match.world.add_part({.shape = sites::solid(Box{{0, 0, 5}, {1, 1, 6}}, "crate")});
    match.tick(30);
    EXPECT_EQ(match.players[0]->client->reason(), "the server and the client have different assets: crate");
}

TEST(Handshake, TellsAClientWhichLevelToLoad) {
    Match match(build_wall, {.level = "harbour"}, good_link);
    const Client& client = *match.add_player({.only_asks = true}).client;
    match.tick(60);
    EXPECT_EQ(client.level(), "harbour");
    EXPECT_EQ(client.phase(), Phase::parted);
    EXPECT_TRUE(match.left.empty() && !match.server->stats(PeerId{1}));
}

TEST(Handshake, TellsOfALevelWholeOrNotAtAll) {
    for (const std::size_t size : {1024, 1025}) {
        const std::string level(size, 'a');
        Match match(build_wall, {.level = level});
        match.join(1);
        EXPECT_EQ(match.players[0]->client->level(), size == 1024 ? level : "");
    }
}

// A client refuses a rate that is not from 10 to 240.
TEST(Handshake, SucceedsWithATickRateThatIsOutOfRange) {
    for (const u32 rate : {0, 241}) {
        Match match(build_wall, {.tick_rate = rate});
        const Client& client = *match.add_player().client;
        match.tick(200);
        EXPECT_EQ(client.phase(), Phase::playing) << rate;
    }
}

TEST(Handshake, RefusesOtherStress) {
    Match match(build_wall, {}, good_link, {.stress = {.mode = StressMode::as_authored}});
    Match::Player& player = match.add_player();
    player.client.reset();
    player.world = World();
    player.client.emplace(player.world);
    match.tick(60);
    EXPECT_EQ(player.client->parting(), Parting::other_stress);
}

TEST(Handshake, AGreetingFromAFalseAddressGetsLessThanItSent) {
    Match match(build_wall);
    Buffer<u8> greeting;
    net::write_greeting({}, greeting);
    match.server->receive(PeerId{9}, greeting);
    std::size_t answered = 0;
    for (u32 tick = 0; tick < 700; ++tick) {
        for (const Packet& packet : match.server->send()) answered += packet.bytes.size();
    }
    EXPECT_GT(answered, 0U);
    EXPECT_LT(answered, greeting.size());
    EXPECT_FALSE(match.server->stats(PeerId{9}));
}

/// Greets by hand, and returns the session that the server opens.
net::Session greet(Server& server, PeerId peer) {
    Buffer<u8> greeting;
    net::write_greeting({}, greeting);
    server.receive(peer, greeting);
    const std::span<const u8> opening = server.send().back().bytes;
    return static_cast<net::Session>(opening[1] | opening[2] << 8);
}

TEST(Handshake, APeerOpensOneSessionATick) {
    Match match(build_wall);
    Buffer<u8> greeting, farewell;
    net::write_greeting({}, greeting);
    for (net::Session session = 1; session < 100; ++session) {
        net::write_farewell(session, Parting::left, farewell);
        match.server->receive(PeerId{9}, greeting);
        match.server->receive(PeerId{9}, farewell);
    }
    match.tick();
    EXPECT_EQ(greet(*match.server, PeerId{9}), 2);
}

TEST(Handshake, AClientThatAnswersButNeverGetsReadyLosesItsPlace) {
    Match match(build_wall, {.timeout = 1});
    World world;
    Client client(world);
    for (u32 tick = 0; tick < 200; ++tick) {
        for (const Packet& packet : client.send()) match.server->receive(PeerId{9}, packet.bytes);
        for (const Packet& packet : match.server->send()) client.receive(packet.bytes);
    }
    EXPECT_EQ(client.parting(), Parting::too_slow);
}

TEST(Session, AClientThatWasKilledRejoinsAsTheSamePeer) {
    Match match(build_wall, {}, bad_link);
    match.join(1);
    Match::Player& player = *match.players[0];
    ASSERT_TRUE(player.client->submit(shot_at(1, 1)));
    match.tick(3);
    player.client.reset();
    player.client.emplace(player.world);
    ASSERT_TRUE(match.world.submit(shot_at(2, 2)));
    ASSERT_TRUE(match.drain());
    EXPECT_EQ(player.client->phase(), Phase::playing);
    EXPECT_TRUE(match.agrees());
    EXPECT_TRUE(has_hole(player.world, 2, 2));
}

TEST(Session, ALoadOnTheServerHasEveryClientJoinAgain) {
    Match match(build_wall, {}, bad_link);
    Buffer<u8> snapshot;
    EXPECT_TRUE(match.world.save(snapshot));
    match.join(2);
    ASSERT_TRUE(match.world.submit(shot_at(2, 2)));
    match.tick(200);
    ASSERT_TRUE(match.world.load(snapshot));
    match.tick(300);
    for (const auto& player : match.players) {
        EXPECT_EQ(player->client->phase(), Phase::playing);
        EXPECT_FALSE(has_hole(player->world, 2, 2));
        EXPECT_NEAR(static_cast<double>(match.world.tick() - player->world.tick()), 10, 8);
    }
}

TEST(Session, ALoadHasACrowdJoinAgain) {
    Match match([](World&) {}, {.max_clients = 200});
    Buffer<u8> snapshot;
    EXPECT_TRUE(match.world.save(snapshot));
    match.join(200);
    ASSERT_TRUE(match.world.load(snapshot));
    match.tick(60);
    EXPECT_EQ(match.server->peers().size(), 200U);
}

TEST(Session, OutlastsAPauseInWhichAClientGoesOnSending) {
    Match match(build_wall, {.timeout = 1, .limits = {.input_rate = 1e5f}}, good_link);
    match.join(1);
    match.is_paused = true;
    u32 sent = 0, taken = 0;
    for (u32 tick = 0; tick < 300; ++tick) {
        sent += match.players[0]->client->send_input(std::vector<u8>(200)) ? 1 : 0;
        match.tick();
    }
    match.is_paused = false;
    match.after_step = [&] { taken += count_of(match.server->events().inputs); };
    match.tick(200);
    EXPECT_TRUE(match.left.empty());
    EXPECT_EQ(taken, sent);
}

TEST(Session, IsKeptAliveAtTheLeastTickRateAndTimeout) {
    Match match(build_wall, {.tick_rate = 10, .timeout = 1});
    const Client& client = *match.add_player({.timeout = 1}).client;
    match.tick(200);
    EXPECT_EQ(client.phase(), Phase::playing);
}

TEST(Session, AClientThatJoinsInAPauseIsShownTheWorld) {
    Match match(build_wall, {}, good_link);
    match.is_paused = true;
    Match::Player& player = match.add_player();
    u32 loads = 0;
    player.after_step = [&] { loads += player.client->events().has_loaded ? 1 : 0; };
    match.tick(60);
    EXPECT_EQ(loads, 1U);
    EXPECT_FALSE(player.world.events().meshes_changed.empty());
}

TEST(Session, ThoseWhoComeAndGoInAPauseDoNotPileUp) {
    Match match(build_wall, {.tick_rate = 10});
    for (u64 peer = 1; peer <= 100; ++peer) {
        World world;
        Client client(world);
        while (client.phase() != Phase::parted) {
            for (const Packet& packet : match.server->send()) client.receive(packet.bytes);
            client.steps_due();
            for (const Packet& packet : client.send()) match.server->receive(PeerId{peer}, packet.bytes);
        }
    }
    match.server->step();
    EXPECT_EQ(match.server->events().left.size(), 64U);
}

TEST(Session, GivesAWorldItsOwnStressBack) {
    World world({.stress = {.mode = StressMode::as_authored}});
    EXPECT_EQ(Client(world).phase(), Phase::greeting);
    EXPECT_EQ(world.stress().role, StressRole::judge);
}

TEST(Session, EachEndHearsWhyTheOtherHasGone) {
    Match match(build_wall, {}, bad_link);
    match.join(3);
    match.server->disconnect(PeerId{1});
    match.players[1]->client->leave();
    match.players[2]->up.def.loss = match.players[2]->down.def.loss = 1;
    match.tick(700);
    EXPECT_EQ(match.players[0]->client->parting(), Parting::kicked);
    EXPECT_EQ(match.players[2]->client->parting(), Parting::timed_out);
    ASSERT_EQ(match.left.size(), 3U);
    EXPECT_EQ(match.left[1].parting, Parting::left);
    EXPECT_EQ(match.left[2].parting, Parting::timed_out);
}

TEST(Session, AStalledClientIsDroppedAndHoldsNoOneUp) {
    for (const Carry carry : {Carry::lockstep, Carry::state}) {
        Match match(build_wall, {.carry = carry, .max_backlog = 1000}, good_link);
        match.join(2);
        match.players[0]->is_frozen = true;
        for (u32 shot = 0; shot < 150; ++shot) {
            ASSERT_TRUE(match.world.submit(shot_at(0.1 + shot / 40.0, 1 + shot % 7 / 7.0)));
            match.tick();
            ASSERT_LE(match.world.tick() - match.players[1]->world.tick(), 12U);
        }
        ASSERT_EQ(match.left.size(), 1U);
        EXPECT_EQ(match.left[0].parting, Parting::too_slow);
    }
}

TEST(Session, GarbledPacketsFromOneClientHarmNoOther) {
    Match match(sites::build_range, {}, good_link);
    match.join(2);
    Match::Player& rogue = *match.players[0];
    Random random(1);
    u32 garbled = 0;
    rogue.tamper = [&](std::vector<u8>& packet) {
        if (random.below(8) != 0) return;
        const u32 place = random.below(count_of(packet));
        packet[place] ^= static_cast<u8>(1 << random.below(8));
        ++garbled;
    };
    for (u32 tick = 0; tick < 3000; ++tick) {
        if (rogue.client->phase() == Phase::parted) {
            rogue.client.reset();
            rogue.client.emplace(rogue.world, ClientDef{.timeout = 1});
        }
        if (tick % 16 == 0) static_cast<void>(rogue.client->submit(shot_at(random.between(0, 2), 1)));
        match.tick();
    }
    rogue.is_frozen = true;
    match.server->disconnect(PeerId{1});
    ASSERT_TRUE(match.drain());
    EXPECT_GT(garbled, 100U);
    EXPECT_EQ(match.players[1]->client->phase(), Phase::playing);
    EXPECT_TRUE(match.agrees());
}

/// Whether the server approves.
template <class Damage>
bool is_approved(Match& match, const Damage& damage) {
    Match::Player& player = *match.players[0];
    std::vector<Verdict> verdicts;
    player.after_step = [&] {
        for (const Verdict& verdict : player.client->events().verdicts) verdicts.push_back(verdict);
    };
    EXPECT_TRUE(player.client->submit(damage));
    EXPECT_TRUE(match.drain());
    player.after_step = {};
    EXPECT_TRUE(match.agrees());
    EXPECT_EQ(verdicts.size(), 1U);
    return verdicts.at(0).is_approved && verdicts[0].request == player.client->stats().requests;
}

TEST(Requests, PastTheLimitsAreRefusedWithoutTheReferee) {
    Match match(build_wall, {}, good_link);
    match.join(1);
    u32 asked = 0;
    match.judge = [&](Request&) { return ++asked > 0; };
    const std::array<Vec2, 3> corners{{{0, 0}, {0.2f, 0}, {0, 0.2f}}};
    const std::array<Ring, 1> rings{corners};
    EXPECT_FALSE(is_approved(match, Bullet{{1, 1, 2}, {0, 0, -1}, 2e7f}));
    EXPECT_FALSE(is_approved(match, Bullet{{1, 1, 2}, {0, 0, -1}, 1800, 0.06f}));
    EXPECT_FALSE(is_approved(match, Bullet{{1, 1, 2}, {0, 0, -1}, 1800, 0.01f, 1001}));
    EXPECT_FALSE(is_approved(match, Blast{{1, 1, 0}, 11, 1e3f}));
    EXPECT_FALSE(is_approved(match, Blast{{1, 1, 0}, 1, 1e3f, DVec3{12, 1, 0}}));
    EXPECT_FALSE(is_approved(match, Blast{.at = {1, 1, 0}, .radius = 1, .energy = 1e3f, .chunks = 65}));
    EXPECT_FALSE(is_approved(match, Slice{{1, 1, 0}, {1, 0, 0}}));
    EXPECT_FALSE(is_approved(match, Carve{{1, 1, 0}, {11, 0.1, 0.1}}));
    EXPECT_FALSE(is_approved(match, Cutout{rings, {{1, 1, 0}}}));
    EXPECT_EQ(asked, 0U);
    EXPECT_EQ(match.world.removed_volume(), 0);
    EXPECT_TRUE(is_approved(match, Cutout{rings, {{1, 1, 0}}, 1}));
    EXPECT_NEAR(match.world.removed_volume(), 0.02 * 0.012, 1e-6);

    const std::vector<Vec2> many(427, Vec2{1, 1});
    const std::array<Ring, 1> long_rings{many}, longest_rings{Ring(many).first(426)};
    EXPECT_TRUE(match.players[0]->client->submit(Cutout{longest_rings}));
    EXPECT_EQ(match.players[0]->client->submit(Cutout{long_rings}).error, Error::over_limit);
}

TEST(Requests, AreLimitedInRate) {
    Match match(build_wall, {.limits = {.rate = 10}}, good_link);
    match.join(1, {.predicts = false});
    u32 asked = 0;
    match.judge = [&](Request&) { return ++asked > 0; };
    u32 taken = 0;
    while (match.players[0]->client->submit(shot_at(0.1 + taken / 100.0, 1))) ++taken;
    EXPECT_EQ(taken, 256U);
    ASSERT_TRUE(match.drain());
    EXPECT_NEAR(asked, 11, 2);
}

TEST(Requests, GetTheirOwnVerdictsHoweverLongOneWaits) {
    Match match(build_wall, {.limits = {.rate = 1e4f}}, good_link);
    match.join(1, {.predicts = false});
    Client& client = *match.players[0]->client;
    u32 asked = 0;
    match.judge = [&](Request&) { return ++asked == 1; };
    match.budget = 0;
    for (u32 shot = 0; shot < 800; ++shot) {
        static_cast<void>(client.submit(shot_at(1, 1)));
        match.tick();
    }
    match.budget = World::unlimited;
    ASSERT_TRUE(match.drain());
    EXPECT_EQ(client.phase(), Phase::playing);
    EXPECT_TRUE(has_hole(match.players[0]->world, 1, 1));
}

TEST(Requests, CannotChooseWhoTheyAreFromOrPassForStress) {
    Match match(build_wall, {}, good_link);
    match.join(1);
    std::vector<Cause> causes;
    match.after_step = [&] {
        for (const Effect& effect : match.world.events().effects) causes.push_back(effect.cause);
    };
    match.judge = [&](Request& request) {
        EXPECT_EQ(request.at, (DVec3{1, 1, 2}));
        EXPECT_EQ(request.kind, Request::Kind::bullet);
        request.cause.who += 40;
        return true;
    };
    Bullet bullet = shot_at(1, 1);
    bullet.cause = {99, tags::stress | tags::blast | tags::first_own};
    EXPECT_TRUE(is_approved(match, bullet));
    ASSERT_FALSE(causes.empty());
    EXPECT_EQ(causes[0].who, 41U);
    EXPECT_EQ(causes[0].tags, tags::bullet | tags::first_own);
}

TEST(Requests, AreAllRefusedWithoutARefereeAndTheRefereeMayDropTheirSender) {
    Match match(build_wall, {}, good_link);
    match.join(1);
    match.judge = [&](Request& request) {
        match.server->disconnect(request.from);
        return false;
    };
    ASSERT_TRUE(match.players[0]->client->submit(shot_at(1, 1)));
    match.tick(30);
    EXPECT_EQ(match.players[0]->client->parting(), Parting::kicked);
    EXPECT_FALSE(has_hole(match.players[0]->world, 1, 1));

    match.players.clear();
    match.server.reset();
    match.server.emplace(match.world);
    match.join(1);
    EXPECT_FALSE(is_approved(match, shot_at(1, 1)));
}

TEST(Requests, AreTheOnlyWayToChangeAClientsWorld) {
    Match match(build_wall, {}, good_link);
    match.join(1);
    World& world = match.players[0]->world;
    EXPECT_EQ(world.submit(shot_at(1, 1)).error, Error::mismatch);
    EXPECT_EQ(world.add_anchor(sites::floor), AnchorId{});
    world.remove(PartId{1});
    match.tick(5);
    EXPECT_TRUE(match.agrees());
}

}  // namespace
}  // namespace sunder::testing
