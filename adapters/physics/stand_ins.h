#pragma once

#include <deque>
#include <span>
#include <vector>

#include "adapters/physics/bodies.h"
#include "adapters/physics/simulation.h"

namespace sunder::physics {

/// The pool of stand-in debris. Each is a small box in the engine, of which the world knows nothing.
class StandIns {
public:
    struct Entry : Mover {
        StandIn instance{};
        std::optional<IslandId> replaces{};  ///< It is not drawn until this has left the world.
    };

    StandIns(const World& world, Engine& engine, const DebrisPolicy& policy)
        : world_(world), engine_(engine), policy_(policy) {}

    /// Adds a stand-in for the body if its material has one for its size, and says whether it did.
    bool replace(IslandId id, const Body& body);

    /// Adds stand-ins for the pieces that damage has destroyed.
    void apply(const Events& events);

    /// Call it after a step of the engine.
    void advance(float seconds);

    template <class Predicate>
    void remove_if(Predicate should_go) {
        for (Entry& entry : pool_) {
            if (should_go(entry)) entry.leave(engine_);
        }
        std::erase_if(pool_, [](const Entry& entry) { return !entry.handle; });
    }

    std::deque<Entry>& all() { return pool_; }
    std::span<const StandIn> instances() const { return instances_; }

private:
    const Stock* find_stock(std::uint32_t material) const;
    void add(const Stock& stock, const Rigid& rigid, const State& state, std::optional<IslandId> replaces);

    const World& world_;
    Engine& engine_;
    const DebrisPolicy& policy_;
    std::deque<Entry> pool_;  ///< Oldest first.
    std::vector<StandIn> instances_;
    std::uint32_t added_ = 0;
};

}  // namespace sunder::physics
