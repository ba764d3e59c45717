#pragma once

#include <algorithm>
#include <array>
#include <numeric>

#include "base/integers.h"

namespace sunder {

/// Sorts by `key_of`, a u64 in which no two are alike. It goes a byte at a time, and passes over those that all share.
template <class T, class KeyOf>
void radix_sort(Buffer<T>& values, Buffer<T>& spare, KeyOf key_of) {
    if (values.size() < 256)
        return std::sort(values.begin(), values.end(), [&](const T& a, const T& b) { return key_of(a) < key_of(b); });
    u64 differences = 0;
    for (const T& own : values) differences |= key_of(own) ^ key_of(values[0]);
    spare.resize(values.size());
    for (u32 shift = 0; shift < 64; shift += 8) {
        if ((differences >> shift & 255) == 0) continue;
        std::array<u32, 257> starts{};
        for (const T& own : values) ++starts[(key_of(own) >> shift & 255) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const T& own : values) spare[starts[key_of(own) >> shift & 255]++] = own;
        values.swap(spare);
    }
}

}  // namespace sunder
