#pragma once

#include <map>
#include <optional>
#include <vector>

#include "sunder/world.h"

namespace sunder::recast {

/// Triangles as Recast takes them.
struct Soup {
    std::vector<Vec3> points;
    std::vector<int> indices;
    Box bounds{};
};

/// Empty if they are apart.
std::optional<Box> intersection(const Box& a, const Box& b);

/// A copy of the colliders of what stands, and of the anchors.
class Obstacles {
public:
    explicit Obstacles(const World& world) : world_(world) {}

    void fetch_all();

    /// Follows the world's last step, and returns boxes around what has changed.
    std::vector<Box> follow_step();

    std::vector<const Soup*> within(const Box& region) const;

    /// The height of the first face under a point that looks up.
    std::optional<float> floor_under(Vec3 point, float depth) const;

private:
    bool is_tiled(PartId part) const;
    void fetch(MeshId id, std::vector<Box>& changed);
    void fetch_anchors(std::vector<Box>& changed);

    const World& world_;
    std::map<MeshId, Soup> meshes_;
    std::map<AnchorId, Soup> anchors_;
};

}  // namespace sunder::recast
