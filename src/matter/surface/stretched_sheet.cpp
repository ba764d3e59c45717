#include "geometry/polygon/clip_ring.h"
#include "matter/stretch.h"
#include "matter/surface/sheet_shape.h"

// Scaled and mirrored copies of surfaces. The outline is mapped in the middle of the sheet, so rims stay square.

namespace sunder {
namespace {

/// Metres in one sheet's plane to metres in another's.
struct PlaneMap {
    DVec2 x, y, shift;

    DVec2 apply(DVec2 point) const { return x * point.x + y * point.y + shift; }
    Vec2 apply(Vec2 point) const {
        const DVec2 moved = apply(DVec2{point.x, point.y});
        return {static_cast<float>(moved.x), static_cast<float>(moved.y)};
    }
};

/// Sets all of `to` but its grid.
Status lay_stretched(const SheetMap& from, const Stretch& map, SheetMap& to, PlaneMap& flat) {
    if (from.is_curved()) {
        if (!map.is_along_axes() || std::abs(map.x.x) != map.z.z)
            return {Error::malformed, "a bent surface must be scaled alike in all directions around its axis"};
        to.bend_radius = from.bend_radius * map.z.z;
    }
    const DVec3 normal = normalized(map.apply_to_face(from.plane.z));
    to.lay(normal == DVec3{0, 0, normal.z} ? DVec3{0, 0, normal.z < 0 ? -1.0 : 1.0} : normal,
           dot(normal, map.apply(from.plane.origin)));
    to.thickness = from.thickness * dot(normal, map.apply(from.plane.z));
    const auto flattened = [&](DVec3 v) { return DVec2{dot(to.plane.x, map.apply(v)), dot(to.plane.y, map.apply(v))}; };
    flat = {flattened(from.plane.x), flattened(from.plane.y),
            flattened(from.plane.apply(DVec3{0, 0, from.thickness / 2}))};
    if (!is_between(to.thickness, 1e-4f, 10) || (to.is_curved() && !is_between(to.bend_radius, 0.01f, 1000)))
        return {Error::over_limit, "scaled, a surface's thickness or bend is past its limits"};
    return {};
}

planar::Fill same_label(planar::Winding winding) {
    return {winding.matter, 0};
}

/// The plates are joined first, since rounding would part their seams.
Status stretch_figures(const SheetShape& from, const PlaneMap& flat, SheetMap& to, planar::Figures& figures) {
    planar::Overlay overlay;
    for (const std::shared_ptr<const Plate>& plate : from.plates) {
        plate->figure().for_each_ring(
            [&](std::span<const planar::Point> ring, u32 label) { overlay.add_ring(ring, {label}); });
    }
    overlay.run(same_label, figures);
    const auto mapped = [&](planar::Point point) { return flat.apply(from.map.to_metres(planar::to_real(point))); };
    if (figures.points.empty()) return {Error::empty, "a surface has no area"};
    DVec2 low = mapped(figures.points[0]);
    DVec2 high = low;
    for (const planar::Point point : figures.points) {
        const DVec2 own = mapped(point);
        low = {lesser(low.x, own.x), lesser(low.y, own.y)};
        high = {greater(high.x, own.x), greater(high.y, own.y)};
    }
    if (greater(high.x - low.x, high.y - low.y) > limits::surface_size + 1e-3)
        return {Error::over_limit, "scaled, a surface is more than 64 m across"};
    to.fit(low, high, from.map.period != 0);

    overlay.clear();
    Buffer<planar::Point> points;
    for (u32 index = 0; index < figures.size(); ++index) {
        figures[index].for_each_ring([&](std::span<const planar::Point> ring, u32 label) {
            points.clear();
            for (const planar::Point point : ring)
                points.push_back(planar::nearest_within(to.to_grid(mapped(point)), whole_grid));
            overlay.add_ring(points, cross(flat.x, flat.y) > 0 ? planar::Winding{label} : -planar::Winding{label});
        });
    }
    overlay.run(same_label, figures);
    const auto is_known = [&](planar::Contour contour) { return contour.label <= from.charts.size(); };
    if (std::all_of(figures.contours.begin(), figures.contours.end(), is_known)) return {};
    return {Error::malformed, "a surface's regions overlap"};
}

void stretch_charts(const SheetMap& from, const PlaneMap& flat, const SheetMap& to, std::span<Chart> charts) {
    const DVec2 start = to.to_grid(flat.apply(from.origin));
    const double scale = to.unit / from.unit / cross(flat.x, flat.y);
    const auto stretch = [&](Gradient& own) {
        const DVec2 across = flat.x * own.slope.y - flat.y * own.slope.x;
        own.slope = DVec2{-across.y, across.x} * scale;
        own.base -= dot(own.slope, start);
    };
    for (Chart& chart : charts) {
        std::for_each(chart.uvs.begin(), chart.uvs.end(), stretch);
        std::for_each(chart.color.begin(), chart.color.end(), stretch);
    }
}

Decal stretched(Decal decal, const PlaneMap& flat) {
    decal.place = {flat.apply(decal.place.min), flat.apply(decal.place.max)};
    for (const auto axis : {&Vec2::x, &Vec2::y}) {
        if (decal.place.min.*axis <= decal.place.max.*axis) continue;
        std::swap(decal.place.min.*axis, decal.place.max.*axis);
        std::swap(decal.uvs.min.*axis, decal.uvs.max.*axis);
    }
    return decal;
}

}  // namespace

Status SheetShape::stretch(const Stretch& by, std::string_view own_name, Shape& out) const {
    const auto copy = share<SheetShape>(*this);
    copy->map = {};
    copy->plates.clear();
    PlaneMap flat{};
    planar::Figures figures;
    Status status = lay_stretched(map, by, copy->map, flat);
    if (status) status = stretch_figures(*this, flat, copy->map, figures);
    if (!status) return status;
    stretch_charts(map, flat, copy->map, copy->charts);
    stretch_charts(map, flat, copy->map, copy->back_charts);
    for (Decal& decal : copy->decals) decal = stretched(decal, flat);
    for (FittingData& fitting : copy->fittings) {
        fitting.at = flat.apply(fitting.at);
        by.apply_in_place(fitting.mesh);
    }
    if (status = copy->make_plates(figures); status) status = copy->seal(own_name);
    if (status) out = Shape(copy);
    return status;
}

}  // namespace sunder
