#include "graph/stress/elimination.h"

#include <algorithm>

#include "base/range.h"

namespace sunder::stress {
namespace {

/// Work units.
constexpr double cost_a_product = 0.06;
constexpr double cost_an_effort = 0.005;

/// About 60 MB.
constexpr u32 most_blocks = 200'000;

u64 products_for(u64 degree) {
    return (degree + 1) * (degree + 4) / 2;
}

}  // namespace

void Elimination::plan(Resumable& stages, const Network& network, u64 most) {
    const u32 count = network.size();
    const u64 loops = network.springs.size() - lesser<u64>(count, network.springs.size());
    const bool may_be_cheap = 3 * count + 25 * loops <= most;
    stages.once(may_be_cheap ? 10 * cost_an_effort * count_of(network.springs) : 0, [&] {
        is_cheap_ = may_be_cheap;
        if (is_cheap_) remainder_ = Remainder(network);
        order_.clear();
        others_.clear();
        starts_.assign(1, 0);
        places_.resize(count);
        products_ = 0;
    });
    stages.until([&](double& budget) {
        if (!is_cheap_ || order_.size() == count) return true;
        is_cheap_ = choose_next(count, most, budget);
        return false;
    });
    stages.once(0, [&] { remainder_ = {}; });
    stages.loop(
        is_cheap_ ? count : 0, 0.02 * (1 + static_cast<double>(others_.size()) / greater(count, 1U)),
        [&](u32 first, u32 last) {
            for (u32 place = first; place < last; ++place) {
                const std::span<u32> others = part_of(others_, {starts_[place], starts_[place + 1] - starts_[place]});
                for (u32& other : others) other = places_[other];
                std::sort(others.begin(), others.end());
            }
        });
}

/// Returns whether the whole may still take no more than `most` products.
bool Elimination::choose_next(u32 count, u64 most, double& budget) {
    const u32 place = count_of(order_);
    u64 effort = 0;
    order_.push_back(remainder_.eliminate(others_, effort));
    budget -= cost_an_effort * static_cast<double>(effort);
    places_[order_.back()] = place;
    const u32 degree = count_of(others_) - starts_.back();
    starts_.push_back(count_of(others_));
    products_ += products_for(degree);

    // Degrees seldom fall again, but for those of the last nodes.
    const u64 to_come = products_for(degree) * (count - 1 - place - degree) / 2;
    return products_ + to_come <= most && others_.size() <= most_blocks;
}

u32 Elimination::block_of(u32 place, u32 other) const {
    const u32* found = std::lower_bound(others_.data() + starts_[place], others_.data() + starts_[place + 1], other);
    return static_cast<u32>(found - others_.data());
}

void Elimination::load_springs(const Network& network, u32 first, u32 last) {
    for (const Spring& spring : part_of(network.springs, {first, last - first})) {
        const bool is_grounded = spring.b == network.size();
        const u32 a = places_[spring.a];
        const u32 b = is_grounded ? a : places_[spring.b];

        // The two arms must meet exactly, which the spring's own are too short of digits to do.
        const DVec3 arm_a = to_double(spring.arm_a);
        const DVec3 arm_b = is_grounded ? arm_a : network.centers[spring.a] - network.centers[spring.b] + arm_a;
        const DVec3 near = a <= b ? arm_a : arm_b;
        const DVec3 far = a < b ? arm_b : arm_a;
        Matrix6 pull;
        for (u32 axis = 0; axis < 3; ++axis) {
            pull.set_column(axis, load_from({applied(spring.linear.unpacked(), unit_axis<double>(axis)), {}}, near));
            pull.set_column(3 + axis, {{}, applied(spring.angular.unpacked(), unit_axis<double>(axis))});
        }
        (is_grounded ? own_[a] : blocks_[block_of(lesser(a, b), greater(a, b))]) += after_arm(pull, far);
    }
}

void Elimination::factor(Resumable& stages, const Network& network) {
    stages.once(0.03 * network.size(), [&] {
        // They are most of a solver's memory, so they get no room to spare.
        if (blocks_.capacity() < others_.size() || blocks_.capacity() > 2 * others_.size() + 1000) blocks_ = {};
        blocks_.clear();
        blocks_.resize(others_.size());
        own_.assign(network.size(), {});
        next_ = 0;
    });
    stages.loop(count_of(blocks_), 0.08,
                [&](u32 first, u32 last) { std::fill_n(&blocks_[first], last - first, Matrix6{}); });
    stages.loop(count_of(network.springs), 0.06, [&](u32 first, u32 last) { load_springs(network, first, last); });
    stages.until([&](double& budget) {
        if (next_ == order_.size()) return true;
        budget -= cost_a_product * static_cast<double>(products_for(starts_[next_ + 1] - starts_[next_]));
        eliminate(network, next_++);
        return false;
    });
}

void Elimination::eliminate(const Network& network, u32 place) {
    const u32 first = starts_[place];
    const u32 last = starts_[place + 1];
    const auto arm_to = [&](u32 block) {
        return network.centers[order_[others_[block]]] - network.centers[order_[place]];
    };

    // A rigid motion of everything loads a node only through the ground.
    const Matrix6 grounding = own_[place];
    Matrix6& compliance = own_[place];
    for (u32 block = first; block < last; ++block) compliance += after_arm(blocks_[block], arm_to(block));
    invert(compliance);

    pulls_.clear();
    for (u32 block = first; block < last; ++block) {
        pulls_.push_back(transposed(blocks_[block]));
        blocks_[block] = compliance * blocks_[block];
    }
    const Matrix6 held = compliance * grounding;
    for (u32 block = first; block < last; ++block) {
        const Matrix6& pull = pulls_[block - first];
        own_[others_[block]] += after_arm(pull * held, -arm_to(block));
        u32 target = starts_[others_[block]];
        for (u32 later = block + 1; later < last; ++later) {
            while (others_[target] != others_[later]) ++target;
            add_product(blocks_[target], pull, blocks_[later]);
        }
    }
}

void Elimination::solve(Resumable& stages, Six* values) const {
    const u32 count = count_of(order_);
    const double cost = 0.025 * (1 + static_cast<double>(others_.size()) / greater(count, 1U));
    stages.loop(count, cost, [&](u32 first, u32 last) {
        for (u32 place = first; place < last; ++place) {
            const Six load = values[order_[place]];
            for (u32 block = starts_[place]; block < starts_[place + 1]; ++block)
                values[order_[others_[block]]] += blocks_[block].transposed_times(load);
        }
    });
    stages.loop(count, cost, [&](u32 first, u32 last) {
        for (u32 place = count - first; place-- > count - last;) {
            Six motion = own_[place] * values[order_[place]];
            for (u32 block = starts_[place]; block < starts_[place + 1]; ++block)
                motion += blocks_[block] * values[order_[others_[block]]];
            values[order_[place]] = motion;
        }
    });
}

}  // namespace sunder::stress
