#pragma once

#include "io/scene/scene.h"

namespace sunder::apps {

/// A scene as it is built, before any event: lines for a person, or one JSON object. Throws io::FileError.
std::string describe_scene(const io::Scene& scene, bool as_json);

}  // namespace sunder::apps
