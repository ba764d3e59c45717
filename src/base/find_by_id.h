#pragma once

#include <algorithm>

namespace sunder {

/// As std::partition_point, without the branches that cannot be predicted where searches come in no order.
template <class Values, class IsBefore>
auto first_not(const Values& values, IsBefore is_before) {
    auto first = values.data();
    for (std::size_t count = values.size(); count > 0; count /= 2)
        first += is_before(first[count / 2]) ? count - count / 2 : 0;
    return first;
}

/// The element with that `id` in an array that is sorted by it, or null.
template <class Values, class Id>
auto find_by_id(Values&& values, Id id) {
    const auto end = values.data() + values.size();
    const auto found = std::partition_point(values.data(), end, [id](const auto& value) { return value.id < id; });
    return found != end && found->id == id ? found : nullptr;
}

}  // namespace sunder
