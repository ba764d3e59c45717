#include <fmt/format.h>

#include "apps/cli/commands.h"
#include "apps/cli/netsim/match.h"
#include "apps/common/online.h"
#include "io/error.h"
#include "io/text.h"

namespace sunder::apps {
namespace {

struct NetsimOptions {
    std::filesystem::path scene;
    MatchDef match;
    float latency = 0, jitter = 0, loss = 0, duplication = 0;
    bool json = false;
};

void print_json(const MatchReport& report, std::span<const std::string> warnings) {
    std::vector<std::string> texts;
    for (const std::string& warning : warnings) texts.push_back(io::json_string(warning));
    fmt::print(R"({{"server_hash":"{:016x}","client_hashes":["{:016x}"],"tick":{},"freed_pieces":{},"peak_kbps":{},)"
               R"("mean_kbps":{},"position_error":{},"position_error_p95":{},"rest_error":{},"join_bytes":{},)"
               R"("join_seconds":{},"repairs":{},"warnings":[{}]}})"
               "\n",
               report.server_hash, fmt::join(report.client_hashes, "\",\""), report.ticks, report.freed_pieces,
               report.peak_kbps, report.mean_kbps, report.median_error, report.high_error, report.rest_error,
               report.join_bytes, report.join_seconds, report.repairs, fmt::join(texts, ","));
}

void print_table(const MatchReport& report) {
    const auto agreeing = std::count(report.client_hashes.begin(), report.client_hashes.end(), report.server_hash);
    fmt::print("Tick       {}\nHash       {:016x} on the server and {} of {} clients, after {} repairs\n", report.ticks,
               report.server_hash, agreeing, report.client_hashes.size(), report.repairs);
    fmt::print("Freed      {} pieces\nBandwidth  {:.1f} kbit/s at most, {:.1f} on average\n", report.freed_pieces,
               report.peak_kbps, report.mean_kbps);
    fmt::print("Error      {:.3f} m (median), {:.3f} m (95%), {:.3f} m at rest\n", report.median_error,
               report.high_error, report.rest_error);
    fmt::print("Join       {:.1f} s and {} bytes, at the slowest\n", report.join_seconds, report.join_bytes);
}

void simulate(NetsimOptions& options) {
    const io::Scene scene = io::read_scene(options.scene);
    constexpr double ticks_a_millisecond = ticks_a_second / 1000.0;
    SimulatedLinkDef& link = options.match.link;
    link = {options.latency / 2 * ticks_a_millisecond, options.jitter * ticks_a_millisecond, options.loss,
            options.duplication, link.seed};
    const MatchReport report = play_match(scene, options.match);
    std::vector<std::string> warnings = scene.warnings;
    if (!report.has_come_to_rest) warnings.emplace_back("bodies were still moving a minute after the last event");
    for (const std::string& warning : warnings) warn(scene.file, warning);
    options.json ? print_json(report, warnings) : print_table(report);
}

}  // namespace

Command netsim_command() {
    const auto options = std::make_shared<NetsimOptions>();
    MatchDef& match = options->match;
    const auto set_seed = [&match](const std::string& text) { match.link.seed = io::parse_whole(text, 0, UINT64_MAX); };
    std::vector<Flag> running = playback_flags(match.playback);
    running.push_back({"--ticks", "N", "Stop the server at tick N", set_tick(match.ticks, io::scene_limits::tick)});
    std::vector<Flag> peers = server_flags(match.server);
    peers.push_back(
        {"--delay", "TICKS", "The clients' jitter buffer (default 6)", set_whole(match.client.delay, 0, 60)});
    peers.push_back({"--clients", "N", "How many (default 2)", set_whole(match.clients, 1, 256)});
    peers.push_back(
        {"--late-join", "TICK", "The last client joins then", set_tick(match.late_join, io::scene_limits::tick)});
    return {
        .name = "netsim",
        .summary = "Play a scene on a server and its clients across a simulated network",
        .examples = "Example:\n  sunder netsim scenes/tower.json --latency 100 --loss 0.05 --ticks 600",
        .groups = {{"Options", {scene_argument(options->scene), json_flag(options->json)}},
                   {"Running", std::move(running)},
                   {"Peers", std::move(peers)},
                   {"The link",
                    {{"--latency", "MS", "The round trip (default 0)", set_number(options->latency, 0, 4000)},
                     {"--jitter", "MS", "Each packet takes up to this much more or less",
                      set_number(options->jitter, 0, 1000)},
                     {"--loss", "FRACTION", "Of the packets each way, up to 0.9", set_number(options->loss, 0, 0.9)},
                     {"--duplication", "FRACTION", "Of the packets, that arrive twice",
                      set_number(options->duplication, 0, 1)},
                     {"--seed", "S", "Of the link's luck (default 1)", set_seed}}}},
        .run = [options] { simulate(*options); }};
}

}  // namespace sunder::apps
