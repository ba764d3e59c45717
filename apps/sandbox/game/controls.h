#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "sunder/math.h"

namespace sunder::sandbox {

/// The rocket launcher is the bulldozer's, and the others are carried.
enum class Tool { rifle, shotgun, sledgehammer, charge, spade, rocket };
inline constexpr std::array<std::string_view, 6> tool_names{"rifle",  "shotgun", "sledgehammer",
                                                            "charge", "spade",   "rocket"};
inline constexpr int carried_tools = 5;

/// What the player does in one tick, whether it comes from keys, a gamepad or a script.
struct Controls {
    Vec2 move{};  ///< From -1 to 1: to the right, and forward.
    Vec2 turn{};  ///< Radians: to the left, and up.
    bool fires = false;
    bool fires_second = false;  ///< Sets off the charges, or builds with the spade.
    bool jumps = false;
    bool runs = false;
    bool boards = false;  ///< Gets into the bulldozer, or out of it.
    std::optional<Tool> tool{};

    /// Only a script has these.
    std::optional<DVec3> look_at{}, place{};

    /// Those of someone who only looks on.
    Controls harmless() const {
        Controls own = *this;
        own.fires = own.fires_second = own.boards = false;
        return own;
    }
};

}  // namespace sunder::sandbox
