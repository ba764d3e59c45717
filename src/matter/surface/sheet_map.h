#pragma once

#include "base/transform.h"
#include "geometry/polygon/figure.h"

namespace sunder {

inline constexpr planar::Bounds whole_grid{{0, 0}, {planar::extent, planar::extent}};

/// A flat stretch of a sheet, halfway between its faces.
struct SheetFacet {
    DVec3 origin;  ///< Where grid point (0, 0) would be.
    DVec3 x, y;    ///< One grid unit each, at right angles.
    DVec3 normal;
    double thickness;

    DVec3 position(DVec2 point) const { return origin + x * point.x + y * point.y; }
    DVec2 flattened(DVec3 offset) const {
        return {dot(offset, x) / length_squared(x), dot(offset, y) / length_squared(y)};
    }
    DVec2 to_grid(DVec3 point) const { return flattened(point - origin); }
};

/// Where a sheet's grid lies in the frame of its shape, and how it is divided into tiles.
///
/// A tile is numbered as in a heap: 1 is the whole grid, and tile t is halved into 2t and 2t + 1. A curved sheet is
/// halved into upright strips first, and each strip is flat, so that no tile needs more corners for being curved.
struct SheetMap {
    Frame plane;                    ///< Its back is at z = 0.
    double offset = 0;              ///< Of that from the origin.
    std::array<DVec2, 2> fitted{};  ///< The corners that `fit` was given.
    DVec2 origin{};
    double unit = 0;  ///< Metres.
    double thickness = 0;

    double bend_radius = 0;
    i32 strip_bits = planar::extent_bits;  ///< A strip is 2 to this many units wide.
    i32 period = 0;                        ///< The width of a tube, which meets itself there.
    Buffer<DVec2> spokes;                  ///< From the axis to each edge of a strip, as (z, x).

    /// Sets `plane` to face along the unit vector `normal`.
    void lay(DVec3 normal, double own_offset);

    /// Chooses the finest grid that holds a rectangle of the plane. `thickness` and `bend_radius` are already set.
    void fit(DVec2 low, DVec2 high, bool is_tube);

    bool is_curved() const { return bend_radius > 0; }
    DVec2 to_grid(DVec2 metres) const { return (metres - origin) * (1 / unit); }
    DVec2 to_metres(DVec2 point) const { return origin + point * unit; }

    /// `z` is metres from the back. Every use of a point gets the same bits.
    Vec3 position(planar::Point point, double z) const {
        const DVec2 flat = to_metres(planar::to_real(point));
        if (!is_curved()) return to_float(plane.apply(DVec3{flat.x, flat.y, z}));
        const DVec2 out = spoke_at(point.x) * (bend_radius + z);
        return to_float(DVec3{out.y, flat.y, out.x - bend_radius});
    }

    /// The sheet's own axes at a place, smoothed across strips.
    Frame axes_at(i32 x) const;

    /// That of the strip which holds `x`, or begins there.
    SheetFacet facet_at(i32 x) const;
    u32 strip_at(i32 x) const { return is_curved() ? lesser<u32>(x >> strip_bits, count_of(spokes) - 2) : 0; }

    Box box_of(const planar::Bounds& bounds) const;
    planar::Bounds cell_of(u32 tile) const;

    /// One of the two halves of a tile's cell.
    planar::Bounds half_of(const planar::Bounds& cell, bool is_upper) const;

private:
    DVec2 spoke_at(i32 x) const;
};

}  // namespace sunder
