#pragma once

#include <array>
#include <deque>

#include "apps/sandbox/game/session.h"

namespace sunder::sandbox {

/// The figures of one step.
struct Reading {
    float plan_ms = 0, commit_ms = 0, stress_ms = 0;
    float other_ms = 0;    ///< The rest of the world's step: islands, barriers and events.
    float physics_ms = 0;  ///< With all else that is outside the world.
    float megabytes = 0;
    float pieces = 0, bonds = 0, bodies = 0;
    float kbps_in = 0, kbps_out = 0;  ///< Over the last second, without the transport's headers.
};

/// The readings of the last few seconds.
class Meters {
public:
    static constexpr std::size_t length = 300;

    /// Call it after each step of the world.
    void notice(const Session& session);

    /// The oldest first.
    const std::deque<Reading>& readings() const { return readings_; }

    /// Since the start.
    float peak_kbps_in() const { return peak_in_; }
    float peak_kbps_out() const { return peak_out_; }

private:
    std::deque<Reading> readings_;
    LinkStats traffic_;
    std::array<glm::vec2, 60> kilobits_{};  ///< In and out, at each step of the last second.
    std::size_t count_ = 0;
    float peak_in_ = 0, peak_out_ = 0;
};

}  // namespace sunder::sandbox
