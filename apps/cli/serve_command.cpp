#include <fmt/core.h>

#include <csignal>
#include <cstdio>

#include "apps/cli/commands.h"
#include "apps/common/online.h"
#include "apps/common/playback.h"

namespace sunder::apps {
namespace {

/// Ticks that it waits at the end for clients to have everything.
constexpr std::uint32_t longest_drain = 300;

/// And then, for those whose farewell is lost to ask again.
constexpr std::uint32_t farewell_ticks = 45;

volatile std::sig_atomic_t is_interrupted = 0;

struct ServeOptions {
    std::filesystem::path scene;
    PlaybackDef playback;
    ServerDef server;
    enet::Address address{.port = default_port};
    std::uint32_t awaited = 0;
    std::optional<std::uint64_t> ticks;
    bool json = false;
};

void report_events(const ServerEvents& events) {
    const auto number = [](PeerId peer) { return static_cast<std::uint64_t>(peer); };
    for (const auto& [peer, parting] : events.left)
        fmt::print(stderr, "Client {} has gone: {}\n", number(peer), describe(parting));
    for (const PeerId peer : events.joined) fmt::print(stderr, "Client {} has joined\n", number(peer));
    for (const auto& [peer, part] : events.repaired)
        fmt::print(stderr, "Client {} differed in part {}, and is sent it again\n", number(peer),
                   static_cast<std::uint32_t>(part));
}

void serve(ServeOptions& options) {
    if (options.awaited > options.server.max_clients) throw UsageError("--wait: it is more than --clients");
    const io::Scene scene = io::read_scene(options.scene);
    for (const std::string& warning : scene.warnings) warn(scene.file, warning);
    enet::Listener listener = listen_at(options.address, options.server.max_clients);
    const std::string level = options.scene.string();
    options.server.level = level;
    options.server.referee = &lenient_referee();
    options.playback.server = options.server;
    Playback playback(scene, options.playback);
    Server& server = *playback.server();
    for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { is_interrupted = 1; });
    fmt::print(stderr, "Listening on {}:{}\n", options.address.host, listener.port());

    Metronome metronome;
    const auto tick = [&](bool steps) {
        listener.receive(server);
        if (steps) {
            playback.step(playback.world().tick() + 1 == options.ticks);
            report_events(server.events());
        }
        listener.send(server);
        metronome.wait();
    };
    while (is_interrupted == 0 &&
           (server.peers().size() < options.awaited || (options.awaited > 0 && !server.is_drained())))
        tick(false);
    while (is_interrupted == 0 && playback.world().tick() != options.ticks) tick(true);
    is_interrupted = 0;
    for (std::uint32_t count = 0; count < longest_drain && is_interrupted == 0 && !server.is_drained(); ++count)
        tick(false);

    const std::vector<PeerId> peers(server.peers().begin(), server.peers().end());
    for (const PeerId peer : peers) server.disconnect(peer, Parting::left);
    for (std::uint32_t count = 0; count < farewell_ticks && !peers.empty(); ++count) tick(false);
    const World& world = playback.world();
    if (options.json)
        return fmt::print("{{\"hash\":\"{:016x}\",\"tick\":{},\"clients\":{}}}\n", world.hash(), world.tick(),
                          peers.size());
    fmt::print("Tick     {}\nClients  {}\nHash     {:016x}\n", world.tick(), peers.size(), world.hash());
}

}  // namespace

Command serve_command() {
    const auto options = std::make_shared<ServeOptions>();
    const auto set_address = [&address = options->address](const std::string& text) { address = parse_address(text); };
    std::vector<Flag> running = playback_flags(options->playback);
    running.push_back({"--ticks", "N", "Stop at tick N (default on Ctrl-C)", set_tick(options->ticks, UINT32_MAX)});
    std::vector<Flag> network = server_flags(options->server);
    network.push_back(
        {"--listen", "HOST:PORT",
         fmt::format("Where (default 127.0.0.1:{}); 0.0.0.0 is every interface, and port 0 any that is free",
                     default_port),
         set_address});
    network.push_back(
        {"--clients", "N", "The most at once (default 32)", set_whole(options->server.max_clients, 1, 1024)});
    network.push_back(
        {"--wait", "N", "Start the scene when N clients have joined", set_whole(options->awaited, 0, 1024)});
    return {.name = "serve",
            .summary = "Play a scene in real time for clients that join over ENet",
            .examples = "Example:\n  sunder serve scenes/tower.json --wait 1",
            .groups = {{"Options", {scene_argument(options->scene), json_flag(options->json)}},
                       {"Running", std::move(running)},
                       {"Network", std::move(network)}},
            .run = [options] { serve(*options); }};
}

}  // namespace sunder::apps
