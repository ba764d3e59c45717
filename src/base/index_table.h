#pragma once

#include "base/hash.h"

namespace sunder {

/// A hash set of indices into an array of the caller's, for finding an earlier element with the same key.
class IndexTable {
public:
    /// Empties the table and makes room for `count` entries.
    void reset(u32 count) {
        const u32 bits = static_cast<u32>(std::bit_width(u64{count} * 2 + 1));
        shift_ = 64 - bits;
        slots_.assign(std::size_t{1} << bits, none);
    }

    /// The entry for which `matches(index)` holds or, failing that, the slot for it, which holds `none`.
    template <class Matches>
    u32& find(u64 hash, Matches matches) {
        auto slot = static_cast<std::size_t>((hash * golden_ratio_bits) >> shift_);
        while (slots_[slot] != none && !matches(slots_[slot])) slot = (slot + 1) & (slots_.size() - 1);
        return slots_[slot];
    }

private:
    Buffer<u32> slots_;
    u32 shift_ = 0;
};

/// Equal points hash alike, whatever the signs of their zeros.
inline u64 hash_of(Vec3 point) {
    const u64 xy = u64{bits_as<u32>(point.x + 0.0f)} << 32 | bits_as<u32>(point.y + 0.0f);
    return mix(mix(xy) + bits_as<u32>(point.z + 0.0f));
}

}  // namespace sunder
