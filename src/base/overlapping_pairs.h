#pragma once

#include <algorithm>

#include "base/box.h"

namespace sunder {

struct NumberedBox {
    Box box;
    u32 number;
};

/// Calls `visit(a, b)` with the numbers of each pair of boxes that overlap, by sweeping along the longest axis. The
/// numbers must differ. Reorders `boxes`.
template <class Visit>
void for_each_overlapping_pair(std::span<NumberedBox> boxes, Visit visit) {
    Box all = empty_box();
    for (const NumberedBox& item : boxes) enclose(all, item.box);
    const u32 axis = largest_axis(size_of(all));
    const auto start = [axis](const NumberedBox& item) { return component(item.box.min, axis); };
    std::sort(boxes.begin(), boxes.end(), [&](const NumberedBox& a, const NumberedBox& b) {
        return start(a) != start(b) ? start(a) < start(b) : a.number < b.number;
    });
    for (std::size_t i = 0; i < boxes.size(); ++i) {
        const float end = component(boxes[i].box.max, axis);
        for (std::size_t j = i + 1; j < boxes.size() && start(boxes[j]) <= end; ++j) {
            if (overlap(boxes[i].box, boxes[j].box)) visit(boxes[i].number, boxes[j].number);
        }
    }
}

}  // namespace sunder
