#pragma once

#include <memory>
#include <span>
#include <vector>

#include "adapters/physics/mover.h"
#include "adapters/physics/policy.h"
#include "sunder/world.h"

namespace sunder::physics {

struct Body : Mover {
    State before{};  ///< At the start of the engine's last step.
    Box bounds{};    ///< In the rest frame.
    std::uint64_t who = 0;
    std::optional<std::uint32_t> material{};  ///< None if it is of several.
    bool is_debris = false;
    double slips_until = 0;  ///< The age at which it is clear of the hole that it came from; then 0.
    double top_speed = 0;    ///< No point of it was faster `before`.
    std::uint32_t rank = 0;  ///< These two are for ContactLoads.
    bool is_source = false;
};

/// Contacts of one pair that the engine has reported in a row.
struct Meeting {
    std::span<const Contact> contacts;
    Label a, b;
    Body* body_a;  ///< Null unless it is one.
    Body* body_b;
};

/// A Body for each island that moves. New and changed ones stay out of the engine until `build_colliders`, so that no
/// hull is made for debris that the policy removes at once.
class Bodies {
public:
    Bodies(World& world, Engine& engine, const DebrisPolicy& policy)
        : world_(world), engine_(engine), policy_(policy) {}

    void rebuild();
    void apply(const Events& events);
    void build_colliders();

    /// Steps the engine, and tells the world what has moved. Returns what has met, stand-ins aside.
    std::span<const Meeting> advance(float seconds);

    /// Takes a body out of the engine, but not out of the world.
    void forget(IslandId id);

    Body* find(IslandId id);

    struct Entry {
        IslandId id;
        std::unique_ptr<Body> body;
    };

    /// By rising id.
    std::span<const Entry> all() { return bodies_; }

private:
    std::vector<Entry>::iterator place_of(IslandId id);
    Body& add(const IslandInfo& island);
    void describe(const IslandInfo& island, Body& body) const;
    void change(const IslandChanged& changed);
    void leave(Body& body);
    void list_meetings();
    bool is_small(const Body& body) const { return body.is_debris && body.rigid.size() < policy_.small_below; }

    World& world_;
    Engine& engine_;
    const DebrisPolicy& policy_;
    std::vector<Entry> bodies_;
    std::vector<Contact> contacts_;
    std::vector<Meeting> meetings_;
    std::vector<Vec3> points_;  ///< These two are scratch.
    std::vector<Range> hulls_;
};

}  // namespace sunder::physics
