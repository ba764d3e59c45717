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

View view_from(glm::vec3 eye, glm::vec3 target, float aspect) {
    const bool is_upright = std::abs(glm::normalize(target - eye).y) > 0.9999f;
    const glm::mat4 to_eye = glm::lookAt(eye, target, is_upright ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0));
    return {eye, to_eye, glm::perspective(1.0f, aspect, 0.12f, 1500.0f) * to_eye, target};
}

void OrbitCamera::look(glm::vec3 from, glm::vec3 at) {
    const glm::vec3 back = from - at;
    target = at;
    distance = glm::length(back);
    yaw = glm::degrees(std::atan2(back.x, back.z));
    pitch = glm::degrees(std::atan2(back.y, std::hypot(back.x, back.z)));
}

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
    const float slope = std::tan(field_of_view / 2) * std::min(aspect, 1.0f);
    const float fitting = distance.value_or(bounds.radius() / slope);
    const float away = fitting / zoom;
    const glm::mat3 axes = axes_of(*this);
    const glm::vec3 at = target.value_or(bounds.centre()) + pan * (fitting * slope);
    const glm::vec3 eye = at + axes[2] * away;
    const glm::mat4 to_eye = glm::translate(glm::mat4(glm::transpose(axes)), -eye);
    const float far = glm::distance(eye, bounds.centre()) + 12 * bounds.radius() + away;
    return {eye, to_eye, glm::perspective(field_of_view, aspect, away / 20, far) * to_eye, at};
}

OrbitCamera CameraWish::over(OrbitCamera usual) const {
    usual.yaw = yaw.value_or(usual.yaw);
    usual.pitch = pitch.value_or(usual.pitch);
    usual.zoom = zoom.value_or(usual.zoom);
    usual.target = target;
    if (eye && target) usual.look(*eye, *target);
    return usual;
}

}  // namespace sunder::sandbox
