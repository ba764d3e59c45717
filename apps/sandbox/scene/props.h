#pragma once

#include "apps/sandbox/camera.h"

// What is drawn though it is no part of the world: the bulldozer's looks, the tools, the bot and the radio.

namespace sunder::sandbox {

class Player;
class Session;

/// They are the bodies from 1 up to this.
inline constexpr std::uint32_t last_prop = 31;

/// `material` is white, and their vertices have the colours.
Bodies model_props(int material);

/// Those that are not to be seen get a pose of zeros.
void pose_props(const Session& session, std::span<glm::mat4> poses);

/// Shows the tool of a player on foot, who has this view.
void pose_hands(const Player& player, const View& view, std::span<glm::mat4> poses);

}  // namespace sunder::sandbox
