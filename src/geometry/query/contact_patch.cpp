#include "geometry/query/contact_patch.h"

#include <algorithm>

namespace sunder {
namespace {

using Corners = std::array<DVec3, 3>;

/// Up to so many pairs of triangles are quicker to compare one by one than as whole faces.
constexpr u64 few_pairs = 400;

/// Looking for faces pays only between surfaces with more.
constexpr u64 many_pairs = 4000;
constexpr u32 most_faces = 12;

/// What is left of a triangle after some cuts.
class Polygon {
public:
    explicit Polygon(const Corners& corners) { std::copy(corners.begin(), corners.end(), corners_.begin()); }

    void keep_below(DVec3 normal, double offset) {
        const auto is_below = [&](DVec3 corner) { return dot(normal, corner) <= offset; };
        const auto below = static_cast<u32>(std::count_if(corners_.begin(), corners_.begin() + count_, is_below));
        if (below == 0 || below == count_) {
            count_ = below;
            return;
        }
        std::array<DVec3, most> old;
        std::copy_n(corners_.begin(), count_, old.begin());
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

/// Calls `visit` with the corners, the bounds and the points of each triangle that may lie in `region`, in the outer
/// frame.
template <class Visit>
void for_each_placed(const PlacedSurface& own, const Box& region, Visit visit) {
    const auto is_near = [&](const Box& box) { return overlap(own.frame.apply(box), region); };
    own.surface.for_each_triangle(is_near, [&](const Triangle& triangle) {
        Corners corners = own.surface.corners(triangle);
        for (DVec3& corner : corners) corner = own.frame.apply(corner);
        const Box box = bounds_of(to_float(corners[0]), to_float(corners[1]), to_float(corners[2]));
        if (overlap(box, region)) visit(corners, box, triangle);
    });
}

}  // namespace

class PatchFinder::Sum {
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

    /// `face` is taken about `origin`.
    void add(const Moments& face, DVec3 origin, DVec3 normal) {
        if (std::exchange(is_empty_, false)) reference_ = origin;
        faces_ += face.shifted(origin - reference_);
        direction_ += normal * (2 * face.measure);
    }

