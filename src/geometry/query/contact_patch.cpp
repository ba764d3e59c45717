#include "geometry/query/contact_patch.h"

#include <algorithm>

namespace sunder {
namespace {

using Corners = std::array<DVec3, 3>;

/// What is left of a triangle after some cuts.
class Polygon {
public:
    explicit Polygon(const Corners& corners) : corners_{corners[0], corners[1], corners[2]} {}

    void keep_below(DVec3 normal, double offset) {
        const auto is_below = [&](DVec3 corner) { return dot(normal, corner) <= offset; };
        const auto below = static_cast<u32>(std::count_if(corners_.begin(), corners_.begin() + count_, is_below));
        if (below == 0 || below == count_) {
            count_ = below;
            return;
        }
        const std::array<DVec3, most> old = corners_;
        const u32 old_count = std::exchange(count_, 0);
        for (u32 i = 0; i < old_count && count_ + 2 <= most; ++i) {
            const DVec3 p = old[i];
            const DVec3 q = old[i + 1 == old_count ? 0 : i + 1];
            const double height_p = dot(normal, p) - offset;
            const double height_q = dot(normal, q) - offset;
            if (height_p <= 0) corners_[count_++] = p;
            if ((height_p <= 0) != (height_q <= 0))
                corners_[count_++] = p + (q - p) * (height_p / (height_p - height_q));
        }
    }

    void keep_within(DVec3 low, DVec3 high) {
        for (u32 axis = 0; axis < 3 && count_ > 0; ++axis) {
            keep_below(unit_axis<double>(axis), component(high, axis));
            keep_below(-unit_axis<double>(axis), -component(low, axis));
        }
    }

    std::span<const DVec3> corners() const { return {corners_.data(), count_}; }

private:
    static constexpr u32 most = 12;
    std::array<DVec3, most> corners_;
    u32 count_ = 3;
};

class PatchSum {
public:
    void add(const Polygon& polygon, DVec3 normal) {
        const std::span<const DVec3> p = polygon.corners();
        if (p.size() < 3) return;
        if (is_empty_) reference_ = p[0];
        is_empty_ = false;
        for (u32 i = 2; i < p.size(); ++i) {
            const double weight = dot(normal, cross(p[i - 1] - p[0], p[i] - p[0]));
            sum_.add(p[0] - reference_, p[i - 1] - reference_, p[i] - reference_, weight);
            direction_ += normal * weight;
        }
    }

    void add(const Corners& c) {
        if (std::exchange(is_empty_, false)) reference_ = c[0];
        const DVec3 area = cross(c[1] - c[0], c[2] - c[0]);
        sum_.add(c[0] - reference_, c[1] - reference_, c[2] - reference_, length(area));
        direction_ += area;
    }

