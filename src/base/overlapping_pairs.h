#pragma once

#include <algorithm>

#include "base/box.h"

namespace sunder {

struct NumberedBox {
    Box box;
    u32 number;
};

namespace detail {

inline u32 longest_axis_of(std::span<const NumberedBox> boxes) {
    Box all = empty_box();
    for (const NumberedBox& item : boxes) enclose(all, item.box);
    return largest_axis(size_of(all));
}

inline void sort_along(u32 axis, std::span<NumberedBox> boxes) {
    std::sort(boxes.begin(), boxes.end(), [&](const NumberedBox& a, const NumberedBox& b) {
        const float first = component(a.box.min, axis), second = component(b.box.min, axis);
        return first != second ? first < second : a.number < b.number;
    });
}

/// None of `later` starts before the box.
template <class Visit>
void for_each_overlap(const Box& box, u32 axis, std::span<const NumberedBox> later, Visit visit) {
    const float end = component(box.max, axis);
    for (const NumberedBox& other : later) {
        if (component(other.box.min, axis) > end) return;
        if (overlap(box, other.box)) visit(other.number);
    }
}

}  // namespace detail

/// Calls `visit(a, b)` with the numbers of each pair of boxes that overlap, by sweeping along the longest axis. The
/// numbers must differ. Reorders `boxes`.
template <class Visit>
void for_each_overlapping_pair(std::span<NumberedBox> boxes, Visit visit) {
    const u32 axis = detail::longest_axis_of(boxes);
    detail::sort_along(axis, boxes);
    for (std::size_t i = 0; i < boxes.size(); ++i)
        detail::for_each_overlap(boxes[i].box, axis, boxes.subspan(i + 1), [&](u32 b) { visit(boxes[i].number, b); });
}

/// The same for a of `first` and b of `second`.
template <class Visit>
void for_each_overlapping_pair(std::span<NumberedBox> first, std::span<NumberedBox> second, Visit visit) {
    if (first.empty() || second.empty()) return;
    const u32 axis = detail::longest_axis_of(first);
    detail::sort_along(axis, first);
    detail::sort_along(axis, second);
    while (!first.empty() && !second.empty()) {
        const NumberedBox a = first[0], b = second[0];
        if (component(a.box.min, axis) <= component(b.box.min, axis)) {
            detail::for_each_overlap(a.box, axis, second, [&](u32 other) { visit(a.number, other); });
            first = first.subspan(1);
        } else {
            detail::for_each_overlap(b.box, axis, first, [&](u32 other) { visit(other, b.number); });
            second = second.subspan(1);
        }
    }
}

}  // namespace sunder
