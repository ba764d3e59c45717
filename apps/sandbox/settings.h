#pragma once

#include "apps/sandbox/camera.h"

namespace sunder::sandbox {

/// How the exhibit is shown. The flags set these at the start, and the panel and the mouse change them.
struct Settings {
    OrbitCamera camera;
    float explode = 0.5f;
    bool show_colliders = false;
    bool tint_pieces = false;
};

}  // namespace sunder::sandbox
