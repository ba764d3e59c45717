#pragma once

#include <array>

#include "base/vector.h"

namespace sunder::contour {

/// A bit for each cell or sample, in someone else's memory: a row of up to 64 along X for each Y, then for each Z.
struct BitGrid {
    std::span<const u64> rows;
    Int3 size;

    u64 row(i32 y, i32 z) const { return rows[static_cast<u32>(z * size.y + y)]; }
    bool at(Int3 place) const { return (row(place.y, place.z) >> place.x & 1) != 0; }
    u64 full_row() const { return low_bits(size.x); }
    bool is_full() const;
};

/// From `low` up to but not including `high`.
struct CellBox {
    Int3 low, high;

    bool is_empty() const { return smallest(high - low) <= 0; }
};

inline CellBox intersection(const CellBox& a, const CellBox& b) {
    return {max(a.low, b.low), min(a.high, b.high)};
}

/// Calls `visit(place)` for each, X first.
template <class Visit>
void for_each_in(const CellBox& box, Visit visit) {
    for (i32 z = box.low.z; z < box.high.z; ++z) {
        for (i32 y = box.low.y; y < box.high.y; ++y) {
            for (i32 x = box.low.x; x < box.high.x; ++x) visit(Int3{x, y, z});
        }
    }
}

/// The bits from `first` up to but not including `end`.
inline u64 bits_between(i32 first, i32 end) {
    return low_bits(end) & ~low_bits(first);
}

/// Calls `visit(first, end)` for each run of set bits.
template <class Visit>
void for_each_run(u64 bits, Visit visit) {
    while (bits != 0) {
        const i32 first = std::countr_zero(bits);
        const u64 carried = bits + (u64{1} << first);
        visit(first, i32{std::countr_zero(carried)});
        bits &= carried;
    }
}

/// The outermost layer of a grid on one side. Sides are numbered from -X, +X and on to +Z. A row runs along the first
/// of the other two axes, of which the second has at most 17 cells.
struct SideMask {
    std::array<u64, 17> rows{};

    bool is_empty() const { return *this == SideMask{}; }
    friend bool operator==(const SideMask&, const SideMask&) = default;
};

SideMask operator&(SideMask a, const SideMask& b);
SideMask operator|(SideMask a, const SideMask& b);
SideMask without(SideMask a, const SideMask& b);

/// The axes of a side's rows and columns.
inline u32 row_axis(u32 side) {
    return side < 2 ? 1 : 0;
}

inline u32 column_axis(u32 side) {
    return side < 4 ? 2 : 1;
}

/// The cell of a grid that is bit `u` of row `v` of a side.
inline Int3 place_on_side(Int3 size, u32 side, i32 u, i32 v) {
    const i32 level = side % 2 == 1 ? component(size, side / 2) - 1 : 0;
    return side < 2 ? Int3{level, u, v} : side < 4 ? Int3{u, level, v} : Int3{u, v, level};
}

SideMask side_of(const BitGrid& grid, u32 side);

/// Around the set bits, of which there must be some.
CellBox bounds_of(const BitGrid& grid);

/// Parts a grid into the groups of bits that are joined by faces. It keeps its memory between calls.
class ComponentFinder {
public:
    /// It is copied.
    void begin(const BitGrid& grid);

    /// Replaces `rows` with the next group, in the order of their first bits. False if there is none left.
    bool next(Buffer<u64>& rows);

private:
    struct Seed {
        u64 bits;
        i32 y, z;
    };

    Buffer<u64> left_;
    Buffer<Seed> seeds_;
    Int3 size_{};
    u32 first_row_ = 0;
};

/// Appends boxes that do not overlap and hold just the set bits, which it clears.
void take_boxes(std::span<u64> rows, Int3 size, Buffer<CellBox>& out);

/// Joins boxes that share a whole side.
void merge_boxes(Buffer<CellBox>& boxes);

}  // namespace sunder::contour
