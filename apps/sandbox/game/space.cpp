#include "apps/sandbox/game/space.h"

#include <cmath>

namespace sunder::sandbox {

namespace {

bool is_ignored(const World& world, IslandId id, const Ignored& ignored) {
    if (id == ground) return false;
    const std::optional<IslandInfo> body = world.island(id);
    return id == ignored.body || (body && body->mass.kilograms < ignored.lighter_than);
}

std::optional<RayHit> cast_at_matter(const World& world, const Ray& ray, float range, const Ignored& ignored) {
    constexpr int most_passes = 32;
    constexpr float stride = 0.1f;
    float start = 0;
    for (int pass = 0; pass < most_passes && start < range; ++pass) {
        std::optional<RayHit> hit = world.cast_ray(wide(ray.at(start)), wide(ray.direction), range - start);
        if (!hit) break;
        hit->distance += start;
        if (!is_ignored(world, hit->island, ignored)) return hit;
        start = static_cast<float>(hit->distance) + stride;
    }
    return {};
}

}  // namespace

glm::vec3 direction_of(float yaw, float pitch) {
    return {-std::sin(yaw) * std::cos(pitch), std::sin(pitch), -std::cos(yaw) * std::cos(pitch)};
}

float yaw_of(glm::vec3 direction) {
    return std::atan2(-direction.x, -direction.z);
}

glm::mat4 frame_along(glm::vec3 origin, glm::vec3 forward) {
    const glm::vec3 up = std::abs(forward.y) < 0.999f ? upward : glm::vec3(0, 0, 1);
    const glm::vec3 right = glm::normalize(glm::cross(forward, up));
    return {glm::vec4(right, 0), glm::vec4(glm::cross(right, forward), 0), glm::vec4(-forward, 0),
            glm::vec4(origin, 1)};
}

std::optional<RayHit> enter_box(const Ray& ray, const Box& box, float range) {
    const glm::vec3 low = io::to_glm(box.min) - ray.from, high = io::to_glm(box.max) - ray.from;
    float entry = -1, exit = range;
    glm::vec3 normal(0);
    for (int axis = 0; axis < 3; ++axis) {
        const float pace = ray.direction[axis];
        if (pace == 0) {
            if (low[axis] > 0 || high[axis] < 0) return {};
            continue;
        }
        exit = std::min(exit, (pace > 0 ? high : low)[axis] / pace);
        if (const float near = (pace > 0 ? low : high)[axis] / pace; near > entry) {
            entry = near;
            normal = glm::vec3(0);
            normal[axis] = pace > 0 ? -1 : 1;
        }
    }
    if (entry < 0 || entry > exit) return {};
    return RayHit{{}, ground, entry, wide(ray.at(entry)), wide(normal)};
}

std::optional<RayHit> probe(const World& world, const Ray& ray, float range, const Ignored& ignored) {
    std::optional<RayHit> nearest = cast_at_matter(world, ray, range, ignored);
    for (const AnchorId id : world.anchors()) {
        const float reach = nearest ? static_cast<float>(nearest->distance) : range;
        if (const auto hit = enter_box(ray, world.anchor(id).value_or(Box{}), reach)) nearest = hit;
    }
    return nearest;
}

float Dice::between(float least, float most) {
    state_ = state_ * 747'796'405U + 2'891'336'453U;
    const std::uint32_t bits = (state_ ^ state_ >> 15) * 2'654'435'769U;
    return least + (most - least) * static_cast<float>(bits >> 8) * 0x1p-24f;
}

glm::vec3 Dice::in_ball() {
    for (;;) {
        const glm::vec3 point{between(-1, 1), between(-1, 1), between(-1, 1)};
        if (glm::dot(point, point) <= 1) return point;
    }
}

}  // namespace sunder::sandbox
