#pragma once

#include "base/memory.h"
#include "base/resumable.h"
#include "graph/stress/remainder.h"

namespace sunder::stress {

/// Solves a network outright, by eliminating nodes in the order of least degree.
///
/// A node's own stiffness is never updated, but summed from its joints when its turn comes, as in Grassmann, Taksar
/// and Heyman, "Regenerative analysis and steady state distributions for Markov chains", 1985. So nothing cancels
/// where something stiff hangs on something soft.
class Elimination {
public:
    /// Chooses the order, or gives up once it is clear that `factor` would take more than `most` products of blocks.
    void plan(Resumable& stages, const Network& network, u64 most);

    /// Whether the last plan was finished.
    bool is_cheap() const { return is_cheap_; }

    /// The network must have the springs that it had for `plan`, but their stiffness may differ.
    void factor(Resumable& stages, const Network& network);

    /// Turns loads into motions, in place.
    void solve(Resumable& stages, Six* values) const;

private:
    u32 block_of(u32 place, u32 other) const;
    bool choose_next(u32 count, u64 most, double& budget);
    void load_springs(const Network& network, u32 first, u32 last);
    void eliminate(const Network& network, u32 place);

    Remainder remainder_;  ///< While it plans.
    u64 products_ = 0;
    bool is_cheap_ = false;
    Buffer<u32> order_;  ///< Nodes by their place.
    Buffer<u32> places_;
    Buffer<u32> starts_;  ///< Into the next two, for each place.
    Buffer<u32> others_;  ///< Later places, rising.
    Buffer<Matrix6>
        blocks_;           ///< The pull of the other on this one, and after its turn, the motion that follows from it.
    Buffer<Matrix6> own_;  ///< Its stiffness against the ground, and after its turn, its compliance.
    Buffer<Matrix6> pulls_;
    u32 next_ = 0;
};

}  // namespace sunder::stress
