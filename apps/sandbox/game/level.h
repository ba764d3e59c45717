#pragma once

#include <string>
#include <vector>

#include "apps/sandbox/game/controls.h"
#include "sunder/barrier.h"

namespace sunder::sandbox {

/// A tool ignores the figures that it starts with 0 of.
struct Weapon {
    float energy;  ///< Joules; of each pellet of the shotgun.
    float radius;  ///< Metres.
    float period;  ///< Seconds between uses.
};

/// By Tool.
using Weapons = std::array<Weapon, tool_names.size()>;
inline constexpr Weapons stock_weapons{
    {{3500, 0, 0.1f}, {900, 0, 0.7f}, {4000, 0, 0.6f}, {3e6f, 0.6f, 0.4f}, {0, 1.2f, 0.15f}, {6e6f, 2.4f, 0.8f}}};
inline constexpr Weapon least_weapon{1, 0.05f, 0.05f}, most_weapon{1e7f, 8, 10};

/// What the `sandbox` key of a scene file adds to the scene. docs/sandbox.md gives the format.
struct Level {
    std::optional<DVec3> start;  ///< Of the player's feet. With one, the scene is shown outdoors.
    std::string bulldozer;       ///< The name of a loose part.
    std::vector<DVec3> patrol;   ///< Of the bot.
    std::optional<DVec3> radio;
    std::vector<BarrierDef> barriers;
    Weapons weapons = stock_weapons;
    std::uint32_t budget = 0;  ///< These two are as in apps::PlaybackDef.
    std::optional<std::uint32_t> most_debris;
};

/// Of the text of a scene file. Throws io::BadInput, which names the place.
Level parse_level(std::string_view text);

}  // namespace sunder::sandbox
