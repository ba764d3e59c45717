#include "geometry/hull/hull_builder.h"

#include "base/simd/point_blocks.h"

namespace sunder {
namespace {

/// A point this near the hull, as a fraction of its thickness, is not worth a vertex.
constexpr double close_enough = 0.008;

/// Of the longest side of the bounds.
constexpr double least_thickness = 0x1p-12;

double step_for(float low, float high) {
    const double size = greater(double{high} - low, 1e-30);
    const double reach = greater(double{greater(std::abs(low), std::abs(high))}, 1e-30);
    return greater(power_of_two_above(size) * 0x1p-16, power_of_two_above(reach) * 0x1p-24);
}

DVec3 round_each(DVec3 v) {
    return {round_even(v.x), round_even(v.y), round_even(v.z)};
}

double area_of(const HullView& hull) {
    double area = 0;
    for (u32 i = 0; i < hull.indices.size(); i += 3) {
        const auto corner = [&](u32 k) { return to_double(hull.points[hull.indices[i + k]]); };
        area += length(cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
    }
    return area;
}

}  // namespace

bool is_flat(double volume, const Box& bounds) {
    const DVec3 size = size_of(bounds);
    return volume <= least_thickness * largest(size) * (size.x * size.y + size.y * size.z + size.z * size.x);
}

std::optional<ConvexHull> HullBuilder::build(const Kernels& kernels, std::span<const Vec3> points, u32 max_vertices,
                                             HullStore& store) {
    if (points.size() < 4 || !grow(kernels, points, max_vertices)) return std::nullopt;
    const ConvexHull hull = write(store);

    // The bounds overstate the area of a slanting rod, so their verdict needs a second look.
    const double thinnest = least_thickness * largest(size_of(hull.bounds));
    if (is_flat(hull.volume, hull.bounds) && 2 * hull.volume <= thinnest * area_of(store.view(hull.ranges))) {
        return std::nullopt;
    }
    return hull;
}

ConvexHull HullBuilder::build_thickened(const Kernels& kernels, std::span<const Vec3> points, u32 max_vertices,
                                        HullStore& store) {
    const Box bounds = bounds_of(points);
    const float rounding = largest(max(abs(bounds.min), abs(bounds.max))) * 0x1p-21f;
    const float pad = greater(static_cast<float>(2 * least_thickness * largest(size_of(bounds))), rounding) + 1e-25f;
    thickened_.clear();
    for (const Vec3 point : points) {
        for (const Vec3 corner : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}}) {
            thickened_.push_back(point + corner * pad);
        }
    }
    [[maybe_unused]] const bool has_volume = grow(kernels, thickened_, max_vertices);
    assert(has_volume);
    return write(store);
}

void HullBuilder::quantise(std::span<const Vec3> points) {
    const Box bounds = bounds_of(points);
    step_ = {step_for(bounds.min.x, bounds.max.x), step_for(bounds.min.y, bounds.max.y),
             step_for(bounds.min.z, bounds.max.z)};
    const DVec3 scale{1 / step_.x, 1 / step_.y, 1 / step_.z};
    center_ = round_each(times(center_of(bounds), scale));
    fill_blocks(blocks_, count_of(points),
                [&](u32 i) { return to_float(round_each(times(to_double(points[i]), scale)) - center_); });
}

bool HullBuilder::grow(const Kernels& kernels, std::span<const Vec3> points, u32 max_vertices) {
    kernels_ = &kernels;
    stride_ = max_vertices;
    edge_faces_.resize(std::size_t{stride_} * stride_);
    faces_.clear();
    heights_.clear();
    free_faces_.clear();
    quantise(points);
    if (!start_tetrahedron()) return false;

    while (vertices_.size() < max_vertices) {
        // Heights are never negative, so their bits sort as they do, and the face's number fits below them.
        i32 best = 0;
        const float* heights = heights_.data();
        const auto count = static_cast<i32>(heights_.size());
        for (i32 face = 0; face < count; ++face) best = greater(best, (bits_as<i32>(heights[face]) & ~1023) | face);
        if (heights[best & 1023] <= tolerance_) break;
        add_apex(static_cast<u32>(best & 1023));
    }
    return true;
}

