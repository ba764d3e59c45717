#pragma once

#include "base/integers.h"
#include "sunder/math.h"

namespace sunder {

/// A bijection in which every input bit affects every output bit (the finaliser of SplitMix64).
inline u64 mix(u64 value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

inline constexpr u64 golden_ratio_bits = 0x9e3779b97f4a7c15;

}  // namespace sunder
