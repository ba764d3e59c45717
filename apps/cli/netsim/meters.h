#pragma once

#include <array>
#include <deque>
#include <map>
#include <vector>

#include "sunder/client.h"

namespace sunder::apps {

inline constexpr std::uint32_t ticks_a_second = 60;

/// What one client receives.
class BandwidthMeter {
public:
    void add(std::size_t bytes) { ticks_[count_ % ticks_a_second] += bytes; }
    void end_tick(bool counts_for_mean);

    double peak_kbps() const;
    double mean_kbps() const;

private:
    std::array<std::uint64_t, ticks_a_second> ticks_{};
    std::uint64_t count_ = 0, peak_ = 0;
    std::uint64_t counted_ticks_ = 0, counted_bytes_ = 0;
};

/// How far clients show heavy, moving bodies from where the server had them at the same tick.
class ErrorMeter {
public:
    /// Call these after each step of the server, and of a client.
    void record(const World& server);
    void compare(const World& world, const Client& client);

    /// Metres, to within 1%, that this share of the samples are below. 0 if there are none.
    double quantile(double share) const;

private:
    struct Sample {
        IslandId body, parent;
        DVec3 centroid, place;
    };

    std::map<IslandId, DVec3> last_places_;
    std::deque<std::vector<Sample>> ticks_;
    std::uint64_t first_tick_ = 0;
    std::map<int, std::uint64_t> counts_;  ///< By a hundred times the logarithm of the error.
};

}  // namespace sunder::apps