    std::optional<ContactPatch> patch(double gap) const {
        Moments moments = sum_.of_area();
        moments += faces_;
        if (is_narrower(moments, 2 * gap)) return std::nullopt;
        return ContactPatch{moments.measure, reference_ + moments.centroid(), normalized(direction_, DVec3{0, -1, 0}),
                            moments.central()};
    }

private:
    MomentSum sum_;
    Moments faces_;
    DVec3 reference_{};
    DVec3 direction_{};
    bool is_empty_ = true;
};

// Most pairs whose bounds overlap are slivers that lie side by side, often with a corner in common.
bool PatchFinder::Facet::has_edge_against(const Facet& other) const {
    for (u32 k = 0; k < 3; ++k) {
        const DVec3 away = outward(k);
        const auto height_of = [&](u32 corner) { return dot(away, other.corners[corner] - corners[k]); };
        if (lesser(height_of(0), lesser(height_of(1), height_of(2))) >= -1e-9 * length_squared(away)) return true;
    }
    return false;
}

std::optional<ContactPatch> PatchFinder::between(const PlacedSurface& first, const PlacedSurface& second, double gap) {
    const auto margin = static_cast<float>(gap);
    const Box region = intersection(padded(first.frame.apply(first.surface.bounds), margin),
                                    padded(second.frame.apply(second.surface.bounds), margin));
    if (smallest(size_of(region)) < 0) return std::nullopt;
    facets_.clear();
    gather(first, region, margin, first_);
    if (facets_.empty()) return std::nullopt;
    gather(second, region, 0, second_);

    Sum sum;
    passed_over_.clear();
    for (u32 face = 0; face < most_faces && u64{first_.rest.size()} * second_.rest.size() > many_pairs; ++face)
        add_largest_face(gap, sum);
    first_.rest.append(passed_over_);
    add_pairs(first_.rest, second_.rest, gap, sum);
    return sum.patch(gap);
}

void PatchFinder::add_pairs(std::span<NumberedBox> first, std::span<NumberedBox> second, double gap, Sum& sum) const {
    for_each_overlapping_pair(first, second, [&](u32 a, u32 b) {
        const Facet& own = facets_[a];
        const Facet& other = facets_[b];
        if (dot(own.normal, other.normal) > -least_facing) return;
        if (other.has_edge_against(own) || own.has_edge_against(other)) return;
        Polygon polygon(own.corners);
        polygon.keep_below(other.normal, dot(other.normal, other.corners[0]) + gap);
        polygon.keep_below(-other.normal, gap - dot(other.normal, other.corners[0]));
        for (u32 k = 0; k < 3; ++k) polygon.keep_below(other.outward(k), dot(other.outward(k), other.corners[k]));
        sum.add(polygon, own.normal);
    });
}

// The two faces of a cut through a fine mesh are fans of slivers, each of which crosses most of the other's. Their
// outlines are far quicker to compare.
void PatchFinder::add_largest_face(double gap, Sum& sum) {
    const auto is_smaller = [&](const NumberedBox& a, const NumberedBox& b) {
        return facets_[a.number].twice_area < facets_[b.number].twice_area;
    };
    const Facet& seed = facets_[std::max_element(first_.rest.begin(), first_.rest.end(), is_smaller)->number];
    take_face(first_, seed.corners[0], seed.normal, gap / 16);
    take_face(second_, seed.corners[0], -seed.normal, gap);
    if (u64{first_.face.size()} * second_.face.size() > few_pairs) {
        Frame plane;
        plane.x = perpendicular(seed.normal);
        plane.y = cross(seed.normal, plane.x);
        plane.origin = seed.corners[0];
        areas_.clear();
        const u32 own = add_region(first_.face, plane);

        // The second is seen from behind, so it counts negatively.
        const PlaneMoments common = -areas_.shared_by(own, add_region(second_.face, plane));
        sum.add(common.in_space(plane.x, plane.y), plane.origin, seed.normal);
        add_pairs(first_.face, second_.rest, gap, sum);
    } else {
        passed_over_.append(first_.face);
    }
    second_.rest.append(second_.face);
}

void PatchFinder::take_face(Side& side, DVec3 origin, DVec3 normal, double within) const {
    side.face.clear();
    side.rest.erase_if([&](const NumberedBox& own) {
        const Facet& facet = facets_[own.number];
        const auto is_near = [&](DVec3 corner) { return std::abs(dot(normal, corner - origin)) <= within; };
        const bool is_in_face = dot(facet.normal, normal) > least_facing &&
                                std::all_of(facet.corners.begin(), facet.corners.end(), is_near);
        if (is_in_face) side.face.push_back(own);
        return is_in_face;
    });
}

u32 PatchFinder::add_region(std::span<const NumberedBox> face, const Frame& plane) {
    flat_triangles_.clear();
    for (const NumberedBox& own : face) {
        const Facet& facet = facets_[own.number];
        flat_triangles_.push_back(facet.points);
        for (u32 k = 0; k < 3; ++k) {
            const DVec3 offset = facet.corners[k] - plane.origin;
            if (flat_points_.size() <= facet.points[k]) flat_points_.resize(facet.points[k] + 1);
            flat_points_[facet.points[k]] = {dot(offset, plane.x), dot(offset, plane.y)};
        }
    }
    return areas_.add_region(flat_points_, flat_triangles_);
}

void PatchFinder::gather(const PlacedSurface& own, const Box& region, float margin, Side& side) {
    side.rest.clear();
    for_each_placed(own, region, [&](const Corners& corners, const Box& box, const Triangle& points) {
        const DVec3 area = cross(corners[1] - corners[0], corners[2] - corners[0]);
        side.rest.push_back({padded(box, margin), count_of(facets_)});
        facets_.push_back({corners, normalized(area), length(area), points});
    });
}

std::optional<ContactPatch> PatchFinder::with_anchor(const PlacedSurface& piece, const Box& anchor, double gap) {
    Sum sum;
    const Box depths = padded(anchor, static_cast<float>(-gap));
    for_each_placed(
        piece, padded(anchor, static_cast<float>(gap)), [&](const Corners& corners, const Box& bounds, Triangle) {
            if (contains(depths, bounds)) return sum.add(corners);

            // The anchor grows by the gap toward a face that looks at it. Along the other axes it shrinks a little,
            // which leaves out the walls that only stand on it.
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
    for_each_placed(piece, box, [&](const Corners& corners, const Box&, Triangle) {
        if (reaches) return;
        Polygon polygon(corners);
        polygon.keep_within(to_double(box.min), to_double(box.max));
        reaches = !polygon.corners().empty();
    });
    return reaches;
}

}  // namespace sunder
