#pragma once

#include "world/stress/cluster.h"

namespace sunder::stress {

/// A solver holds up to 6 kB a cell, so large clusters take turns at a few. Small ones never wait.
class SolverPool {
public:
    /// Gives a cluster one, or else puts it in line and returns false. Those with the earlier `due_at` go first.
    bool lend(Cluster& cluster);

    /// Takes back the cluster's solver, if it has one, and its place in line.
    void take_back(Cluster& cluster);

    /// The same if another is waiting for it.
    void offer(Cluster& cluster);

    /// For when all clusters are gone.
    void clear() { holders_.clear(), line_.clear(); }

private:
    bool make_room();

    Buffer<Cluster*> holders_, line_;  ///< Of large ones.
    Vector<std::unique_ptr<Solver>> large_spares_, small_spares_;
};

}  // namespace sunder::stress
