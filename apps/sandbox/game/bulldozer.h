#pragma once

#include <string>

#include "apps/sandbox/game/space.h"

namespace sunder::sandbox {

/// A loose, unbreakable part that is given a velocity each tick. It has no code for breaking things: that is the
/// physics adapter's contact damage. In its own frame it stands on Y = 0 and faces -Z.
class Bulldozer {
public:
    static constexpr float turret_height = 2.85f;
    static constexpr float turn_rate = 1.3f;  ///< rad/s.

    /// Finds its part by name, and sees where it is. Returns false if there is no such body.
    bool observe(const World& world, const std::string& name);

    PartId part() const { return part_; }
    IslandId body() const { return body_; }
    const glm::mat4& frame() const { return frame_; }
    glm::vec3 point(glm::vec3 own) const { return frame_ * glm::vec4(own, 1); }
    float speed() const { return speed_; }  ///< m/s, of its tracks.

    /// Its motion for the next tick. `move` is as in Controls.
    Motion drive(Vec2 move);
    void park() { speed_ = 0; }

private:
    PartId part_{};
    IslandId body_{};
    Motion motion_;
    glm::mat4 frame_{1};
    float speed_ = 0;
};

}  // namespace sunder::sandbox
