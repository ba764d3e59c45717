#include "apps/sandbox/play/devices.h"

#include <algorithm>
#include <utility>

namespace sunder::sandbox {

namespace {

constexpr float mouse_rate = 0.0022f;  ///< Radians for one of its units.
constexpr float stick_rate = 2.6f;     ///< rad/s.
constexpr float dead_zone = 0.18f;

Tool beside(Tool tool, int steps) {
    return static_cast<Tool>((static_cast<int>(tool) + carried_tools + std::clamp(steps, -1, 1)) % carried_tools);
}

}  // namespace

// Keys are known by their places, so the four that walk are together in every layout.
void Devices::handle_key(SDL_Scancode key) {
    uses_gamepad_ = false;
    if (key == SDL_SCANCODE_E) pressed_.boards = true;
    if (key == SDL_SCANCODE_SPACE) pressed_.jumps = true;
    if (const int slot = key - SDL_SCANCODE_1; slot >= 0 && slot < carried_tools)
        pressed_.tool = static_cast<Tool>(slot);
}

void Devices::handle_button(int button, Tool tool) {
    uses_gamepad_ = true;
    if (button == SDL_CONTROLLER_BUTTON_Y) pressed_.boards = true;
    if (button == SDL_CONTROLLER_BUTTON_A) pressed_.jumps = true;
    if (button == SDL_CONTROLLER_BUTTON_LEFTSHOULDER) pressed_.tool = beside(tool, -1);
    if (button == SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) pressed_.tool = beside(tool, 1);
}

void Devices::handle(const SDL_Event& event, Tool tool) {
    const bool has_mouse = SDL_GetRelativeMouseMode() == SDL_TRUE;
    if (event.type == SDL_CONTROLLERDEVICEADDED) {
        gamepad_.reset(SDL_GameControllerOpen(event.cdevice.which));
    } else if (event.type == SDL_CONTROLLERBUTTONDOWN) {
        handle_button(event.cbutton.button, pressed_.tool.value_or(tool));
    } else if (event.type == SDL_CONTROLLERAXISMOTION) {
        uses_gamepad_ = uses_gamepad_ || std::abs(event.caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2;
    } else if (event.type == SDL_KEYDOWN && event.key.repeat == 0) {
        handle_key(event.key.keysym.scancode);
    } else if (has_mouse && event.type == SDL_MOUSEMOTION) {
        pressed_.turn.x -= mouse_rate * static_cast<float>(event.motion.xrel);
        pressed_.turn.y -= mouse_rate * static_cast<float>(event.motion.yrel);
    } else if (has_mouse && event.type == SDL_MOUSEWHEEL) {
        pressed_.tool = beside(pressed_.tool.value_or(tool), -event.wheel.y);
    } else if (has_mouse && event.type == SDL_MOUSEBUTTONDOWN) {
        (event.button.button == SDL_BUTTON_LEFT ? pressed_.fires : pressed_.fires_second) = true;
    }
}

float Devices::axis(SDL_GameControllerAxis which) const {
    if (!gamepad_) return 0;
    const float raw = static_cast<float>(SDL_GameControllerGetAxis(gamepad_.get(), which)) / SDL_JOYSTICK_AXIS_MAX;
    return (raw - std::clamp(raw, -dead_zone, dead_zone)) / (1 - dead_zone);
}

bool Devices::holds(SDL_GameControllerButton button) const {
    return gamepad_ && SDL_GameControllerGetButton(gamepad_.get(), button) != 0;
}

// The square of the stick's tilt gives fine aim near its middle.
Vec2 Devices::take_turn(float seconds) {
    const glm::vec2 stick(axis(SDL_CONTROLLER_AXIS_RIGHTX), axis(SDL_CONTROLLER_AXIS_RIGHTY));
    const glm::vec2 turn = stick * glm::length(stick) * stick_rate * seconds;
    const Vec2 mouse = std::exchange(pressed_.turn, {});
    return {mouse.x - turn.x, mouse.y - turn.y};
}

Controls Devices::take_controls() {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const auto lean = [&](SDL_Scancode more, SDL_Scancode less, float stick) {
        return std::clamp(static_cast<float>(keys[more] - keys[less]) + stick, -1.0f, 1.0f);
    };
    const Uint32 buttons = SDL_GetRelativeMouseMode() == SDL_TRUE ? SDL_GetMouseState(nullptr, nullptr) : 0;
    Controls controls = std::exchange(pressed_, {});
    controls.move = {lean(SDL_SCANCODE_D, SDL_SCANCODE_A, axis(SDL_CONTROLLER_AXIS_LEFTX)),
                     lean(SDL_SCANCODE_W, SDL_SCANCODE_S, -axis(SDL_CONTROLLER_AXIS_LEFTY))};
    controls.runs = keys[SDL_SCANCODE_LSHIFT] != 0 || holds(SDL_CONTROLLER_BUTTON_LEFTSTICK);
    controls.fires |= (buttons & SDL_BUTTON_LMASK) != 0 || axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > 0.3f;
    controls.fires_second |= (buttons & SDL_BUTTON_RMASK) != 0 || axis(SDL_CONTROLLER_AXIS_TRIGGERLEFT) > 0.3f;
    return controls;
}

}  // namespace sunder::sandbox
