#pragma once

#include "world/stress/judge.h"

namespace sunder::stress {

/// Pieces that are solved together, and how far that has got: a body, or something that stands by itself.
struct Cluster : Allocated {
    enum class Phase : u8 {
        tune,  ///< Its springs are being given their stiffness.
        load,
        solve,
        review,  ///< Its joints are being searched for overloads.
        rule,
        wait,  ///< For its commands to be carried out, or for time to pass.
        rest,
    };

    Model model;
    Box bounds = empty_box();
    std::unique_ptr<Solver> solver;
    Resumable stages;
    Phase phase = Phase::tune;
    bool is_careful = false;  ///< The tighter tolerance is in force, since something may fail.
    bool is_solved = false;   ///< The motions answer the springs and loads as they are.
    u32 failures = 0;         ///< Rounds of them in a row.
    Buffer<Overload> overloads;
    double peak = 0;  ///< Above the square of any joint's usage.
    double total_force = 0;
    u64 awaited_command = 0;
    u64 awaited_tick = 0;
    u64 made_at = 0, last_busy = 0;  ///< Ticks.
    u64 due_at = 0;                  ///< The tick by which it would like a solver.
    bool is_awake = false;           ///< It is not at rest, or has something to catch up with.
    bool is_dissolved = false;
    bool has_shed = false;  ///< The lattices of its pieces.

    // What has happened to its pieces since the model was made or mended.
    Buffer<u32> disturbed;  ///< Members.
    Buffer<u32> newcomers;  ///< Seeds that are joined to it, and wait for it to be dissolved.
    bool is_outgrown = false;
    bool has_new_forces = false;
    u64 who = 0;

    bool is_busy() const { return phase < Phase::wait; }

    /// Brings the model up to date with bonds and pieces that have been lost or weakened. Appends the slots of the
    /// pieces that have fallen.
    void mend(const State& state, Buffer<u32>& fallen, double& budget);

    /// Does the phases up to `load`, or from `solve` to `rule`, while the budget lasts.
    void work(double& budget);
};

}  // namespace sunder::stress
