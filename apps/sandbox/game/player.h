#pragma once

#include "apps/common/playback.h"
#include "apps/sandbox/game/arsenal.h"
#include "apps/sandbox/game/bulldozer.h"
#include "apps/sandbox/game/walker.h"

namespace sunder::sandbox {

/// On foot with the carried tools, or in the bulldozer with its rockets.
class Player {
public:
    Arsenal arsenal;

    /// Nothing lets it fall below `floor`.
    Player(glm::vec3 start, float floor, std::string bulldozer)
        : walker_{start}, floor_(floor), bulldozer_name_(std::move(bulldozer)) {}

    /// Call these before and after each tick of the playback.
    void act(const Controls& controls, apps::Playback& playback, Deeds& out);
    void observe(const World& world);

    /// The parts of `act` that turn the view, and that get in or out. They need no tick.
    void look(const Controls& controls, const World& world);
    void board(apps::Playback& playback);

    /// From the eyes, or from behind the bulldozer.
    const Ray& view() const { return view_; }
    glm::vec3 feet() const { return walker_.feet; }
    glm::vec3 head() const;
    Tool tool() const { return is_driving_ ? Tool::rocket : tool_; }
    bool is_driving() const { return is_driving_; }
    bool can_board() const;

    /// Null if the scene has none.
    const Bulldozer* bulldozer() const { return has_bulldozer_ ? &bulldozer_ : nullptr; }
    const glm::vec3& turret_direction() const { return turret_direction_; }

private:
    void drive(Vec2 move, apps::Playback& playback);
    Ray aim(const World& world);

    Walker walker_;
    float floor_;
    std::string bulldozer_name_;
    Bulldozer bulldozer_;
    float yaw_ = 0, pitch_ = -0.03f;
    Ray view_{};
    glm::vec3 turret_direction_{0, 0, -1};
    Tool tool_ = Tool::rifle;
    bool has_bulldozer_ = false, is_driving_ = false;
};

}  // namespace sunder::sandbox
