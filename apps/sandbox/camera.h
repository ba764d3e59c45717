#pragma once

#include <glm/glm.hpp>
#include <optional>

#include "apps/sandbox/bodies.h"

namespace sunder::sandbox {

struct View {
    glm::vec3 eye;
    glm::mat4 to_eye, to_clip;  ///< Both from the world.
    glm::vec3 target;
};

/// The wide view of someone who is in the scene.
View view_from(glm::vec3 eye, glm::vec3 target, float aspect);

/// Circles the middle of what is shown. Its lengths are relative to that, so it suits a model of any size.
struct OrbitCamera {
    float yaw = 30;    ///< Degrees about Y; 0 looks from +Z.
    float pitch = 18;  ///< Degrees above the horizon.
    float zoom = 1;    ///< At 1 the bounds just fit.
    glm::vec3 pan{0};  ///< In radii of the bounds.

    /// If given, these stand in for the middle of the bounds, and for the distance from which they fit.
    std::optional<glm::vec3> target;
    std::optional<float> distance;

    void look(glm::vec3 from, glm::vec3 at);

    /// `drag` is in heights of the window, with y downward.
    void turn(glm::vec2 drag);
    void slide(glm::vec2 drag);
    void approach(float steps);

    View view(const Bounds& bounds, float aspect) const;
};

/// What the user has said of the first view. Whatever is left out stays as suits the scene.
struct CameraWish {
    std::optional<float> yaw, pitch, zoom;
    std::optional<glm::vec3> target, eye;  ///< An eye needs a target.

    bool is_given() const { return yaw || pitch || zoom || target; }
    OrbitCamera over(OrbitCamera usual) const;
};

}  // namespace sunder::sandbox
