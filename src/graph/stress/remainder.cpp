#include "graph/stress/remainder.h"

#include <algorithm>
#include <functional>

namespace sunder::stress {

Remainder::Remainder(const Network& network) : lists_(network.size(), {}), marks_(network.size(), 0) {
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

u32 Remainder::eliminate(Buffer<u32>& neighbours, u64& effort) {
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

void Remainder::join(u32 node, u32 gone, std::span<const u32> clique) {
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

}  // namespace sunder::stress
