#pragma once

#include "base/resumable.h"
#include "graph/stress/network.h"

namespace sunder::stress {

/// How the nodes and springs of a network fall into those of a coarser one.
struct Coarsening {
    Buffer<u32> nodes;
    Buffer<Vec3> offsets;  ///< From each node's aggregate to it.
    Buffer<u32> springs;   ///< `none` inside an aggregate.
    Buffer<float>
        yields;  ///< Of each coarse spring: its share of the stiffness of the fine ones, since aggregates give too.
};

/// Gathers nodes into rigid aggregates of about eight, by pairing them three times over (Notay, "An aggregation-based
/// algebraic multigrid method", 2010). No aggregate spans a joint that is much weaker than what lies to both sides of
/// it, so the soft ways in which a structure can move are all still there in the coarse network.
class Aggregator {
public:
    /// Gives `coarse` its nodes, and springs with ends but no stiffness.
    void coarsen(Resumable& stages, const Network& fine, Coarsening& out, Network& coarse);

private:
    struct Edge {
        u32 a, b;
        float weight;
    };

    void weigh(const Network& fine, u32 first, u32 last);
    void pair_up();
    void contract();
    void place_nodes(const Network& fine, Coarsening& out, Network& coarse);
    void join_springs(const Network& fine, Coarsening& out, Network& coarse);
    void find_yields(const Network& fine, Coarsening& out, const Network& coarse);

    Buffer<Edge> edges_, sorted_;  ///< By rising `a`.
    Buffer<float> strongest_;      ///< Of the fine edges of each node or group.
    Buffer<float> best_;
    Buffer<u32> groups_, choices_, starts_, marks_, order_;
    u32 group_count_ = 0;

    struct Mean {
        double sum;
        u32 count;
    };
    Buffer<Mean> inside_, across_;
};

}  // namespace sunder::stress
