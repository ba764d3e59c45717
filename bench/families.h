#pragma once

#include "session.h"

namespace sunder::bench {

void run_fracture(Session& session);

}  // namespace sunder::bench
