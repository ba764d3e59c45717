#include "graph/stress/sweeps.h"

#include <gtest/gtest.h>

#include "base/random.h"

namespace sunder::stress {
namespace {

/// All that the passes make of random numbers.
std::vector<double> results_of(const Sweeps& sweeps) {
    constexpr u32 count = 20;
    Random random(1);
    const auto any = [&] { return random.in_box({-1, -1, -1}, {1, 1, 1}); };
    Network network;
    Buffer<Packed6> compliances(count + 1, {});
    Buffer<Six> sums(count + 1, {});
    Buffer<Vec3> offsets(count + 1, {});
    for (u32 node = 0; node < count; ++node) {
        network.centers.push_back(any());
        network.rows.push_back(count_of(network.springs));
        for (const u32 other : {node + 1, lesser(node + 3, count)}) {
            network.springs.push_back({to_float(any()),
                                       to_float(any()),
                                       {to_float(any()), to_float(any())},
                                       {to_float(any()), to_float(any())},
                                       node,
                                       other});
        }
        compliances[node] = {{any(), any()}, {any(), any()}, {any(), any(), any()}};
        sums[node] = {any(), any()};
        offsets[node] = to_float(any());
    }
    network.rows.push_back(count_of(network.springs));

    Buffer<Six> motions(count + 1, {});
    const Buffer<u32> parents(count, 0);
    Six coarse;
    const SweepRoom room{&network,       compliances.data(), sums.data(), motions.data(),
                         parents.data(), offsets.data(),     &coarse,     &coarse};
    for (const Sweeps::Pass pass : {sweeps.forward, sweeps.pass_imbalance_up, sweeps.pass_motion_down, sweeps.back})
        pass(room, 0, count);
    Size size;
    sweeps.push(network.springs.data(), Buffer<float>(2 * std::size_t{count}, 0.5f).data(), motions.data(), sums.data(),
                size, 0, 2 * count);

    sweeps.add_scaled(sums.data(), sums.data(), motions.data(), 0.3, 0, count);

    std::vector<double> results{size.energy, size.forces, size.peak,
                                sweeps.add_inner(1, sums.data(), motions.data(), 0, count)};
    for (const Six& own : sums)
        results.insert(results.end(),
                       {own.linear.x, own.linear.y, own.linear.z, own.angular.x, own.angular.y, own.angular.z});
    return results;
}

TEST(Sweeps, EveryInstructionSetGivesTheSameBits) {
    EXPECT_EQ(results_of(best_sweeps()), results_of(portable_sweeps()));
}

}  // namespace
}  // namespace sunder::stress
