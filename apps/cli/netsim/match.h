#pragma once

#include "adapters/simulated_link.h"
#include "apps/cli/netsim/meters.h"
#include "apps/common/playback.h"

namespace sunder::apps {

struct MatchDef {
    PlaybackDef playback;
    ServerDef server;
    ClientDef client;
    std::uint32_t clients = 2;
    SimulatedLinkDef link;
    std::optional<std::uint64_t> late_join;  ///< The tick at which the last client comes.
    std::optional<std::uint64_t> ticks;
};

struct MatchReport {
    std::uint64_t server_hash = 0;
    std::vector<std::uint64_t> client_hashes;
    std::uint64_t ticks = 0;
    std::uint64_t freed_pieces = 0;
    double peak_kbps = 0, mean_kbps = 0;
    double median_error = 0, high_error = 0;  ///< Metres; the second is the 95th percentile.
    double rest_error = 0;                    ///< The most by which a body that rests differs at the end.
    std::uint64_t join_bytes = 0;             ///< These two are of the client that took longest.
    double join_seconds = 0;
    std::uint64_t repairs = 0;
    bool has_come_to_rest = true;
};

/// Plays a scene on a server whose clients are across simulated links, and lets those drain. Throws FileError, also if
/// a client is dropped.
MatchReport play_match(const io::Scene& scene, const MatchDef& def);

}  // namespace sunder::apps
