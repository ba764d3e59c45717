#include "graph/stress/aggregator.h"

#include <numeric>

namespace sunder::stress {
namespace {

constexpr u32 rounds = 3;

/// A node joins across an edge only if that is at least this share of its strongest.
constexpr float strong = 0.2f;

/// How much of the give inside an aggregate goes to each of its springs.
constexpr double inner_give = 0.45;

/// Counts items into buckets, and leaves in `starts[bucket + 1]` where each bucket begins.
template <class BucketOf>
void start_buckets(u32 items, u32 buckets, Buffer<u32>& starts, BucketOf bucket_of) {
    starts.assign(buckets + 3, 0);
    for (u32 item = 0; item < items; ++item) ++starts[bucket_of(item) + 2];
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
}

}  // namespace

void Aggregator::coarsen(Resumable& stages, const Network& fine, Coarsening& out, Network& coarse) {
    const u32 springs = count_of(fine.springs);
    stages.once(0.002 * fine.size(), [&] {
        edges_.clear();
        edges_.reserve(springs);
        strongest_.assign(fine.size(), 0);
        out.nodes.resize(fine.size() + 1);
        std::iota(out.nodes.begin(), out.nodes.end(), 0);
    });
    stages.loop(springs, 0.006, [&](u32 first, u32 last) { weigh(fine, first, last); });
    for (u32 round = 0; round < rounds; ++round) {
        stages.once(0.015 * springs / (1 + round), [&] {
            pair_up();
            groups_.push_back(group_count_);
            for (u32& group : out.nodes) group = groups_[group];
            if (round + 1 < rounds) contract();
        });
    }
    stages.once(0.004 * fine.size(), [&] { place_nodes(fine, out, coarse); });
    stages.once(0.012 * springs, [&] { join_springs(fine, out, coarse); });
    stages.once(0.005 * springs, [&] { find_yields(fine, out, coarse); });
}

// A joint is as weak as the easier of sliding and turning.
void Aggregator::weigh(const Network& fine, u32 first, u32 last) {
    for (u32 index = first; index < last; ++index) {
        const Spring& spring = fine.springs[index];
        if (spring.b == fine.size() || spring.is_released()) continue;
        const double linear = spring.linear.trace();
        const double angular = spring.angular.trace();
        const double squared = length_squared(spring.arm_a) + length_squared(spring.arm_b);
        const auto weight = static_cast<float>(linear * angular / (angular + linear * squared));
        edges_.push_back({spring.a, spring.b, weight});
        for (const u32 node : {spring.a, spring.b}) strongest_[node] = greater(strongest_[node], weight);
    }
}

void Aggregator::pair_up() {
    const u32 count = count_of(strongest_);
    groups_.assign(count, none);
    const Edge* edge = edges_.begin();
    for (u32 node = 0; node < count; ++node) {
        u32 choice = none;
        float best = strong * strongest_[node];
        for (; edge != edges_.end() && edge->a == node; ++edge) {
            if (edge->weight <= best || groups_[edge->b] != none) continue;
            choice = edge->b;
            best = edge->weight * 1.02f;  // Ties go to the first, which keeps the aggregates of a grid square.
        }
        if (choice != none && groups_[node] == none) groups_[node] = groups_[choice] = node;
    }

    // Those left over join a pair.
    choices_.assign(groups_);
    best_.resize(count);
    for (u32 node = 0; node < count; ++node) best_[node] = strong * strongest_[node];
    for (const Edge& own : edges_) {
        if ((groups_[own.a] == none) == (groups_[own.b] == none)) continue;
        const u32 single = groups_[own.a] == none ? own.a : own.b;
        if (own.weight <= best_[single]) continue;
        best_[single] = own.weight;
        choices_[single] = groups_[own.a + own.b - single];
    }

    group_count_ = 0;
    marks_.assign(count, none);
    for (u32 node = 0; node < count; ++node) {
        u32& number = marks_[choices_[node] != none ? choices_[node] : node];
        if (number == none) number = group_count_++;
        groups_[node] = number;
    }
}

void Aggregator::contract() {
    best_.assign(group_count_, 0);
    for (u32 node = 0; node < strongest_.size(); ++node)
        best_[groups_[node]] = greater(best_[groups_[node]], strongest_[node]);
    strongest_.swap(best_);

    for (Edge& edge : edges_) {
        const u32 a = groups_[edge.a];
        const u32 b = groups_[edge.b];
        edge = {a == b ? group_count_ : lesser(a, b), greater(a, b), edge.weight};
    }
    start_buckets(count_of(edges_), group_count_ + 1, starts_, [&](u32 index) { return edges_[index].a; });
    sorted_.resize(edges_.size());
    for (const Edge& edge : edges_) sorted_[starts_[edge.a + 1]++] = edge;
    sorted_.resize(starts_[group_count_]);

    edges_.clear();
    marks_.assign(group_count_, none);
    for (const Edge& edge : sorted_) {
        u32& mark = marks_[edge.b];
        if (mark != none && edges_[mark].a == edge.a) {
            edges_[mark].weight += edge.weight;
        } else {
            mark = count_of(edges_);
            edges_.push_back(edge);
        }
    }
}

void Aggregator::place_nodes(const Network& fine, Coarsening& out, Network& coarse) {
    coarse.centers.assign(group_count_, {});
    marks_.assign(group_count_, 0);
    for (u32 node = 0; node < fine.size(); ++node) {
        coarse.centers[out.nodes[node]] += fine.centers[node];
        ++marks_[out.nodes[node]];
    }
    for (u32 node = 0; node < group_count_; ++node) coarse.centers[node] = coarse.centers[node] * (1.0 / marks_[node]);
    out.offsets.assign(fine.size() + 1, {});
    for (u32 node = 0; node < fine.size(); ++node)
        out.offsets[node] = to_float(fine.centers[node] - coarse.centers[out.nodes[node]]);
}

void Aggregator::join_springs(const Network& fine, Coarsening& out, Network& coarse) {
    const u32 count = count_of(fine.springs);
    edges_.resize(count);
    for (u32 index = 0; index < count; ++index) {
        const u32 a = out.nodes[fine.springs[index].a];
        const u32 b = out.nodes[fine.springs[index].b];
        edges_[index] = {a == b ? group_count_ : lesser(a, b), greater(a, b),
                         static_cast<float>(fine.springs[index].linear.trace())};
    }
    start_buckets(count, group_count_ + 1, starts_, [&](u32 index) { return edges_[index].a; });
    order_.resize(count);
    for (u32 index = 0; index < count; ++index) order_[starts_[edges_[index].a + 1]++] = index;

    out.springs.assign(count, none);
    coarse.springs.clear();
    coarse.rows.clear();
    marks_.assign(group_count_ + 1, none);
    for (u32 node = 0; node < group_count_; ++node) {
        const u32 first = count_of(coarse.springs);
        coarse.rows.push_back(first);
        for (u32 place = starts_[node]; place < starts_[node + 1]; ++place) {
            const u32 other = edges_[order_[place]].b;
            if (marks_[other] == none || marks_[other] < first) {
                marks_[other] = count_of(coarse.springs);
                coarse.springs.push_back({{}, {}, {}, {}, node, other});
            }
            out.springs[order_[place]] = marks_[other];
        }
    }
    coarse.rows.push_back(count_of(coarse.springs));
}

// Rigid aggregates would be about twice too stiff on every level, since only the joints between them give.
void Aggregator::find_yields(const Network& fine, Coarsening& out, const Network& coarse) {
    inside_.assign(group_count_ + 1, {});
    across_.assign(coarse.springs.size(), {});
    for (u32 index = 0; index < fine.springs.size(); ++index) {
        Mean& mean = out.springs[index] == none ? inside_[edges_[index].b] : across_[out.springs[index]];
        mean = {mean.sum + edges_[index].weight, mean.count + 1};
    }
    out.yields.resize(coarse.springs.size());
    for (u32 index = 0; index < coarse.springs.size(); ++index) {
        const double own = across_[index].sum / across_[index].count;
        double give = 1;
        for (const u32 node : {coarse.springs[index].a, coarse.springs[index].b}) {
            if (inside_[node].sum > 0) give += inner_give * lesser(own * inside_[node].count / inside_[node].sum, 1.0);
        }
        out.yields[index] = static_cast<float>(1 / give);
    }
}

}  // namespace sunder::stress
