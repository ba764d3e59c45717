#pragma once

#include "base/integers.h"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

// From rows of up to 64 bytes to a bit for each. Nothing is read beyond a row.

namespace sunder {
namespace byte_masks {

#if defined(__SSE2__) || defined(_M_X64)

inline constexpr u32 width = 16;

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

// Eight at a time, in a plain register.
inline constexpr u32 width = 8;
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

inline u64 high(const u8* bytes) {
    return gathered(load(bytes));
}

inline u64 equal(const u8* a, const u8* b) {
    const u64 difference = load(a) ^ load(b);
    return gathered(~(((difference & ~tops) + ~tops) | difference));
}

#endif

/// The last block overlaps the one before it.
template <class OfBlock, class OfByte>
u64 of_row(u32 count, OfBlock of_block, OfByte of_byte) {
    u64 mask = 0;
    if (count < width) {
        for (u32 i = 0; i < count; ++i) mask |= u64{of_byte(i)} << i;
        return mask;
    }
    for (u32 first = 0; first + width < 64; first += width) {
        if (first + width < count) mask |= of_block(first) << first;
    }
    return mask | of_block(count - width) << (count - width);
}

}  // namespace byte_masks

/// Those of 128 and above.
inline u64 high_bytes(const u8* row, u32 count) {
    return byte_masks::of_row(
        count, [&](u32 i) { return byte_masks::high(row + i); }, [&](u32 i) { return row[i] >= 128; });
}

inline u64 equal_bytes(const u8* a, const u8* b, u32 count) {
    return byte_masks::of_row(
        count, [&](u32 i) { return byte_masks::equal(a + i, b + i); }, [&](u32 i) { return a[i] == b[i]; });
}

inline u64 zero_bytes(const u8* row, u32 count) {
    static constexpr u8 zeros[byte_masks::width]{};
    return byte_masks::of_row(
        count, [&](u32 i) { return byte_masks::equal(row + i, zeros); }, [&](u32 i) { return row[i] == 0; });
}

}  // namespace sunder
