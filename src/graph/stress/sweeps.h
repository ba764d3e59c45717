#pragma once

#include "graph/stress/network.h"

// The passes over a network in which a solve spends its time. They are written once, in sweeps.inl, and compiled for
// AVX2 and for everything else. Both do the same IEEE operations in the same order, so they give the same bits.

namespace sunder::stress {

/// Sums over springs, for some motion of the nodes.
struct Size {
    double energy = 0;
    double forces = 0;  ///< Squared, as is the next.
    double peak = 0;    ///< The highest share of what a spring can bear.
};

/// One level of a cycle. `sums` holds each node's load plus the pull of the nodes before it.
struct SweepRoom {
    const Network* network;
    const Packed6* compliances;  ///< With one to spare at the end.
    Six* sums;
    Six* motions;
    const u32* parents;
    const Vec3* offsets;  ///< From each node's aggregate to it, with one to spare.
    Six* coarse_loads;
    const Six* coarse_motions;
};

/// Each does the nodes or springs from `first` to before `last`. The back sweep counts them from the end.
struct Sweeps {
    using Pass = void (*)(const SweepRoom& room, u32 first, u32 last);
    Pass forward, pass_imbalance_up, pass_motion_down, back;

    /// Adds to `response` the loads that would hold the nodes at `motions`.
    void (*push)(const Spring* springs, const float* frailties, const Six* motions, Six* response, Size& size,
                 u32 first, u32 last);

    /// `total` plus the inner product.
    double (*add_inner)(double total, const Six* a, const Six* b, u32 first, u32 last);

    /// out = a + b * scale. Either may be `out`.
    void (*add_scaled)(Six* out, const Six* a, const Six* b, double scale, u32 first, u32 last);
};

const Sweeps& portable_sweeps();

/// The quickest that the processor has.
const Sweeps& best_sweeps();

}  // namespace sunder::stress
