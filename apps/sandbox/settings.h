#pragma once

#include "apps/sandbox/camera.h"

namespace sunder::sandbox {

/// How an exhibit or a scene is shown. The flags set these at the start, and the panel and the mouse change them.
struct Settings {
    OrbitCamera camera;
    float explode = 0.5f;
    bool show_colliders = false;
    bool tint_pieces = false;  ///< In a scene, islands.
    bool show_bonds = false;
    bool show_stress = false;
    bool show_anchors = false;
};

}  // namespace sunder::sandbox
