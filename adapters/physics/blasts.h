#pragma once

#include "adapters/physics/mover.h"
#include "sunder/damage.h"

namespace sunder::physics {

/// To a point, from the nearest point of a blast's centre or line.
glm::dvec3 offset_from(const Blast& blast, const glm::dvec3& point);

/// The velocity that a blast gives something loose, if `efficiency` of the energy that reaches it becomes motion.
glm::dvec3 push_of(const Blast& blast, const Mover& mover, double efficiency);

}  // namespace sunder::physics
