#pragma once

#include "adapters/physics/engine.h"

namespace sunder::physics {

std::unique_ptr<Engine> make_bullet_engine(const EngineDef& def);

}  // namespace sunder::physics
