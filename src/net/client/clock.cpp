#include "net/client/clock.h"

#include "base/vector.h"

namespace sunder::net {
namespace {

/// Ticks that it runs on without news.
constexpr u32 longest_guess = 4 * idle_ticks;

/// The share, for each tick since the last, by which a late packet holds it back.
constexpr double slowing = 0.01;

constexpr u32 most_incomplete = 256;

}  // namespace

void Clock::note(const Beat& beat) {
    // The next `advance` is still to count this tick.
    const double tick = static_cast<double>(beat.tick) - 1;
    const bool is_jump = beat.is_paused || latest_.is_paused || tick > expected_ || tick + idle_ticks < expected_;
    expected_ += (tick - expected_) * (is_jump ? 1 : lesser(slowing * ticks_since_note_, 0.5));
    ticks_since_note_ = 0;
    latest_ = beat;
    if (!beat.is_lockstep) return;
    const bool adds_nothing = !incomplete_.empty() && incomplete_.back().stream_end == beat.stream_end;
    if (adds_nothing || incomplete_.size() >= most_incomplete) incomplete_.pop_back();
    incomplete_.push_back(beat);
}

void Clock::advance(u64 arrived) {
    ticks_since_note_ = lesser(ticks_since_note_ + 1, longest_guess);
    if (ticks_since_note_ < longest_guess && !is_paused()) ++expected_;
    incomplete_.erase_if([&](const Beat& beat) {
        if (beat.stream_end <= arrived) complete_ = greater(complete_, beat.tick);
        return beat.stream_end <= arrived;
    });
}

u64 Clock::target(u32 delay) const {
    return is_paused() ? latest_.tick : static_cast<u64>(greater(round_even(expected_) - delay, 0.0));
}

}  // namespace sunder::net
