#include "apps/sandbox/camera.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>

namespace sunder::sandbox {

namespace {

constexpr float field_of_view = 0.52f;  // Radians, from top to bottom.

/// Its columns are right, up and toward the eye.
glm::mat3 axes_of(const OrbitCamera& camera) {
    const glm::mat4 turned = glm::rotate(glm::mat4(1), glm::radians(camera.yaw), {0, 1, 0});
    return glm::rotate(turned, glm::radians(-camera.pitch), {1, 0, 0});
}

}  // namespace

void OrbitCamera::turn(glm::vec2 drag) {
    yaw -= 240 * drag.x;
    pitch = std::clamp(pitch + 240 * drag.y, -90.0f, 90.0f);
}

void OrbitCamera::slide(glm::vec2 drag) {
    pan += axes_of(*this) * glm::vec3(-drag.x, drag.y, 0) * (2 / zoom);
}

void OrbitCamera::approach(float steps) {
    zoom = std::clamp(zoom * std::pow(1.15f, steps), 0.1f, 100.0f);
}

View OrbitCamera::view(const Bounds& bounds, float aspect) const {
    const float radius = bounds.radius();
    const float slope = std::tan(field_of_view / 2) * std::min(aspect, 1.0f);
    const float distance = radius / slope / zoom;
    const glm::mat3 axes = axes_of(*this);
    const glm::vec3 eye = bounds.centre() + pan * radius + axes[2] * distance;
    const glm::mat4 to_eye = glm::translate(glm::mat4(glm::transpose(axes)), -eye);
    return {eye, to_eye, glm::perspective(field_of_view, aspect, distance / 20, distance + 12 * radius) * to_eye};
}

}  // namespace sunder::sandbox
