#include "geometry/contour/quad_mesher.h"

#include <algorithm>

namespace sunder::contour {
namespace {

u32 place_of(i32 row, i32 y, i32 layer) {
    return static_cast<u32>(row << 16 | layer << 8 | y);
}

/// The least power of 4 that is at least a count.
u32 side_for(i32 count) {
    return count <= 4 ? 4 : count <= 16 ? 16 : 64;
}

}  // namespace

void QuadMesher::add(const BitGrid& solid, const u8* values, const std::array<SideMask, 6>* covered,
                     Buffer<Quad>& out) {
    size_ = solid.size;
    strides_ = {1, size_.x, size_.x * size_.y};
    values_ = values;
    passes_ = &row_passes_for(size_.x);
    const u32 count = (side_for(greater(size_.x, size_.z)) + 1) * size_.y + 1;
    solid_.assign(solid.rows);
    std::fill_n(solid_.grow(count - solid.rows.size()), count - solid.rows.size(), 0);
    if (faces_.size() < count) faces_.assign(count, 0);
    with_faces_.resize(count);
    compare_values();

    const auto cover_of = [&](u32 side) { return covered != nullptr ? &(*covered)[side] : nullptr; };
    merge<2>(find_faces_along_y(false, cover_of(2)), out);
    merge<3>(find_faces_along_y(true, cover_of(3)), out);
    merge<4>(find_faces_along_layers(false, covered != nullptr ? cover_of(4)->rows.data() : nullptr), out);
    merge<5>(find_faces_along_layers(true, covered != nullptr ? cover_of(5)->rows.data() : nullptr), out);

    turn_over();
    std::array<std::array<u64, 64>, 2> turned{};
    for (u32 side = 0; covered != nullptr && side < 2; ++side) {
        std::copy(cover_of(side)->rows.begin(), cover_of(side)->rows.end(), turned[side].begin());
        passes_->transpose(turned[side].data(), side_for(greater(size_.x, size_.z)), 1);
    }
    merge<0>(find_faces_along_layers(false, covered != nullptr ? turned[0].data() : nullptr), out);
    merge<1>(find_faces_along_layers(true, covered != nullptr ? turned[1].data() : nullptr), out);
}

// The first row of a layer is like none before it, which ends every merge along Y.
void QuadMesher::compare_values() {
    // What is left from the last grid lies only where there is no voxel.
    for (Buffer<u64>& alike : alike_) {
        if (values_ == nullptr || alike.size() != solid_.size()) alike.assign(solid_.size(), ~u64{0});
    }
    if (values_ != nullptr)
        passes_->compare(values_, size_, solid_.data(), {alike_[0].data(), alike_[1].data(), alike_[2].data()});
    for (u32 row = 0; row < solid_.size(); row += size_.y) alike_[1][row] = 0;
}

void QuadMesher::turn_over() {
    const u32 side = side_for(greater(size_.x, size_.z));
    passes_->transpose(solid_.data(), side, size_.y);
    for (u32 axis = 1; values_ != nullptr && axis < 3; ++axis) passes_->transpose(alike_[axis].data(), side, size_.y);
    alike_[0].swap(alike_[2]);
    std::swap(size_.x, size_.z);
    std::swap(strides_.x, strides_.z);
}

u32 QuadMesher::find_faces_along_y(bool is_high, const SideMask* covered) {
    const Int3 size = size_;
    const u64* const solid = solid_.data();
    u64* const faces = faces_.data();
    u32* end = with_faces_.data();
    for (i32 z = 0; z < size.z; ++z) {
        const i32 first = z * size.y;
        const auto add = [&](i32 y, u64 beyond) {
            faces[first + y] = solid[first + y] & ~beyond;
            *end = place_of(first, 0, z) + y * 0x10001;
            end += (solid[first + y] & ~beyond) != 0 ? 1 : 0;
        };
        add(is_high ? size.y - 1 : 0, covered != nullptr ? covered->rows[z] : 0);
        const i32 way = is_high ? 1 : -1;
        for (i32 y = is_high ? 0 : 1; y < size.y - (is_high ? 1 : 0); ++y) add(y, solid[first + y + way]);
    }
    return static_cast<u32>(end - with_faces_.data());
}

u32 QuadMesher::find_faces_along_layers(bool is_high, const u64* covered) {
    static constexpr std::array<u64, 64> open{};
    const Int3 size = size_;
    u32* end = with_faces_.data();
    for (i32 layer = 0; layer < size.z; ++layer) {
        const u64* const own = &solid_[layer * size.y];
        const bool is_outermost = layer == (is_high ? size.z - 1 : 0);
        const u64* const beyond = !is_outermost        ? own + (is_high ? size.y : -size.y)
                                  : covered != nullptr ? covered
                                                       : open.data();
        u64* const faces = &faces_[layer * size.y];
        for (u32 y = 0, place = place_of(layer * size.y, 0, layer); y < static_cast<u32>(size.y);
             ++y, place += 0x10001) {
            const u64 bits = own[y] & ~beyond[y];
            faces[y] = bits;
            *end = place;
            end += bits != 0 ? 1 : 0;
        }
    }
    return static_cast<u32>(end - with_faces_.data());
}

// Each run of a row grows into the rows after it for as long as they have all of it.
template <u32 side>
void QuadMesher::merge(u32 count, Buffer<Quad>& out) {
    constexpr bool faces_y = side / 2 == 1;
    const u32 step = faces_y ? size_.y : 1;
    const Int3 strides = strides_;
    const u8* const values = values_;
    u64* const faces = faces_.data();
    const u64* const along = alike_[0].data();
    const u64* const across = alike_[faces_y ? 2 : 1].data();
    for (const u32 place : std::span(with_faces_).first(count)) {
        const u32 row = place >> 16;
        const auto y = static_cast<u8>(place);
        const auto layer = static_cast<u8>(place >> 8);
        const u64 own = std::exchange(faces[row], 0);
        if (own == 0) continue;
        const u64 continued = own & own << 1 & along[row];
        u64 lasts = own & ~(continued >> 1);
        Quad* quad = out.grow(64);
        for (u64 firsts = own & ~continued; firsts != 0;) {
            const auto first = static_cast<u8>(pop_lowest_bit(firsts));
            const u32 last = pop_lowest_bit(lasts);
            const u64 run = (u64{2} << last) - (u64{1} << first);
            const auto width = static_cast<u8>(last + 1 - first);
            u8 depth = 1;
            for (u32 next = row + step; (faces[next] & across[next] & run) == run; next += step, ++depth)
                faces[next] ^= run;
            const u8 value = values != nullptr ? values[first * strides.x + y * strides.y + layer * strides.z] : 0;
            *quad++ = side < 2  ? Quad{{layer, y, first}, side, {1, depth, width}, value}
                      : faces_y ? Quad{{first, y, layer}, side, {width, 1, depth}, value}
                                : Quad{{first, y, layer}, side, {width, depth, 1}, value};
        }
        out.resize(static_cast<std::size_t>(quad - out.data()));
    }
}

}  // namespace sunder::contour
