#pragma once

#include "apps/sandbox/game/controls.h"
#include "apps/sandbox/window.h"

namespace sunder::sandbox {

/// Makes controls of the keyboard, the mouse and a gamepad.
class Devices {
public:
    /// `tool` is the one in hand.
    void handle(const SDL_Event& event, Tool tool);

    /// How far the view has been turned since the last call, which was `seconds` ago.
    Vec2 take_turn(float seconds);

    /// What is held now, and what has been pressed since the last call.
    Controls take_controls();

    /// Whether a gamepad was touched last.
    bool uses_gamepad() const { return uses_gamepad_; }

private:
    void handle_key(SDL_Scancode key);
    void handle_button(int button, Tool tool);
    float axis(SDL_GameControllerAxis which) const;
    bool holds(SDL_GameControllerButton button) const;

    std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> gamepad_{nullptr, SDL_GameControllerClose};
    Controls pressed_;
    bool uses_gamepad_ = false;
};

}  // namespace sunder::sandbox
