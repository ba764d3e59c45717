#pragma once

#include <bit>

#include "base/hash.h"

namespace sunder::mending {

inline u64 hash_of(u32 a, u32 b, u32 c) {
    return mix(((u64{a} << 32) | b) + c * golden_ratio_bits);
}

/// A hash set of indices into the caller's own array. It cannot be iterated, so hashes never decide an order.
class IndexTable {
public:
    explicit IndexTable(u32 capacity) : slots_(std::bit_ceil(capacity + capacity / 2 + 1), none) {}

    /// Returns the member for which `is_equal` holds, or else adds and returns `index`.
    template <class Equal>
    u32 find_or_add(u64 hash, u32 index, Equal is_equal) {
        const u32 mask = count_of(slots_) - 1;
        for (u32 slot = static_cast<u32>(hash) & mask;; slot = (slot + 1) & mask) {
            if (slots_[slot] == none) return slots_[slot] = index;
            if (is_equal(slots_[slot])) return slots_[slot];
        }
    }

private:
    Buffer<u32> slots_;
};

}  // namespace sunder::mending
