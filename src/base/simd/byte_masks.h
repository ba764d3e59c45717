#pragma once

#include "base/integers.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

// From rows of up to 64 bytes to a bit for each. Nothing is read beyond a row.

namespace sunder {
namespace byte_masks {

inline constexpr u32 width = 16;

#if defined(__SSE2__) || defined(_M_X64)

inline __m128i load(const u8* bytes) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
}

inline u64 high(const u8* bytes) {
    return static_cast<u32>(_mm_movemask_epi8(load(bytes)));
}

inline u64 equal(const u8* a, const u8* b) {
    return static_cast<u32>(_mm_movemask_epi8(_mm_cmpeq_epi8(load(a), load(b))));
}

#else

// Eight at a time, in plain registers.
inline constexpr u64 tops = 0x8080808080808080;

inline u64 load(const u8* bytes) {
    static_assert(std::endian::native == std::endian::little);
    u64 word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
}

inline u64 gathered(u64 word) {
    return (word & tops) * 0x0002040810204081 >> 56;
}

inline u64 zeros_in(u64 word) {
    return gathered(~(((word & ~tops) + ~tops) | word));
}

inline u64 high(const u8* bytes) {
    return gathered(load(bytes)) | gathered(load(bytes + 8)) << 8;
}

inline u64 equal(const u8* a, const u8* b) {
    return zeros_in(load(a) ^ load(b)) | zeros_in(load(a + 8) ^ load(b + 8)) << 8;
}

#endif

}  // namespace byte_masks

/// Rows of `count` bytes, which are read as this many blocks of 16, of which the last overlaps the one before it. With
/// 0 they are read one by one.
template <u32 blocks>
struct ByteRows {
    u32 count;

    /// Those of 128 and above.
    u64 high(const u8* row) const {
        return gather([=](u32 i) { return byte_masks::high(row + i); }, [=](u32 i) { return row[i] >= 128; });
    }

    u64 equal(const u8* a, const u8* b) const {
        return gather([=](u32 i) { return byte_masks::equal(a + i, b + i); }, [=](u32 i) { return a[i] == b[i]; });
    }

    u64 zero(const u8* row) const {
        static constexpr u8 zeros[byte_masks::width]{};
        return gather([=](u32 i) { return byte_masks::equal(row + i, zeros); }, [=](u32 i) { return row[i] == 0; });
    }

private:
    template <class OfBlock, class OfByte>
    u64 gather(OfBlock of_block, OfByte of_byte) const {
        u64 mask = 0;
        for (u32 i = 0; blocks == 0 && i < count; ++i) mask |= u64{of_byte(i)} << i;
        if constexpr (blocks > 0) mask = of_block(count - byte_masks::width) << (count - byte_masks::width);
        if constexpr (blocks > 1) mask |= of_block(0);
        if constexpr (blocks > 2) mask |= of_block(16) << 16;
        if constexpr (blocks > 3) mask |= of_block(32) << 32;
        return mask;
    }
};

/// Returns `work(rows)` for the ByteRows that suit a count, so that a loop in it has no choice to make.
template <class Work>
auto with_byte_rows(u32 count, Work work) {
    if (count < 16) return work(ByteRows<0>{count});
    if (count == 16) return work(ByteRows<1>{count});
    if (count <= 32) return work(ByteRows<2>{count});
    return count <= 48 ? work(ByteRows<3>{count}) : work(ByteRows<4>{count});
}

inline u64 high_bytes(const u8* row, u32 count) {
    return with_byte_rows(count, [=](auto rows) { return rows.high(row); });
}

inline u64 zero_bytes(const u8* row, u32 count) {
    return with_byte_rows(count, [=](auto rows) { return rows.zero(row); });
}

}  // namespace sunder
