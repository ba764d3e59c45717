#pragma once

#include <optional>

#include "io/vectors.h"
#include "sunder/world.h"

// The geometry that the player, the weapons and the bot share. A yaw of 0 looks toward -Z, and grows to the left.

namespace sunder::sandbox {

inline constexpr float tick_seconds = 1.0f / 60;
inline constexpr glm::vec3 upward(0, 1, 0);

inline DVec3 wide(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::vec3 narrow(DVec3 vector) {
    return io::to_glm(vector);
}

/// Angles are in radians.
glm::vec3 direction_of(float yaw, float pitch = 0);
float yaw_of(glm::vec3 direction);

/// A frame at `origin` whose -Z is `forward`, with its Y as near to upward as can be.
glm::mat4 frame_along(glm::vec3 origin, glm::vec3 forward);

struct Ray {
    glm::vec3 from, direction;  ///< The direction has unit length.

    glm::vec3 at(float distance) const { return from + direction * distance; }
};

/// Where a ray first comes into a box from outside, if that is within `range`.
std::optional<RayHit> enter_box(const Ray& ray, const Box& box, float range);

/// The bodies that a ray passes through.
struct Ignored {
    double lighter_than = 0;  ///< Kilograms.
    std::optional<IslandId> body{};
};

/// World::cast_ray, but anchors stop it too. The hit then has a piece whose part is 0.
std::optional<RayHit> probe(const World& world, const Ray& ray, float range, const Ignored& ignored = {});

/// Repeatable random numbers.
class Dice {
public:
    float between(float least, float most);
    glm::vec3 in_ball();

private:
    std::uint32_t state_ = 1;
};

}  // namespace sunder::sandbox
