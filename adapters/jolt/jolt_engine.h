#pragma once

#include "adapters/physics/engine.h"

namespace sunder::physics {

/// Defined only in a build that has Jolt. It registers Jolt's allocator and types unless the program already has.
std::unique_ptr<Engine> make_jolt_engine(const EngineDef& def);

}  // namespace sunder::physics
