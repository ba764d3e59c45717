#pragma once

#include <algorithm>

namespace sunder {

/// The element with that `id` in an array that is sorted by it, or null.
template <class Values, class Id>
auto find_by_id(Values&& values, Id id) {
    const auto end = values.data() + values.size();
    const auto found = std::partition_point(values.data(), end, [id](const auto& value) { return value.id < id; });
    return found != end && found->id == id ? found : nullptr;
}

}  // namespace sunder
