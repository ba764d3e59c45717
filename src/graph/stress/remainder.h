#pragma once

#include "base/range.h"
#include "graph/stress/network.h"

namespace sunder::stress {

/// The graph that is left of a network as its nodes are eliminated.
class Remainder {
public:
    Remainder() = default;
    explicit Remainder(const Network& network);

    /// Appends the neighbours of a node of least degree, joins them to each other, and returns it. `effort` is raised
    /// by a count of the steps that it took.
    u32 eliminate(Buffer<u32>& neighbours, u64& effort);

private:
    u64 key_of(u32 node) const { return u64{lists_[node].count} << 32 | node; }
    void join(u32 node, u32 gone, std::span<const u32> clique);

    Buffer<Range> lists_;
    Buffer<u32> pool_, marks_, merged_;
    Buffer<u64> heap_;
    u32 stamp_ = 0;
};

}  // namespace sunder::stress
