#pragma once

#include <map>

#include "apps/sandbox/bodies.h"
#include "io/scene/islands.h"

namespace sunder::sandbox {

/// The islands of a world as Bodies in the rest frame. Each keeps its number, and so its tint, for as long as it lives.
/// Body 0 is `ground`.
class IslandBodies {
public:
    /// Call it after each step of the world.
    void notice(const Events& events);

    /// Fetches the meshes that are new or have changed. Returns whether anything has.
    bool update(const io::Scene& scene, const World& world);

    std::uint32_t body_of(IslandId id) const { return islands_.at(id).body; }
    Bodies surfaces(std::span<const io::Finish> finishes) const;
    std::vector<glm::mat4> poses(const World& world) const;

private:
    struct Island {
        std::uint32_t body;
        std::optional<Mesh> mesh{};  ///< None if it is out of date.
    };

    std::map<IslandId, Island> islands_{{ground, Island{0}}};
    std::vector<std::uint32_t> spare_bodies_;
    bool has_lost_any_ = false;
};

}  // namespace sunder::sandbox
