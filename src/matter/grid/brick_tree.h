#pragma once

#include "matter/grid/form.h"
#include "matter/region.h"

namespace sunder::cells {

/// A number for each of some bricks, in an octree that has nodes only where those are.
class BrickTree {
public:
    /// `none` if it has none.
    u32 find(Int3 brick) const;

    /// With `none`, the brick is taken out.
    void set(Int3 brick, u32 value);

    /// Calls `visit(value)` for each brick that may overlap a region.
    template <class Visit>
    void for_each_near(const Form& form, const Region& region, Visit visit) const {
        const Vec3 pitch = times(to_float(form.pitch()), form.cell);
        const float margin = largest(max(pitch * brick_range, abs(form.origin))) * 0x1p-21f;
        const Search<Visit> search{region, form.origin, pitch, margin, visit};
        const CellBox near = bricks_around(form, padded(region.bounds(), 2 * margin));
        if (largest(near.high - near.low) > few) return descend(search, 0, all_axes(-brick_range), brick_range);
        contour::for_each_in(near, [&](Int3 brick) {
            if (const u32 value = find(brick); value != none && search.may_reach(brick, 1)) visit(value);
        });
    }

private:
    static constexpr u32 levels = 10;
    static_assert(1 << levels == 2 * brick_range);

    /// Bricks along each axis that are quicker to look up one by one.
    static constexpr i32 few = 3;

    using Node = std::array<u32, 8>;

    template <class Visit>
    struct Search {
        const Region& region;
        Vec3 origin, pitch;
        float margin;
        Visit& visit;

        bool may_reach(Int3 first, i32 size) const {
            const Box box{times(to_float(first), pitch) + origin,
                          times(to_float(first + all_axes(size)), pitch) + origin};
            return region.may_overlap(padded(box, margin));
        }
    };

    static CellBox bricks_around(const Form& form, const Box& box);

    /// Its children are `half` bricks wide.
    template <class Visit>
    void descend(const Search<Visit>& search, u32 node, Int3 low, i32 half) const {
        for (i32 child = 0; child < 8; ++child) {
            const u32 value = nodes_[node][child];
            if (value == none) continue;
            const Int3 first = low + Int3{child & 1, child >> 1 & 1, child >> 2} * half;
            if (!search.may_reach(first, half)) continue;
            if (half == 1) {
                search.visit(value);
            } else {
                descend(search, value, first, half / 2);
            }
        }
    }

    static constexpr Node empty_node{none, none, none, none, none, none, none, none};

    Buffer<Node> nodes_{1, empty_node};
    Buffer<u32> free_nodes_;
};

}  // namespace sunder::cells
