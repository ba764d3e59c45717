#include "base/sort_distinct.h"
#include "base/splice.h"
#include "net/server/server_data.h"

namespace sunder {
namespace {

using net::Connection;

constexpr double lag_seconds = 0.25;

float within(float value, float low, float high) {
    return value >= low ? lesser(value, high) : low;
}

ServerDef within_limits(ServerDef def) {
    def.max_clients = lesser(def.max_clients, limits::clients);
    def.tick_rate = greater(10U, lesser(def.tick_rate, 240U));
    def.carry = lesser(def.carry, Carry::state);
    def.kbps = within(def.kbps, 32, 1e6f);
    def.join_kbps = within(def.join_kbps, 32, 1e6f);
    def.packet_overhead = lesser(def.packet_overhead, 200U);
    def.ticks_a_packet = greater(1U, lesser(def.ticks_a_packet, 8U));
    def.input_delay = lesser(def.input_delay, def.tick_rate);
    def.timeout = within(def.timeout, 1, 1e6f);
    def.limits.rate = within(def.limits.rate, 0, 1e6f);
    def.limits.input_rate = within(def.limits.input_rate, 1, 1e6f);
    return def;
}

bool is_playing(const Connection& client) {
    return client.stage == Connection::Stage::playing;
}

/// Those of the tick that has just been stepped: by their senders, and each sender's in the order of their arrival.
void take_inputs(ServerData& server) {
    const auto is_due = [&](const ServerData::WaitingInput& input) { return input.tick <= server.world.tick; };
    server.peers.clear();
    for (const ServerData::WaitingInput& input : server.waiting_inputs) server.peers.push_back(input.from);
    sort_distinct(server.peers);
    server.inputs.clear();
    for (const PeerId peer : server.peers) {
        for (const ServerData::WaitingInput& input : server.waiting_inputs) {
            if (input.from == peer && is_due(input)) server.inputs.add({peer, input.bytes});
        }
    }
    std::erase_if(server.waiting_inputs, is_due);
    server.inputs.list(server.next_events.inputs);
}

void close_frame(ServerData& server) {
    server.reports.clear();
    for (const u32 slot : server.census.turned()) {
        const net::Census::Entry& body = server.census[slot];
        if (body.carry == Carry::lockstep)
            server.reports.push_back(server.census.report_of(body, net::Report::coarsest));
    }
    std::sort(server.reports.begin(), server.reports.end(),
              [](const net::Report& a, const net::Report& b) { return a.id < b.id; });
    server.broadcast.close(server.next_events.inputs, server.reports);
    if (!server.auditor.update(server.broadcast.has_audience(), server.hashes)) return;
    BitCoder coder = server.begin(net::ToClient::check);
    net::code_hashes(coder, server.hashes);
    server.broadcast.post(server.message);
}

void publish(ServerData& server) {
    std::swap(server.events, server.next_events);
    ServerEvents& next = server.next_events;
    next.left.clear();
    next.joined.clear();
    next.repaired.clear();
    next.corrections.clear();
    next.blasts.clear();
    next.inputs.clear();
}

}  // namespace

ServerData::ServerData(WorldData& own_world, const ServerDef& own_def)
    : world(own_world),
      def(within_limits(own_def)),
      past(world, static_cast<u32>(std::ceil(lag_seconds * def.tick_rate))),
      tick_at_send(world.tick) {
    assert(world.witness == nullptr);
    world.witness = this;
    // The start of a longer one could be the name of another level.
    if (def.level.size() <= limits::level_bytes) level.assign(def.level);
}

ServerData::~ServerData() {
    world.witness = nullptr;
}

Connection* ServerData::find(PeerId peer) const {
    const auto found =
        std::partition_point(connections.begin(), connections.end(), [&](const auto& own) { return own->peer < peer; });
    return found != connections.end() && (*found)->peer == peer ? found->get() : nullptr;
}

void ServerData::before_commit(const CommandQueue::Entry& entry, const DamagePlan* plan) {
    Connection* client = nullptr;
    const auto is_its = [&](const Ticket& own) { return own.sequence == entry.sequence; };
    if (const Ticket* ticket = std::find_if(tickets.begin(), tickets.end(), is_its); ticket != tickets.end()) {
        client = find(ticket->peer);
        if (client != nullptr && client->session != ticket->session) client = nullptr;
        splice(tickets, static_cast<std::size_t>(ticket - tickets.begin()), 1);
    }
    const u32 place = broadcast.add(entry.command, plan, client != nullptr);
    if (client == nullptr) return;
    --client->waiting_requests;
    net::post_ruling(*this, *client, {entry.ticket, true, place});
}

void ServerData::after_commit(const Command& command) {
    using Type = Command::Type;
    if (command.type == Type::remove_part || command.type == Type::reset_part || command.type == Type::reset_all)
        past.forget();
}

bool ServerData::before_move(const Body& body, const Motion& motion) {
    if (!census.note_move(body.info.id, motion)) return false;
    past.note_move(body);
    return true;
}

void ServerData::after_load() {
    broadcast.start_over();
    for (const std::unique_ptr<Connection>& client : connections) {
        if (is_playing(*client)) client->parting = Parting::restarted;
    }
    net::drop_parted(*this);
    tickets.clear();
    waiting_inputs.clear();
    census.start_over();
    past.forget();
}

Server::Server(World& world, const ServerDef& def) {
    const WorldScope scope(world.data().def);
    data_ = std::make_unique<ServerData>(world.data(), def);
}

Server::Server(Server&&) noexcept = default;
Server& Server::operator=(Server&&) noexcept = default;
Server::~Server() = default;

void Server::receive(PeerId from, std::span<const u8> packet) {
    const WorldScope scope(data_->world.def);
    net::receive(*data_, from, packet);
}

StepStats Server::step(double budget) {
    ServerData& server = *data_;
    const WorldScope scope(server.world.def);
    server.broadcast.close();
    server.is_serving = true;
    for (const std::unique_ptr<Connection>& client : server.connections) {
        if (!is_playing(*client)) continue;
        net::follow_owner(server, *client);
        net::serve(server, *client);
    }
    server.is_serving = false;
    net::drop_parted(server);

    const StepStats stats = step_world(server.world, budget);
    server.census.update();
    server.past.begin_tick();
    take_inputs(server);
    close_frame(server);
    for (const std::unique_ptr<Connection>& client : server.connections) {
        if (is_playing(*client)) client->reporter.accrue();
    }
    publish(server);
    return stats;
}

const ServerEvents& Server::events() const {
    return data_->events;
}

std::span<const Packet> Server::send() {
    const WorldScope scope(data_->world.def);
    net::send(*data_);
    return data_->packets.packets();
}

void Server::disconnect(PeerId peer, Parting parting) {
    const WorldScope scope(data_->world.def);
    if (Connection* client = data_->find(peer)) client->parting = parting;
    if (!data_->is_serving) net::drop_parted(*data_);
}

std::span<const PeerId> Server::peers() const {
    const WorldScope scope(data_->world.def);
    data_->listed_peers.clear();
    for (const std::unique_ptr<Connection>& client : data_->connections) {
        if (is_playing(*client)) data_->listed_peers.push_back(client->peer);
    }
    return data_->listed_peers;
}

std::optional<LinkStats> Server::stats(PeerId peer) const {
    const Connection* client = data_->find(peer);
    return client != nullptr ? std::optional(client->link.stats()) : std::nullopt;
}

bool Server::is_drained() const {
    return std::all_of(data_->connections.begin(), data_->connections.end(), [](const auto& client) {
        return is_playing(*client) && client->link.stats().backlog == 0 && client->reporter.is_drained();
    });
}

void Server::set_carry(PartId part, Carry carry) {
    const WorldScope scope(data_->world.def);
    data_->census.set_carry(part, carry);
}

bool Server::is_resting(IslandId body) const {
    const u32 slot = data_->census.slot_of(body);
    return slot != none && data_->census[slot].is_resting;
}

void Server::set_view(PeerId peer, DVec3 at) {
    Connection* client = data_->find(peer);
    if (client == nullptr || !is_finite(at)) return;
    client->reporter.view = at;
    client->is_view_fixed = true;
}

Status Server::set_owner(IslandId body, PeerId peer) {
    const WorldScope scope(data_->world.def);
    return net::set_owner(*data_, body, peer);
}

PeerId Server::owner(IslandId body) const {
    const u32 slot = data_->census.slot_of(body);
    return slot != none ? data_->census[slot].owner : PeerId{};
}

Status Server::send_input(std::span<const u8> bytes) {
    const WorldScope scope(data_->world.def);
    if (bytes.size() > limits::input_bytes) return {Error::over_limit, "an input has more than 256 bytes"};
    data_->waiting_inputs.push_back({0, PeerId{}, {}});
    data_->waiting_inputs.back().bytes.assign(bytes);
    return {};
}

std::optional<RayHit> Server::cast_ray(u64 tick, DVec3 from, DVec3 direction, double range) const {
    const WorldScope scope(data_->world.def);
    const Ray ray{from, normalized(direction)};
    if (!is_finite(from) || !is_finite(ray.direction) || ray.direction == DVec3{} || !(range >= 0)) return std::nullopt;
    data_->past.look_at(tick);
    return data_->past.cast_ray(ray, lesser<double>(range, 4 * limits::world_coordinate));
}

}  // namespace sunder