bool HullBuilder::start_tetrahedron() {
    DVec3 a{};
    DVec3 b{};
    for (const DVec3 axis : {DVec3{1, 0, 0}, DVec3{0, 1, 0}, DVec3{0, 0, 1}}) {
        const DVec3 low = farthest(-axis);
        const DVec3 high = farthest(axis);
        if (length_squared(high - low) <= length_squared(b - a)) continue;
        a = low;
        b = high;
    }
    if (a == b) return false;

    const DVec3 along = normalized(b - a);
    const DVec3 right = perpendicular(along);
    DVec3 c = a;
    for (const DVec3 direction : {right, -right, cross(along, right), cross(right, along)}) {
        const DVec3 candidate = farthest(direction);
        if (length_squared(cross(b - a, candidate - a)) > length_squared(cross(b - a, c - a))) c = candidate;
    }
    const DVec3 normal = cross(b - a, c - a);
    const DVec3 above = farthest(normal);
    const DVec3 below = farthest(-normal);
    const double height = dot(normal, above - a);
    const double depth = dot(normal, a - below);
    if (height <= 0 && depth <= 0) return false;

    tolerance_ = close_enough * (height + depth) / length(normal);
    const std::array<DVec3, 4> corners = height > depth ? std::array{a, c, b, above} : std::array{a, b, c, below};
    vertices_.assign(corners);
    add_face(0, 1, 2);
    add_face(1, 0, 3);
    add_face(2, 1, 3);
    add_face(0, 2, 3);
    return true;
}

void HullBuilder::add_apex(u32 face) {
    const DVec3 apex = point(faces_[face].apex);
    const auto vertex = static_cast<u8>(vertices_.size());
    vertices_.push_back(apex);

    horizon_.clear();
    u32 next = count_of(free_faces_);
    faces_[face].removed = true;
    free_faces_.push_back(static_cast<u16>(face));
    for (; next < free_faces_.size(); ++next) {
        heights_[free_faces_[next]] = 0;
        const std::array<u8, 3> corners = faces_[free_faces_[next]].vertices;
        for (const Edge edge :
             {Edge{corners[0], corners[1]}, Edge{corners[1], corners[2]}, Edge{corners[2], corners[0]}}) {
            const u16 across = face_along(edge.to, edge.from);
            Face& neighbour = faces_[across];
            if (dot(neighbour.normal, apex) <= neighbour.offset) {
                horizon_.push_back(edge);
            } else if (!neighbour.removed) {
                neighbour.removed = true;
                free_faces_.push_back(across);
            }
        }
    }
    for (const Edge edge : horizon_) add_face(edge.from, edge.to, vertex);
}

void HullBuilder::add_face(u8 a, u8 b, u8 c) {
    if (free_faces_.empty()) {
        free_faces_.push_back(static_cast<u16>(faces_.size()));
        faces_.grow(1);
        heights_.grow(1);
    }
    const u16 index = free_faces_.back();
    free_faces_.pop_back();
    face_along(a, b) = face_along(b, c) = face_along(c, a) = index;

    const DVec3 normal = cross(vertices_[b] - vertices_[a], vertices_[c] - vertices_[a]);
    const double offset = dot(normal, vertices_[a]);
    const u32 apex = kernels_->farthest(blocks_.data(), count_of(blocks_), to_float(normal));
    faces_[index] = {normal, offset, {a, b, c}, false, apex};
    const auto rise = static_cast<float>(dot(normal, point(apex)) - offset);
    heights_[index] = greater(0.0f, rise) / length(to_float(normal));
}

DVec3 HullBuilder::farthest(DVec3 direction) const {
    return point(kernels_->farthest(blocks_.data(), count_of(blocks_), to_float(direction)));
}

ConvexHull HullBuilder::write(HullStore& store) {
    ConvexHull hull{{{count_of(store.points), 0}, {count_of(store.indices) / 3, 0}}, empty_box(), 0};
    std::array<u16, limits::hull_vertices> numbers;
    numbers.fill(0xffff);
    for (const Face& face : faces_) {
        if (face.removed) continue;
        for (const u8 vertex : face.vertices) {
            if (numbers[vertex] == 0xffff) {
                numbers[vertex] = static_cast<u16>(hull.ranges.points.count++);
                store.points.push_back(to_float(times(vertices_[vertex] + center_, step_)));
                enclose(hull.bounds, store.points.back());
            }
            store.indices.push_back(static_cast<u8>(numbers[vertex]));
        }
        ++hull.ranges.triangles.count;
        hull.volume += face.offset;
    }
    hull.volume *= step_.x * step_.y * step_.z / 6;
    return hull;
}

}  // namespace sunder
