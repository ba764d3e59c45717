#pragma once

#include <functional>

#include "world/stress/modeller.h"

namespace sunder::stress {

/// Makes the bonds of new parts, and their insides, at least 1.5 times as strong as their load under the weight of all
/// that stands with them. The grades are a pure function of the state. Calls `solved` with each model.
void grade_parts(State& state, std::span<const PartId> parts, DVec3 gravity, Modeller& modeller, double& budget,
                 const std::function<void(const Model&)>& solved);

}  // namespace sunder::stress
