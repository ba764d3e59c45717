#include "apps/sandbox/game/link.h"

#include <fmt/core.h>

namespace sunder::sandbox {

Link::Link(LinkDef def, std::string level)
    : def_(std::move(def)), level_(std::move(level)), is_under_way_(!def_.join && (!def_.host || def_.awaited == 0)) {
    if (def_.host) {
        listener_ = apps::listen_at(*def_.host, def_.server.max_clients);
        address_ = fmt::format("{}:{}", def_.host->host, listener_->port());
    } else if (def_.join) {
        connector_ = apps::connect_to(*def_.join);
        address_ = fmt::format("{}:{}", def_.join->host, def_.join->port);
    }
}

void Link::configure(apps::PlaybackDef& playback) const {
    playback.server.reset();
    playback.client.reset();
    if (connector_) playback.client.emplace();
    if (!listener_) return;
    ServerDef& server = playback.server.emplace(def_.server);
    server.level = level_;
    server.referee = &apps::lenient_referee();
}

void Link::receive(apps::Playback& playback) {
    if (listener_) listener_->receive(*playback.server());
    if (connector_) connector_->receive(*playback.client());
}

std::uint32_t Link::steps_due(apps::Playback& playback, DVec3 view) {
    if (Client* client = playback.client()) {
        client->set_view(view);
        const std::uint32_t steps = client->steps_due();
        is_under_way_ = client->phase() == Client::Phase::playing;

        // What came with the server's farewell is still in the world's queue.
        return client->phase() == Client::Phase::parted ? (playback.world().is_idle() ? 0 : 1) : steps;
    }
    if (is_under_way_) return 1;
    is_under_way_ = playback.server()->peers().size() >= def_.awaited && playback.server()->is_drained();
    return 0;
}

void Link::send(apps::Playback& playback) {
    if (listener_) listener_->send(*playback.server());
    if (connector_) connector_->send(*playback.client());
}

void Link::close(apps::Playback& playback) {
    if (Client* client = playback.client()) {
        client->leave();
        send(playback);
    }
    Server* server = playback.server();
    if (server == nullptr || server->peers().empty()) return;
    const std::span<const PeerId> peers = server->peers();
    for (const PeerId peer : std::vector(peers.begin(), peers.end())) server->disconnect(peer, Parting::left);

    // ENet drops what a client has not read by the time that the socket closes.
    constexpr int farewell_ticks = 45;
    apps::Metronome metronome;
    for (int tick = 0; tick < farewell_ticks; ++tick, metronome.wait()) {
        receive(playback);
        send(playback);
    }
}

std::string Link::describe(apps::Playback& playback) const {
    if (const Server* server = playback.server())
        return fmt::format("Hosting on {}, with {} joined", address_, server->peers().size());
    const Client* client = playback.client();
    if (client == nullptr) return {};
    if (client->phase() == Client::Phase::parted) return fmt::format("{}: {}", address_, client->reason());
    return (client->phase() == Client::Phase::playing ? "Joined " : "Joining ") + address_;
}

LinkStats traffic_of(apps::Playback& playback) {
    if (const Client* client = playback.client()) return client->stats().link;
    LinkStats total;
    const Server* server = playback.server();
    if (server == nullptr) return total;
    for (const PeerId peer : server->peers()) {
        const LinkStats own = server->stats(peer).value_or(LinkStats{});
        total.bytes_sent += own.bytes_sent;
        total.bytes_received += own.bytes_received;
        total.round_trip = std::max(total.round_trip, own.round_trip);
    }
    return total;
}

}  // namespace sunder::sandbox
