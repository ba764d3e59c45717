#include <fmt/core.h>

#include "apps/cli/commands.h"
#include "apps/common/online.h"
#include "apps/common/playback.h"

namespace sunder::apps {
namespace {

struct JoinOptions {
    enet::Address address;
    std::filesystem::path scene;
    PlaybackDef playback;
    ClientDef client;
    std::optional<std::uint64_t> ticks;
    bool json = false;
};

void join(JoinOptions& options) {
    if (options.scene.empty()) options.scene = ask_for_scene(options.address, options.client.timeout);
    const io::Scene scene = io::read_scene(options.scene);
    options.playback.client = options.client;
    Playback playback(scene, options.playback);
    Client& client = *playback.client();
    const World& world = playback.world();
    enet::Connector connector = connect_to(options.address);

    bool has_joined = false;
    std::uint64_t bytes = 0;
    const auto is_done = [&] { return has_joined && options.ticks && world.tick() >= options.ticks; };
    for (Metronome metronome; client.phase() != Client::Phase::parted; metronome.wait()) {
        connector.receive(client);
        for (std::uint32_t steps = client.steps_due(); steps > 0 && !is_done(); --steps) {
            playback.step();
            for (const PartId part : client.events().repaired)
                fmt::print(stderr, "Part {} differed, and has been repaired\n", static_cast<std::uint32_t>(part));
        }
        if (client.phase() == Client::Phase::playing && !std::exchange(has_joined, true))
            fmt::print(stderr, "Joined at tick {}\n", world.tick());
        bytes = std::max(bytes, client.stats().link.bytes_received);
        if (is_done()) client.leave();
        connector.send(client);
    }
    if (!has_joined || client.parting() != Parting::left) throw_parting(options.address, client);

    // What came with the server's farewell is still in the world's queue.
    const std::uint64_t tick = world.tick();
    if (!world.is_idle()) playback.step(true);
    if (options.json)
        return fmt::print("{{\"hash\":\"{:016x}\",\"tick\":{},\"bytes\":{}}}\n", world.hash(), tick, bytes);
    fmt::print("Tick      {}\nReceived  {} bytes\nHash      {:016x}\n", tick, bytes, world.hash());
}

}  // namespace

Command join_command() {
    const auto options = std::make_shared<JoinOptions>();
    const auto set_address = [&address = options->address](const std::string& text) { address = parse_address(text); };
    std::vector<Flag> running = playback_flags(options->playback);
    running.push_back(
        {"--ticks", "N", "Leave at the server's tick N (default when it stops)", set_tick(options->ticks, UINT32_MAX)});
    running.push_back({"--timeout", "SECONDS", "Of silence before giving up (default 10)",
                       set_number(options->client.timeout, 1, 3600)});
    return {.name = "join",
            .summary = "Follow a server as a client with no window, and report the state that it ends in",
            .examples = "Example:\n  sunder join 127.0.0.1:7717",
            .groups = {{"Options",
                        {{"ADDRESS", "HOST:PORT", "The server", set_address, true},
                         {"--scene", "FILE", "Your copy of its scene (default the path that it was given)",
                          set_path(options->scene)},
                         json_flag(options->json)}},
                       {"Running", std::move(running)}},
            .run = [options] { join(*options); }};
}

}  // namespace sunder::apps
