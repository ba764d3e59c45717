#pragma once

#include <map>

#include "adapters/physics/engine.h"
#include "sunder/world.h"

namespace sunder::physics {

/// The static colliders: a box for each anchor, and a mesh for what stands of each part, or of each tile of a part that
/// has tiled colliders. Whatever rests on one is woken when it changes.
class Scenery {
public:
    Scenery(const World& world, Engine& engine) : world_(world), engine_(engine) {}

    void rebuild();
    void apply(const Events& events);

private:
    struct Collider {
        Handle handle;
        Box bounds;
    };

    void match_anchors();
    bool is_tiled(PartId part) const;
    void add_mesh(MeshId id);
    void remove_mesh(MeshId id);
    void remove(const Collider& collider);
    void wake(const Box& bounds);

    const World& world_;
    Engine& engine_;
    std::map<AnchorId, Collider> anchors_;
    std::map<MeshId, Collider> meshes_;
};

}  // namespace sunder::physics
