#pragma once

#include "sunder/fracture.h"

namespace sunder {

/// Refuses settings that are not finite, make no sense or are past a limit.
Status check(const FractureDef& def);

}  // namespace sunder
