#pragma once

#include <atomic>

#include "world/scopes.h"
#include "world/stress/analyst.h"

namespace sunder::stress {

/// The analyst's work between two steps, on a worker. The state stands still then, but for the motions of bodies, which
/// the analyst has copied. What the game says meanwhile is held back until the next step, however soon the worker is
/// done, so a run repeats exactly.
class Shift {
public:
    /// The analyst is null if stress is off.
    Shift(const WorldSetup& def, const State& state, Analyst* analyst) : def_(def), state_(state), analyst_(analyst) {}
    Shift(const Shift&) = delete;
    Shift& operator=(const Shift&) = delete;
    ~Shift() { wait(); }

    /// Call it after Analyst::begin.
    void start(double budget);

    /// Whether one has been started, and not ended.
    bool is_on() const { return is_on_; }

    /// Call it before changing the state or looking at the analyst.
    void wait();

    /// Waits, and passes on what has been held back. The worker takes the forces at its next start, if there is to be
    /// one anyway.
    void end();

    /// Ends it, and forgets what has been held back.
    void cancel();

    bool holds_forces() const { return !held_.sources.empty(); }

    /// Gives the analyst the forces that have been held back. There must be none on.
    void pass_forces_on() { pass_on(held_); }

    // As the analyst's own, at any time.
    void set_forces(u64 source, std::span<const Force> forces);
    void notice_spin(const Body& body);

private:
    struct Source {
        u64 key;
        Range forces;
    };

    struct Mail {
        Buffer<Source> sources;
        Buffer<Force> forces;
    };

    static void run(void* shift);
    void pass_on(Mail& mail);

    const WorldSetup& def_;
    const State& state_;
    Analyst* analyst_;
    bool is_on_ = false;
    void* handle_ = nullptr;
    double budget_ = 0;  ///< What it has overspent comes out of the next.
    std::atomic<bool> is_called_off_{false};
    Mail held_, taken_;
    Buffer<IslandId> spun_;
};

}  // namespace sunder::stress
