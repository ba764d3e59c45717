#pragma once

#include "apps/sandbox/panels/panels.h"

namespace sunder::sandbox {

/// Plays in a window until the user closes it.
void play_live(const ShowDef& def, glm::ivec2 size, std::optional<Tab> tab, bool is_muted);

}  // namespace sunder::sandbox
