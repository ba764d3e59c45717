#include "geometry/contour/quad_mesher.h"

#include "base/simd/byte_masks.h"

namespace sunder::contour {

void QuadMesher::add(const BitGrid& solid, const u8* values, const std::array<SideMask, 6>* covered,
                     Buffer<Quad>& out) {
    size_ = solid.size;
    values_ = values;
    const std::size_t count = solid.rows.size() + static_cast<u32>(size_.y) + 1;
    if (rows_.size() < count) rows_.assign(count, {});
    find_faces(solid, covered);
    merge_across_rows<0>(out);
    merge_across_rows<1>(out);
    merge_along_rows<2>(out);
    merge_along_rows<3>(out);
    merge_along_rows<4>(out);
    merge_along_rows<5>(out);
}

void QuadMesher::find_faces(const BitGrid& solid, const std::array<SideMask, 6>* covered) {
    const Int3 size = size_;
    const u64* rows = solid.rows.data();
    std::array<Place*, 6> ends;
    for (u32 side = 0; side < 6; ++side) {
        with_faces_[side].resize(solid.rows.size() + 1);
        ends[side] = with_faces_[side].data();
    }
    const auto beyond = [&](u32 side, i32 v) { return covered != nullptr ? (*covered)[side].rows[v] : 0; };
    for (i32 z = 0, row = 0; z < size.z; ++z) {
        for (i32 y = 0; y < size.y; ++y, ++row) {
            const u64 own = rows[row];
            if (own == 0) continue;
            const std::array<u64, 6> faces{own & ~(own << 1 | (beyond(0, z) >> y & 1)),
                                           own & ~(own >> 1 | (beyond(1, z) >> y & 1) << (size.x - 1)),
                                           own & ~(y > 0 ? rows[row - 1] : beyond(2, z)),
                                           own & ~(y + 1 < size.y ? rows[row + 1] : beyond(3, z)),
                                           own & ~(z > 0 ? rows[row - size.y] : beyond(4, y)),
                                           own & ~(z + 1 < size.z ? rows[row + size.y] : beyond(5, y))};
            const Place place{static_cast<u32>(row), static_cast<u8>(y), static_cast<u8>(z)};
            rows_[row].faces = faces;
            const auto note = [&](u32 side) {
                *ends[side] = place;
                ends[side] += faces[side] != 0 ? 1 : 0;
            };
            note(0);
            note(1);
            note(2);
            note(3);
            note(4);
            note(5);
            compare_values(place);
        }
    }
    for (u32 side = 0; side < 6; ++side)
        with_faces_[side].resize(static_cast<std::size_t>(ends[side] - with_faces_[side].data()));
}

// The first row of a layer is like none before it, which ends every merge along Y.
inline void QuadMesher::compare_values(Place place) {
    Row& row = rows_[place.row];
    if (values_ == nullptr) {
        row.alike = {~u64{0}, place.y > 0 ? ~u64{0} : 0, ~u64{0}};
        return;
    }
    const auto width = static_cast<u32>(size_.x);
    const u8* own = values_ + place.row * width;
    const bool merges_along_x = (row.faces[2] | row.faces[3] | row.faces[4] | row.faces[5]) != 0;
    row.alike = {!merges_along_x ? 0
                 : place.row > 0 ? equal_bytes(own, own - 1, width)
                                 : equal_bytes(own + 1, own, width - 1) << 1,
                 place.y > 0 ? equal_bytes(own, own - width, width) : 0,
                 place.z > 0 ? equal_bytes(own, own - width * size_.y, width) : 0};
}

/// For the sides that face along Y or Z, whose runs lie in rows.
template <u32 side>
void QuadMesher::merge_along_rows(Buffer<Quad>& out) {
    constexpr u32 axis = side < 4 ? 2 : 1;
    const i32 step = axis == 2 ? size_.y : 1;
    for (const Place place : with_faces_[side]) {
        Row* const row = &rows_[place.row];
        const u64 faces = std::exchange(row->faces[side], 0);
        const u64 continued = faces & faces << 1 & row->alike[0];
        u64 lasts = faces & ~(continued >> 1);
        for (u64 firsts = faces & ~continued; firsts != 0;) {
            const u32 x = pop_lowest_bit(firsts);
            const u32 last = pop_lowest_bit(lasts);
            const u64 run = (u64{2} << last) - (u64{1} << x);
            u8 depth = 1;
            for (Row* next = row + step; (next->faces[side] & next->alike[axis] & run) == run; next += step, ++depth)
                next->faces[side] &= ~run;
            out.push_back({{static_cast<u8>(x), place.y, place.z},
                           side,
                           {static_cast<u8>(last + 1 - x), axis == 1 ? depth : u8{1}, axis == 2 ? depth : u8{1}},
                           value_at(place.row, x)});
        }
    }
}

/// For the sides that face along X, which have one bit in each row.
template <u32 side>
void QuadMesher::merge_across_rows(Buffer<Quad>& out) {
    const i32 layer = size_.y;
    for (const Place place : with_faces_[side]) {
        Row* const row = &rows_[place.row];
        for (u64 faces = std::exchange(row->faces[side], 0); faces != 0;) {
            const u32 x = pop_lowest_bit(faces);
            const u64 bit = u64{1} << x;
            u8 height = 1;
            for (; (row[height].faces[side] & row[height].alike[1] & bit) != 0; ++height)
                row[height].faces[side] &= ~bit;
            u8 depth = 1;
            for (Row* next = row + layer;; next += layer, ++depth) {
                u64 fits = bit;
                for (u32 y = 0; y < height; ++y) fits &= next[y].faces[side] & next[y].alike[2];
                if (fits == 0) break;
                for (u32 y = 0; y < height; ++y) next[y].faces[side] &= ~bit;
            }
            out.push_back({{static_cast<u8>(x), place.y, place.z}, side, {1, height, depth}, value_at(place.row, x)});
        }
    }
}

}  // namespace sunder::contour
