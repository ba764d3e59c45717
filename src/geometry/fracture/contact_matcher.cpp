#include "geometry/fracture/contact_matcher.h"

namespace sunder {
namespace {

using Kind = FaceSource::Kind;

DVec3 centroid_of(const PlacedFragment& placed, const Flat& flat) {
    return placed.fragment->reference + flat.moments.centroid();
}

/// The two cells at a bisector see the same regions on it, so a region's twin is the one whose centroid is nearest.
u32 fragment_across(const Assembly& assembly, const PlacedFragment& own, const Flat& flat) {
    const Range candidates = assembly.cells[flat.source.index];
    if (candidates.count == 1) return candidates.first;

    const DVec3 centroid = centroid_of(own, flat);
    u32 nearest = none;
    double least = std::numeric_limits<double>::max();
    for (u32 index = candidates.first; index < end_of(candidates); ++index) {
        const PlacedFragment& other = assembly.fragments[index];
        if (!overlap(other.fragment->bounds, own.fragment->bounds)) continue;
        for (const Flat& twin : other.flats()) {
            const bool faces_it = twin.source.kind == Kind::bisector && twin.source.index == own.cell;
            if (!faces_it || twin.body != flat.body || twin.moments.measure == 0) continue;

            // Concentric rings share a centroid, but not an area.
            const double unlike = length_squared(centroid_of(other, twin) - centroid) +
                                  std::abs(twin.moments.measure - flat.moments.measure);
            if (unlike >= least) continue;
            least = unlike;
            nearest = index;
        }
    }
    return nearest;
}

/// A convex polygon. Each of three cuts adds one corner to a triangle, or in the face of rounding at most doubles them.
struct Polygon {
    std::array<DVec2, 24> corners;
    u32 count;
};

void keep_left_of(DVec2 from, DVec2 to, const Polygon& polygon, Polygon& kept) {
    kept.count = 0;
    for (u32 i = 0; i < polygon.count; ++i) {
        const DVec2 p = polygon.corners[i];
        const DVec2 q = polygon.corners[i + 1 == polygon.count ? 0 : i + 1];
        const double side_p = cross(to - from, p - from);
        const double side_q = cross(to - from, q - from);
        if (side_p > 0) kept.corners[kept.count++] = p;
        if ((side_p > 0) != (side_q > 0)) kept.corners[kept.count++] = p + (q - p) * (side_p / (side_p - side_q));
    }
}

}  // namespace

void ContactMatcher::match(const Grid& grid, Assembly& assembly) {
    assembly.contacts.clear();
    assembly.patches.clear();
    sides_.clear();
    u32 plane_count = 0;
    for (u32 index = 0; index < assembly.fragments.size(); ++index) {
        const PlacedFragment& own = assembly.fragments[index];
        for (Flat& flat : own.flats()) {
            if (flat.source.kind == Kind::below || flat.source.kind == Kind::above) {
                sides_.push_back({index, &flat});
                plane_count = greater(plane_count, flat.source.index + 1);
            }
            if (flat.source.kind != Kind::bisector || flat.source.index < own.cell || flat.moments.measure == 0)
                continue;
            const u32 other = fragment_across(assembly, own, flat);
            if (other != none) assembly.contacts.push_back({index, other, &flat, none});
        }
    }
    planes_.build(count_of(sides_), plane_count, [&](u32 side) { return sides_[side].flat->source.index; });
    for (u32 plane = 0; plane < plane_count; ++plane) match_across_plane(planes_[plane], grid, assembly);
}

void ContactMatcher::match_across_plane(std::span<const u32> sides, const Grid& grid, Assembly& assembly) {
    boxes_.clear();
    for (const u32 index : sides) {
        const PlacedFragment& placed = assembly.fragments[sides_[index].fragment];
        Box box = empty_box();
        for (const u32 point : part_of(placed.store->corners, sides_[index].flat->corners)) {
            enclose(box, placed.points()[point]);
        }
        boxes_.push_back({padded(box, static_cast<float>(float_margin * grid.step)), index});
    }
    for_each_overlapping_pair(boxes_, [&](u32 first, u32 second) {
        const bool first_is_below = sides_[first].flat->source.kind == Kind::below;
        const Side& below = sides_[first_is_below ? first : second];
        const Side& above = sides_[first_is_below ? second : first];
        if (below.flat->source.kind == above.flat->source.kind || below.flat->body != above.flat->body) return;
        const Moments shared = shared_area(assembly, below, above);
        if (shared.measure <= 0) return;
        assembly.contacts.push_back({below.fragment, above.fragment, below.flat, count_of(assembly.patches)});
        assembly.patches.push_back(shared);
    });
}

Moments ContactMatcher::shared_area(const Assembly& assembly, const Side& below, const Side& above) {
    const PlacedFragment& placed = assembly.fragments[below.fragment];
    const DVec3 normal = to_double(below.flat->normal);
    const DVec3 right = perpendicular(normal);
    const DVec3 origin = to_double(placed.points()[placed.store->corners[below.flat->corners.first]]);
    const Frame frame{origin, right, cross(normal, right)};
    flatten(assembly, below, frame, lower_);
    flatten(assembly, above, frame, upper_);

    const DVec3 shift = origin - placed.fragment->reference;
    const auto lift = [&](DVec2 p) { return shift + frame.right * p.x + frame.up * p.y; };
    MomentSum sum;
    for (const FlatTriangle& a : lower_) {
        for (const FlatTriangle& b : upper_) {
            if (a.high.x <= b.low.x || b.high.x <= a.low.x || a.high.y <= b.low.y || b.high.y <= a.low.y) continue;
            Polygon first;
            Polygon second;
            std::copy(a.corners.begin(), a.corners.end(), first.corners.begin());
            first.count = 3;
            // The upper flat faces the other way, so its triangles run clockwise here.
            keep_left_of(b.corners[1], b.corners[0], first, second);
            keep_left_of(b.corners[2], b.corners[1], second, first);
            keep_left_of(b.corners[0], b.corners[2], first, second);
            const std::array<DVec2, 24>& p = second.corners;
            for (u32 i = 2; i < second.count; ++i) {
                sum.add(lift(p[0]), lift(p[i - 1]), lift(p[i]), cross(p[i - 1] - p[0], p[i] - p[0]));
            }
        }
    }
    return sum.of_area();
}

void ContactMatcher::flatten(const Assembly& assembly, const Side& side, const Frame& frame,
                             Buffer<FlatTriangle>& out) {
    const PlacedFragment& placed = assembly.fragments[side.fragment];
    const std::span<const Vec3> points = placed.points();
    out.clear();
    placed.store->for_each_triangle(*side.flat, [&](Triangle triangle) {
        const auto offset = [&](u32 k) { return to_double(points[triangle[k]]) - frame.origin; };
        const DVec3 xs{dot(frame.right, offset(0)), dot(frame.right, offset(1)), dot(frame.right, offset(2))};
        const DVec3 ys{dot(frame.up, offset(0)), dot(frame.up, offset(1)), dot(frame.up, offset(2))};
        out.push_back(
            {{{{xs.x, ys.x}, {xs.y, ys.y}, {xs.z, ys.z}}}, {smallest(xs), smallest(ys)}, {largest(xs), largest(ys)}});
    });
}

}  // namespace sunder
