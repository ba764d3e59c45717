#pragma once

#include "base/integers.h"

namespace sunder {

/// Union-find. The root of a set is always its lowest member, so the result does not depend on the order of joins.
class DisjointSets {
public:
    void reset(u32 count) {
        parents_.resize(count);
        for (u32 i = 0; i < count; ++i) parents_[i] = i;
    }

    u32 find(u32 member) {
        while (parents_[member] != member) {
            parents_[member] = parents_[parents_[member]];
            member = parents_[member];
        }
        return member;
    }

    void join(u32 a, u32 b) {
        a = find(a);
        b = find(b);
        parents_[a < b ? b : a] = a < b ? a : b;
    }

    void join(u32 a, u32 b, u32 c) {
        a = find(a);
        b = find(b);
        c = find(c);
        const u32 lower = a < b ? a : b;
        parents_[a] = parents_[b] = parents_[c] = lower < c ? lower : c;
    }

    /// Numbers the sets from 0 in the order of their lowest members, and returns how many there are.
    u32 label(Buffer<u32>& labels) const {
        labels.resize(parents_.size());
        u32 sets = 0;
        for (u32 i = 0; i < parents_.size(); ++i) labels[i] = parents_[i] == i ? sets++ : labels[parents_[i]];
        return sets;
    }

private:
    Buffer<u32> parents_;
};

}  // namespace sunder
