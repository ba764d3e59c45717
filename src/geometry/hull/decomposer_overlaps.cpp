#include <algorithm>

#include "geometry/hull/decomposer.h"

// The matter of two solids never overlaps, but the hull of one can take in a part of the other. Cutting the airy part
// further is the better cure; what that leaves is trimmed off.

namespace sunder {
namespace {

/// Of the smaller hull's size. Hulls are rounded by less than this.
constexpr double harmless_depth = 0x1p-11;

constexpr u32 cutting_rounds = 3;

DVec3 middle_of(const HullView& hull) {
    DVec3 sum{};
    for (const Vec3 point : hull.points) sum += to_double(point);
    return sum * (1.0 / static_cast<double>(hull.points.size()));
}

/// How low `hull` reaches along `direction`, or any height of it that is at or under `floor`. `start` is the point to
/// try first, and is left at the one that was found.
double lowest_along(const HullView& hull, DVec3 direction, double floor, u32& start) {
    double lowest = dot(direction, to_double(hull.points[start]));
    for (u32 point = 0; point < hull.points.size() && lowest > floor; ++point) {
        const double height = dot(direction, to_double(hull.points[point]));
        start = height < lowest ? point : start;
        lowest = lesser(lowest, height);
    }
    return lowest;
}

}  // namespace

template <class Visit>
void Decomposer::for_each_overlap(Visit visit) {
    boxes_.clear();
    for (u32 part = 0; part < parts_.size(); ++part) boxes_.push_back({parts_[part].hull.bounds, part});
    for_each_overlapping_pair(boxes_, [&](u32 a, u32 b) {
        if (parts_[a].solid == parts_[b].solid) return;
        if (const std::optional<Overlap> overlap = find_overlap(parts_[a].hull, parts_[b].hull)) visit(a, b, *overlap);
    });
}

std::span<const Decomposer::Part> Decomposer::finish() {
    if (solids_.size() == 1) return parts_;

    bool overlaps = true;
    for (u32 round = 0; round < cutting_rounds && overlaps; ++round) {
        overlaps = false;
        crowded_.assign(parts_.size(), 0);
        for_each_overlap([&](u32 a, u32 b, const Overlap&) {
            crowded_[parts_[a].air() > parts_[b].air() ? a : b] = 1;
            overlaps = true;
        });
        bool changed = false;
        for (u32 part = 0; part < crowded_.size(); ++part) {
            const bool can_cut = !parts_[part].is_final && solids_[parts_[part].solid].room > 0;
            if (crowded_[part] != 0 && can_cut && split(part)) changed = true;
        }
        if (!changed) break;
    }
    if (overlaps) {
        for_each_overlap([&](u32 a, u32 b, const Overlap& overlap) { separate(parts_[a], parts_[b], overlap); });
    }

    shells_.build(count_of(parts_), count_of(solids_), [&](u32 part) { return parts_[part].solid; });
    sorted_.clear();
    for (u32 solid = 0; solid < solids_.size(); ++solid) {
        for (const u32 part : shells_[solid]) sorted_.push_back(parts_[part]);
    }
    return sorted_;
}

// Tries the faces of both hulls as separating planes. Hulls that only a pair of edges separates are taken to overlap,
// which costs them a shaving.
std::optional<Decomposer::Overlap> Decomposer::find_overlap(const ConvexHull& first, const ConvexHull& second) const {
    const double harmless = harmless_depth * lesser(largest(size_of(first.bounds)), largest(size_of(second.bounds)));
    Overlap least{{}, std::numeric_limits<double>::max(), 0};
    for (const bool swapped : {false, true}) {
        const HullView own = store_.view((swapped ? second : first).ranges);
        const HullView other = store_.view((swapped ? first : second).ranges);
        u32 start = 0;
        for (u32 i = 0; i < own.indices.size(); i += 3) {
            const auto corner = [&](u32 k) { return to_double(own.points[own.indices[i + k]]); };
            const DVec3 normal = normal_of(corner(0), corner(1), corner(2));
            const double face = dot(normal, corner(0));
            const double floor = face - (least.first_ends - least.second_starts);
            const double nearest = lowest_along(other, normal, floor, start);
            if (face - nearest <= harmless) return std::nullopt;
            if (nearest <= floor) continue;
            least = swapped ? Overlap{-normal, -nearest, -face} : Overlap{normal, face, nearest};
        }
    }
    return least;
}

// The hull with more air gives way more, but each keeps its middle.
void Decomposer::separate(Part& first, Part& second, const Overlap& overlap) {
    const double first_air = greater(first.air(), 0.0) + 0.01 * first.hull.volume;
    const double second_air = greater(second.air(), 0.0) + 0.01 * second.hull.volume;
    const double share = first_air / (first_air + second_air);
    const double fair = overlap.first_ends + (overlap.second_starts - overlap.first_ends) * share;

    const double first_middle = dot(overlap.normal, middle_of(store_.view(first.hull.ranges)));
    const double second_middle = dot(overlap.normal, middle_of(store_.view(second.hull.ranges)));
    const double offset = std::clamp(fair, lesser(first_middle, second_middle), greater(first_middle, second_middle));
    const double sign = first_middle <= second_middle ? 1 : -1;
    trim(first, {overlap.normal * sign, offset * sign});
    trim(second, {overlap.normal * -sign, offset * -sign});
}

// Keeps what lies below the plane.
void Decomposer::trim(Part& part, const Plane& plane) {
    const HullView hull = store_.view(part.hull.ranges);
    const auto height = [&](Vec3 point) { return dot(plane.normal, to_double(point)) - plane.offset; };
    trimmed_.clear();
    for (const Vec3 point : hull.points) {
        if (height(point) <= 0) trimmed_.push_back(point);
    }
    if (trimmed_.empty() || trimmed_.size() == hull.points.size()) return;
    for (u32 i = 0; i < hull.indices.size(); ++i) {
        const Vec3 from = hull.points[hull.indices[i]];
        const Vec3 to = hull.points[hull.indices[i % 3 == 2 ? i - 2 : i + 1]];
        if (height(from) > 0 || height(to) <= 0) continue;
        const double t = height(from) / (height(from) - height(to));
        trimmed_.push_back(to_float(to_double(from) * (1 - t) + to_double(to) * t));
    }
    const std::optional<ConvexHull> rest = builder_.build(*kernels_, trimmed_, def_.max_vertices, store_);
    part.hull = rest ? *rest : builder_.build_thickened(*kernels_, trimmed_, def_.max_vertices, store_);
}

}  // namespace sunder
