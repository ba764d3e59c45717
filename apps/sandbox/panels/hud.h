#pragma once

#include "apps/sandbox/play/show.h"

namespace sunder::sandbox {

/// The crosshair, the tools, the controls, and what the bot and the link are doing.
void draw_hud(const Show& show, bool has_panels, bool uses_gamepad);

}  // namespace sunder::sandbox
