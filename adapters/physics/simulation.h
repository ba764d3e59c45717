#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "adapters/physics/engine.h"
#include "adapters/physics/policy.h"
#include "sunder/net.h"
#include "sunder/world.h"

namespace sunder::physics {

struct SimulationDef {
    ContactPolicy contacts{};
    DebrisPolicy debris{};
    float blast_push = 0.01f;  ///< The fraction of the energy of a blast that reaches a body which becomes its motion.

    /// Gives the world no command, so no contact damage and no removal: a replayed log, or a server, brings those.
    bool replaying = false;
};

/// One instance of a stock mesh. Draw it scaled along its own axes, then moved by `pose`.
struct StandIn {
    std::uint32_t material;  ///< Stock::material.
    std::uint32_t mesh;      ///< An index into Stock::half_sizes.
    Vec3 scale;
    Transform pose;
};

struct SimulationStats {
    std::uint32_t bodies = 0;   ///< In the engine, without stand-ins.
    std::uint32_t awake = 0;    ///< Of those.
    std::uint32_t impacts = 0;  ///< Submitted by this step.
    std::uint32_t removed = 0;  ///< By the debris policy, in this step.
};

/// Keeps a physics engine in step with a World:
///
///     Simulation simulation(world, make_engine());
///     while (playing) {
///         world.step();
///         simulation.step();
///     }
class Simulation {
public:
    /// Takes on whatever the world already holds. The world must outlive it and stay where it is.
    Simulation(World& world, std::unique_ptr<Engine> engine, SimulationDef def = {});
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// Applies the events of the world's last step, advances the engine, tells the world where its bodies are, and
    /// submits contact damage and removals. With 0 seconds nothing moves, as for a pause. If a step of the world was
    /// missed, every collider is built anew.
    SimulationStats step(float seconds = 1.0f / 60);

    /// Call it with each blast that the world accepts: it pushes what is already loose, and vaporises debris.
    void notice(const Blast& blast);

    /// Places or throws a body that `step` has seen.
    void set_motion(IslandId body, const Motion& motion);

    /// Call it with the corrections of a Client or a Server after each of its steps, and after `notice`.
    void correct(std::span<const Correction> corrections);

    /// Whether every body and stand-in is asleep.
    bool is_at_rest() const;

    /// Sorted by material and mesh, so each run is one instanced draw. Valid until the next `step`.
    std::span<const StandIn> stand_ins() const;

    /// Drops the stand-ins and builds every collider anew. Call it after `World::load`, which changes the world's tick
    /// and so may hide a step, and after `World::reset`.
    void restart();

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace sunder::physics
