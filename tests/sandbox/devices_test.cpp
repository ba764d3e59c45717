#include "apps/sandbox/play/devices.h"

#include <gtest/gtest.h>

namespace sunder::sandbox {
namespace {

TEST(Devices, AGamepadThatIsPluggedInWalksAimsFiresAndChangesTools) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    ASSERT_EQ(SDL_Init(SDL_INIT_GAMECONTROLLER), 0) << SDL_GetError();
    {
        Devices devices;
        const auto take_events = [&] {
            for (SDL_Event event; SDL_PollEvent(&event);) devices.handle(event, Tool::rifle);
        };
        SDL_Joystick* pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
            SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
        ASSERT_NE(pad, nullptr) << SDL_GetError();
        take_events();
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 3000);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_RIGHTX, SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MIN);
        SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, SDL_JOYSTICK_AXIS_MAX);
        SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, 1);
        take_events();

        EXPECT_TRUE(devices.uses_gamepad());
        EXPECT_LT(devices.take_turn(1).x, -1);
        const Controls controls = devices.take_controls();
        EXPECT_EQ(controls.move, (Vec2{0, 1}));
        EXPECT_TRUE(controls.fires);
        EXPECT_FALSE(controls.fires_second);
        EXPECT_EQ(controls.tool, Tool::spade);
        EXPECT_FALSE(devices.take_controls().tool);
    }
    SDL_Quit();
}

}  // namespace
}  // namespace sunder::sandbox
