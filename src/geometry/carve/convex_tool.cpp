#include "geometry/carve/convex_tool.h"

#include <algorithm>

#include "geometry/carve/brush.h"
#include "geometry/hull/hull_builder.h"

namespace sunder::carve {
namespace {

/// Metres. A longer tool is taken to be unbounded, and keeps its own origin, near which its planes are precise.
constexpr double longest_centred = 1e4;

/// Metres: more than the error of bounds that were found on a grid over the whole world.
constexpr float rough_margin = 0.02f;

// The hull is built on rounded points, so it only says which of them each plane goes through.
bool add_hull_planes(std::span<const Vec3> points, Buffer<Plane>& planes) {
    HullStore store;
    const auto hull = HullBuilder().build(kernels_for(Simd::best), points, limits::hull_vertices, store);
    if (!hull) return false;
    const HullView view = store.view(hull->ranges);
    Buffer<DVec3> corners;
    for (const Vec3 rough : view.points) {
        const auto is_nearer = [&](Vec3 a, Vec3 b) { return length_squared(a - rough) < length_squared(b - rough); };
        corners.push_back(to_double(*std::min_element(points.begin(), points.end(), is_nearer)));
    }
    const std::size_t first = planes.size();
    for (u32 index = 0; index < view.indices.size(); index += 3) {
        const DVec3 a = corners[view.indices[index]];
        Plane plane{normal_of(a, corners[view.indices[index + 1]], corners[view.indices[index + 2]]), 0};
        const auto is_same = [&](const Plane& other) { return length_squared(other.normal - plane.normal) < 1e-12; };
        if (plane.normal == DVec3{} || std::any_of(planes.begin() + first, planes.end(), is_same)) continue;
        plane.offset = dot(plane.normal, a);
        for (const Vec3 point : points) plane.offset = greater(plane.offset, dot(plane.normal, to_double(point)));
        planes.push_back(plane);
    }
    return true;
}

Status find_planes(std::span<const Plane> given, std::span<const Vec3> points, Buffer<Plane>& planes) {
    if (given.empty() && points.empty()) return {Error::empty, "a brush has neither planes nor points"};
    if (points.size() > limits::hull_vertices) return {Error::over_limit, "a brush has more than 256 points"};
    if (given.size() > limits::planes) return {Error::over_limit, "a brush has more than 1,024 planes"};
    for (const Plane& plane : given) {
        const double size = largest(abs(plane.normal));
        if (!is_finite(plane.normal) || !is_between(size, 1e-100, 1e100) || !std::isfinite(plane.offset))
            return {Error::malformed, "a brush's plane is not finite, or has no normal"};
        const double factor = 1 / length(plane.normal);
        const double furthest = 4 * limits::world_coordinate;
        planes.push_back({plane.normal * factor, std::clamp(plane.offset * factor, -furthest, furthest)});
    }
    if (!std::all_of(points.begin(), points.end(), is_in_world<float>))
        return {Error::malformed, "a brush's point is not finite, or is more than 1e6 from the origin"};
    if (!points.empty() && !add_hull_planes(points, planes)) return {Error::empty, "a brush's points lie in one plane"};
    return {};
}

}  // namespace

Status make_convex_tool(std::span<const Plane> given, std::span<const Vec3> points, ConvexTool& out) {
    Buffer<Plane> planes;
    if (const Status status = find_planes(given, points, planes); !status) return status;
    const Box world = padded({}, static_cast<float>(limits::world_coordinate));
    BrushCell cell;
    Box bounds = cell.cut(planes, world);
    const auto with_margin = [&](float margin) {
        return intersection(world, padded(bounds, margin + largest(max(abs(bounds.min), abs(bounds.max))) * 0x1p-20f));
    };
    if (!is_empty(bounds)) bounds = cell.cut(planes, with_margin(rough_margin));
    if (is_empty(bounds)) return {Error::empty, "a brush's planes enclose nothing"};
    bounds = with_margin(static_cast<float>(largest(size_of(bounds)) / 256));

    out.center = largest(size_of(bounds)) <= longest_centred ? center_of(bounds) : DVec3{};
    out.half_size = to_float(max(to_double(bounds.max) - out.center, out.center - to_double(bounds.min)));
    out.planes.clear();
    for (const Plane& plane : planes) {
        const Vec3 normal = to_float(plane.normal);
        out.planes.push_back(
            {normal.x, normal.y, normal.z, static_cast<float>(plane.offset - dot(plane.normal, out.center))});
    }
    return {};
}

}  // namespace sunder::carve
