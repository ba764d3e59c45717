#include "net/client/client_data.h"

namespace sunder {
namespace {

using Phase = Client::Phase;
using net::PacketKind;

constexpr u32 ticks_between_greetings = 6;
constexpr u32 ticks_between_answers = 2;
constexpr u32 farewell_copies = 3;

/// So many of the latest bytes of requests are in every packet until they are acknowledged.
constexpr u32 most_repeated = 200;

/// Bytes of a packet that are kept for what follows the stream.
constexpr u32 room_for_reports = 40 + 44 * limits::owned_bodies;

/// Outside lockstep, a client that is this many ticks out jumps, instead of hurrying or waiting.
constexpr i64 longest_drift = 60;
constexpr i64 most_steps = 4;

/// Repairs are forgotten in about this time.
constexpr double distrust_seconds = 20;

constexpr u32 longest_detail = 200;

ClientDef within_limits(ClientDef def) {
    def.delay = lesser(def.delay, 60U);
    def.timeout = def.timeout >= 1 ? lesser(def.timeout, 1e6f) : 1;
    return def;
}

void read_data(ClientData& client, BitCoder& coder) {
    net::Visit& visit = *client.visit;
    const u64 packet = client.follower.has_room() ? visit.link.begin_reading(coder) : 0;
    visit.link.fates.clear();
    if (packet == 0) return;
    net::Beat beat;
    net::code_beat(coder, beat, visit.link.inbox.arrived());
    if (!coder.ok() || !visit.history.read(coder, packet, beat.tick, client.follower.tick_rate)) return;
    const std::span<const net::Report> reports = visit.history.reports_in(packet);
    visit.link.end_reading(coder, packet, !reports.empty());
    client.follower.add(reports);
    if (packet < visit.last_heard) return;
    visit.last_heard = packet;
    visit.clock.note(beat);
}

void list_own_bodies(ClientData& client) {
    client.reports.clear();
    for (const IslandId id : client.visit->owned) {
        const Body* body = client.world.state.bodies.find(id);
        if (body == nullptr || id >= client.world.overlay.first_predicted_body()) continue;
        client.reports.push_back({.id = id, .has_velocity = true, .pivot = net::Pivot::of(body->info)});
        client.reports.back().set_motion(body->info.motion, body->info.mass.centroid);
    }
}

void send_data(ClientData& client) {
    net::Link& link = client.visit->link;
    const bool is_time = link.ticks_since_sent() >= ticks_between_answers;
    if (is_time || link.outbox.unsent() > 0) link.outbox.repeat(most_repeated);
    const bool has_chores = link.owes_answer() || !client.visit->owned.empty() || !client.visit->is_welcomed;
    if (link.outbox.next(1).size() == 0 && !(is_time && has_chores) && link.ticks_since_sent() < net::idle_ticks)
        return;

    list_own_bodies(client);
    BitCoder coder = net::begin_packet(PacketKind::data, client.visit->session, client.packets.add({}));
    link.begin_packet(coder, packet_size - (client.reports.empty() ? 40 : room_for_reports), false);
    if (coder.flag(client.view.has_value())) net::code_view(coder, client.view.value_or(DVec3{}));
    for (const u64 start = coder.position();; client.reports.pop_back()) {
        coder.truncate(start);
        net::code_reports(coder, client.reports, client.world.tick, limits::owned_bodies);
        if (coder.position() <= u64{8} * packet_size) break;
    }
    link.end_packet(coder, false);
}

/// What only a step can show.
bool has_work(ClientData& client) {
    return client.next_events.has_loaded || client.world.queue.size() > 0 || client.follower.has_due() ||
           (client.visit->link.inbox.front() && net::next_frame(client).value_or(0) <= client.world.tick);
}

u32 count_steps(ClientData& client) {
    const net::Clock& clock = client.visit->clock;
    const u64 target = clock.target(client.def.delay);
    i64 behind = static_cast<i64>(target - client.world.tick);
    if (!clock.is_lockstep() && std::abs(behind) > longest_drift) {
        client.world.tick = target - lesser<u64>(target, 1);
        behind = 1;
    }

    // One tick either way is left alone, or jitter would have it hurry and wait by turns.
    const i64 slack = clock.is_paused() ? 0 : 1;
    const i64 steps = behind + slack < 1 ? 0 : behind - slack <= 1 ? 1 : lesser(2 + behind / 8, most_steps);
    if (clock.is_lockstep())
        return static_cast<u32>(greater<i64>(0, lesser(steps, static_cast<i64>(clock.complete() - client.world.tick))));
    return steps == 0 && (client.world.overlay.has_unshown() || (clock.is_paused() && has_work(client)))
               ? 1
               : static_cast<u32>(steps);
}

void publish(ClientData& client) {
    client.inputs.list(client.next_events.inputs);
    std::swap(client.events, client.next_events);
    ClientEvents& next = client.next_events;
    next.has_loaded = false;
    next.corrections.clear();
    next.blasts.clear();
    next.verdicts.clear();
    next.owners_changed.clear();
    next.repaired.clear();
}

}  // namespace

ClientData::ClientData(WorldData& own_world, const ClientDef& own_def) : world(own_world), def(within_limits(own_def)) {
    assert(world.witness == nullptr);
    world.witness = this;
    collect_stress(world);
    world.is_follower = true;
    if (own_role == StressRole::judge) set_stress_role(world, StressRole::follow);
}

ClientData::~ClientData() {
    const WorldScope scope(world.def);
    world.overlay.clear();
    world.witness = nullptr;
    world.is_follower = false;
    if (own_role == StressRole::judge) set_stress_role(world, own_role);
}

void ClientData::part(Parting why, bool is_told, std::string_view detail) {
    const std::string_view words = describe(why);
    reason.assign(words);
    if (!detail.empty()) reason.append(std::string_view(": "));
    for (const char letter : detail.substr(0, longest_detail))
        reason.push_back(static_cast<u8>(letter) < 32 || letter == 127 ? '?' : letter);
    parting = why;
    phase = why == Parting::restarted ? Phase::greeting : Phase::parted;
    greeting_ticks = 0;
    world.overlay.clear();
    follower.clear();
    if (visit == nullptr) return;
    for (const u32 open : visit->open_requests) next_events.verdicts.push_back({open, false});
    for (const IslandId body : visit->owned) next_events.owners_changed.push_back({body, false});
    net::write_farewell(visit->session, why, farewell);
    farewells_left = is_told ? 0 : farewell_copies;
    visit.reset();
}

Client::Client(World& world, const ClientDef& def) {
    const WorldScope scope(world.data().def);
    data_ = std::make_unique<ClientData>(world.data(), def);
}

Client::Client(Client&&) noexcept = default;
Client& Client::operator=(Client&&) noexcept = default;
Client::~Client() = default;

void Client::receive(std::span<const u8> packet) {
    ClientData& client = *data_;
    const WorldScope scope(client.world.def);
    BitCoder coder = BitCoder::reading(packet);
    const auto kind = static_cast<PacketKind>(coder.bits(0, 8));
    const auto session = static_cast<net::Session>(coder.bits(0, 16));
    if (!coder.ok() || packet.size() > packet_size || client.phase == Phase::parted) return;
    if (client.phase == Phase::greeting && kind == PacketKind::opening && session != 0) {
        client.visit = std::make_unique<net::Visit>(session);
        client.visit->first_request = client.requests;
        client.phase = Phase::joining;
    }
    if (session != (client.visit != nullptr ? client.visit->session : 0)) return;
    if (kind == PacketKind::data && client.visit != nullptr) read_data(client, coder);
    if (kind != PacketKind::farewell) return;
    const Parting parting = net::read_parting(coder);
    if (!coder.ok()) return;

    // A server that leaves has the last word: what it has sent is queued for a last step.
    if (parting == Parting::left) net::take_messages(client, net::Taking::all);
    if (client.phase != Phase::parted) client.part(parting, true);
}

u32 Client::steps_due() {
    ClientData& client = *data_;
    const WorldScope scope(client.world.def);
    net::take_messages(client, net::Taking::between_steps);
    if (client.visit != nullptr) client.visit->clock.advance(client.visit->link.inbox.arrived());
    return client.phase == Phase::playing ? count_steps(client) : 0;
}

StepStats Client::step(double budget) {
    ClientData& client = *data_;
    const WorldScope scope(client.world.def);
    client.inputs.clear();
    net::take_messages(client, net::Taking::for_step);
    const bool is_lockstep = client.visit != nullptr && client.visit->clock.is_lockstep();
    const StepStats stats = step_world(client.world, is_lockstep ? World::unlimited : budget, is_lockstep);
    client.follower.update(client.next_events.corrections);
    publish(client);
    return stats;
}

const ClientEvents& Client::events() const {
    return data_->events;
}

std::span<const Packet> Client::send() {
    ClientData& client = *data_;
    const WorldScope scope(client.world.def);
    client.packets.clear();
    const double patience = net::patience_of(client.def.timeout, client.follower.tick_rate);
    if (client.visit != nullptr) {
        client.visit->link.advance();
        client.visit->link.fates.clear();
        client.visit->distrust *= 1 - 1 / (distrust_seconds * client.follower.tick_rate);
        client.visit->link.ticks_since_heard() > patience ? client.part(Parting::timed_out) : send_data(client);
    }
    for (; client.farewells_left > 0; --client.farewells_left) client.packets.add({}).assign(client.farewell);
    if (client.phase == Phase::greeting) {
        if (client.greeting_ticks % ticks_between_greetings == 0)
            net::write_greeting({.game_version = client.def.game_version}, client.packets.add({}));
        if (++client.greeting_ticks > patience) client.part(Parting::timed_out);
    }
    return client.packets.packets();
}

void Client::leave() {
    const WorldScope scope(data_->world.def);
    if (data_->phase != Phase::parted) data_->part(Parting::left);
}

Phase Client::phase() const {
    return data_->phase;
}

Parting Client::parting() const {
    return data_->parting;
}

std::string_view Client::reason() const {
    return {data_->reason.data(), data_->reason.size()};
}

std::string_view Client::level() const {
    return {data_->level.data(), data_->level.size()};
}

ClientStats Client::stats() const {
    const WorldData& world = data_->world;
    ClientStats stats{{}, data_->requests, world.overlay.size(), world.overlay.rollbacks()};
    if (const net::Visit* visit = data_->visit.get()) {
        stats.link = visit->link.stats();
        stats.ticks_behind =
            static_cast<u32>(lesser<u64>(visit->clock.latest() - lesser(visit->clock.latest(), world.tick), none));
    }
    return stats;
}

bool Client::is_drained() const {
    const net::Visit* visit = data_->visit.get();
    return data_->phase == Phase::playing && visit->link.inbox.taken() == visit->link.inbox.arrived() &&
           data_->world.queue.size() == 0 && visit->open_requests.empty() && !visit->awaits_repair &&
           visit->link.stats().backlog == 0;
}

Transform Client::shown_pose(IslandId body) const {
    const WorldScope scope(data_->world.def);
    const Body* found = data_->world.state.bodies.find(body);
    return found != nullptr ? data_->follower.shown_pose(*found) : Transform{};
}

}  // namespace sunder
