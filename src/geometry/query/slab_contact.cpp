#include "geometry/query/slab_contact.h"

#include <algorithm>

#include "geometry/polygon/clip_ring.h"

namespace sunder {

using planar::Point;

namespace {

/// Of some of its grid, in its own frame.
Box box_of(const Slab& slab, const planar::Bounds& bounds) {
    const DVec2 low = planar::to_real(bounds.min) * slab.unit, high = planar::to_real(bounds.max) * slab.unit;
    return {to_float(DVec3{low.x, low.y, 0}), to_float(DVec3{high.x, high.y, slab.thickness})};
}

bool is_to_one_side(const Slab& slab, const Box& box, double gap) {
    return box.min.z >= slab.thickness - gap || box.max.z <= gap;
}

}  // namespace

bool SlabContact::with_slab(const Slab& slab, const Slab& other, double gap, std::optional<ContactPatch>& patch) {
    if (std::abs(dot(slab.frame.z, other.frame.z)) >= least_facing) return face_with_face(slab, other, gap, patch);
    if (face_with_rim(slab, other, gap, patch)) return true;
    if (!face_with_rim(other, slab, gap, patch)) return false;
    if (patch) patch->normal = -patch->normal;
    return true;
}

bool SlabContact::with_surface(const Slab& slab, const PlacedSurface& other, double gap,
                               std::optional<ContactPatch>& patch) {
    return face_with(slab, other, gap, patch) || rim_with(slab, other, gap, patch);
}

bool SlabContact::face_with_rim(const Slab& slab, const Slab& other, double gap, std::optional<ContactPatch>& patch) {
    const Frame seen = slab.frame.inverse().after(other.frame);
    if (!is_to_one_side(slab, seen.apply(box_of(other, other.bounds)), gap)) return false;
    const Box reach = padded(seen.inverse().apply(box_of(slab, slab.bounds)), static_cast<float>(2 * gap));
    return face_with(slab, rim_near(other, reach), gap, patch);
}

bool SlabContact::rim_with(const Slab& slab, const PlacedSurface& other, double gap,
                           std::optional<ContactPatch>& patch) {
    const Frame seen = slab.frame.inverse().after(other.frame);
    const Box own = padded(box_of(slab, slab.bounds), static_cast<float>(2 * gap));
    const auto is_near = [&](const Box& box) { return overlap(seen.apply(box), own); };
    bool may_touch_a_face = false;
    other.surface.for_each_triangle(is_near, [&](const Triangle& triangle) {
        const auto [p, q, r] = other.surface.corners(triangle);
        const DVec3 normal = seen.turn(cross(q - p, r - p));
        if (normal.z * normal.z < least_facing * least_facing * length_squared(normal)) return;
        const DVec3 heights{seen.apply(p).z, seen.apply(q).z, seen.apply(r).z};
        const double level = normal.z < 0 ? slab.thickness : 0;
        may_touch_a_face |= smallest(heights) <= level + gap && largest(heights) >= level - gap;
    });
    if (may_touch_a_face) return false;
    const Box reach = padded(seen.apply(other.surface.bounds), static_cast<float>(2 * gap));
    patch = patches_.between(rim_near(slab, reach), other, gap);
    return true;
}

/// `reach` is in its own frame.
PlacedSurface SlabContact::rim_near(const Slab& slab, const Box& reach) {
    const auto to_grid = [&](Vec3 point) {
        constexpr i32 far = 2 * planar::extent;
        return planar::nearest_within(DVec2{point.x, point.y} * (1 / slab.unit), {{-far, -far}, {far, far}});
    };
    const planar::Bounds near{to_grid(reach.min), to_grid(reach.max)};
    rim_points_.clear();
    rim_triangles_.clear();
    slab.figure.for_each_edge([&](Point from, Point to) {
        if (!planar::Bounds::of(std::array{from, to}).overlaps(near)) return;
        const u32 first = count_of(rim_points_);
        for (const Point point : {from, to}) {
            const Box upright = box_of(slab, {point, point});
            rim_points_.append(std::array{upright.min, upright.max});
        }
        rim_triangles_.push_back({first, first + 2, first + 3});
        rim_triangles_.push_back({first, first + 3, first + 1});
    });
    return {{{rim_points_, rim_triangles_, box_of(slab, slab.bounds)}, {}}, slab.frame};
}

bool SlabContact::face_with_face(const Slab& slab, const Slab& other, double gap, std::optional<ContactPatch>& patch) {
    const Frame seen = slab.frame.inverse().after(other.frame);
    if ((std::abs(seen.x.z) + std::abs(seen.y.z)) * other.unit * planar::extent > gap / 16) return false;
    const double low = seen.origin.z + lesser(seen.z.z * other.thickness, 0.0);
    const double height = low >= slab.thickness - gap ? low - slab.thickness : -low - other.thickness;
    if (height < -gap) return false;

    sum_ = {};
    reference_.reset();
    const DVec2 origin = DVec2{seen.origin.x, seen.origin.y} * (1 / slab.unit);
    const DVec2 x = DVec2{seen.x.x, seen.x.y} * (other.unit / slab.unit);
    const DVec2 y = DVec2{seen.y.x, seen.y.y} * (other.unit / slab.unit);
    other.figure.for_each_ring([&](std::span<const Point> ring, u32) {
        ring_.clear();
        for (const Point point : ring) ring_.push_back(origin + x * point.x + y * point.y);
        if (height <= gap) add_ring(slab);
    });
    patch = covered(slab, low >= slab.thickness - gap, gap);
    return true;
}

bool SlabContact::face_with(const Slab& slab, const PlacedSurface& other, double gap,
                            std::optional<ContactPatch>& patch) {
    const Frame seen = slab.frame.inverse().after(other.frame);
    const Box reach = seen.apply(other.surface.bounds);
    if (!is_to_one_side(slab, reach, gap)) return false;
    const bool is_front = reach.min.z >= slab.thickness - gap;

    sum_ = {};
    reference_.reset();
    const auto height_of = [&](double z) { return is_front ? z - slab.thickness : -z; };
    const auto is_near = [&](const Box& box) {
        return height_of(is_front ? seen.apply(box).min.z : seen.apply(box).max.z) <= gap;
    };
    other.surface.for_each_triangle(is_near, [&](const Triangle& triangle) {
        const auto [p, q, r] = other.surface.corners(triangle);
        const std::array<DVec3, 3> corners{seen.apply(p), seen.apply(q), seen.apply(r)};
        if (std::none_of(corners.begin(), corners.end(), [&](DVec3 corner) { return height_of(corner.z) <= gap; }))
            return;
        const DVec3 normal = normal_of(corners);
        if ((is_front ? -normal.z : normal.z) < least_facing) return;

        // Of one that leans away, only the part within the gap.
        ring_.clear();
        for (const DVec3 corner : corners) ring_.push_back(DVec2{corner.x, corner.y} * (1 / slab.unit));
        const double level = is_front ? slab.thickness + gap : -gap;
        planar::keep_below(ring_, DVec2{normal.x, normal.y} * slab.unit, dot(normal, corners[0]) - normal.z * level,
                           spare_);
        add_ring(slab);
    });
    patch = covered(slab, is_front, gap);
    return true;
}

void SlabContact::add_ring(const Slab& slab) {
    points_.clear();
    planar::append_rounded(ring_, spare_, points_);
    if (points_.size() < 3 || !planar::Bounds::of(points_).overlaps(slab.bounds)) return;
    planar::drop_far_corners(points_, slab.bounds, near_points_);
    common_.find(near_points_, slab.figure);
    if (common_.edges().empty()) return;
    if (!reference_) reference_ = common_.points()[0];
    for (const DirectedEdge edge : common_.edges()) {
        const DVec2 from = (common_.points()[edge.from] - *reference_) * slab.unit;
        const DVec2 to = (common_.points()[edge.to] - *reference_) * slab.unit;
        sum_.add({}, {from.x, from.y, 0}, {to.x, to.y, 0}, cross(from, to));
    }
}

std::optional<ContactPatch> SlabContact::covered(const Slab& slab, bool is_front, double gap) const {
    // All rings are seen from the same side, which may be their back.
    Moments sum = sum_.of_area();
    if (sum.measure < 0) sum = {-sum.measure, -sum.first, sum.second * -1};
    if (!reference_ || is_narrower(sum, 2 * gap)) return std::nullopt;
    const DVec3 corner{reference_->x * slab.unit, reference_->y * slab.unit, is_front ? slab.thickness : 0};
    return placed({sum.measure, corner + sum.centroid(), {0, 0, is_front ? 1.0 : -1.0}, sum.central()}, slab.frame);
}

}  // namespace sunder
