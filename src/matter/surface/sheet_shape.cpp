#include "matter/surface/sheet_shape.h"

#include "base/float_mode.h"
#include "base/trigonometry.h"
#include "geometry/cutters/motif.h"
#include "geometry/mesh/mesh_fields.h"
#include "geometry/polygon/clip_ring.h"
#include "matter/surface/flat_mesh.h"

// From a SurfaceDef to a shape.

namespace sunder {
namespace {

/// Metres by which the ends of a tube may miss each other.
constexpr double tube_tolerance = 0.01;

bool is_near_origin(Vec2 point) {
    return is_between(std::abs(point.x) + std::abs(point.y), 0, limits::world_coordinate);
}

DVec2 widened(Vec2 point) {
    return {point.x, point.y};
}

Status check_settings(const SurfaceDef& def) {
    if (def.outline.empty() && def.mesh.indices.empty()) return {Error::empty, "a surface has no outline and no mesh"};
    if (!is_between(def.thickness, 1e-4f, 10))
        return {Error::malformed, "a surface's thickness is not from 0.0001 to 10"};
    if (def.bend_radius != 0 && (!is_between(def.bend_radius, 0.01f, 1000) || def.outline.empty())) {
        return {Error::malformed, "a bend's radius is not from 0.01 to 1,000, or it is not of an outline"};
    }
    if (!is_between(def.uv_density, 1e-6, 1e6)) return {Error::malformed, "the UV density is not from 1e-6 to 1e6"};
    if (!is_near_origin(def.u_direction) || def.u_direction == Vec2{})
        return {Error::malformed, "the direction of U is zero or not finite"};
    if (def.decals.size() + def.fittings.size() > limits::decorations) {
        return {Error::over_limit, "a surface has more than 1,000 decals and fittings"};
    }
    return def.motif != nullptr ? check(*def.motif) : Status{};
}

Status check_outline(std::span<const Ring> outline) {
    std::size_t corners = outline.size();
    for (const Ring ring : outline) corners += ring.size();
    if (corners > limits::corners + lesser<std::size_t>(outline.size(), limits::corners)) {
        return {Error::over_limit, "an outline has more than 100,000 corners"};
    }
    for (const Ring ring : outline) {
        if (!std::all_of(ring.begin(), ring.end(), is_near_origin)) {
            return {Error::not_finite,
                    "an outline has a corner that is not finite, or is more than 1e6 from the origin"};
        }
    }
    return outline[0].size() >= 3 ? Status{} : Status{Error::empty, "a surface has no area"};
}

Chart chart_of_outline(const SurfaceDef& def, const SheetMap& map) {
    const DVec3 u = normalized(DVec3{def.u_direction.x, def.u_direction.y, 0}) * def.uv_density;
    const auto along = [&](DVec2 axis) { return Gradient{dot(axis, map.origin), axis * map.unit}; };
    return {def.front, {along({u.x, u.y}), along({u.y, -u.x})}};
}

Status read_outline(const SurfaceDef& def, SheetShape& shape, planar::Figures& out) {
    if (const Status status = check_outline(def.outline); !status) return status;
    Box box = empty_box();
    for (const Vec2 corner : def.outline[0]) enclose(box, Vec3{corner.x, corner.y, 0});
    const DVec3 size = size_of(box);
    if (largest(size) > limits::surface_size) return {Error::over_limit, "a surface is more than 64 m across"};
    SheetMap& map = shape.map;
    const double overlap = map.is_curved() ? size.x - 2 * pi * map.bend_radius : -1;
    if (overlap > tube_tolerance) return {Error::malformed, "a bent surface goes more than once around"};
    map.fit({box.min.x, box.min.y}, {box.max.x, box.max.y}, overlap >= -tube_tolerance);
    shape.charts.push_back(chart_of_outline(def, map));

    const double stretch = map.period != 0 ? map.period * map.unit / size.x : 1;
    planar::Overlay overlay;
    Buffer<DVec2> ring;
    Buffer<DVec2> spare;
    Buffer<planar::Point> points;
    for (u32 index = 0; index < def.outline.size(); ++index) {
        ring.clear();
        points.clear();
        for (const Vec2 corner : def.outline[index]) ring.push_back(map.to_grid(widened(corner)));
        for (DVec2& corner : ring) corner.x *= stretch;
        planar::append_rounded(ring, spare, points);
        overlay.add_ring(points, index == 0 ? planar::Winding{.matter = 1}
                                            : planar::Winding{.holes = planar::weight_of_ring(index)});
    }
    const planar::Rule rule = [](planar::Winding w) {
        return planar::Fill{w.matter != 0 && w.holes == 0 ? 1U : 0U, 0};
    };
    return overlay.run(rule, out) ? Status{} : Status{Error::over_limit, "an outline's rings cross too often"};
}

Status read_decorations(const SurfaceDef& def, SheetShape& shape) {
    shape.decals.assign(def.decals);
    for (const Fitting& fitting : def.fittings) {
        if (const Status status = check_mesh(fitting.mesh); !status) return status;
        Mesh& mesh = shape.fittings.emplace_back(FittingData{fitting.at, {}}).mesh;
        mesh.positions.assign(fitting.mesh.positions);
        mesh.indices.assign(fitting.mesh.indices);
        mesh.normals.assign(fitting.mesh.normals);
        mesh.tangents.assign(fitting.mesh.tangents);
        mesh.uvs[0].assign(fitting.mesh.uvs[0]);
        mesh.materials.assign(fitting.mesh.materials);
        if (mesh.materials.empty()) mesh.materials.assign(mesh.indices.size() / 3, 0);
    }
    return {};
}

Status mark_decorations(const SheetShape& shape, Buffer<Mark>& marks) {
    const auto on_grid = [&](Vec2 point) {
        return planar::nearest_within(shape.map.to_grid(widened(point)), whole_grid);
    };
    for (u32 index = 0; index < shape.decals.size(); ++index) {
        if (!is_sound_decal(shape.decals[index]))
            return {Error::malformed, "a decal is not finite, or its maximum is not above its minimum"};
        const auto [low, high] = shape.decals[index].place;
        marks.push_back(
            {on_grid(low), on_grid(high) - on_grid(low), static_cast<u16>(index), Mark::Kind::decal, false});
    }
    for (u32 index = 0; index < shape.fittings.size(); ++index) {
        if (!is_near_origin(shape.fittings[index].at)) return {Error::not_finite, "a fitting's place is not finite"};
        marks.push_back({on_grid(shape.fittings[index].at), {}, static_cast<u16>(index), Mark::Kind::fitting, false});
    }
    return {};
}

/// A point on the outline is in the matter or not by a rule of ties, so a fitting there is moved to where it is.
Status seat_fittings(const planar::Figures& figures, std::span<Mark> marks) {
    const auto is_on_matter = [&](planar::Point point) {
        for (u32 index = 0; index < figures.size(); ++index) {
            if (figures[index].contains(point)) return true;
        }
        return false;
    };
    for (Mark& mark : marks) {
        constexpr std::array<planar::Point, 5> steps{{{0, 0}, {-2, -2}, {-2, 2}, {2, -2}, {2, 2}}};
        const auto step = std::find_if(steps.begin(), steps.end(), [&](planar::Point own) {
            return mark.is_flat() || is_on_matter(mark.at + own);
        });
        if (step == steps.end()) return {Error::malformed, "a fitting's place is not on the surface"};
        mark.at = mark.at + *step;
    }
    return {};
}

u64 hash_of(const SheetShape& shape) {
    const SheetMap& map = shape.map;
    FieldHasher add;
    add('w', map.plane.z, map.plane.origin, map.origin.x, map.origin.y, map.unit, map.thickness, map.bend_radius);
    for (const std::shared_ptr<const Plate>& plate : shape.plates) add(*plate);
    for (const Chart& chart : shape.charts) {
        for (const Gradient& own : {chart.uvs[0], chart.uvs[1]}) add(own.base, own.slope.x, own.slope.y);
    }
    add(shape.motif.points, shape.cutter != nullptr);
    for (const Range cell : shape.motif.cells) add(cell.first, cell.count);
    return add.value();
}

}  // namespace

std::array<DVec2, 2> Chart::uv_axes(double unit) const {
    const DVec2 u = uvs[0].slope;
    const DVec2 v = uvs[1].slope;
    const double area = cross(u, v);
    if (std::abs(area) <= 1e-9 * (dot(u, u) + dot(v, v))) return {DVec2{1 / unit, 0}, DVec2{0, -1 / unit}};
    return {DVec2{v.y, -v.x} * (1 / area), DVec2{-u.y, u.x} * (1 / area)};
}

bool is_sound_decal(const Decal& decal) {
    const auto [low, high] = decal.place;
    return is_near_origin(low) && is_near_origin(high) && is_near_origin(decal.uvs.min) &&
           is_near_origin(decal.uvs.max) && low.x < high.x && low.y < high.y;
}

Status SheetShape::make_plates(const planar::Figures& figures) {
    if (figures.size() == 0) return {Error::empty, "a surface has no area"};
    Buffer<Mark> marks;
    Status status = mark_decorations(*this, marks);
    if (status) status = seat_fittings(figures, marks);
    PlateMaker maker;
    for (u32 index = 0; status && index < figures.size(); ++index) maker.make(map, figures[index], 1, 0, marks, plates);
    return status;
}

Status SheetShape::seal(std::string_view own_name) {
    bounds = empty_box();
    for (const std::shared_ptr<const Plate>& plate : plates) enclose(bounds, plate->box);
    name.assign(own_name);
    hash = hash_of(*this);
    return check_box(bounds);
}

Status make_shape(const SurfaceDef& def, Shape& out) {
    const FloatMode mode;
    if (const Status status = check_settings(def); !status) return status;
    const auto shape = share<SheetShape>();
    shape->map.thickness = def.thickness;
    shape->map.bend_radius = def.bend_radius;
    shape->back = def.back;
    shape->rim = def.rim;
    shape->uv_density = def.uv_density;
    if (def.motif != nullptr) shape->motif = *def.motif;
    shape->cutter = def.cutter;
    planar::Figures figures;
    Status status = def.outline.empty() ? read_flat_mesh(def.mesh, def.back_mesh, *shape, figures)
                                        : read_outline(def, *shape, figures);
    if (status) status = read_decorations(def, *shape);
    if (status) status = shape->make_plates(figures);
    if (status) status = shape->seal(def.name);
    if (status) out = Shape(shape);
    return status;
}

}  // namespace sunder
