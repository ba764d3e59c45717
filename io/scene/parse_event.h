#pragma once

#include "io/scene/script.h"
#include "io/scene/value.h"

namespace sunder::io {

Action parse_hit(const Value& hit);
Action parse_carve(const Value& carve);
Filling parse_fill(const Value& fill);  ///< Without its part.
Slice parse_slice(const Value& slice);
std::optional<Load> parse_load(const Value& entry);  ///< Nothing if it takes a load away.

}  // namespace sunder::io
