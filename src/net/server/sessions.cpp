#include "base/splice.h"
#include "net/server/server_data.h"
#include "world/saving/snapshot.h"

// How clients come and go.

namespace sunder::net {
namespace {

using Stage = Connection::Stage;

/// Answers a tick to strangers, and the strangers that the events of a step tell of.
constexpr u32 most_answers = 64;

/// A peer that greets again is taken to have restarted once it has been silent for this many ticks.
constexpr u32 ticks_to_restart = 2 * idle_ticks;

/// All who are ready by then share one snapshot, so rejoining in a loop costs the server little.
constexpr double seconds_between_snapshots = 0.5;

void say_farewell(ServerData& server, PeerId peer, Session session, Parting parting) {
    if (server.farewells.size() < most_answers) server.farewells.push_back({peer, session, parting});
}

void greet(ServerData& server, PeerId from, const Greeting& greeting) {
    if (greeting.protocol != protocol_version) return say_farewell(server, from, 0, Parting::other_protocol);
    if (greeting.game_version != server.def.game_version) return say_farewell(server, from, 0, Parting::other_game);
    if (Connection* known = server.find(from); known != nullptr && known->stage != Stage::opening) {
        if (known->link.ticks_since_heard() < ticks_to_restart) return;
        known->parting = Parting::left;
        drop_parted(server);
    }
    if (std::find(server.openings.begin(), server.openings.end(), from) != server.openings.end()) return;
    if (server.find(from) == nullptr) {
        Connections& all = server.connections;
        if (all.size() >= server.def.max_clients) return say_farewell(server, from, 0, Parting::full);
        server.last_session = static_cast<Session>(server.last_session % 0xffff + 1);
        all.insert(std::partition_point(all.begin(), all.end(), [&](const auto& own) { return own->peer < from; }),
                   std::make_unique<Connection>(from, server.last_session, server.census, server.def));
    }
    server.openings.push_back(from);
}

void welcome(ServerData& server, Connection& client) {
    const StressDef& stress = server.world.def.stress;
    Welcome own{server.def.tick_rate, stress.mode == StressMode::as_authored, stress.gravity, server.level, {}};
    for (const Shape& shape : server.world.shapes.all()) own.shapes.push_back({shape.data().name, shape.hash()});
    const auto bytes = share<Buffer<u8>>();
    BitCoder coder = BitCoder::writing(*bytes);
    code_welcome(coder, own);
    server.begin(ToClient::welcome);
    client.link.outbox.post(server.message, bytes);
    client.stage = Stage::welcomed;
}

void read_readiness(Connection& client) {
    const std::optional<std::span<const u8>> message = client.link.inbox.front();
    if (!message) return;
    BitCoder coder = BitCoder::reading(*message);
    if (code_kind<ToServer>(coder) != ToServer::ready || !coder.ok()) client.parting = Parting::malformed;
    client.link.inbox.pop();
    client.stage = Stage::ready;
}

void answer_stranger(ServerData& server, PeerId from, Session session) {
    Parting parting = Parting::timed_out;
    for (const ServerData::Farewell& own : server.departed)
        parting = own.peer == from && own.session == session ? own.parting : parting;
    say_farewell(server, from, session, parting);
}

// Events are net, and a paused server's do not pile up.
void tell_of_leaving(ServerEvents& events, const Connection& client) {
    const bool is_playing = client.stage == Stage::playing;
    if (!is_playing && client.parting == Parting::left) return;
    const std::size_t joined = events.joined.size(), left = events.left.size();
    events.joined.erase_if([&](PeerId peer) { return peer == client.peer; });
    events.left.erase_if([&](const PeerLeft& own) { return own.peer == client.peer; });
    const bool is_known = (is_playing && events.joined.size() == joined) || events.left.size() < left;
    if (is_known || left < most_answers) events.left.push_back({client.peer, *client.parting});
}

void admit_ready(ServerData& server) {
    const auto is_ready = [](const std::unique_ptr<Connection>& own) { return own->stage == Stage::ready; };
    server.ticks_since_snapshot = lesser(server.ticks_since_snapshot + 1, none / 2);
    if (server.ticks_since_snapshot < seconds_between_snapshots * server.def.tick_rate ||
        std::none_of(server.connections.begin(), server.connections.end(), is_ready))
        return;
    server.ticks_since_snapshot = 0;
    const auto snapshot = share<Buffer<u8>>();
    if (!write_snapshot(server.world, *snapshot)) return;
    server.broadcast.start_over();
    server.begin(ToClient::snapshot);
    for (const std::unique_ptr<Connection>& client : server.connections) {
        if (!is_ready(client)) continue;
        client->link.outbox.post(server.message, snapshot);
        client->snapshot_end = client->link.outbox.end();
        client->stage = Stage::playing;
        for (u32 slot = 0; slot < server.census.slot_count(); ++slot) {
            if (server.census[slot].is_resting) client->reporter.owe(slot);
        }
        server.next_events.joined.push_back(client->peer);
    }
}

}  // namespace

void receive(ServerData& server, PeerId from, std::span<const u8> packet) {
    if (from == PeerId{} || packet.size() > packet_size) return;
    if (const std::optional<Greeting> greeting = read_greeting(packet)) return greet(server, from, *greeting);
    BitCoder coder = BitCoder::reading(packet);
    const auto kind = static_cast<PacketKind>(coder.bits(0, 8));
    const auto session = static_cast<Session>(coder.bits(0, 16));
    Connection* client = server.find(from);
    if (!coder.ok() || session == 0) return;
    if (client == nullptr || client->session != session) {
        if (kind == PacketKind::data) answer_stranger(server, from, session);
        return;
    }
    if (kind == PacketKind::farewell) {
        client->parting = read_parting(coder);
    } else if (kind == PacketKind::data) {
        client->receive(coder, server.world.tick);
        if (client->stage == Stage::opening) welcome(server, *client);
        if (client->stage == Stage::welcomed) read_readiness(*client);
        if (client->link.inbox.is_broken()) client->parting = Parting::malformed;
    }
    if (client->parting) drop_parted(server);
}

void drop_parted(ServerData& server) {
    for (const std::unique_ptr<Connection>& client : server.connections) {
        if (!client->parting) continue;
        const ServerData::Farewell farewell{client->peer, client->session, *client->parting};
        while (!client->owned.empty()) release(server, client->owned.back());
        if (client->stage == Stage::opening) continue;
        server.farewells.push_back(farewell);
        if (server.departed.size() >= most_answers + server.def.max_clients) splice(server.departed, 0, 1);
        server.departed.push_back(farewell);
        tell_of_leaving(server.next_events, *client);
    }
    std::erase_if(server.connections, [](const std::unique_ptr<Connection>& own) { return own->parting.has_value(); });
}

void send(ServerData& server) {
    server.packets.clear();
    server.broadcast.close();
    admit_ready(server);
    const u64 tick = server.world.tick;
    const Beat beat{tick, std::exchange(server.tick_at_send, tick) == tick, server.census.has_lockstep()};
    for (const std::unique_ptr<Connection>& client : server.connections) client->send(beat, server.packets);
    drop_parted(server);
    for (const ServerData::Farewell& own : server.farewells)
        write_farewell(own.session, own.parting, server.packets.add(own.peer));
    for (const PeerId peer : server.openings) {
        if (const Connection* client = server.find(peer))
            begin_packet(PacketKind::opening, client->session, server.packets.add(peer));
    }
    server.farewells.clear();
    server.openings.clear();
}

}  // namespace sunder::net
