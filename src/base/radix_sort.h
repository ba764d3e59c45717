#pragma once

#include <array>
#include <numeric>

#include "base/bucket_sort.h"

namespace sunder {

/// Sorts by `key_of`, a whole number, and keeps the order of those that are alike. It goes a byte at a time, and passes
/// over those that all share.
template <class T, class KeyOf>
void radix_sort(Buffer<T>& values, Buffer<T>& spare, KeyOf key_of) {
    if (values.size() < 32)
        return insertion_sort(values.begin(), values.end(),
                              [&](const T& a, const T& b) { return key_of(a) < key_of(b); });
    u64 differences = 0;
    for (const T& own : values) differences |= key_of(own) ^ key_of(values[0]);
    spare.resize(values.size());
    for (u32 shift = 0; shift < 64; shift += 8) {
        if ((differences >> shift & 255) == 0) continue;
        std::array<u32, 257> starts{};
        for (const T& own : values) ++starts[(u64{key_of(own)} >> shift & 255) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const T& own : values) spare[starts[u64{key_of(own)} >> shift & 255]++] = own;
        values.swap(spare);
    }
}

}  // namespace sunder
