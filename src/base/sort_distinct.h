#pragma once

#include <algorithm>

#include "sunder/buffer.h"

namespace sunder {

/// Sorts the values from `first` on, and keeps one of each.
template <class T>
void sort_distinct(Buffer<T>& values, std::size_t first = 0) {
    if (values.size() - first < 2) return;
    std::sort(values.begin() + first, values.end());
    values.resize(static_cast<std::size_t>(std::unique(values.begin() + first, values.end()) - values.begin()));
}

}  // namespace sunder
