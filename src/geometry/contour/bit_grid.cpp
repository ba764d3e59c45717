#include "geometry/contour/bit_grid.h"

#include <algorithm>
#include <tuple>

namespace sunder::contour {
namespace {

/// The runs of `row` that hold any of `seeds`, which are among its bits.
u64 runs_through(u64 row, u64 seeds) {
    u64 reached = (((row + seeds) ^ row) & row) | seeds;
    if ((reached >> 1 & row & ~reached) == 0) return reached;
    for (u32 step = 1; step < 64; step *= 2) {
        reached |= row & reached >> step;
        row &= row >> step;
    }
    return reached;
}

}  // namespace

bool BitGrid::is_full() const {
    return std::all_of(rows.begin(), rows.end(), [full = full_row()](u64 own) { return own == full; });
}

SideMask operator&(SideMask a, const SideMask& b) {
    for (u32 v = 0; v < a.rows.size(); ++v) a.rows[v] &= b.rows[v];
    return a;
}

SideMask operator|(SideMask a, const SideMask& b) {
    for (u32 v = 0; v < a.rows.size(); ++v) a.rows[v] |= b.rows[v];
    return a;
}

SideMask without(SideMask a, const SideMask& b) {
    for (u32 v = 0; v < a.rows.size(); ++v) a.rows[v] &= ~b.rows[v];
    return a;
}

SideMask side_of(const BitGrid& grid, u32 side) {
    SideMask mask;
    const Int3 first = place_on_side(grid.size, side, 0, 0);
    for (i32 v = 0; v < component(grid.size, column_axis(side)); ++v) {
        u64 bits = side < 2 ? 0 : side < 4 ? grid.row(first.y, v) : grid.row(v, first.z);
        for (i32 y = side < 2 ? grid.size.y : 0; y-- > 0;) bits = 2 * bits + (grid.row(y, v) >> first.x & 1);
        mask.rows[v] = bits;
    }
    return mask;
}

CellBox bounds_of(const BitGrid& grid) {
    Vector3<u64> used{};
    for (i32 z = 0; z < grid.size.z; ++z) {
        u64 layer = 0;
        for (i32 y = grid.size.y; y-- > 0;) {
            used.x |= grid.row(y, z);
            layer = 2 * layer + (grid.row(y, z) != 0 ? 1 : 0);
        }
        used.y |= layer;
        used.z |= u64{layer != 0} << z;
    }
    return {{std::countr_zero(used.x), std::countr_zero(used.y), std::countr_zero(used.z)},
            {64 - std::countl_zero(used.x), 64 - std::countl_zero(used.y), 64 - std::countl_zero(used.z)}};
}

void ComponentFinder::begin(const BitGrid& grid) {
    left_.assign(grid.rows);
    size_ = grid.size;
    first_row_ = 0;
}

// Each seed spreads through its own column of rows at once, and leaves seeds for the layers beside it.
bool ComponentFinder::next(Buffer<u64>& rows) {
    while (first_row_ < left_.size() && left_[first_row_] == 0) ++first_row_;
    if (first_row_ == left_.size()) return false;
    rows.assign(left_.size(), 0);
    const u64 lowest = left_[first_row_] & (0 - left_[first_row_]);
    seeds_.assign(1, {lowest, static_cast<i32>(first_row_) % size_.y, static_cast<i32>(first_row_) / size_.y});
    while (!seeds_.empty()) {
        Seed seed = seeds_.back();
        seeds_.pop_back();
        for (u32 row = seed.z * size_.y + seed.y; seed.y < size_.y && (seed.bits & left_[row]) != 0; ++seed.y, ++row) {
            seed.bits = runs_through(left_[row], seed.bits & left_[row]);
            left_[row] &= ~seed.bits;
            rows[row] |= seed.bits;
            if (seed.z + 1 < size_.z && (seed.bits & left_[row + size_.y]) != 0)
                seeds_.push_back({seed.bits, seed.y, seed.z + 1});
            if (seed.z > 0 && (seed.bits & left_[row - size_.y]) != 0)
                seeds_.push_back({seed.bits, seed.y, seed.z - 1});
            if (seed.y > 0 && (seed.bits & left_[row - 1]) != 0) seeds_.push_back({seed.bits, seed.y - 1, seed.z});
        }
    }
    return true;
}

void take_boxes(std::span<u64> rows, Int3 size, Buffer<CellBox>& out) {
    for (i32 row = 0; row < size.y * size.z; ++row) {
        for_each_run(rows[row], [&](i32 first, i32 end) {
            const u64 run = bits_between(first, end);
            const auto holds_run = [run](u64 own) { return (own & run) == run; };
            CellBox box{{first, row % size.y, row / size.y}, {end, row % size.y + 1, row / size.y}};
            while (box.high.y < size.y && holds_run(rows[box.low.z * size.y + box.high.y])) ++box.high.y;
            for (; box.high.z < size.z; ++box.high.z) {
                const std::span<u64> layer = rows.subspan(box.high.z * size.y + box.low.y, box.high.y - box.low.y);
                if (!std::all_of(layer.begin(), layer.end(), holds_run)) break;
                for (u64& own : layer) own &= ~run;
            }
            out.push_back(box);
        });
    }
}

void merge_boxes(Buffer<CellBox>& boxes) {
    for (u32 axis = 0; axis < 3 && boxes.size() > 1; ++axis) {
        const auto section = [axis](const CellBox& box) {
            return std::array{component(box.low, (axis + 1) % 3), component(box.low, (axis + 2) % 3),
                              component(box.high, (axis + 1) % 3), component(box.high, (axis + 2) % 3)};
        };
        std::sort(boxes.begin(), boxes.end(), [&](const CellBox& a, const CellBox& b) {
            return std::tuple(section(a), component(a.low, axis), component(a.high, axis)) <
                   std::tuple(section(b), component(b.low, axis), component(b.high, axis));
        });
        CellBox* last = boxes.begin();
        for (const CellBox& box : std::span(boxes).subspan(1)) {
            if (section(box) == section(*last) && component(box.low, axis) == component(last->high, axis)) {
                last->high = box.high;
            } else {
                *++last = box;
            }
        }
        boxes.resize(static_cast<std::size_t>(last + 1 - boxes.begin()));
    }
}

}  // namespace sunder::contour
