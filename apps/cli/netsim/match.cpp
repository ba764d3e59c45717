#include "apps/cli/netsim/match.h"

#include <fmt/core.h>

#include "io/error.h"
#include "io/scene/placing.h"

namespace sunder::apps {
namespace {

constexpr std::uint32_t longest_wait = 600 * ticks_a_second;

struct Player {
    Player(const io::Scene& scene, const PlaybackDef& def, SimulatedLinkDef down_def, SimulatedLinkDef up_def)
        : playback(scene, def), down(down_def), up(up_def) {}

    Playback playback;
    SimulatedLink down, up;
    BandwidthMeter bandwidth;
    std::uint64_t join_bytes = 0, join_ticks = 0;
};

class Match {
public:
    Match(const io::Scene& scene, const MatchDef& def) : scene_(scene), def_(def), host_(scene, host_def()) {}

    MatchReport play() {
        while (players_.size() + (def_.late_join ? 1 : 0) < def_.clients) add_player();
        wait_until([&] { return is_drained(); });
        is_running_ = true;
        if (def_.ticks) {
            host_.run_to(*def_.ticks);
        } else {
            report_.has_come_to_rest = host_.run_to_end();

            // The server places a body for good once it has been still for a moment.
            if (!def_.playback.no_physics) host_.run_to(host_.world().tick() + ticks_a_second / 4);
        }
        is_running_ = false;
        if (players_.size() < def_.clients) add_player();
        wait_until([&] { return is_drained(); });
        sum_up();
        return report_;
    }

private:
    PlaybackDef host_def() {
        PlaybackDef def = def_.playback;
        def.server = def_.server;
        def.server->max_clients = def_.clients;
        def.after_step = [this](const World& world) { follow_step(world); };
        return def;
    }

    void add_player() {
        PlaybackDef def = def_.playback;
        def.client = def_.client;
        def.threads = 1;
        SimulatedLinkDef down = def_.link;
        SimulatedLinkDef up = def_.link;
        down.seed = def_.link.seed << 16 | 2 * players_.size();
        up.seed = down.seed + 1;
        players_.push_back(std::make_unique<Player>(scene_, def, down, up));
    }

    void follow_step(const World& world) {
        for (const IslandFreed& freed : world.events().islands_freed)
            report_.freed_pieces += freed.parent == ground ? freed.pieces : 0;
        errors_.record(world);
        if (players_.size() < def_.clients && world.tick() >= def_.late_join) add_player();
        pass_tick();
    }

    void pass_tick() {
        Server& server = *host_.server();
        for (const Packet& packet : server.send())
            players_[static_cast<std::size_t>(packet.to) - 1]->down.send(packet.bytes, packet.is_bulk);
        for (std::size_t index = 0; index < players_.size(); ++index) {
            Player& player = *players_[index];
            play_tick(player);
            if (const Client& client = *player.playback.client(); client.phase() == Client::Phase::parted)
                throw io::FileError(scene_.file, fmt::format("client {} was dropped: {}", index + 1, client.reason()));
            player.up.advance(
                [&](std::span<const std::uint8_t> bytes, bool) { server.receive(PeerId{index + 1}, bytes); });
        }
    }

    void play_tick(Player& player) {
        Client& client = *player.playback.client();
        const bool is_joining = client.phase() != Client::Phase::playing;
        player.join_ticks += is_joining ? 1 : 0;
        player.down.advance([&](std::span<const std::uint8_t> bytes, bool is_bulk) {
            const std::size_t size = bytes.size() + def_.server.packet_overhead;
            if (is_bulk && is_joining) player.join_bytes += size;
            if (!is_bulk || report_.repairs > 0) player.bandwidth.add(size);
            client.receive(bytes);
        });
        player.bandwidth.end_tick(is_running_);
        for (std::uint32_t steps = client.steps_due(); steps > 0; --steps) {
            player.playback.step();
            report_.repairs += client.events().repaired.size();
            errors_.compare(player.playback.world(), client);
        }
        for (const Packet& packet : client.send()) player.up.send(packet.bytes);
    }

    bool is_drained() {
        const auto has_caught_up = [&](const std::unique_ptr<Player>& player) {
            return player->playback.client()->is_drained() && player->playback.world().tick() >= host_.world().tick();
        };
        return host_.server()->is_drained() && std::all_of(players_.begin(), players_.end(), has_caught_up);
    }

    template <class Done>
    void wait_until(Done is_done) {
        for (std::uint32_t count = 0; !is_done(); ++count) {
            if (count == longest_wait) throw io::FileError(scene_.file, "the link has not drained in ten minutes");
            pass_tick();
        }
    }

    double rest_error_of(const World& world) {
        double worst = 0;
        for (const IslandId id : host_.world().bodies()) {
            const std::optional<IslandInfo> own = host_.world().island(id);
            const std::optional<IslandInfo> theirs = world.island(id);
            if (!own || !theirs || !host_.server()->is_resting(id)) continue;
            worst =
                std::max(worst, glm::distance(io::place_of(*own), io::moved(theirs->motion.pose, own->mass.centroid)));
        }
        return worst;
    }

    void sum_up() {
        report_.server_hash = host_.world().hash();
        report_.ticks = host_.world().tick();
        report_.median_error = errors_.quantile(0.5);
        report_.high_error = errors_.quantile(0.95);
        for (const std::unique_ptr<Player>& player : players_) {
            report_.client_hashes.push_back(player->playback.world().hash());
            report_.peak_kbps = std::max(report_.peak_kbps, player->bandwidth.peak_kbps());
            report_.mean_kbps += player->bandwidth.mean_kbps() / static_cast<double>(players_.size());
            report_.rest_error = std::max(report_.rest_error, rest_error_of(player->playback.world()));
            const double seconds = static_cast<double>(player->join_ticks) / ticks_a_second;
            if (seconds < report_.join_seconds) continue;
            report_.join_seconds = seconds;
            report_.join_bytes = player->join_bytes;
        }
    }

    const io::Scene& scene_;
    const MatchDef& def_;
    Playback host_;
    std::vector<std::unique_ptr<Player>> players_;
    ErrorMeter errors_;
    MatchReport report_;
    bool is_running_ = false;
};

}  // namespace

MatchReport play_match(const io::Scene& scene, const MatchDef& def) {
    return Match(scene, def).play();
}

}  // namespace sunder::apps
