#include "base/random.h"
#include "families.h"
#include "support/match.h"
#include "support/sites.h"

namespace sunder::bench {
namespace {

using sites::Match;

constexpr u32 runs = 101;
constexpr u32 predictions = 10;

void build_wall(World& world) {
    static const Shape wall = sites::panel(4, 3, 0.012f);
    world.add_anchor(sites::floor);
    world.add_part({.shape = wall, .material = drywall});
}

Bullet random_shot(Random& random) {
    return {random.in_box({0, 0, 1}, {4, 3, 1}), {0, 0, -1}, 1800};
}

void shoot_up(Match& match, Random& random) {
    for (u32 shot = 0; shot < 1000; ++shot) require(bool(match.world.submit(random_shot(random))), "net", "a shot");
    match.tick();
}

// Both shoot in every tick, and a round trip takes ten, so each of the server's shots has to go under ten predictions.
void time_rollback(Session& session) {
    const std::string name = "net/rollback-10";
    if (!session.wants(name)) return;
    Random random(1);
    Match match(build_wall, {.ticks_a_packet = 1, .limits = {.rate = 100}}, {.delay = 5});
    shoot_up(match, random);
    match.join(1, {.delay = 0});
    Match::Player& player = *match.players[0];
    Client& client = *player.client;
    const auto exchange_shots = [&](u32) {
        require(match.world.submit(random_shot(random)) && client.submit(random_shot(random)), name, "a shot");
        match.server->step();
        for (const Packet& packet : match.server->send()) player.down.send(packet.bytes);
        player.down.advance([&](std::span<const u8> bytes, bool) { client.receive(bytes); });
        for (const Packet& packet : client.send()) player.up.send(packet.bytes);
        player.up.advance([&](std::span<const u8> bytes, bool) { match.server->receive(PeerId{1}, bytes); });
    };
    session.add_time(name, median_ms(runs, exchange_shots, [&] { client.step(); }));
    require(client.stats().predicted >= predictions && client.stats().rollbacks > runs * 3 / 4, name, "rollbacks");
}

void time_past_ray(Session& session) {
    const std::string name = "net/past-ray";
    if (!session.wants(name)) return;
    Random random(2);
    Match match(build_wall);
    shoot_up(match, random);
    Bullet last{};
    const auto shoot = [&](u32) {
        require(bool(match.world.submit(last = random_shot(random))), name, "a shot");
        match.tick();
    };
    u32 hits = 0;
    session.add_time(name, median_ms(runs, shoot, [&] {
                         hits += match.server->cast_ray(match.world.tick() - 15, last.at, last.direction) ? 1 : 0;
                     }));
    require(hits > runs * 3 / 4, name, "the wall was whole before its holes");
}

void time_serving(Session& session) {
    const std::string name = "net/serve-32";
    if (!session.wants(name)) return;
    const Shape blocks = sites::structure(sites::grid_blocks(40, 25, 1, 0.4f));
    const auto build = [&](World& world) {
        world.add_anchor(sites::floor);
        world.add_part({.shape = blocks, .material = brick});
    };
    Match match(build, {.ticks_a_packet = 1}, {.delay = 3});
    match.join(32);
    sites::ToyPhysics physics(match.world);
    physics.gravity = 0.1;
    require(bool(match.world.submit(Blast{{8, -20, 0}, 60, 1e11f})), name, "a blast");
    match.tick();
    std::span<const Packet> packets;
    const auto pass_on = [&](u32) {
        match.deliver(packets);
        physics.step();
    };
    session.add_time(name, median_ms(runs, pass_on, [&] {
                         match.server->step();
                         packets = match.server->send();
                     }));
    require(match.world.bodies().size() == 1000 && match.server->peers().size() == 32, name, "bodies and clients");
}

}  // namespace

void run_net(Session& session) {
    time_rollback(session);
    time_past_ray(session);
    time_serving(session);
}

}  // namespace sunder::bench
