#include "apps/cli/netsim/meters.h"

#include <cmath>
#include <numeric>

#include "io/scene/placing.h"

namespace sunder::apps {
namespace {

constexpr double least_mass = 100;

/// m/s. A body that only trembles in a heap would flatter the figure.
constexpr double least_speed = 0.05;

constexpr double least_error = 1e-6;
constexpr std::size_t remembered_ticks = 60 * std::size_t{ticks_a_second};

}  // namespace

void BandwidthMeter::end_tick(bool counts_for_mean) {
    if (counts_for_mean) {
        ++counted_ticks_;
        counted_bytes_ += ticks_[count_ % ticks_a_second];
    }
    peak_ = std::max(peak_, std::accumulate(ticks_.begin(), ticks_.end(), std::uint64_t{0}));
    ticks_[++count_ % ticks_a_second] = 0;
}

double BandwidthMeter::peak_kbps() const {
    return static_cast<double>(peak_) * 8 / 1000;
}

double BandwidthMeter::mean_kbps() const {
    const double seconds =
        static_cast<double>(std::max<std::uint64_t>(counted_ticks_, ticks_a_second)) / ticks_a_second;
    return static_cast<double>(counted_bytes_) * 8 / 1000 / seconds;
}

void ErrorMeter::record(const World& server) {
    if (ticks_.size() >= remembered_ticks) ticks_.pop_front();
    std::vector<Sample>& samples = ticks_.emplace_back();
    first_tick_ = server.tick() + 1 - ticks_.size();
    std::map<IslandId, DVec3> places;
    for (const IslandId id : server.bodies()) {
        const std::optional<IslandInfo> body = server.island(id);
        if (!body || body->mass.kilograms <= least_mass) continue;
        const glm::dvec3 place = io::place_of(*body);
        places.emplace_hint(places.end(), id, DVec3{place.x, place.y, place.z});
        const auto last = last_places_.find(id);
        if (last != last_places_.end() && glm::distance(io::to_glm(last->second), place) * ticks_a_second > least_speed)
            samples.push_back({id, body->parent, body->mass.centroid, {place.x, place.y, place.z}});
    }
    last_places_ = std::move(places);
}

// Where a client does not have a body yet, it shows that matter as a part of its parent.
void ErrorMeter::compare(const World& world, const Client& client) {
    if (world.tick() < first_tick_ || world.tick() - first_tick_ >= ticks_.size()) return;
    for (const Sample& sample : ticks_[world.tick() - first_tick_]) {
        const Transform pose = client.shown_pose(world.island(sample.body) ? sample.body : sample.parent);
        const double error = glm::distance(io::moved(pose, sample.centroid), io::to_glm(sample.place));
        ++counts_[static_cast<int>(std::ceil(100 * std::log(std::max(error, least_error))))];
    }
}

double ErrorMeter::quantile(double share) const {
    double rest = 0;
    for (const auto& [bin, count] : counts_) rest += share * static_cast<double>(count);
    for (const auto& [bin, count] : counts_) {
        rest -= static_cast<double>(count);
        if (rest <= 0) return std::exp(bin / 100.0);
    }
    return 0;
}

}  // namespace sunder::apps
