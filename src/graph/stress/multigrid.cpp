#include "graph/stress/multigrid.h"

#include <algorithm>

namespace sunder::stress {
namespace {

constexpr u32 most_levels = 12;

/// Work units for a node of a sweep.
double sweep_cost(const Network& network, double a_node) {
    return a_node + 0.004 * static_cast<double>(network.springs.size()) / greater(network.size(), 1U);
}

}  // namespace

void Multigrid::plan(Resumable& stages, const Network& own, u32 allowance) {
    stages.once(0, [&] {
        network_ = &own;
        depth_ = 0;
        levels_.resize(most_levels);
    });
    for (u32 level = 0; !stages.is_stalled(); ++level) {
        open_level(stages, level, allowance);
        if (stages.is_stalled() || level + 1 == depth_) return;
        aggregator_.coarsen(stages, network(level), levels_[level].coarsening, levels_[level + 1].own_network);
        refresh_springs(stages, level + 1);
    }
}

// Solving the network itself saves all the iterations, so it may cost more than the bottom of a cycle may.
void Multigrid::open_level(Resumable& stages, u32 level, u32 allowance) {
    const Network& own = network(level);
    Level& room = levels_[level];
    stages.once(0, [&] {
        room.stale_nodes.assign(own.size() + 1, 1);
        room.stale_springs.assign(own.springs.size(), 1);
        for (Buffer<Six>* values : {&room.loads, &room.motions}) values->assign(level == 0 ? 0 : own.size() + 1, {});
    });
    const u64 springs = network_->springs.size();
    elimination_.plan(stages, own, allowance * (level == 0 ? 10 * springs + 4000 : springs / 2 + 3000));
    stages.once(0, [&] {
        is_factored_ = elimination_.is_cheap();
        if (is_factored_ || level + 1 == most_levels) depth_ = level + 1;
        if (!is_factored_) return;
        room.compliances = {};
        for (u32 unused = depth_; unused < most_levels; ++unused) levels_[unused] = {};
    });
}

void Multigrid::refresh(Resumable& stages) {
    for (u32 level = 0; level < depth_ && !stages.is_stalled(); ++level) {
        if (level + 1 < depth_) {
            refresh_springs(stages, level + 1);
        } else if (is_factored_) {
            return elimination_.factor(stages, network(level));
        }
        refresh_compliances(stages, level);
    }
}

// A coarse spring stands at the centre of stiffness of its fine ones, where it couples sliding and turning least.
// It leaves the fine springs no longer stale, and their nodes stale instead.
void Multigrid::refresh_springs(Resumable& stages, u32 level) {
    const Network& fine = network(level - 1);
    Level& below = levels_[level - 1];
    Network& coarse = levels_[level].own_network;
    Buffer<u8>& stale = levels_[level].stale_springs;
    Buffer<u32>& due = due_springs_;
    const u32* parents = below.coarsening.springs.data();
    const u32 count = count_of(fine.springs);
    const auto for_each_due = [&](double cost, auto visit) {
        stages.loop(count_of(due_members_), cost, [&](u32 first, u32 last) {
            for (const u32 index : std::span(due_members_).subspan(first, last - first)) {
                const Spring& spring = fine.springs[index];
                const DVec3 arm =
                    fine.centers[spring.a] - coarse.centers[coarse.springs[parents[index]].a] + to_double(spring.arm_a);
                visit(spring, arm, spring_sums_[due[parents[index]]]);
            }
        });
    };

    stages.once(0.003 * count, [&] {
        due.assign(coarse.springs.size() + 1, none);
        stale.resize(coarse.springs.size());
        spring_sums_.clear();
        for (u32 index = 0; index < count; ++index) {
            if (std::exchange(below.stale_springs[index], u8{0}) == 0) continue;
            below.stale_nodes[fine.springs[index].a] = below.stale_nodes[fine.springs[index].b] = 1;
            if (parents[index] == none || due[parents[index]] != none) continue;
            due[parents[index]] = count_of(spring_sums_);
            spring_sums_.push_back({.spring = parents[index]});
        }

        // Without branches, since about half of the springs lie within aggregates, and have no parent.
        due_members_.resize(count + 1);
        u32 members = 0;
        for (u32 index = 0; index < count; ++index) {
            due_members_[members] = index;
            members += due[lesser(parents[index], count_of(coarse.springs))] != none ? 1 : 0;
        }
        due_members_.resize(members);
    });
    for_each_due(0.015, [](const Spring& spring, DVec3 arm, SpringSum& sum) {
        sum.linear = sum.linear + spring.linear.unpacked();
        sum.weighted_arm += arm * spring.linear.trace();
    });
    for_each_due(0.03, [](const Spring& spring, DVec3 arm, SpringSum& sum) {
        sum.angular = sum.angular + spring.angular.unpacked() + levered(spring.linear.unpacked(), arm - sum.arm());
    });
    stages.loop(count_of(spring_sums_), 0.015, [&](u32 first, u32 last) {
        for (const SpringSum& sum : std::span(spring_sums_).subspan(first, last - first)) {
            Spring& own = coarse.springs[sum.spring];
            own.arm_a = to_float(sum.arm());
            if (own.b < coarse.size()) own.arm_b = to_float(coarse.centers[own.a] - coarse.centers[own.b] + sum.arm());
            own.linear = Stiffness::of(sum.linear * below.coarsening.yields[sum.spring]);
            own.angular = Stiffness::of(sum.angular * below.coarsening.yields[sum.spring]);
            stale[sum.spring] = 1;
        }
    });
}

void Multigrid::refresh_compliances(Resumable& stages, u32 level) {
    const Network& own = network(level);
    Level& room = levels_[level];
    stages.once(0.004 * own.size(), [&] {
        if (level + 1 == depth_) room.stale_nodes.assign(own.size() + 1, 1);
        room.compliances.resize(own.size() + 1);
        room.compliances.back() = {};
        room.stale_nodes.back() = 0;
        u32 changed = 0;
        for (u32 node = 0; node < own.size(); ++node) {
            if (room.stale_nodes[node] != 0) room.compliances[node] = {}, ++changed;
        }
        room.stale_share = static_cast<double>(changed) / greater(own.size(), 1U);
    });
    stages.loop(own.size(), 0.008 + 0.15 * room.stale_share, [&](u32 first, u32 last) {
        for (u32 node = first; node < last; ++node) {
            const bool is_stale = std::exchange(room.stale_nodes[node], u8{0}) != 0;
            for (const Spring& spring : own.row(node)) {
                if (is_stale) add_stiffness(spring, spring.arm_a, room.compliances[node]);
                if (room.stale_nodes[spring.b] != 0) add_stiffness(spring, spring.arm_b, room.compliances[spring.b]);
            }
            if (is_stale) invert(room.compliances[node]);
        }
    });
}

void Multigrid::cycle(Resumable& stages, u32 level, const Six* loads, Six* motions) {
    const Network& own = network(level);
    const u32 count = own.size();
    if (level + 1 == depth_ && is_factored_) {
        stages.once(0.001 * count, [&] { std::copy_n(loads, count, motions); });
        return elimination_.solve(stages, motions);
    }
    Level& room = levels_[level];
    const bool is_last = level + 1 == depth_;
    Level& next = levels_[is_last ? level : level + 1];
    stages.once(0.002 * count, [&] { room.sums.assign({loads, count + 1}); });
    const SweepRoom view{&own,
                         room.compliances.data(),
                         room.sums.data(),
                         motions,
                         room.coarsening.nodes.data(),
                         room.coarsening.offsets.data(),
                         next.loads.data(),
                         next.motions.data()};
    const auto run = [&](Sweeps::Pass pass, double cost) {
        stages.loop(count, sweep_cost(own, cost), [&](u32 first, u32 last) { pass(view, first, last); });
    };
    run(sweeps_.forward, 0.01);
    if (!is_last) {
        stages.once(0, [&] { next.loads.assign(next.loads.size(), {}); });
        run(sweeps_.pass_imbalance_up, 0.004);
        cycle(stages, level + 1, next.loads.data(), next.motions.data());
        run(sweeps_.pass_motion_down, 0.004);
    }
    run(sweeps_.back, 0.01);
}

}  // namespace sunder::stress
