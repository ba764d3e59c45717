#pragma once

#include "graph/stress/aggregator.h"
#include "graph/stress/elimination.h"
#include "graph/stress/sweeps.h"

namespace sunder::stress {

/// A rough answer to any load in the time of a few passes over the springs: Gauss-Seidel sweeps on ever coarser
/// networks of rigid aggregates, down to one that is cheap to solve outright. That may be the network itself.
class Multigrid {
public:
    /// Chooses the levels. The network must outlive them. `allowance` multiplies what the direct solve may cost.
    void plan(Resumable& stages, const Network& own, u32 allowance);

    /// Notes that a spring of the network has changed.
    void touch(u32 spring) { levels_[0].stale_springs[spring] = 1; }

    /// Brings the levels up to date, at a cost that mostly follows what has been touched.
    void refresh(Resumable& stages);

    /// Each array has an element for each node and one for the ground. The motion of that must be zero.
    void apply(Resumable& stages, const Six* loads, Six* motions) { cycle(stages, 0, loads, motions); }

    bool is_direct() const { return depth_ == 1 && is_factored_; }

private:
    struct Level {
        Network own_network;
        Coarsening coarsening;  ///< To the next.
        Buffer<Packed6> compliances;
        Buffer<u8> stale_nodes, stale_springs;
        Buffer<Six> loads, motions, sums;
        double stale_share = 1;  ///< Of what is being refreshed, for its cost.
    };

    /// A coarse spring while its fine ones are being added up.
    struct SpringSum {
        u32 spring;
        Symmetric3 linear{}, angular{};
        DVec3 weighted_arm{};

        DVec3 arm() const { return linear.xx > 0 ? weighted_arm * (1 / trace(linear)) : DVec3{}; }
    };

    const Network& network(u32 level) const { return level == 0 ? *network_ : levels_[level].own_network; }
    void open_level(Resumable& stages, u32 level, u32 allowance);
    void refresh_springs(Resumable& stages, u32 level);
    void refresh_compliances(Resumable& stages, u32 level);
    void cycle(Resumable& stages, u32 level, const Six* loads, Six* motions);

    const Network* network_ = nullptr;
    Vector<Level> levels_;
    u32 depth_ = 0;  ///< The number of levels, once the last is known.
    bool is_factored_ = false;
    const Sweeps& sweeps_ = best_sweeps();
    Buffer<SpringSum> spring_sums_;
    Buffer<u32> due_springs_;  ///< The place in those of each coarse spring, or `none`.
    Buffer<u32> due_members_;  ///< The fine springs of those.
    Aggregator aggregator_;
    Elimination elimination_;
};

}  // namespace sunder::stress
