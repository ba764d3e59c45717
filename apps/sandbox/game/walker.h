#pragma once

#include "apps/sandbox/game/space.h"

namespace sunder::sandbox {

/// Someone on foot, who feels the way with rays against the exact matter, and so fits through any hole that looks large
/// enough. Light debris is no obstacle.
struct Walker {
    static constexpr float eye_height = 1.6f;

    glm::vec3 feet{0};
    float rise = 0;  ///< m/s.
    bool stands = true;

    /// One tick at a level `velocity`. It never falls below `floor`.
    void advance(const World& world, glm::vec3 velocity, bool jumps, float floor);
};

}  // namespace sunder::sandbox
