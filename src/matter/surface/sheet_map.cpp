#include "matter/surface/sheet_map.h"

#include "base/trigonometry.h"

namespace sunder {
namespace {

constexpr double finest_unit = 0x1p-20;

/// Metres that a strip may fall short of the true curve.
constexpr double most_sag = 0.002;

}  // namespace

void SheetMap::lay(DVec3 normal, double own_offset) {
    offset = own_offset;
    plane.z = normal;
    plane.x = perpendicular(normal);
    plane.y = cross(normal, plane.x);
    plane.origin = normal * offset;
    plane.turns = normal != DVec3{0, 0, 1};
}

void SheetMap::fit(DVec2 low, DVec2 high, bool is_tube) {
    fitted = {low, high};
    const auto fits = [&] { return greater(high.x - origin.x, high.y - origin.y) <= unit * planar::extent; };
    if (!is_curved()) {
        // With a power of two, and an origin on the grid, round figures stay exact.
        unit = finest_unit / 2;
        do {
            unit *= 2;
            origin = DVec2{std::floor(low.x / unit), std::floor(low.y / unit)} * unit;
        } while (!fits());
        return;
    }

    // A whole turn is a power of two of units, and of strips.
    origin = low;
    i32 turn_bits = 0;
    unit = 2 * pi * bend_radius;
    if (is_tube) high.x = low.x + unit * (1 - 1e-12);
    for (; unit >= finest_unit && fits(); ++turn_bits) unit /= 2;
    while (!fits()) {
        unit *= 2;
        --turn_bits;
    }
    i32 strips_bits = 4;
    const auto angle = [&] { return pi / static_cast<double>(1 << strips_bits); };
    while (strips_bits < 20 && bend_radius * angle() * angle() / 2 > most_sag) ++strips_bits;
    strip_bits = lesser(turn_bits - strips_bits, planar::extent_bits);
    period = is_tube ? 1 << turn_bits : 0;

    const double width = unit * (1 << strip_bits);
    const auto strips = static_cast<u32>(greater(std::ceil((high.x - low.x) / width), 1.0));
    for (u32 edge = 0; edge <= strips; ++edge)
        spokes.push_back(on_circle((low.x + edge * width) / (2 * pi * bend_radius)));
    if (is_tube) spokes.back() = spokes[0];
}

DVec2 SheetMap::spoke_at(i32 x) const {
    const u32 strip = strip_at(x);
    const double share = static_cast<double>(x - static_cast<i32>(strip << strip_bits)) / (1 << strip_bits);
    return spokes[strip] * (1 - share) + spokes[strip + 1] * share;
}

Frame SheetMap::axes_at(i32 x) const {
    if (!is_curved()) return plane;
    const DVec2 spoke = spoke_at(x);
    Frame axes;
    axes.z = normalized(DVec3{spoke.y, 0, spoke.x});
    axes.x = {axes.z.z, 0, -axes.z.x};
    axes.turns = true;
    return axes;
}

SheetFacet SheetMap::facet_at(i32 x) const {
    if (!is_curved())
        return {plane.apply(DVec3{origin.x, origin.y, thickness / 2}), plane.x * unit, plane.y * unit, plane.z,
                thickness};
    const u32 strip = strip_at(x);
    const DVec3 start{spokes[strip].y, 0, spokes[strip].x};
    const DVec3 end{spokes[strip + 1].y, 0, spokes[strip + 1].x};
    const double middle = bend_radius + thickness / 2;
    const DVec3 along = (end - start) * (middle / (1 << strip_bits));
    const DVec3 normal = normalized(start + end);
    const DVec3 corner = start * middle + DVec3{0, origin.y, -bend_radius};
    return {corner - along * static_cast<double>(strip << strip_bits),
            along,
            {0, unit, 0},
            normal,
            thickness * dot(normal, start)};
}

Box SheetMap::box_of(const planar::Bounds& bounds) const {
    if (!is_curved() && !plane.turns) return {position(bounds.min, 0), position(bounds.max, thickness)};
    const i32 width = 1 << strip_bits;
    const i32 last = is_curved() ? lesser(bounds.max.x, static_cast<i32>(spokes.size() - 1) * width) : bounds.max.x;
    Box box = empty_box();
    for (i32 x = lesser(bounds.min.x, last);; x = lesser((x / width + 1) * width, last)) {
        for (const i32 y : {bounds.min.y, bounds.max.y}) {
            enclose(box, position({x, y}, 0));
            enclose(box, position({x, y}, thickness));
        }
        if (x == last) return box;
    }
}

planar::Bounds SheetMap::cell_of(u32 tile) const {
    planar::Bounds cell = whole_grid;
    for (auto bit = static_cast<u32>(std::bit_width(tile)) - 1; bit-- > 0;)
        cell = half_of(cell, (tile >> bit & 1) != 0);
    return cell;
}

planar::Bounds SheetMap::half_of(const planar::Bounds& cell, bool is_upper) const {
    const planar::Point size = cell.max - cell.min;
    planar::Bounds half = cell;
    if (size.x > 1 << strip_bits || size.x >= size.y) {
        (is_upper ? half.min.x : half.max.x) = cell.min.x + size.x / 2;
    } else {
        (is_upper ? half.min.y : half.max.y) = cell.min.y + size.y / 2;
    }
    return half;
}

}  // namespace sunder
