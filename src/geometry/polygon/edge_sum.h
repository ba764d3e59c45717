#pragma once

#include "base/index_table.h"
#include "base/vector.h"
#include "geometry/mesh/triangle.h"

namespace sunder {

/// Adds up directed edges, of which opposite ones cancel. So the sum of some triangles' edges is their outline.
class EdgeSum {
public:
    /// Empties it and makes room for `count` calls of `add`.
    void reset(u32 count) {
        edges_.clear();
        table_.reset(count);
    }

    void add(u32 from, u32 to) {
        const u32 low = lesser(from, to);
        const u32 high = greater(from, to);
        u32& entry = table_.find(u64{low} << 32 | high,
                                 [&](u32 index) { return edges_[index].low == low && edges_[index].high == high; });
        if (entry == none) {
            entry = count_of(edges_);
            edges_.push_back({low, high, 0});
        }
        edges_[entry].uses += from == low ? 1 : -1;
    }

    void add(const Triangle& triangle) {
        add(triangle[0], triangle[1]);
        add(triangle[1], triangle[2]);
        add(triangle[2], triangle[0]);
    }

    /// Calls `visit` with each DirectedEdge that is left, as often as it is.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const auto [low, high, uses] : edges_) {
            for (i32 use = 0; use < std::abs(uses) && low != high; ++use) {
                visit(uses > 0 ? DirectedEdge{low, high} : DirectedEdge{high, low});
            }
        }
    }

private:
    struct Edge {
        u32 low, high;
        i32 uses;  ///< From low to high, less those the other way.
    };

    Buffer<Edge> edges_;
    IndexTable table_;
};

}  // namespace sunder
