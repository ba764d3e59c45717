#pragma once

#include <array>

#include "geometry/repair/soup.h"

namespace sunder::mending {

/// A bounding volume hierarchy, split at medians so that its depth is logarithmic whatever the boxes.
class BoxIndex {
public:
    struct Item {
        Box box;
        u32 index;
    };

    explicit BoxIndex(Buffer<Item> items);

    /// Calls `visit(index)` for each item whose box passes `wants`, until the budget is spent. `wants` must pass any
    /// box that contains one that it passes.
    template <class Wants, class Visit>
    void search(Budget& budget, Wants wants, Visit visit) const {
        std::array<u32, 64> pending;  // NOLINT(cppcoreguidelines-pro-type-member-init): written before it is read
        u32 depth = 0;
        pending[depth++] = 0;
        while (depth > 0 && budget.spend(1)) {
            const Node& node = nodes_[pending[--depth]];
            if (!wants(node.box)) continue;
            if (node.count == branch) {
                pending[depth++] = node.first + 1;
                pending[depth++] = node.first;
                continue;
            }
            for (u32 item = node.first; item < node.first + node.count; ++item) {
                if (wants(items_[item].box) && budget.spend(steps_a_visit)) visit(items_[item].index);
            }
        }
    }

    template <class Visit>
    void search_box(Budget& budget, const Box& box, Visit visit) const {
        search(
            budget, [&](const Box& other) { return overlap(box, other); }, visit);
    }

private:
    static constexpr u32 branch = none;

    /// Where boxes are heaped up nearly every item is visited, and that is most of the work.
    static constexpr u32 steps_a_visit = 2;

    struct Node {
        Box box;
        u32 first;  ///< Its first item, or for a branch the first of its two children.
        u32 count;
    };

    void build(u32 node, u32 first, u32 count);

    Buffer<Item> items_;
    Buffer<Node> nodes_;
};

/// A line, set up to be tested against many boxes.
class Ray {
public:
    Ray(DVec3 origin, DVec3 direction);

    /// Whether origin + t·direction comes within `margin` of `box` for some t from 0 to `reach`.
    bool meets(const Box& box, double reach, double margin) const {
        const DVec3 pad{margin, margin, margin};
        const DVec3 low = times(to_double(box.min) - pad - origin_, inverse_);
        const DVec3 high = times(to_double(box.max) + pad - origin_, inverse_);
        return greater(largest(min(low, high)), 0.0) <= lesser(smallest(max(low, high)), reach);
    }

private:
    DVec3 origin_, inverse_;
};

}  // namespace sunder::mending
