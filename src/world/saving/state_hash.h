#pragma once

#include "world/state.h"

namespace sunder {

/// What peers compare: the hash of a part, or with 0 that of all that is of no part, and the counters that will name
/// what comes of it.
u64 audit_hash(const State& state, PartId part);

}  // namespace sunder
