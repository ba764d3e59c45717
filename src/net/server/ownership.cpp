#include "net/blend.h"
#include "net/server/server_data.h"

// Bodies that a client's physics moves.

namespace sunder::net {
namespace {

/// An owner may be this many seconds at full speed from where the server has its body.
constexpr double leeway_seconds = 0.25;

void tell(ServerData& server, Connection& client, IslandId body, bool is_own) {
    BitCoder coder = server.begin(ToClient::owner);
    code_body(coder, body);
    coder.flag(is_own);
    code_tick(coder, server.world.tick, server.world.tick);
    client.link.outbox.post(server.message);
}

/// Whether an owner can have moved its body so far by now.
bool pay_for_travel(ServerData& server, IslandId body, double metres) {
    Census::Entry& own = server.census[server.census.slot_of(body)];
    const double speed = server.def.limits.speed;
    const auto ticks = static_cast<double>(server.world.tick - std::exchange(own.owner_tick, server.world.tick));
    own.owner_leeway = lesser(own.owner_leeway + speed * ticks / server.def.tick_rate, speed * leeway_seconds) - metres;
    return own.owner_leeway >= 0;
}

}  // namespace

void release(ServerData& server, IslandId body) {
    const u32 slot = server.census.slot_of(body);
    for (const std::unique_ptr<Connection>& last : server.connections) {
        if (std::find(last->owned.begin(), last->owned.end(), body) == last->owned.end()) continue;
        last->owned.erase_if([&](IslandId own) { return own == body; });
        tell(server, *last, body, false);
        if (slot != none) last->reporter.owe(slot);
    }
    if (slot != none) server.census[slot].owner = {};
}

Status set_owner(ServerData& server, IslandId body, PeerId peer) {
    const u32 slot = server.census.slot_of(body);
    if (peer == PeerId{}) release(server, body);
    if (slot == none) return {Error::mismatch, "there is no such body"};
    Census::Entry& own = server.census[slot];
    if (own.owner == peer) return {};
    Connection* next = server.find(peer);
    if (next == nullptr || next->stage != Connection::Stage::playing)
        return {Error::mismatch, "no such client is playing"};
    if (own.is_local || own.carry != Carry::state) return {Error::mismatch, "the body is not carried as state"};
    if (next->owned.size() >= limits::owned_bodies) return {Error::over_limit, "the client owns 16 bodies"};

    release(server, body);
    own.owner = peer;
    own.owner_leeway = server.def.limits.speed * leeway_seconds;
    own.owner_tick = server.world.tick;
    next->owned.push_back(body);
    tell(server, *next, body, true);
    return {};
}

void follow_owner(ServerData& server, Connection& client) {
    for (u32 index = count_of(client.owned); index-- > 0;) {
        if (server.world.state.bodies.find(client.owned[index]) == nullptr) release(server, client.owned[index]);
    }
    const double speed = server.def.limits.speed;
    for (const Report& report : client.own_reports) {
        if (std::find(client.owned.begin(), client.owned.end(), report.id) == client.owned.end()) continue;
        const Body& body = *server.world.state.bodies.find(report.id);
        const DVec3 centroid = body.info.mass.centroid;
        const Motion motion = report.motion(centroid);
        const double radius = length(size_of(body.info.bounds)) / 2;
        const bool is_likely =
            check(motion.pose).error == Error::ok &&
            length(motion.velocity) + length(motion.spin) * radius / 2 <= speed &&
            pay_for_travel(server, report.id, distance_between(motion.pose, body.info.motion.pose, centroid, 0));
        if (!is_likely) {
            release(server, report.id);
            continue;
        }
        if (!server.before_move(body, motion)) continue;
        place_body(server.world, report.id, motion);
        server.next_events.corrections.push_back({report.id, motion, false});
    }
    client.own_reports.clear();
}

}  // namespace sunder::net
