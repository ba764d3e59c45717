#pragma once

#include <algorithm>
#include <array>

#include "base/splice.h"
#include "base/vector.h"

namespace sunder::net {

/// Bytes of a stream, by their places in it.
struct Extent {
    u64 first = 0, end = 0;

    u64 size() const { return end - first; }
};

/// Extents that do not touch, in rising order.
class ExtentSet {
public:
    std::span<const Extent> extents() const { return extents_; }

    /// The first place from `from` on that is not in the set.
    u64 first_gap(u64 from) const {
        const Extent* next = first_to_reach(from);
        return next != extents_.end() && next->first <= from ? next->end : from;
    }

    void add(Extent extent) {
        if (extent.first >= extent.end) return;
        const Extent* first = first_to_reach(extent.first);
        const Extent* last = first;
        for (; last != extents_.end() && last->first <= extent.end; ++last)
            extent = {lesser(extent.first, last->first), greater(extent.end, last->end)};
        replace(first, last, {&extent, 1});
    }

    void remove(Extent extent) {
        const Extent* first = first_to_reach(extent.first + 1);
        const Extent* last = first;
        while (last != extents_.end() && last->first < extent.end) ++last;
        if (first == last) return;
        std::array<Extent, 2> rests;
        u32 count = 0;
        if (first->first < extent.first) rests[count++] = {first->first, extent.first};
        if (last[-1].end > extent.end) rests[count++] = {extent.end, last[-1].end};
        replace(first, last, {rests.data(), count});
    }

private:
    const Extent* first_to_reach(u64 place) const {
        return std::partition_point(extents_.begin(), extents_.end(), [&](Extent own) { return own.end < place; });
    }

    void replace(const Extent* first, const Extent* last, std::span<const Extent> others) {
        splice(extents_, static_cast<std::size_t>(first - extents_.begin()), static_cast<std::size_t>(last - first),
               others);
    }

    Buffer<Extent> extents_;
};

}  // namespace sunder::net
