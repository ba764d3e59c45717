#pragma once

#include "apps/sandbox/play/show.h"

namespace sunder::sandbox {

/// Time, the overlays, and what is known of the picked piece.
void draw_debugger(Show& show);

}  // namespace sunder::sandbox
