#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>

#include "sunder/buffer.h"

namespace sunder {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

/// The index of nothing.
inline constexpr u32 none = ~u32{0};

/// The size of a container as an index. The limits on input keep every count below 2³².
template <class Container>
u32 count_of(const Container& container) {
    return static_cast<u32>(container.size());
}

/// std::bit_cast, which Emscripten 3.1 lacks.
template <class To, class From>
To bits_as(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

/// Clears the lowest set bit of a non-zero `mask` and returns its position.
template <class Mask>
u32 pop_lowest_bit(Mask& mask) {
    const auto position = static_cast<u32>(std::countr_zero(mask));
    mask &= mask - 1;
    return position;
}

/// Asks for memory that is about to be read.
inline void prefetch([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

/// A mask of the lowest `count` bits, for a count of up to 64.
inline u64 low_bits(u32 count) {
    return count >= 64 ? ~u64{0} : (u64{1} << count) - 1;
}

}  // namespace sunder
