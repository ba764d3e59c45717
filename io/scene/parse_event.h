#pragma once

#include "io/scene/script.h"
#include "io/scene/value.h"

namespace sunder::io {

/// Reads the entry `number` of a scene's `events`.
ScriptEvent parse_event(const Value& event, std::uint32_t number);

}  // namespace sunder::io
