#include "geometry/query/surface_queries.h"

#include <algorithm>

namespace sunder {
namespace {

DVec3 nearest_on_segment(DVec3 a, DVec3 b, DVec3 point) {
    const double squared = length_squared(b - a);
    return squared > 0 ? a + (b - a) * std::clamp(dot(point - a, b - a) / squared, 0.0, 1.0) : a;
}

DVec3 nearest_on_triangle(const std::array<DVec3, 3>& corners, DVec3 point) {
    const DVec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    DVec3 nearest{};
    double least = std::numeric_limits<double>::max();
    for (u32 k = 0; k < 3; ++k) {
        const DVec3 from = corners[k];
        const DVec3 to = corners[(k + 1) % 3];
        if (dot(cross(to - from, point - from), normal) > 0) continue;
        const DVec3 candidate = nearest_on_segment(from, to, point);
        if (length_squared(candidate - point) >= least) continue;
        least = length_squared(candidate - point);
        nearest = candidate;
    }
    const bool is_over_it = least == std::numeric_limits<double>::max();
    return is_over_it ? point - normal * (dot(normal, point - corners[0]) / length_squared(normal)) : nearest;
}

constexpr std::array<Triangle, 12> box_triangles = [] {
    std::array<Triangle, 12> triangles{};
    for (u32 side = 0; side < 6; ++side) {
        const u32 axis = side / 2;
        const u32 base = side % 2 << axis;
        const u32 u = 1U << (axis + 2 - side % 2) % 3;
        const u32 v = 1U << (axis + 1 + side % 2) % 3;
        triangles[2 * side] = {base, base + u, base + u + v};
        triangles[2 * side + 1] = {base, base + u + v, base + v};
    }
    return triangles;
}();

}  // namespace

void find_run_bounds(const Surface& surface, Buffer<Box>& runs) {
    runs.clear();
    if (surface.triangles.size() <= BoundedSurface::run_length) return;
    for (u32 first = 0; first < surface.triangles.size(); first += BoundedSurface::run_length) {
        Box box = empty_box();
        for (const Triangle& t : surface.triangles.subspan(
                 first, lesser(BoundedSurface::run_length, count_of(surface.triangles) - first))) {
            enclose(box, bounds_of(surface.points[t[0]], surface.points[t[1]], surface.points[t[2]]));
        }
        runs.push_back(box);
    }
}

BoundedSurface surface_of(const Box& box, std::array<Vec3, 8>& corners) {
    for (u32 i = 0; i < 8; ++i) {
        corners[i] = {(i & 1) != 0 ? box.max.x : box.min.x, (i & 2) != 0 ? box.max.y : box.min.y,
                      (i & 4) != 0 ? box.max.z : box.min.z};
    }
    return {{corners, box_triangles, box}, {}};
}

std::span<const RaySpan> RayTracer::trace(const BoundedSurface& surface, const Ray& ray) {
    const DVec3 right = perpendicular(ray.direction);
    const DVec3 up = cross(ray.direction, right);
    const float margin = largest(max(abs(surface.bounds.min), abs(surface.bounds.max))) * 0x1p-20f;
    const auto is_ahead = [&](const Box& box) {
        const DVec2 stretch = line_through(padded(box, margin), ray);
        return stretch.x <= stretch.y && stretch.y >= 0;
    };
    crossings_.clear();
    surface.for_each_triangle(is_ahead, [&](const Triangle& triangle) {
        const std::array<DVec3, 3> corners = surface.corners(triangle);
        const auto seen = [&](u32 k) {
            const DVec3 offset = corners[k] - ray.origin;
            return DVec3{dot(right, offset), dot(up, offset), dot(ray.direction, offset)};
        };
        const DVec3 a = seen(0);
        const DVec3 b = seen(1);
        const DVec3 c = seen(2);
        const bool leaves = passes_left(a, b);
        if (passes_left(b, c) != leaves || passes_left(c, a) != leaves) return;
        const DVec3 weights = cross(DVec3{a.x, b.x, c.x}, DVec3{a.y, b.y, c.y});
        if (sum_of(weights) == 0) return;
        const double distance = dot(weights, DVec3{a.z, b.z, c.z}) / sum_of(weights);
        const DVec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        if (distance >= 0) crossings_.push_back({distance, count_of(crossings_), leaves ? -1 : 1, normal});
    });
    std::sort(crossings_.begin(), crossings_.end(), [](const Crossing& a, const Crossing& b) {
        return a.distance != b.distance ? a.distance < b.distance : a.number < b.number;
    });

    // The far end is outside, which gives the depth at the start.
    i32 depth = 0;
    for (const Crossing& crossing : crossings_) depth -= crossing.change;
    spans_.clear();
    RaySpan span{0, 0, -ray.direction};
    for (const Crossing& crossing : crossings_) {
        const bool was_inside = depth > 0;
        depth += crossing.change;
        if (!was_inside && depth > 0) span = {crossing.distance, 0, normalized(crossing.normal, -ray.direction)};
        if (was_inside && depth <= 0 && crossing.distance > span.entry) {
            spans_.push_back({span.entry, crossing.distance, span.normal});
        }
    }
    return spans_;
}

DVec2 line_through(const Box& box, const Ray& ray) {
    constexpr double far = std::numeric_limits<double>::max();
    DVec2 stretch{-far, far};
    for (u32 axis = 0; axis < 3; ++axis) {
        const double low = component(box.min, axis) - component(ray.origin, axis);
        const double high = component(box.max, axis) - component(ray.origin, axis);
        const double speed = component(ray.direction, axis);
        if (speed != 0) {
            stretch = {greater(stretch.x, lesser(low / speed, high / speed)),
                       lesser(stretch.y, greater(low / speed, high / speed))};
        } else if (low > 0 || high < 0) {
            return {far, -far};
        }
    }
    return stretch;
}

DVec3 nearest_point(const BoundedSurface& surface, DVec3 point, RayTracer& tracer) {
    if (squared_distance(surface.bounds, point) == 0) {
        const std::span<const RaySpan> spans = tracer.trace(surface, {point, {0, 1, 0}});
        if (!spans.empty() && spans[0].entry == 0) return point;
    }

    // A corner of each run gives a first bound, within which few runs lie.
    DVec3 nearest{};
    double least = std::numeric_limits<double>::max();
    const auto consider = [&](DVec3 candidate) {
        if (length_squared(candidate - point) >= least) return;
        least = length_squared(candidate - point);
        nearest = candidate;
    };
    for (u32 first = 0; first < surface.triangles.size(); first += BoundedSurface::run_length) {
        consider(surface.corners(surface.triangles[first])[0]);
    }
    surface.for_each_triangle([&](const Box& box) { return squared_distance(box, point) < least; },
                              [&](const Triangle& t) { consider(nearest_on_triangle(surface.corners(t), point)); });
    return nearest;
}

}  // namespace sunder
