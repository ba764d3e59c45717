#pragma once

#include "apps/sandbox/camera.h"
#include "apps/sandbox/window.h"

namespace sunder::sandbox {

/// Moves the camera if `event` is a drag or a turn of the wheel.
inline void steer(OrbitCamera& camera, const SDL_Event& event, const Window& window) {
    if (event.type == SDL_MOUSEWHEEL) camera.approach(static_cast<float>(event.wheel.y));
    if (event.type != SDL_MOUSEMOTION) return;
    int height = 1;
    SDL_GetWindowSize(window.handle(), nullptr, &height);
    const glm::vec2 drag = glm::vec2(event.motion.xrel, event.motion.yrel) / static_cast<float>(height);
    if (event.motion.state & SDL_BUTTON_LMASK) camera.turn(drag);
    if (event.motion.state & (SDL_BUTTON_RMASK | SDL_BUTTON_MMASK)) camera.slide(drag);
}

}  // namespace sunder::sandbox
