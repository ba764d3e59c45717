#pragma once

#include <array>
#include <vector>

#include "adapters/box2d/mirror.h"

namespace sunder::box2d {

/// Turns Box2D's contacts with the world's matter into impacts and loads, whoever owns the other body.
class Contacts {
public:
    Contacts(World& world, b2World& physics, const Mirror& mirror, const SimulationDef& def)
        : world_(world), physics_(physics), mirror_(mirror), def_(def) {}

    /// Call these before and after a step of Box2D.
    void note_velocities();
    void submit(float seconds);

private:
    struct Velocity {
        b2Vec2 center, linear;
        float angular;
    };

    struct Touch {
        std::array<const b2Body*, 2> sides;
        b2Vec2 at;
        b2Vec2 normal;   ///< Toward the second.
        b2Vec2 impulse;  ///< On the second.
    };

    struct Collision {
        Touch touch;
        float speed, energy;
    };

    void find_touches();
    b2Vec2 velocity_before(const b2Body* body, b2Vec2 at) const;
    void submit_impacts(float seconds);
    void submit_loads(float seconds);

    World& world_;
    b2World& physics_;
    const Mirror& mirror_;
    const SimulationDef& def_;
    std::unordered_map<const b2Body*, Velocity> before_;
    std::vector<Touch> touches_;
    std::vector<Collision> collisions_;
    std::vector<Load> loads_;
};

}  // namespace sunder::box2d
