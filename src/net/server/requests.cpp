#include "base/sort_distinct.h"
#include "net/server/server_data.h"
#include "world/damage/aim.h"
#include "world/saving/repair.h"

// What a client that is playing can ask for. None of it is trusted.

namespace sunder::net {
namespace {

using Type = Command::Type;

constexpr u32 most_messages_a_step = 64;
constexpr double bytes_a_request = 128;
constexpr u32 input_overhead = 4;

/// The tag of each type of damage.
constexpr std::array<Tags, 7> own_tags{tags::bullet, tags::blast, tags::impact, tags::slice,
                                       tags::carve,  tags::carve, tags::fill};

double reach_of(const Command& command) {
    if (command.type == Type::bullet) return command.extent;
    if (command.type == Type::slice && command.radius == 0) return std::numeric_limits<double>::infinity();
    double rings = 0;
    for (const Vec2 point : command.ring_points) rings = greater(rings, length(DVec3{point.x, point.y, 0}));
    const double sweep = command.type == Type::blast ? length(to_double(command.targets[0].along)) : 0;
    return command.radius + length(to_double(command.half_size) + DVec3{rings, 0, 0}) + sweep;
}

bool is_within(const RequestLimits& limits, const Command& command) {
    const bool is_bullet = command.type == Type::bullet;
    return command.energy <= limits.energy && command.chunks <= limits.chunks &&
           reach_of(command) <= (is_bullet ? limits.range : limits.reach) &&
           (!is_bullet || 2 * command.radius <= limits.diameter);
}

/// Only an approved request costs the others anything, but asking the referee takes time too.
bool pay(ServerData& server, Connection& client, std::size_t bytes) {
    const double cost = lesser<double>(greater(1.0, static_cast<double>(bytes) / bytes_a_request),
                                       greater(server.def.limits.rate, 1.0f));
    if (client.request_allowance.left < cost || client.waiting_requests >= limits::waiting_requests) return false;
    client.request_allowance.left -= cost;
    return server.def.referee != nullptr;
}

bool approve_damage(ServerData& server, Connection& client, const Aim& aim) {
    Command& command = server.request;
    const Target seen = command.targets[0];
    const Tags tags = (command.cause.tags & ~(tags::first_own - 1)) | own_tags[static_cast<u8>(command.type)];
    Request request{client.peer,
                    static_cast<Request::Kind>(command.type),
                    server.past.look_at(aim.tick),
                    to_double(seen.at),
                    command.type <= Type::slice ? to_double(seen.along) : DVec3{},
                    command.energy,
                    static_cast<float>(reach_of(command)),
                    {static_cast<u64>(client.peer), tags},
                    ground};
    const u64 tick = request.tick;
    if (!server.def.referee->approve(request)) return false;

    command.cause = {request.cause.who, tags};
    command.id = command.type == Type::fill ? command.id : 0;
    server.past.look_at(tick);
    const State& state = server.world.state;
    aim_from_ground(state, state.bodies.next_id(), aim.only, command,
                    [&](const Body& body) { return server.past.frame_of(body.info.id); });
    if (command.type == Type::fill && (command.targets.empty() || is_too_large_to_fill(state, command))) return false;
    server.world.queue.draft() = command;
    if (!enqueue(server.world, 0, client.requests)) return false;
    server.tickets.push_back({client.peer, client.session, server.world.queue.last_sequence()});
    ++client.waiting_requests;
    if (command.type == Type::blast) server.next_events.blasts.push_back(blast_of(command));
    return true;
}

void read_damage(ServerData& server, Connection& client, BitCoder& coder, std::size_t bytes) {
    Aim aim;
    code_aim(coder, aim, server.world.tick);
    Command& command = server.request = {};
    if (!client.codec.read(coder, server.world.shapes, command)) return;
    const bool may_name_island = command.type == Type::impact || command.type == Type::fill;
    if (!coder.require(command.is_damage() && command.targets.size() == 1 && command.targets[0].island == ground &&
                       (!aim.only || may_name_island)))
        return;
    ++client.requests;
    if (!pay(server, client, bytes) || !is_within(server.def.limits, command) || !approve_damage(server, client, aim))
        post_ruling(server, client, {client.requests, false});
}

void read_claim(ServerData& server, Connection& client, BitCoder& coder) {
    const IslandId body = code_body(coder, {});
    ++client.requests;
    const u32 slot = server.census.slot_of(body);
    bool is_approved = pay(server, client, 0) && slot != none;
    if (is_approved) {
        Request request{client.peer,
                        Request::Kind::claim,
                        server.world.tick,
                        server.census[slot].place,
                        {},
                        0,
                        0,
                        {static_cast<u64>(client.peer), 0},
                        body};
        is_approved = server.def.referee->approve(request) && set_owner(server, body, client.peer);
    }
    post_ruling(server, client, {client.requests, is_approved});
}

/// False if it has to wait.
bool read_input(ServerData& server, Connection& client, BitCoder& coder) {
    const u64 now = server.world.tick;
    const u64 tick = lesser(code_tick(coder, 0, now), now) + server.def.input_delay;
    const std::span<const u8> bytes = coder.counted_bytes({});
    if (!coder.require(bytes.size() <= limits::input_bytes)) return true;
    if (client.input_allowance.left <= 0) return false;
    client.input_allowance.left -= static_cast<double>(bytes.size() + input_overhead);
    server.waiting_inputs.push_back({tick, client.peer, {}});
    server.waiting_inputs.back().bytes.assign(bytes);
    return true;
}

/// False if it has to wait.
bool read_message(ServerData& server, Connection& client, std::span<const u8> message) {
    BitCoder coder = BitCoder::reading(message);
    switch (code_kind<ToServer>(coder)) {
        case ToServer::damage:
            read_damage(server, client, coder, message.size());
            break;
        case ToServer::input:
            if (!read_input(server, client, coder)) return false;
            break;
        case ToServer::claim:
            read_claim(server, client, coder);
            break;
        case ToServer::release:
            if (const IslandId body = code_body(coder, {});
                std::find(client.owned.begin(), client.owned.end(), body) != client.owned.end())
                release(server, body);
            break;
        case ToServer::repair:
            code_parts(coder, client.wanted_parts);
            break;
        default:
            coder.require(false);
    }
    if (!coder.ok() || !coder.at_end()) client.parting = Parting::malformed;
    return true;
}

// One a second at most, and not before the last has arrived.
void repair(ServerData& server, Connection& client) {
    client.ticks_since_repair = lesser(client.ticks_since_repair + 1, server.def.tick_rate);
    Buffer<PartId>& parts = client.wanted_parts;
    if (parts.empty() || client.ticks_since_repair < server.def.tick_rate ||
        client.link.outbox.delivered() < client.repair_end)
        return;
    sort_distinct(parts);
    const auto bytes = share<Buffer<u8>>();
    client.ticks_since_repair = 0;
    if (!write_repair(server.world, parts, *bytes)) return;
    server.broadcast.close();
    server.begin(ToClient::repair);
    client.link.outbox.post(server.message, bytes);
    client.repair_end = client.link.outbox.end();
    for (const PartId part : parts) server.next_events.repaired.push_back({client.peer, part});
    parts.clear();
    server.auditor.doubt_all();
    for (u32 slot = 0; slot < server.census.slot_count(); ++slot) {
        if (server.census[slot].is_resting) client.reporter.owe(slot, 0);
    }
}

}  // namespace

void post_ruling(ServerData& server, Connection& client, Ruling ruling) {
    BitCoder coder = server.begin(ToClient::verdict);
    code_ruling(coder, ruling, ruling.request);
    client.link.outbox.post(server.message);
}

void serve(ServerData& server, Connection& client) {
    const RequestLimits& limits = server.def.limits;
    client.request_allowance.grow(double{limits.rate} / server.def.tick_rate, greater(limits.rate, 1.0f));
    client.input_allowance.grow(double{limits.input_rate} / server.def.tick_rate, limits.input_rate);
    for (u32 count = 0; count < most_messages_a_step && !client.parting; ++count) {
        const std::optional<std::span<const u8>> message = client.link.inbox.front();
        if (!message || !read_message(server, client, *message)) break;
        client.link.inbox.pop();
    }
    if (client.link.inbox.is_broken()) client.parting = Parting::malformed;
    if (!client.parting) repair(server, client);
}

}  // namespace sunder::net
