#pragma once

#include <algorithm>
#include <bit>

#include "base/range.h"

namespace sunder {

template <class T, class Less>
void insertion_sort(T* first, T* last, Less less) {
    for (T* next = first; next != last; ++next) {
        const T value = *next;
        T* place = next;
        for (; place != first && less(value, place[-1]); --place) *place = place[-1];
        *place = value;
    }
}

/// As std::sort, for values whose order never goes against that of their `key_of`, a u64. A few hundred are spread over
/// buckets first, which spares most of the mispredicted branches.
template <class T, class KeyOf, class Less>
void bucket_sort(Buffer<T>& values, Buffer<T>& spare, Buffer<u32>& counts, KeyOf key_of, Less less) {
    if (values.size() > 512) return std::sort(values.begin(), values.end(), less);
    if (values.size() <= 8) return insertion_sort(values.begin(), values.end(), less);
    u64 least = ~u64{0};
    u64 most = 0;
    for (const T& value : values) {
        least = lesser(least, key_of(value));
        most = greater(most, key_of(value));
    }
    const int shift =
        greater(static_cast<int>(std::bit_width(most - least)) - static_cast<int>(std::bit_width(values.size())), 0);
    const auto bucket_of = [&](const T& value) { return static_cast<u32>((key_of(value) - least) >> shift); };
    counts.assign(static_cast<std::size_t>((most - least) >> shift) + 2, 0);
    for (const T& value : values) ++counts[bucket_of(value) + 1];
    for (u32 bucket = 1; bucket < counts.size(); ++bucket) counts[bucket] += counts[bucket - 1];
    spare.resize(values.size());
    for (const T& value : values) spare[counts[bucket_of(value)]++] = value;
    values.swap(spare);
    insertion_sort(values.begin(), values.end(), less);
}

}  // namespace sunder
