#pragma once

#include <bitset>
#include <map>

#include "apps/sandbox/bodies.h"
#include "io/scene/islands.h"

namespace sunder::sandbox {

/// The islands of a world as Bodies in the rest frame. Each keeps its number, and so its tint, for as long as it lives.
/// Body 0 is `ground`.
class IslandBodies {
public:
    /// Tiles are drawn in batches, so that a hit sends little to the graphics card. Batch 0 has all else.
    using Batches = std::bitset<128>;

    /// Call it after each step of the world.
    void notice(const Events& events);

    /// Fetches the meshes and tiles that are new or have changed. Returns the batches that they are in: at first, all.
    Batches update(const io::Scene& scene, const World& world);

    std::uint32_t body_of(IslandId id) const { return bodies_.at(id); }
    std::uint32_t count() const { return static_cast<std::uint32_t>(bodies_.size() + spare_bodies_.size()); }

    /// With the scene's ground, and without the parts that a set piece hides.
    Bodies surfaces(std::size_t batch, const io::Scene& scene, std::span<const SetPiecePlayer> set_pieces) const;
    std::vector<glm::mat4> poses(const World& world) const;

private:
    void fetch(const io::Scene& scene, const World& world, MeshId id);

    std::map<IslandId, std::uint32_t> bodies_{{ground, 0}};
    std::vector<std::uint32_t> spare_bodies_;
    std::map<MeshId, Mesh> meshes_;  ///< Those that are up to date, each with its decorations.
    Batches stale_ = ~Batches();
};

}  // namespace sunder::sandbox
