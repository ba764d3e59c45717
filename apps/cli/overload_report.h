#pragma once

#include <span>
#include <string>

#include "sunder/world.h"

namespace sunder::apps {

/// Where the parts of a world whose stress has settled are overloaded, worst first, as a JSON list or as lines for a
/// person. `names` are in the order of the parts' ids.
std::string describe_overloads(const World& world, std::span<const std::string> names, bool as_json);

}  // namespace sunder::apps
