#include "apps/sandbox/game/walker.h"

namespace sunder::sandbox {

namespace {

constexpr float radius = 0.3f, step_height = 0.55f, jump_speed = 4.6f, gravity = 9.81f;
constexpr Ignored litter{.lighter_than = 60};

/// The level normal of what is in the way of a stride, or zero.
glm::vec3 obstacle(const World& world, glm::vec3 feet, glm::vec3 stride) {
    const float length = glm::length(stride);
    const glm::vec3 along = stride / length, aside = glm::cross(along, upward) * (radius / 2);
    for (const glm::vec3& offset :
         {upward * step_height, upward + aside, upward - aside, upward * Walker::eye_height}) {
        const std::optional<RayHit> hit = probe(world, {feet + offset, along}, length + radius, litter);
        if (!hit) continue;
        const glm::vec3 normal(hit->normal.x, 0, hit->normal.z);
        return glm::length(normal) > 0.1f ? glm::normalize(normal) : -along;
    }
    return glm::vec3(0);
}

}  // namespace

void Walker::advance(const World& world, glm::vec3 velocity, bool jumps, float floor) {
    // What is left of a blocked stride slides along the obstacle.
    glm::vec3 stride = velocity * tick_seconds;
    for (int attempt = 0; attempt < 3 && glm::length(stride) > 1e-4f; ++attempt) {
        const glm::vec3 normal = obstacle(world, feet, stride);
        if (normal == glm::vec3(0)) {
            feet += stride;
            break;
        }
        stride -= normal * glm::dot(stride, normal);
    }

    rise = stands && jumps ? jump_speed : rise - gravity * tick_seconds;
    if (rise > 0 && probe(world, {feet + upward * eye_height, upward}, 0.2f, litter)) rise = 0;
    const float from = feet.y + step_height, cling = stands && rise <= 0 ? 0.25f : 0;
    feet.y += rise * tick_seconds;
    const auto below = probe(world, {{feet.x, from, feet.z}, -upward}, from - feet.y + cling, litter);
    stands = below || feet.y <= floor;
    if (!stands) return;
    feet.y = std::max(below ? static_cast<float>(below->at.y) : floor, floor);
    rise = 0;
}

}  // namespace sunder::sandbox
