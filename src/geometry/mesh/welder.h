#pragma once

#include "base/index_table.h"

namespace sunder {

/// Keeps its memory between calls.
class Welder {
public:
    /// The index of the first point that equals each. It lasts until the next call.
    std::span<const u32> firsts_of(std::span<const Vec3> points) {
        places_.reset(count_of(points));
        firsts_.resize(points.size());
        for (u32 i = 0; i < points.size(); ++i) {
            u32& first = places_.find(hash_of(points[i]), [&](u32 other) { return points[other] == points[i]; });
            if (first == none) first = i;
            firsts_[i] = first;
        }
        return firsts_;
    }

private:
    IndexTable places_;
    Buffer<u32> firsts_;
};

}  // namespace sunder
