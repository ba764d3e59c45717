#pragma once

#include <memory>
#include <string>

#include "io/scene/scene.h"
#include "sunder/net.h"
#include "sunder/world.h"

namespace sunder::apps {

/// What moves the bodies of a scene: Box2D if it is flat, and otherwise one of physics::engine_names.
class ScenePhysics {
public:
    virtual ~ScenePhysics() = default;

    virtual void step() = 0;
    virtual void notice(const Blast& blast) = 0;
    virtual void correct(std::span<const Correction> corrections) = 0;
    virtual void restart() = 0;
    virtual bool is_at_rest() const = 0;
};

/// The world must outlive it. An empty name gives the preferred engine.
std::unique_ptr<ScenePhysics> make_scene_physics(const io::Scene& scene, World& world, const std::string& engine_name,
                                                 bool is_replaying, std::optional<std::uint32_t> most_debris);

}  // namespace sunder::apps
