#pragma once

#include "base/integers.h"

namespace sunder {

/// Puts `others`, which must lie elsewhere, in the place of `count` values from `first` on.
template <class T>
void splice(Buffer<T>& values, std::size_t first, std::size_t count, std::span<const T> others = {}) {
    const std::size_t tail = values.size() - first - count;
    const std::size_t size = first + others.size() + tail;
    if (size > values.size()) values.resize(size);
    if (tail > 0) std::memmove(values.data() + first + others.size(), values.data() + first + count, tail * sizeof(T));
    if (!others.empty()) std::memcpy(values.data() + first, others.data(), others.size_bytes());
    values.resize(size);
}

template <class T>
void insert_at(Buffer<T>& values, std::size_t index, T value) {
    splice(values, index, 0, std::span<const T>(&value, 1));
}

}  // namespace sunder
