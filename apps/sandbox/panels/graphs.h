#pragma once

#include "apps/sandbox/play/show.h"

namespace sunder::sandbox {

/// Time by stage, memory, counts, and bandwidth if it is online.
void draw_graphs(const Show& show);

void draw_bandwidth(const Meters& meters);

}  // namespace sunder::sandbox
