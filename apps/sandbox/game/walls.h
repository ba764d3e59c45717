#pragma once

#include <vector>

#include "apps/sandbox/game/space.h"

namespace sunder::sandbox {

/// What is left of a sound's amplitude, from 0 to 1.
struct Muffling {
    float gain = 1;
    float treble = 1;  ///< Besides `gain`.
};

/// The barriers of a level, and what they do to sound.
class Walls {
public:
    /// Adds the barriers to the world, which must outlive it. Throws io::BadInput if one is past its limits.
    Walls(World& world, const std::vector<BarrierDef>& defs);

    /// Call it after each step of the world.
    void update();

    /// By every wall on the straight line between two points.
    Muffling between(glm::vec3 source, glm::vec3 listener) const;

private:
    struct Wall {
        BarrierId id;
        Box bounds;
        std::optional<Muffling> muffling;
    };

    const World& world_;
    std::vector<Wall> walls_;
};

}  // namespace sunder::sandbox
