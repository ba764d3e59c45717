#pragma once

#include <span>
#include <string>

#include "sunder/asset.h"

namespace sunder::apps {

/// The parts of a world that has just been built which nothing holds, as a JSON list or as lines for a person. `names`
/// are in the order of the parts' ids.
std::string describe_floating(const World& world, std::span<const std::string> names, bool as_json);

/// The same for a module with no anchors, which is taken to stand on level ground under its lowest point.
std::string describe_floating(const Asset& asset, std::span<const std::string> names, bool as_json);

}  // namespace sunder::apps
