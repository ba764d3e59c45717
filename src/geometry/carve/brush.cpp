#include "geometry/carve/brush.h"

#include <algorithm>
#include <tuple>

#include "base/trigonometry.h"
#include "geometry/polygon/clip_ring.h"

namespace sunder::carve {
namespace {

/// A ball has the 4 n² + 2 facets of an octahedron whose edges are divided into n.
constexpr i32 least_division = 4;
constexpr i32 most_division = 12;

/// As shares of the radius, times the number of facets: how far their corners stand out of the ball of the same volume,
/// and how far their middles are sunk in it.
constexpr double corner_height = 2.3;
constexpr double middle_depth = 1.06;

/// Of one brush of a prism, since each is tested against every point near it.
constexpr u32 most_sides = 32;

i32 facets_of(i32 division) {
    return 4 * division * division + 2;
}

bool is_flat(const Box& box, const Box& window) {
    return smallest(size_of(box)) <= largest(size_of(window)) * 0x1p-22;
}

planar::Fill first_less_others(planar::Winding winding) {
    return {winding.matter != 0 && winding.holes == 0 ? 1U : 0U, 0};
}

}  // namespace

Box BrushCell::cut(std::span<const Plane> planes, const Box& window) {
    grid = grid_around(window);
    const auto on_grid = [&](Vec3 corner) { return to_grid_point(grid.to_units(to_double(corner))); };
    polytope.reset_to_box(on_grid(window.min), on_grid(window.max));
    const Kernels& kernels = kernels_for(Simd::best);
    for (u32 index = 0; index < planes.size(); ++index) {
        const Plane& plane = planes[index];
        const double offset = std::clamp((plane.offset - dot(plane.normal, grid.center)) * grid.scale, -0x1p29, 0x1p29);
        polytope.clip(kernels, plane_through(plane.normal * offset, plane.normal), {FaceSource::Kind::below, index});
        if (polytope.empty()) return empty_box();
    }
    Box bounds = empty_box();
    for (const Polytope::Vertex& vertex : polytope.vertices())
        enclose(bounds, to_float(grid.to_metres(vertex.position)));
    return bounds;
}

void Brushes::clear() {
    planes_.clear();
    brushes_.clear();
    round_planes_ = 0;
}

void Brushes::add_plane(const Frame& frame, DVec3 normal, double offset) {
    const DVec3 turned = normalized(frame.turn(normal));
    planes_.push_back({turned, offset + dot(turned, frame.origin)});
}

void Brushes::set_convex(const Frame& tool, DVec3 half_size, std::span<const Vec4> planes) {
    clear();
    for (const Vec4 plane : planes) add_plane(tool, to_double(xyz(plane)), plane.w);
    for (u32 side = 0; side < 6; ++side)
        add_plane(tool, unit_axis<double>(side / 2) * (side % 2 == 0 ? -1 : 1), component(half_size, side / 2));
    brushes_.push_back(range_since(0, planes_));
}

void Brushes::set_rounded_box(const Frame& tool, DVec3 half_size, double radius, double tolerance) {
    clear();
    i32 division = least_division;
    while (division < most_division && corner_height * radius > tolerance * facets_of(division)) ++division;
    std::array<double, most_division + 1> sines{};
    for (i32 step = 0; step <= division; ++step) sines[step] = on_circle(0.25 * step / division).y;
    const auto sine = [&](i32 step) { return step < 0 ? -sines[-step] : sines[step]; };

    // A facet that is drawn out along an edge is a side of a polygon, and one that is drawn out both ways is exact.
    const DVec2 half_step = on_circle(0.125 / division);
    const std::array<double, 3> reaches{radius * (1 - middle_depth / facets_of(division)),
                                        radius * std::sqrt(pi * half_step.x / (4 * division * half_step.y)), radius};
    const auto add = [&](i32 x, i32 y, i32 z) {
        const DVec3 normal = normalized(DVec3{sine(x), sine(y), sine(z)});
        const auto is_drawn_out = [](i32 step, double half) { return step == 0 && half > 0 ? 1U : 0U; };
        const u32 ways = is_drawn_out(x, half_size.x) + is_drawn_out(y, half_size.y) + is_drawn_out(z, half_size.z);
        add_plane(tool, normal, dot(abs(normal), half_size) + reaches[ways]);
    };
    for (i32 x = -division; x <= division; ++x) {
        const i32 left = division - std::abs(x);
        for (i32 y = -left; y <= left; ++y) {
            add(x, y, left - std::abs(y));
            if (std::abs(y) != left) add(x, y, std::abs(y) - left);
        }
    }
    brushes_.push_back(range_since(0, planes_));
    round_planes_ = count_of(planes_);
    core_ = {tool, half_size};
}

// The polygon kernel decides how the rings are parted, and their corners then get their own places back.
void Brushes::set_prism(const Frame& tool, std::span<const Vec2> points, std::span<const u32> ring_ends, double depth,
                        const Box& window) {
    clear();
    Box seen = tool.inverse().apply(window);
    seen = padded(seen, static_cast<float>(largest(size_of(seen)) / 64) + largest(abs(seen.min)) * 0x1p-20f);
    const DVec2 low{seen.min.x, seen.min.y};
    const double unit = greater(size_of(seen).x, size_of(seen).y) / planar::extent;
    overlay_.clear();
    snapped_.clear();
    for (u32 index = 0, first = 0; index < ring_ends.size(); first = ring_ends[index++]) {
        ring_.clear();
        for (const Vec2 point : points.subspan(first, ring_ends[index] - first)) ring_.push_back({point.x, point.y});
        planar::keep_within(ring_, low, {seen.max.x, seen.max.y}, spare_);
        corners_.clear();
        for (const DVec2 place : ring_) {
            corners_.push_back(
                planar::nearest_within((place - low) * (1 / unit), {{}, {planar::extent, planar::extent}}));
            snapped_.push_back({corners_.back(), place});
        }
        const planar::Winding winding{index == 0 ? 1U : 0U, index == 0 ? 0 : planar::weight_of_ring(index)};
        if (corners_.size() >= 3) overlay_.add_ring(corners_, winding);
    }
    if (!overlay_.run(first_less_others, figures_)) return;

    const auto key = [](const Snapped& own) { return std::tie(own.point.x, own.point.y, own.place.x, own.place.y); };
    std::sort(snapped_.begin(), snapped_.end(), [&](const Snapped& a, const Snapped& b) { return key(a) < key(b); });
    const auto place_of = [&](planar::Point point) {
        const Snapped* own = std::partition_point(snapped_.begin(), snapped_.end(), [&](const Snapped& other) {
            return std::tie(other.point.x, other.point.y) < std::tie(point.x, point.y);
        });
        return own != snapped_.end() && own->point == point ? own->place : low + planar::to_real(point) * unit;
    };
    corners_.clear();
    polygons_.clear();
    for (u32 figure = 0; figure < figures_.size(); ++figure) splitter_.split(figures_[figure], corners_, polygons_);
    for (const Range polygon : polygons_) {
        for (u32 first = 1; first + 1 < polygon.count; first += most_sides - 2) {
            ring_.assign(1, place_of(corners_[polygon.first]));
            for (u32 corner = first; corner < lesser(first + most_sides - 1, polygon.count); ++corner)
                ring_.push_back(place_of(corners_[polygon.first + corner]));
            add_prism(tool, ring_, depth);
        }
    }
}

void Brushes::add_prism(const Frame& tool, std::span<const DVec2> corners, double depth) {
    const u32 first = count_of(planes_);
    planar::for_each_edge(corners, [&](DVec2 from, DVec2 to) {
        const DVec3 normal = normalized(DVec3{to.y - from.y, from.x - to.x, 0}, DVec3{1, 0, 0});
        add_plane(tool, normal, normal.x * from.x + normal.y * from.y);
    });
    for (const double side : {-1.0, 1.0}) add_plane(tool, {0, 0, side}, depth);
    brushes_.push_back(range_since(first, planes_));
}

// What is outside the box is beyond its first side, or else beyond its second, and so on.
void Brushes::spare(const Box& box, const Frame& frame, const Box& window) {
    const auto add_sides = [&](Range brush, u32 beyond) {
        const u32 first = count_of(planes_);
        for (u32 index = brush.first; index < end_of(brush); ++index) planes_.push_back(planes_[index]);
        for (u32 side = 0; side <= lesser(beyond, 5U); ++side) {
            const double sign = (side % 2 == 0) == (side == beyond) ? 1 : -1;
            add_plane(frame, unit_axis<double>(side / 2) * sign,
                      component(side % 2 == 0 ? box.min : box.max, side / 2) * sign);
        }
        const bool is_empty = is_flat(cell_.cut(part_of(planes_, range_since(first, planes_)), window), window);
        if (is_empty) planes_.resize(first);
        return range_since(first, planes_);
    };
    spared_.clear();
    for (const Range brush : brushes_) {
        const Range common = add_sides(brush, none);
        planes_.resize(common.first);
        if (common.count == 0) spared_.push_back(brush);
        for (u32 side = 0; common.count > 0 && side < 6; ++side) {
            if (const Range part = add_sides(brush, side); part.count > 0) spared_.push_back(part);
        }
    }
    brushes_.swap(spared_);
}

}  // namespace sunder::carve
