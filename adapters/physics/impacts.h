#pragma once

#include <array>
#include <span>
#include <vector>

#include "adapters/physics/bodies.h"
#include "adapters/physics/simulation.h"

namespace sunder::physics {

/// Turns hard contacts into damage, and lets what then breaks carry on.
class Impacts {
public:
    Impacts(World& world, Engine& engine, Bodies& bodies, const SimulationDef& def)
        : world_(world), engine_(engine), bodies_(bodies), def_(def) {}

    /// Call it after `Bodies::advance`. Returns the number of impacts.
    std::uint32_t submit(std::span<const Meeting> meetings, float seconds);

    /// Call it after `Bodies::apply`.
    void follow_through(const Events& events);

private:
    /// All the hard contacts of one pair in one step, as one.
    struct Collision {
        std::array<Label, 2> sides{};
        glm::dvec3 at{0};
        glm::dvec3 normal{0};  ///< From the first side toward the second.
        double gap = 0;        ///< From `at`, which may lie between a table's legs, to the nearest of the contacts.
        double speed = 0;
        double energy = 0;
        std::array<State, 2> lost{};  ///< Where each side was after the step, and the velocity and spin that it lost.
        double age = 0;
    };

    Body* find(Label label);
    void add_hard_contacts(const Meeting& meeting);
    Collision merge(std::span<const Contact> contacts);
    bool strike(const Collision& collision, std::size_t side, float seconds);
    void give_back(const Collision& collision, const State& lost, IslandId id, double scatter);

    World& world_;
    Engine& engine_;
    Bodies& bodies_;
    const SimulationDef& def_;
    std::vector<Contact> hard_;  ///< These two are of this step.
    std::vector<Collision> collisions_;
    std::vector<Collision> waiting_;  ///< To see whether they break anything.
};

}  // namespace sunder::physics
