#pragma once

#include <box2d/b2_fixture.h>
#include <box2d/b2_world.h>

#include <memory>

#include "sunder/flat.h"
#include "sunder/net.h"

namespace sunder::box2d {

/// The size of a body is the longer side, in metres, of its bounds in the rest frame.
struct SimulationDef {
    float tolerance = 0.02f;  ///< Metres by which fixtures may miss the matter.
    float friction = 0.6f;    ///< These three are of every fixture that it makes.
    float restitution = 0.1f;
    b2Filter filter{};
    float spin_damping = 0.3f;
    int velocity_iterations = 8;
    int position_iterations = 3;

    /// A contact that closes faster than this, in m/s, strikes both sides with half its energy, tagged `tags::contact`.
    float least_speed = 2;
    float least_energy = 1;     ///< Joules, of that half.
    float grace = 0.05f;        ///< Seconds in which a new body neither takes nor deals such damage.
    float least_load_mass = 5;  ///< Kilograms. Where stress is on, the contacts of bodies this heavy are its loads.
    float blast_push = 0.01f;   ///< The fraction of the energy of a blast that reaches a body which becomes its motion.

    std::uint32_t max_bodies = 500;  ///< Beyond that the smallest are removed.
    float least_size = 0.02f;        ///< A smaller body is removed.
    float lowest = -500;             ///< Metres. So is one that falls below this height.

    /// Gives the world no command, so no contact damage and no removal: a replayed log, or a server, brings those.
    bool replaying = false;
};

/// Keeps a World's sprites, polygons and anchors in a Box2D 2.4 world of the game's, beside the game's own bodies. It
/// takes no listener and no user data.
///
///     Simulation simulation(world, physics);
///     while (playing) {
///         world.step();
///         simulation.step();
///     }
class Simulation {
public:
    /// The source of the loads that it gives to the stress solver.
    static constexpr std::uint64_t load_source = std::uint64_t{0xc1} << 56;

    /// Takes on whatever the world already holds. Both worlds must outlive it and stay where they are.
    Simulation(World& world, b2World& physics, const SimulationDef& def = {});
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();  ///< Destroys the bodies that it has made.

    /// Applies the events of the world's last step, steps `physics`, tells the world where its bodies are, and submits
    /// contact damage and removals. With 0 seconds nothing moves. If a step of the world was missed, it restarts.
    void step(float seconds = 1.0f / 60);

    /// Call it with each blast that the world accepts: it pushes the world's bodies that are already loose.
    void notice(const flat::Blast& blast);

    /// Call it with the corrections of a Client or a Server after each of its steps, and after `notice`.
    void correct(std::span<const Correction> corrections);

    /// Null unless `step` has seen it. It keeps its b2Body, and so its joints, for as long as it lives.
    b2Body* body(IslandId id) const;

    /// Nothing for an anchor or a body of the game's.
    std::optional<IslandId> island_of(const b2Body* body) const;

    /// Whether all of the world's bodies are asleep.
    bool is_at_rest() const;

    /// Builds every body anew. Call it after `World::load`, which changes the world's tick and so may hide a step.
    void restart();

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace sunder::box2d
