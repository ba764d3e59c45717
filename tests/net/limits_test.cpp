#include "sunder/limits.h"

#include "matches.h"
#include "net/client/client_data.h"

namespace sunder::testing {
namespace {

/// For sending what Client would refuse to.
ClientData& insides_of(Match::Player& player) {
    return static_cast<ClientData&>(*player.world.data().witness);
}

TEST(NetLimits, OfClients) {
    World world;
    Server server(world, {.max_clients = 2000});
    const std::array<u8, 19> greeting{'G', 'S', 'N', 'D', 'N', 1};
    for (u64 peer = 1; peer <= 1025; ++peer) server.receive(PeerId{peer}, greeting);
    std::vector<PeerId> refused;
    for (const Packet& packet : server.send()) {
        if (packet.bytes[0] == 'F' && Parting{packet.bytes[3]} == Parting::full) refused.push_back(packet.to);
    }
    EXPECT_EQ(refused, std::vector{PeerId{1025}});
}

TEST(NetLimits, OfAPacket) {
    World world;
    Server server(world, {});
    const std::array<u8, 1201> padded{'G', 'S', 'N', 'D', 'N', 1};
    server.receive(PeerId{1}, padded);
    EXPECT_TRUE(server.send().empty());
    server.receive(PeerId{1}, std::span(padded).first(1200));
    EXPECT_EQ(server.send().size(), 1U);

    Match match([](World& own) { own.add_part({.shape = sites::structure(sites::grid_blocks(8, 8, 8))}); });
    std::size_t longest = 0;
    match.add_player().tamper = [&](std::vector<u8>& bytes) { longest = greater(longest, bytes.size()); };
    match.tick(60);
    EXPECT_TRUE(is_between(longest, 1100, 1200)) << longest;
}

TEST(NetLimits, OfTheBodiesThatAClientOwns) {
    const Shape crate = sites::solid(Box{{0, 0, 0}, {1, 1, 1}}, "crate");
    Match match([&](World& world) {
        for (int part = 0; part < 17; ++part) world.add_part({.shape = crate, .loose = true});
    });
    match.join(1);
    const std::vector bodies(match.world.bodies().begin(), match.world.bodies().end());
    ASSERT_EQ(bodies.size(), 17U);
    for (const IslandId body : bodies)
        EXPECT_EQ(match.server->set_owner(body, PeerId{1}).error,
                  body != bodies.back() ? Error::ok : Error::over_limit);
}

TEST(NetLimits, OfAMessageThatReachesTheServer) {
    const auto is_taken = [](u32 input_bytes, u32 padding) {
        Match match(build_wall);
        match.join(1);
        ClientData& client = insides_of(*match.players[0]);
        BitCoder coder = client.begin(net::ToServer::input);
        net::code_tick(coder, client.world.tick, client.world.tick);
        coder.counted_bytes(std::vector<u8>(input_bytes));
        client.message.append(std::vector<u8>(padding));

        // Only its start ever arrives, so its length alone must do.
        match.players[0]->tamper = [&](std::vector<u8>& bytes) {
            if (padding > 0 && client.visit != nullptr && client.visit->link.stats().bytes_sent > 2500) bytes.clear();
        };
        client.visit->link.outbox.post(client.message);
        match.tick(60);
        return match.left.empty() || match.left[0].parting != Parting::malformed;
    };
    EXPECT_TRUE(is_taken(limits::input_bytes, 0));
    EXPECT_FALSE(is_taken(limits::input_bytes + 1, 0));
    EXPECT_TRUE(is_taken(0, limits::request_bytes - 16));
    EXPECT_FALSE(is_taken(0, limits::request_bytes));
}

TEST(NetLimits, OfTheRequestsThatWaitOnTheServer) {
    Match match(build_wall, {.limits = {.rate = 1000}});
    match.join(1, {.predicts = false});
    match.budget = 0;
    u32 asked = 0;
    match.judge = [&](Request&) { return ++asked > 0; };
    for (u32 shot = 0; shot < limits::waiting_requests + 10; ++shot) {
        ASSERT_TRUE(match.players[0]->client->submit(shot_at(1, 1)));
        insides_of(*match.players[0]).visit->open_requests.clear();
    }
    match.tick(60);
    EXPECT_EQ(asked, limits::waiting_requests);
}

TEST(NetLimits, ASettingOutOfItsRangeIsTakenAsTheNearest) {
    const auto traffic = [](const ServerDef& def, u32 delay) {
        Match match(build_wall, def);
        match.join(1, {.delay = delay});
        for (u32 shot = 0; shot < 90; ++shot) {
            EXPECT_TRUE(match.players[0]->client->submit(shot_at(0.1 + shot / 30.0, 1)));
            match.tick();
        }
        match.tick(1500);
        return std::pair(match.traffic_hash, match.players[0]->world.tick());
    };
    const auto nearest = traffic({.kbps = 32, .join_kbps = 32, .packet_overhead = 200, .ticks_a_packet = 1}, 60);
    EXPECT_EQ(traffic({.kbps = 0, .join_kbps = -1, .packet_overhead = 999, .ticks_a_packet = 0}, 999), nearest);
    EXPECT_NE(traffic({.kbps = 32, .join_kbps = 32, .packet_overhead = 200, .ticks_a_packet = 1}, 50), nearest);
}

}  // namespace
}  // namespace sunder::testing
