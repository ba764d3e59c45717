#pragma once

#include "base/integers.h"

// Storing a number as its difference from another, which is often small.

namespace sunder {

/// For any 32-bit numbers or ids. It wraps around.
template <class T>
i32 step_between(T from, T to) {
    return static_cast<i32>(static_cast<u32>(to) - static_cast<u32>(from));
}

template <class T>
T stepped(T from, i64 step) {
    return static_cast<T>(static_cast<u32>(from) + static_cast<u32>(step));
}

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
inline u64 folded(i64 value) {
    return value < 0 ? ~(static_cast<u64>(value) << 1) : static_cast<u64>(value) << 1;
}

inline i64 unfolded(u64 value) {
    return static_cast<i64>(value % 2 == 1 ? ~(value >> 1) : value >> 1);
}

}  // namespace sunder
