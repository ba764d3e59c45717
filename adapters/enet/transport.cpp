#include "adapters/enet/transport.h"

#include <enet/enet.h>

#include <algorithm>
#include <vector>

namespace sunder::enet {
namespace {

constexpr std::uint32_t spare_peers = 8;

/// What is beyond it waits for the next tick, so that a flood cannot keep a game from its frame.
constexpr std::uint32_t most_events_a_tick = 8192;

/// Ticks that a peer may stay without the server's knowing it.
constexpr std::uint32_t patience = 300;

/// Ticks that a client waits for an answer before it tries anew, which is sooner than ENet would.
constexpr std::uint32_t ticks_between_attempts = 120;

}  // namespace

/// ENet counts its users, so each socket starts and stops it.
struct Socket {
    struct Slot {
        PeerId id{};  ///< Each connection gets a new one.
        std::uint32_t ticks_unknown = 0;
    };

    Socket() : is_started(enet_initialize() == 0) {}
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    ~Socket() {
        for (ENetPeer& peer : peers()) enet_peer_disconnect_now(&peer, 0);
        if (host != nullptr) enet_host_destroy(host);
        if (is_started) enet_deinitialize();
    }

    Status open(const Address& named, bool listens, std::uint32_t peer_count) {
        address.port = named.port;
        if (!is_started || enet_address_set_host(&address, named.host.c_str()) != 0)
            return {Error::malformed, "the host is not known"};
        host = enet_host_create(listens ? &address : nullptr, peer_count, 1, 0, 0);
        if (host == nullptr) return {Error::mismatch, "the port is in use, or the address is not this machine's"};
        host->maximumPacketSize = packet_size;
        host->maximumWaitingData = std::size_t{1024} * packet_size;
        slots.resize(peer_count);
        return {};
    }

    std::span<ENetPeer> peers() const {
        return host != nullptr ? std::span(host->peers, host->peerCount) : std::span<ENetPeer>();
    }
    Slot& slot_of(const ENetPeer* peer) { return slots[static_cast<std::size_t>(peer - host->peers)]; }

    /// Calls `take(event)` for what has happened.
    template <class Take>
    void poll(Take take) {
        ENetEvent event;
        for (std::uint32_t count = 0; count < most_events_a_tick && enet_host_service(host, &event, 0) > 0; ++count) {
            // Sunder paces itself, so ENet is not to drop packets when the round trip wavers.
            if (event.type == ENET_EVENT_TYPE_CONNECT) event.peer->packetThrottleDeceleration = 0;
            take(event);
            if (event.type == ENET_EVENT_TYPE_RECEIVE) enet_packet_destroy(event.packet);
        }
    }

    static void send(ENetPeer& peer, std::span<const std::uint8_t> bytes) {
        ENetPacket* packet = enet_packet_create(bytes.data(), bytes.size(), ENET_PACKET_FLAG_UNSEQUENCED);
        if (packet != nullptr && enet_peer_send(&peer, 0, packet) != 0) enet_packet_destroy(packet);
    }

    bool is_started;
    ENetAddress address{};
    ENetHost* host = nullptr;
    std::vector<Slot> slots;  ///< One for each of the host's peers.
    std::uint64_t connections = 0;
};

Listener::Listener() = default;
Listener::Listener(Listener&&) noexcept = default;
Listener& Listener::operator=(Listener&&) noexcept = default;
Listener::~Listener() = default;

Status Listener::open(const Address& address, std::uint32_t max_clients) {
    socket_ = std::make_unique<Socket>();
    return socket_->open(address, true, std::min(max_clients, 1024U) + spare_peers);
}

std::uint16_t Listener::port() const {
    return socket_->host->address.port;
}

void Listener::receive(Server& server) {
    socket_->poll([&](const ENetEvent& event) {
        Socket::Slot& slot = socket_->slot_of(event.peer);
        if (event.type == ENET_EVENT_TYPE_RECEIVE)
            return server.receive(slot.id, {event.packet->data, event.packet->dataLength});
        server.disconnect(slot.id, Parting::left);
        slot = {event.type == ENET_EVENT_TYPE_CONNECT ? PeerId{++socket_->connections} : PeerId{}};
    });
}

void Listener::send(Server& server) {
    std::vector<Socket::Slot>& slots = socket_->slots;
    for (const Packet& packet : server.send()) {
        const auto slot =
            std::find_if(slots.begin(), slots.end(), [&](const Socket::Slot& own) { return own.id == packet.to; });
        if (slot != slots.end()) Socket::send(socket_->host->peers[slot - slots.begin()], packet.bytes);
    }
    enet_host_flush(socket_->host);
    for (ENetPeer& peer : socket_->peers()) {
        Socket::Slot& slot = socket_->slot_of(&peer);
        slot.ticks_unknown = slot.id != PeerId{} && !server.stats(slot.id) ? slot.ticks_unknown + 1 : 0;
        if (slot.ticks_unknown < patience) continue;
        enet_peer_disconnect_now(&peer, 0);
        slot = {};
    }
}

Connector::Connector() = default;
Connector::Connector(Connector&&) noexcept = default;
Connector& Connector::operator=(Connector&&) noexcept = default;
Connector::~Connector() = default;

Status Connector::open(const Address& address) {
    socket_ = std::make_unique<Socket>();
    return socket_->open(address, false, 1);
}

void Connector::receive(Client& client) {
    socket_->poll([&](const ENetEvent& event) {
        if (event.type == ENET_EVENT_TYPE_RECEIVE) client.receive({event.packet->data, event.packet->dataLength});
    });
}

void Connector::send(Client& client) {
    ENetPeer& peer = socket_->peers()[0];
    const bool is_connected = peer.state == ENET_PEER_STATE_CONNECTED;
    std::uint32_t& waited = socket_->slots[0].ticks_unknown;
    if (!is_connected && waited % ticks_between_attempts == 0 && client.phase() != Client::Phase::parted) {
        enet_peer_reset(&peer);
        enet_host_connect(socket_->host, &socket_->address, 1, 0);
    }
    waited = is_connected ? 0 : waited + 1;
    for (const Packet& packet : client.send()) {
        if (is_connected) Socket::send(peer, packet.bytes);
    }
    enet_host_flush(socket_->host);
}

}  // namespace sunder::enet
