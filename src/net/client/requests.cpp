#include "net/client/client_data.h"
#include "world/damage/aim.h"

// The functions of Client that ask the server for something.

namespace sunder {
namespace {

using net::ToServer;

/// Bytes that the server has not acknowledged, above which nothing more is taken.
constexpr u64 most_backlog = 1 << 16;

Status check_playing(const ClientData& client) {
    if (client.phase != Client::Phase::playing) return {Error::mismatch, "the client has not joined a server"};

    // A verdict names its request by the lowest bits of its number.
    const Buffer<u32>& open = client.visit->open_requests;
    if ((!open.empty() && client.requests - open[0] + 1 >= limits::waiting_requests) ||
        client.visit->link.outbox.own_backlog() > most_backlog)
        return {Error::over_limit, "too many requests are waiting for the server"};
    return {};
}

void post_request(ClientData& client) {
    client.visit->link.outbox.post(client.message);
    client.visit->open_requests.push_back(++client.requests);
}

bool is_too_long(const Command& command) {
    // A byte of a command takes at most nine bits.
    constexpr u32 fixed_size = 256;
    const std::size_t size = sizeof(Vec2) * command.ring_points.size() + sizeof(u32) * command.ring_ends.size() +
                             sizeof(Vec4) * command.planes.size();
    return size * 9 / 8 + fixed_size > limits::request_bytes;
}

// It is aimed in world space alone, and the server aims it again at the bodies as they were at this tick.
template <class Damage>
Status request(ClientData& client, const Damage& damage, std::optional<IslandId> only = {}) {
    WorldData& world = client.world;
    const WorldScope scope(world.def);
    if (const Status playing = check_playing(client); !playing) return playing;
    Command& command = client.request;
    command = {};
    Status status = aim(world.state, damage, command);
    if (status) status = check(command);
    if (!status) return status;
    if (is_too_long(command)) return {Error::over_limit, "a request takes more than 4,096 bytes"};
    command.targets.resize(1);
    const u64 who = std::exchange(command.cause.who, 0);
    command.cause.tags &= ~(tags::stress | tags::contact);

    BitCoder coder = client.begin(ToServer::damage);
    net::Aim head{world.tick, only};
    net::code_aim(coder, head, world.tick);
    client.visit->request_codec.write(coder, command);
    post_request(client);
    if (!client.def.predicts || client.visit->clock.is_lockstep()) return {};
    command.cause.who = who;
    aim_from_ground(world.state, world.overlay.first_predicted_body(), only, command,
                    [](const Body& body) { return body.frame; });
    if (check(command)) world.overlay.add(client.requests, command);
    return {};
}

template <class Damage>
Status request_of_island(ClientData& client, Damage damage) {
    const std::optional<IslandId> only = std::exchange(damage.island, std::nullopt);
    return request(client, damage, only);
}

}  // namespace

Status Client::submit(const Bullet& bullet) {
    return request(*data_, bullet);
}

Status Client::submit(const Blast& blast) {
    return request(*data_, blast);
}

Status Client::submit(const Impact& impact) {
    return request_of_island(*data_, impact);
}

Status Client::submit(const Slice& slice) {
    return request(*data_, slice);
}

Status Client::submit(const Carve& carve) {
    return request(*data_, carve);
}

Status Client::submit(const ConvexCarve& carve) {
    return request(*data_, carve);
}

Status Client::submit(const Cutout& cutout) {
    return request(*data_, cutout);
}

Status Client::submit(const Fill& fill) {
    return request_of_island(*data_, fill);
}

Status Client::claim(IslandId body) {
    const WorldScope scope(data_->world.def);
    if (const Status status = check_playing(*data_); !status) return status;
    if (body >= data_->world.overlay.first_predicted_body())
        return {Error::mismatch, "the server has no such body yet"};
    BitCoder coder = data_->begin(ToServer::claim);
    net::code_body(coder, body);
    post_request(*data_);
    return {};
}

void Client::release(IslandId body) {
    const WorldScope scope(data_->world.def);
    if (!owns(body)) return;
    BitCoder coder = data_->begin(ToServer::release);
    net::code_body(coder, body);
    data_->visit->link.outbox.post(data_->message);
}

bool Client::owns(IslandId body) const {
    const net::Visit* visit = data_->visit.get();
    return visit != nullptr && std::binary_search(visit->owned.begin(), visit->owned.end(), body);
}

Status Client::send_input(std::span<const u8> bytes) {
    const WorldScope scope(data_->world.def);
    if (bytes.size() > limits::input_bytes) return {Error::over_limit, "an input has more than 256 bytes"};
    if (const Status status = check_playing(*data_); !status) return status;
    BitCoder coder = data_->begin(ToServer::input);
    net::code_tick(coder, data_->world.tick, data_->world.tick);
    coder.counted_bytes(bytes);
    data_->visit->link.outbox.post(data_->message);
    return {};
}

void Client::set_view(DVec3 at) {
    if (is_finite(at)) data_->view = at;
}

}  // namespace sunder
