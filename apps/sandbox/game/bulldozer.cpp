#include "apps/sandbox/game/bulldozer.h"

#include <algorithm>

#include "io/scene/placing.h"

namespace sunder::sandbox {

namespace {

constexpr float top_speed = 7, acceleration = 6;

/// m/s by which the tracks may outrun it. That is over ContactPolicy::least_speed, so it gnaws at what has stopped it.
constexpr float most_slip = 3.5f;

}  // namespace

bool Bulldozer::observe(const World& world, const std::string& name) {
    if (name.empty()) return false;
    const auto is_own = [&](PartId id) {
        const std::optional<PartInfo> part = world.part(id);
        return part && part->def.shape.name() == name;
    };
    if (!is_own(part_)) {
        const std::span<const PartId> parts = world.parts();
        const auto found = std::find_if(parts.begin(), parts.end(), is_own);
        part_ = found == parts.end() ? PartId{} : *found;
    }
    const std::optional<PartInfo> part = world.part(part_);
    const std::span<const PieceInfo> pieces = world.pieces(part_);
    body_ = pieces.empty() ? ground : pieces.front().island;
    const std::optional<IslandInfo> island = body_ == ground ? std::nullopt : world.island(body_);
    if (!part || !island) return false;
    motion_ = island->motion;
    frame_ = io::to_matrix(motion_.pose) * io::to_matrix(part->def.placement);
    return true;
}

Motion Bulldozer::drive(Vec2 move) {
    const glm::vec3 up = frame_[1], forward = -frame_[2];
    const glm::vec3 velocity = narrow(motion_.velocity), spin = narrow(motion_.spin);
    const float actual = glm::dot(velocity, forward), change = acceleration * tick_seconds;
    speed_ += std::clamp(move.y * top_speed - speed_, -2 * change, change);
    speed_ = std::clamp(speed_, actual - most_slip, actual + most_slip);

    // It may fall freely, but rubble must not throw it up or turn it over.
    const glm::vec3 heading = direction_of(yaw_of(forward));
    const glm::vec3 tilt = spin - upward * spin.y;
    const glm::vec3 righting = glm::cross(up, upward) * (up.y < 0.9f ? 1.5f : 0.3f);
    Motion motion = motion_;
    motion.velocity = wide(heading * speed_ + upward * std::min(velocity.y, 1.0f));
    motion.spin = wide(0.8f * tilt + righting - upward * (move.x * turn_rate));
    return motion;
}

}  // namespace sunder::sandbox
