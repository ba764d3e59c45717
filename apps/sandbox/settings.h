#pragma once

#include "apps/sandbox/camera.h"
#include "sunder/ids.h"

namespace sunder::sandbox {

/// What is drawn over a scene.
struct Overlays {
    bool pieces = false, bonds = false, stress = false, anchors = false, tiles = false, navigation = false;
    std::optional<PieceId> picked;

    bool operator==(const Overlays&) const = default;
};

/// How an exhibit or a scene is shown. The flags set these at the start, and the panels and the mouse change them.
struct Settings {
    OrbitCamera camera;
    bool orbits = true;  ///< Otherwise a scene is seen as its player sees it.
    float explode = 0.5f;
    bool show_colliders = false;
    bool tint_pieces = false;  ///< In a scene, islands.
    bool hides_dust = false;   ///< And sparks and chips.
    Overlays overlays;
};

}  // namespace sunder::sandbox