    std::optional<ContactPatch> patch(double gap) const {
        const Moments moments = sum_.of_area();
        if (is_narrower(moments, 2 * gap)) return std::nullopt;
        return ContactPatch{moments.measure, reference_ + moments.centroid(), normalized(direction_, DVec3{0, -1, 0}),
                            moments.central()};
    }

private:
    MomentSum sum_;
    DVec3 reference_{};
    DVec3 direction_{};
    bool is_empty_ = true;
};

DVec3 normal_of(const Corners& c) {
    return normalized(cross(c[1] - c[0], c[2] - c[0]));
}

/// Calls `visit` with the corners and the bounds of each triangle that may lie in `region`, in the outer frame.
template <class Visit>
void for_each_placed(const PlacedSurface& own, const Box& region, Visit visit) {
    const auto is_near = [&](const Box& box) { return overlap(own.frame.apply(box), region); };
    own.surface.for_each_triangle(is_near, [&](const Triangle& triangle) {
        Corners corners = own.surface.corners(triangle);
        for (DVec3& corner : corners) corner = own.frame.apply(corner);
        const Box box = bounds_of(to_float(corners[0]), to_float(corners[1]), to_float(corners[2]));
        if (overlap(box, region)) visit(corners, box);
    });
}

}  // namespace

std::optional<ContactPatch> PatchFinder::between(const PlacedSurface& first, const PlacedSurface& second, double gap) {
    const auto margin = static_cast<float>(gap);
    const Box region = intersection(padded(first.frame.apply(first.surface.bounds), margin),
                                    padded(second.frame.apply(second.surface.bounds), margin));
    if (smallest(size_of(region)) < 0) return std::nullopt;
    triangles_.clear();
    normals_.clear();
    boxes_.clear();
    gather(first, region, margin);
    const u32 first_count = count_of(triangles_);
    if (first_count > 0) gather(second, region, 0);

    PatchSum sum;
    const std::span<NumberedBox> boxes = boxes_;
    for_each_overlapping_pair(boxes.first(first_count), boxes.subspan(first_count), [&](u32 a, u32 b) {
        const Corners& own = triangles_[a];
        const Corners& other = triangles_[b];
        const DVec3 normal = normals_[a];
        const DVec3 other_normal = normals_[b];
        if (dot(normal, other_normal) > -least_facing) return;
        Polygon polygon(own);
        polygon.keep_below(other_normal, dot(other_normal, other[0]) + gap);
        polygon.keep_below(-other_normal, gap - dot(other_normal, other[0]));
        for (u32 k = 0; k < 3; ++k) {
            const DVec3 outward = cross(other[(k + 1) % 3] - other[k], other_normal);
            polygon.keep_below(outward, dot(outward, other[k]));
        }
        sum.add(polygon, normal);
    });
    return sum.patch(gap);
}

void PatchFinder::gather(const PlacedSurface& own, const Box& region, float margin) {
    for_each_placed(own, region, [&](const Corners& corners, const Box& box) {
        boxes_.push_back({padded(box, margin), count_of(triangles_)});
        triangles_.push_back(corners);
        normals_.push_back(normal_of(corners));
    });
}

std::optional<ContactPatch> PatchFinder::with_anchor(const PlacedSurface& piece, const Box& anchor, double gap) {
    PatchSum sum;
    const Box depths = padded(anchor, static_cast<float>(-gap));
    for_each_placed(piece, padded(anchor, static_cast<float>(gap)), [&](const Corners& corners, const Box& bounds) {
        if (contains(depths, bounds)) return sum.add(corners);

        // The anchor grows by the gap toward a face that looks at it. Along the other axes it shrinks a little, which
        // leaves out the walls that only stand on it.
        const DVec3 normal = normal_of(corners);
        const auto facing = [&](DVec3 n) {
            const auto margin = [&](double along) { return along > least_facing ? gap : -gap / 64; };
            return DVec3{margin(n.x), margin(n.y), margin(n.z)};
        };
        Polygon polygon(corners);
        polygon.keep_within(to_double(anchor.min) - facing(normal), to_double(anchor.max) + facing(-normal));
        sum.add(polygon, normal);
    });
    return sum.patch(gap);
}

std::optional<ContactPatch> PatchFinder::between_boxes(const Box& first, const Box& second, double gap) {
    const Box shared = intersection(first, second);
    const DVec3 size = size_of(shared);
    const u32 axis = largest_axis(-size);
    const DVec3 normal = unit_axis<double>(axis);
    const DVec3 sides = times(size, DVec3{1, 1, 1} - normal);
    const double width = component(sides, (axis + 1) % 3);
    const double height = component(sides, (axis + 2) % 3);
    if (std::abs(component(size, axis)) > gap || lesser(width, height) <= 2 * gap) return std::nullopt;

    const double area = width * height;
    const DVec3 moments = times(sides, sides) * (area / 12);
    const bool is_below = dot(normal, center_of(second) - center_of(first)) > 0;
    return ContactPatch{
        area, center_of(shared), is_below ? normal : -normal, {moments.x, moments.y, moments.z, 0, 0, 0}};
}

bool reaches_into(const PlacedSurface& piece, const Box& box) {
    bool reaches = false;
    for_each_placed(piece, box, [&](const Corners& corners, const Box&) {
        if (reaches) return;
        Polygon polygon(corners);
        polygon.keep_within(to_double(box.min), to_double(box.max));
        reaches = !polygon.corners().empty();
    });
    return reaches;
}

}  // namespace sunder
