#pragma once

#include "graph/stress/multigrid.h"

namespace sunder::stress {

/// A network under load. `loads` and `motions` have an element for each node, and a last one for the ground.
struct Problem {
    Network network;
    Buffer<float> frailties;  ///< Of each spring: one over the least `inner(gap, load)` at which it could fail.
    Buffer<Six> loads;
    Buffer<Six> motions;  ///< The last answer, from which the next starts.
};

/// Bounds on the estimated error.
struct Tolerance {
    double overall;  ///< Of all the forces, as a share of their root mean square.
    double local;    ///< Of any one spring, as a share of what it can bear.
};

/// Conjugate gradients with a multigrid preconditioner, in slices. It judges convergence by how the forces in the
/// springs still change, overall and in each, and never by the residual, which says little about a slender structure.
/// Where it is slow to converge it solves more of the network outright.
class Solver {
public:
    enum class Outcome : u8 { unfinished, converged, failed };

    /// For a new network.
    void reset() { is_planned_ = false, allowance_ = 1, restart(); }

    /// For new loads, or after `touch`.
    void restart() { phase_ = Phase::prepare, stages_.restart(); }

    /// Notes that a spring has another stiffness.
    void touch(u32 spring);

    /// Goes on until the budget is spent. After it has converged, it can be called again with a tighter tolerance.
    Outcome advance(Problem& problem, Tolerance tolerance, double& budget);

    /// Once it has converged, no spring takes more than this share of what it can bear.
    double most_usage() const { return most_usage_; }

private:
    enum class Phase : u8 { prepare, iterate, confirm, decide };

    bool prepare(Problem& problem, double& budget);
    bool iterate(Problem& problem, double& budget);
    bool confirm(const Problem& problem, double& budget);
    void push(const Problem& problem, const Buffer<Six>& motions, Buffer<Six>& response, Size& size);
    bool is_within(Tolerance tolerance) const;
    bool should_plan_again() const;

    Multigrid multigrid_;
    Resumable stages_;
    Phase phase_ = Phase::prepare;
    bool is_planned_ = false;
    bool is_fresh_ = false;  ///< Nothing has been touched since the levels were brought up to date.
    u32 touched_ = 0;        ///< Springs, since the levels were planned.
    u32 allowance_ = 1;

    Buffer<Six> imbalance_, guess_, direction_, response_;
    double old_work_ = 0;  ///< That the loads do over the last answer.
    double product_ = 0, last_product_ = 0;
    double step_ = 0;  ///< Along the last direction.
    double most_usage_ = 0;
    u32 iterations_ = 0;  ///< Since the last restart.
    Size whole_;          ///< Of the answer.
    Size trial_;
    std::array<Size, 3> steps_;  ///< The last first.
    double travelled_ = 0;       ///< The change in forces since `whole_` was exact.
};

}  // namespace sunder::stress
