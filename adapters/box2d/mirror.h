#pragma once

#include <box2d/b2_body.h>

#include <map>
#include <unordered_map>

#include "adapters/box2d/simulation.h"

namespace sunder::box2d {

inline b2Vec2 to_box2d(DVec2 v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y)};
}

inline DVec2 from_box2d(b2Vec2 v) {
    return {v.x, v.y};
}

/// The b2Bodies of a World: a static one for each anchor and each tile on `ground`, and a dynamic one for each body.
class Mirror {
public:
    struct Body {
        b2Body* own = nullptr;
        b2Vec2 origin{0, 0};  ///< Of `own` in the rest frame: its first centroid, so that floats keep their precision.
        float size = 0;
        float age = 0;  ///< Seconds.
        double volume = 0;
        std::uint64_t who = 0;
        bool was_awake = true;

        /// Where it was when the watch for jammed bodies began, and whether it has been awake and near there since.
        b2Vec2 watched_place{0, 0};
        float watched_angle = 0;
        bool is_jammed = false;
    };

    Mirror(World& world, b2World& physics, const SimulationDef& def) : world_(world), physics_(physics), def_(def) {}
    Mirror(const Mirror&) = delete;
    Mirror& operator=(const Mirror&) = delete;
    ~Mirror() { clear(); }

    void rebuild();
    void apply(const Events& events);

    /// Tells the world where the bodies are after a step of Box2D.
    void report(float seconds);

    /// Takes it out of Box2D, but not out of the world.
    void forget(IslandId id);

    /// Gives a body the motion that the world has for it.
    void follow(IslandId id, bool sleeps);

    const std::map<IslandId, Body>& bodies() const { return bodies_; }
    std::optional<IslandId> island_of(const b2Body* own) const;

    /// Null for anything but one of the world's bodies.
    const Body* find(const b2Body* own) const;

private:
    struct Anchor {
        b2Body* own;
        Box box;
    };

    void clear();
    void calm_jammed(float seconds);
    void match_anchors();
    void add_tile(MeshId id);
    void add_body(const IslandInfo& island, DVec3 kick = {}, std::uint64_t who = 0);
    void shape_body(const IslandInfo& island, Body& body);
    void add_fixtures(MeshId id, b2Vec2 origin, b2Body& own);
    void add_box(const Box& box, b2Vec2 origin, b2Body& own) const;
    void add_fixture(const b2Shape& shape, b2Body& own) const;
    b2Body* create(const b2BodyDef& def, IslandId island);
    void destroy(b2Body* own);
    void wake(const Box& region);

    World& world_;
    b2World& physics_;
    const SimulationDef& def_;
    float watched_seconds_ = 0;
    std::map<AnchorId, Anchor> anchors_;
    std::map<MeshId, b2Body*> tiles_;
    std::map<IslandId, Body> bodies_;
    std::unordered_map<const b2Body*, IslandId> islands_;
};

}  // namespace sunder::box2d
