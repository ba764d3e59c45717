#include "matter/surface/cut_pattern.h"

#include "base/trigonometry.h"
#include "geometry/polygon/clip_ring.h"
#include "matter/surface/sections.h"

namespace sunder {
namespace {

using planar::Winding;
using Type = Cut::Type;

/// Or each shard that lands would make as many as the pane did.
constexpr u32 fragments_of_a_fragment = 5;

Winding winding_of_fragment(u32 number, bool is_loose) {
    return {.cell = planar::weight_of_ring(number) << 1 | (is_loose ? 1 : 0)};
}

/// Corners on the border of a tile are left out, so that the count does not depend on the tiles.
bool is_lace(const SheetMap& map, const Cut& cut, const Plates& plates, DVec2 center) {
    const double radius = cut.lace_radius / map.unit;
    u32 corners = 0;
    for (const std::shared_ptr<const Plate>& plate : plates) corners += count_of(plate->points);
    if (corners < cut.lace_corners || radius == 0) return false;
    corners = 0;
    for (const std::shared_ptr<const Plate>& plate : plates) {
        const planar::Bounds& bounds = plate->bounds;
        const DVec2 gap{greater(greater(bounds.min.x - center.x, center.x - bounds.max.x), 0.0),
                        greater(greater(bounds.min.y - center.y, center.y - bounds.max.y), 0.0)};
        if (dot(gap, gap) > radius * radius) continue;
        const auto [low, high] = plate->cell;
        for (const planar::Point point : plate->points) {
            const DVec2 offset = planar::to_real(point) - center;
            corners += u32{dot(offset, offset) <= radius * radius} & u32{point.x != low.x} & u32{point.x != high.x} &
                       u32{point.y != low.y} & u32{point.y != high.y};
        }
    }
    return corners >= cut.lace_corners;
}

/// A game's cutter may have drawn anything.
void drop_unsound_cells(Stencil& stencil) {
    std::size_t corners = 0;
    stencil.cells.erase_if([&](const Stencil::Cell& cell) {
        corners += cell.points.count;
        if (u64{cell.points.first} + cell.points.count > stencil.points.size() || cell.points.count < 3) return true;
        const auto is_wild = [](DVec2 point) { return !(std::abs(point.x) + std::abs(point.y) < 1e12); };
        const std::span<const DVec2> ring = part_of(std::as_const(stencil.points), cell.points);
        return corners > limits::corners || std::any_of(ring.begin(), ring.end(), is_wild);
    });
}

}  // namespace

planar::Fill CutPattern::rule(Winding winding) {
    if (winding.shelter != 0) return {winding.matter, 0};
    return {winding.holes == 0 ? winding.matter : 0, winding.cell};
}

void CutPattern::begin(const SheetShape& shape, const Cut& cut, const Plates& plates, const Plate& struck) {
    shape_ = &shape;
    cut_ = &cut;
    points_.clear();
    rings_.clear();
    marks_ = {};
    strip_ = none;
    if (cut.type <= Type::burst) draw_hit(plates, struck);
    rings_of_hit_ = count_of(rings_);
}

void CutPattern::draw_hit(const Plates& plates, const Plate& struck) {
    const SheetMap& map = shape_->map;
    const SheetFacet facet = map.facet_at(struck.cell.min.x);
    const DVec2 center = facet.to_grid(cut_->at);
    const double height = dot(facet.normal, cut_->at - facet.origin);
    Cutter cutter = cut_->cutter;
    double radius = cut_->radius;
    if (cut_->type == Type::burst) {
        const double distance = greater(std::abs(height) - map.thickness / 2, 0.0) * cutter.size;
        const double least = lesser<double>(cut_->least_size, radius);
        radius = std::sqrt(greater(radius * radius - distance * distance, least * least));
        const double room = pi * radius * radius / (double{cut_->least_size} * cut_->least_size);
        cutter.fragments = lesser(cutter.fragments, static_cast<u32>(lesser(room, 1e6)) + 1);
        if (struck.depth > 0) cutter.fragments = lesser(cutter.fragments, fragments_of_a_fragment);
    }
    const bool gives_way =
        cut_->type == Type::hole && radius < cut_->lace_radius && is_lace(map, *cut_, plates, center);
    if (gives_way) {
        cutter = {.roughness = 0.25f, .corners = 16, .fragments = struck.depth < cut_->max_depth ? 1U : 0U};
        radius = cut_->lace_radius;
    }

    const CutSite site = site_on(struck, center, lesser(radius, 2 * limits::surface_size));
    stencil_.points.clear();
    stencil_.cells.clear();
    if (cut_->type != Type::dent && cutter.kind == Cutter::Kind::custom && shape_->cutter != nullptr) {
        shape_->cutter->draw(cutter, site, stencil_);
        drop_unsound_cells(stencil_);
    } else if (cut_->type != Type::dent) {
        drawer_.draw(cutter, site, shape_->motif.cells.empty() ? nullptr : &shape_->motif, stencil_);
    }
    add_stencil(site, facet.flattened(cut_->sweep) * map.unit);
    if (cut_->type == Type::hole && !stencil_.cells.empty()) add_slot(center, facet.flattened(cut_->sweep));
    const double inward = cut_->direction != DVec3{} ? -dot(cut_->direction, facet.normal) : height;
    marks_ = spawner_.spawn(map, cut_->scars, {site, stencil_, inward >= 0, cut_->type != Type::dent});
}

CutSite CutPattern::site_on(const Plate& struck, DVec2 center, double radius) const {
    const SheetMap& map = shape_->map;
    const u32 label =
        shape_->charts.size() > 1 ? struck.figure().label_at(planar::nearest_within(center, struck.bounds)) : 1;
    const Chart& chart = shape_->charts[(label - 1 < shape_->charts.size() ? label : struck.contours[0].label) - 1];
    const auto [per_u, per_v] = chart.uv_axes(map.unit);
    const DVec2 at = map.to_metres(center);
    const bool is_mapped = cross(chart.uvs[0].slope, chart.uvs[1].slope) != 0;
    const DVec2 uv = is_mapped ? DVec2{chart.uvs[0].at(center), chart.uvs[1].at(center)} : DVec2{at.x, -at.y};
    return {at, radius, cut_->seed, cut_->tags, uv, per_u * map.unit, per_v * map.unit};
}

void CutPattern::add_stencil(const CutSite& site, DVec2 sweep) {
    const SheetMap& map = shape_->map;
    const double swept = std::sqrt(dot(sweep, sweep));
    for (DVec2& point : stencil_.points) {
        if (swept > 0) point = point + sweep * (dot(point - site.at, sweep) / (swept * site.radius));
    }
    const DVec2 reach = DVec2{1, 1} * (CutSite::reach * site.radius + 2 * swept);
    for (u32 index = 0; index < stencil_.cells.size(); ++index) {
        const Stencil::Cell& cell = stencil_.cells[index];
        ring_.assign(part_of(stencil_.points, cell.points));
        planar::keep_within(ring_, site.at - reach, site.at + reach, spare_);
        for (DVec2& point : ring_) point = map.to_grid(point);
        const Winding winding = cell.fate == Stencil::Fate::removed
                                    ? Winding{.holes = planar::weight_of_ring(index)}
                                    : winding_of_fragment(cell.fragment, cell.fate == Stencil::Fate::loose);
        add_wrapped_ring(winding);
    }
}

// A ragged hole that is drawn out may fall short of the ends of a slanting bullet's way, or stray from it. A
// splinter may reach the very middle of a hole.
void CutPattern::add_slot(DVec2 center, DVec2 sweep) {
    const double half_width = cut_->radius / (3 * greater(cut_->cutter.size, 1.0f) * shape_->map.unit);
    const double swept = std::sqrt(dot(sweep, sweep));
    if (swept <= half_width && cut_->cutter.kind != Cutter::Kind::grain) return;
    const DVec2 way = swept > 0 ? sweep * (1 / swept) : DVec2{1, 0};
    const DVec2 along = way * (swept + half_width);
    const DVec2 across = DVec2{-way.y, way.x} * half_width;
    ring_.assign(
        std::array{center - along - across, center + along - across, center + along + across, center - along + across});
    add_wrapped_ring({.holes = planar::weight_of_ring(none)});
}

void CutPattern::add_wrapped_ring(Winding winding) {
    add_ring(winding);
    for (const i32 shift : {-shape_->map.period, shape_->map.period}) {
        if (shift != 0) add_ring(winding, shift);
    }
}

void CutPattern::turn_to(const Plate& plate) {
    const SheetMap& map = shape_->map;
    if (std::exchange(strip_, map.strip_at(plate.cell.min.x)) == map.strip_at(plate.cell.min.x)) return;
    rings_.resize(rings_of_hit_);
    points_.resize(rings_.empty() ? 0 : end_of(rings_.back().points));
    const SheetFacet facet = map.facet_at(plate.cell.min.x);
    if (cut_->type == Type::cutout) add_cutout(facet);
    if (cut_->type == Type::carve) {
        section_of_box(facet, cut_->tool, cut_->half_size, cut_->radius, ring_, spare_);
        for (const Vec4 plane : cut_->planes)
            keep_under(facet, cut_->tool.origin, cut_->tool.turn(to_double(xyz(plane))), plane.w, ring_, spare_);
        add_ring({.holes = 1});
    }
    if (cut_->type == Type::slice) {
        ring_around_grid(ring_);
        keep_under(facet, cut_->at, cut_->direction, 0, ring_, spare_);
        add_ring(winding_of_fragment(0, false));
    }
    for (u32 index = 0; index < cut_->shelters.size(); ++index) {
        const Box& box = cut_->shelters[index];
        Frame frame = cut_->placement.inverse();
        frame.origin = cut_->placement.undo(center_of(box));
        section_of_box(facet, frame, size_of(box) * 0.5, 0, ring_, spare_);
        add_ring({.shelter = planar::weight_of_ring(~index)});
    }
}

void CutPattern::add_cutout(const SheetFacet& facet) {
    for (u32 index = 0, first = 0; index < cut_->ring_ends.size(); first = cut_->ring_ends[index++]) {
        const std::span<const Vec2> base = cut_->ring_points.subspan(first, cut_->ring_ends[index] - first);
        section_of_prism(facet, cut_->tool, base, cut_->half_size.z, ring_, spare_);
        if (index > 0) {
            add_ring({.shelter = planar::weight_of_ring(index)});
        } else {
            add_ring(cut_->keeps_matter ? winding_of_fragment(0, true) : Winding{.holes = 1});
        }
    }
}

// A fragment has the same group whichever way its ring winds.
void CutPattern::add_ring(Winding winding, i32 shift) {
    const u32 first = count_of(points_);
    moved_.assign(ring_);
    for (DVec2& point : moved_) point.x += shift;
    planar::append_rounded(moved_, spare_, points_);
    const Range range = range_since(first, points_);
    if (range.count < 3) return points_.resize(first);
    const std::span<const planar::Point> ring = part_of(points_, range);
    rings_.push_back(
        {range, planar::Bounds::of(ring), winding.cell != 0 && planar::twice_area(ring) < 0 ? -winding : winding});
}

}  // namespace sunder
