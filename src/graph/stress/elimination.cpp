#include "graph/stress/elimination.h"

#include <algorithm>
#include <functional>

#include "base/range.h"

namespace sunder::stress {
namespace {

/// Work units.
constexpr double cost_a_product = 0.06;

/// About 60 MB.
constexpr u32 most_blocks = 200'000;

/// The graph that is left as nodes are eliminated.
class Remainder {
public:
    explicit Remainder(const Network& network) : lists_(network.size(), {}), marks_(network.size(), 0) {
        for (const Spring& spring : network.springs) {
            if (spring.b < network.size()) ++lists_[spring.a].count, ++lists_[spring.b].count;
        }
        for (Range& list : lists_) {
            list.first = count_of(pool_);
            pool_.grow(std::exchange(list.count, 0));
        }
        for (const Spring& spring : network.springs) {
            if (spring.b == network.size()) continue;
            pool_[lists_[spring.a].first + lists_[spring.a].count++] = spring.b;
            pool_[lists_[spring.b].first + lists_[spring.b].count++] = spring.a;
        }
        for (u32 node = 0; node < network.size(); ++node) join(node, none, {});
    }

    /// Appends the neighbours of a node of least degree, joins them to each other, and returns it.
    u32 eliminate(Buffer<u32>& neighbours, u64& effort) {
        u32 node = 0;
        for (u64 top = ~u64{0}; top != key_of(node);) {
            std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
            top = heap_.back();
            heap_.pop_back();
            node = static_cast<u32>(top);
        }
        const u32 first = count_of(neighbours);
        neighbours.append(part_of(pool_, lists_[node]));
        lists_[node].count = none;
        const std::span<const u32> clique = part_of(neighbours, range_since(first, neighbours));
        for (const u32 other : clique) {
            effort += 20 + lists_[other].count + clique.size();
            join(other, node, clique);
        }
        return node;
    }

private:
    u64 key_of(u32 node) const { return u64{lists_[node].count} << 32 | node; }

    void join(u32 node, u32 gone, std::span<const u32> clique) {
        marks_[node] = ++stamp_;
        merged_.clear();
        for (const std::span<const u32> list : {std::span<const u32>(part_of(pool_, lists_[node])), clique}) {
            for (const u32 other : list) {
                if (other != gone && std::exchange(marks_[other], stamp_) != stamp_) merged_.push_back(other);
            }
        }
        if (merged_.size() > lists_[node].count) {
            lists_[node].first = count_of(pool_);
            pool_.grow(merged_.size());
        }
        lists_[node].count = count_of(merged_);
        std::copy(merged_.begin(), merged_.end(), pool_.data() + lists_[node].first);
        heap_.push_back(key_of(node));
        std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
    }

    Buffer<Range> lists_;
    Buffer<u32> pool_, marks_, merged_;
    Buffer<u64> heap_;
    u32 stamp_ = 0;
};

u64 products_for(u64 degree) {
    return (degree + 1) * (degree + 4) / 2;
}

}  // namespace

bool Elimination::plan(const Network& network, u64 most, u64& effort) {
    const u32 count = network.size();
    Remainder remainder(network);
    effort += 10 * network.springs.size();
    order_.clear();
    others_.clear();
    starts_.assign(1, 0);
    places_.resize(count);
    u64 products = 0;
    for (u32 place = 0; place < count; ++place) {
        order_.push_back(remainder.eliminate(others_, effort));
        places_[order_.back()] = place;
        const u32 degree = count_of(others_) - starts_.back();
        starts_.push_back(count_of(others_));
        products += products_for(degree);

        // Degrees seldom fall again, but for those of the last nodes.
        const u64 to_come = products_for(degree) * (count - 1 - place - degree) / 2;
        if (products + to_come > most || others_.size() > most_blocks) return false;
    }
    for (u32& other : others_) other = places_[other];
    for (u32 place = 0; place < count; ++place)
        std::sort(others_.data() + starts_[place], others_.data() + starts_[place + 1]);
    return true;
}

u32 Elimination::block_of(u32 place, u32 other) const {
    const u32* found = std::lower_bound(others_.data() + starts_[place], others_.data() + starts_[place + 1], other);
    return static_cast<u32>(found - others_.data());
}

void Elimination::load_springs(const Network& network) {
    // They are most of a solver's memory, so they get no room to spare.
    if (blocks_.capacity() < others_.size() || blocks_.capacity() > 2 * others_.size() + 1000) blocks_ = {};
    blocks_.assign(others_.size(), {});
    own_.assign(network.size(), {});
    for (const Spring& spring : network.springs) {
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
    stages.once(0.06 * static_cast<double>(network.springs.size()) + 0.08 * static_cast<double>(others_.size()), [&] {
        load_springs(network);
        next_ = 0;
    });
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
