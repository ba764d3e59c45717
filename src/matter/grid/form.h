#pragma once

#include "base/box.h"
#include "geometry/contour/field.h"

// Terrain, voxels and sprites are one kind of storage: a sparse set of bricks, each of 4,096 cells.

namespace sunder::cells {

using contour::BitGrid;
using contour::CellBox;
using contour::SideMask;

enum class Kind : u8 { terrain, voxels, sprite };

/// Bricks lie from minus this up to but not including it, along each axis.
inline constexpr i32 brick_range = 512;

/// Above 0, and rising with Z, then Y, then X.
inline u32 key_of(Int3 brick) {
    return static_cast<u32>((brick.z + brick_range) << 20 | (brick.y + brick_range) << 10 | (brick.x + brick_range)) +
           1;
}

inline Int3 brick_of(u32 key) {
    const auto bits = static_cast<i32>(key - 1);
    return {(bits & 1023) - brick_range, (bits >> 10 & 1023) - brick_range, (bits >> 20 & 1023) - brick_range};
}

inline Int3 all_axes(i32 value) {
    return {value, value, value};
}

/// Rounds down, and keeps far clear of overflow.
inline Int3 floor_of(DVec3 v) {
    const auto whole = [](double value) { return static_cast<i32>(std::floor(greater(-1e6, lesser(value, 1e6)))); };
    return {whole(v.x), whole(v.y), whole(v.z)};
}

/// How a shape's cells lie. Its *sites* are the centres of voxels and pixels, or the samples at the corners of the
/// cells of terrain, which neighbouring bricks share.
struct Form {
    Kind kind = Kind::voxels;
    Vec3 origin{};
    Vec3 cell{};
    Int3 extent{};  ///< Cells of the intact shape.
    bool is_interpolated = true;

    bool is_field() const { return kind == Kind::terrain; }
    u32 sides() const { return kind == Kind::sprite ? 4 : 6; }  ///< At which bricks meet.
    double side() const { return greater(greater(cell.x, cell.y), kind == Kind::sprite ? 0 : cell.z); }

    /// Of a brick: its cells, its sites, and the sites for which it holds values.
    Int3 pitch() const { return kind == Kind::sprite ? Int3{64, 64, 1} : all_axes(16); }
    Int3 size() const { return is_field() ? all_axes(17) : pitch(); }
    Int3 held() const { return is_field() ? all_axes(19) : pitch(); }
    i32 apron() const { return is_field() ? 1 : 0; }

    u32 row_count() const { return static_cast<u32>(size().y * size().z); }
    u32 value_count() const { return static_cast<u32>(held().x * held().y * held().z); }
    u32 index_of(Int3 site) const {
        return static_cast<u32>(((site.z + apron()) * held().y + site.y + apron()) * held().x + site.x + apron());
    }

    Int3 first_of(Int3 brick) const { return times(brick, pitch()); }
    CellBox held_by(Int3 brick) const {
        return {first_of(brick) - all_axes(apron()), first_of(brick) - all_axes(apron()) + held()};
    }

    /// Those that there can be. Terrain has none under its bottom.
    CellBox all_bricks() const {
        const bool is_flat = kind == Kind::sprite;
        return {{-brick_range, is_field() ? 0 : -brick_range, is_flat ? 0 : -brick_range},
                {brick_range, brick_range, is_flat ? 1 : brick_range}};
    }

    /// Those that hold a value for any of some sites.
    CellBox bricks_over(const CellBox& sites) const {
        const auto brick_at = [&](Int3 site) {
            return kind == Kind::sprite ? Int3{site.x >> 6, site.y >> 6, site.z}
                                        : Int3{site.x >> 4, site.y >> 4, site.z >> 4};
        };
        return intersection(all_bricks(), {brick_at(sites.low - all_axes(2 * apron())),
                                           brick_at(sites.high + all_axes(apron() - 1)) + all_axes(1)});
    }

    /// From cells to the frame of the shape, and back.
    DVec3 point_at(DVec3 place) const { return times(place, to_double(cell)) + to_double(origin); }
    DVec3 place_of(DVec3 point) const {
        const DVec3 offset = point - to_double(origin);
        return {offset.x / cell.x, offset.y / cell.y, offset.z / cell.z};
    }

    DVec3 site_shift() const { return is_field() ? DVec3{} : DVec3{0.5, 0.5, 0.5}; }
    Vec3 corner_at(Int3 place) const { return times(to_float(place), cell) + origin; }
    Box box_of(const CellBox& cells) const { return {corner_at(cells.low), corner_at(cells.high)}; }

    contour::Field field_of(Int3 brick, const u8* levels) const {
        return {levels, size(), first_of(brick), origin, cell, is_interpolated};
    }
};

}  // namespace sunder::cells
