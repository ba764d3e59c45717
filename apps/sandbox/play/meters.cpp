#include "apps/sandbox/play/meters.h"

#include <numeric>

namespace sunder::sandbox {

void Meters::notice(const Session& session) {
    // The totals fall when a connection ends.
    const LinkStats before = std::exchange(traffic_, traffic_of(session.playback()));
    const auto gain = [](std::uint64_t now, std::uint64_t then) {
        return static_cast<float>(now - std::min(now, then)) * 0.008f;
    };
    kilobits_[count_++ % kilobits_.size()] = {gain(traffic_.bytes_received, before.bytes_received),
                                              gain(traffic_.bytes_sent, before.bytes_sent)};
    const glm::vec2 kbps = std::accumulate(kilobits_.begin(), kilobits_.end(), glm::vec2(0));
    peak_in_ = std::max(peak_in_, kbps.x);
    peak_out_ = std::max(peak_out_, kbps.y);

    const StepStats& stats = session.stats();
    const auto real = [](auto number) { return std::max(static_cast<float>(number), 0.0f); };
    if (readings_.size() == length) readings_.pop_front();
    readings_.push_back({.plan_ms = real(stats.plan_ms),
                         .commit_ms = real(stats.commit_ms),
                         .stress_ms = real(stats.stress_ms),
                         .other_ms = real(stats.total_ms - stats.plan_ms - stats.commit_ms - stats.stress_ms),
                         .physics_ms = real(session.step_milliseconds() - stats.total_ms),
                         .megabytes = real(session.world_bytes()) / 1e6f,
                         .pieces = real(stats.pieces),
                         .bonds = real(stats.bonds),
                         .bodies = real(stats.bodies),
                         .kbps_in = kbps.x,
                         .kbps_out = kbps.y});
}

}  // namespace sunder::sandbox
