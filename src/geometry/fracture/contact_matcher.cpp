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

/// Coordinates in a cutting plane.
struct Frame {
    DVec3 origin, right, up;

    DVec2 flatten(Vec3 point) const {
        return {dot(right, to_double(point) - origin), dot(up, to_double(point) - origin)};
    }
};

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
    if (sides.empty()) return;
    const Flat& first_flat = *sides_[sides[0]].flat;
    const DVec3 normal = to_double(first_flat.normal);
    const DVec3 right = normalized(perpendicular(normal));
    const PlacedFragment& first_fragment = assembly.fragments[sides_[sides[0]].fragment];
    const Vec3 origin = first_fragment.points()[first_fragment.store->corners[first_flat.corners.first]];
    const Frame frame{to_double(origin), right, normalized(cross(normal, right))};

    boxes_.clear();
    areas_.clear();
    for (const u32 index : sides) {
        const PlacedFragment& placed = assembly.fragments[sides_[index].fragment];
        const Flat& flat = *sides_[index].flat;
        Box box = empty_box();
        places_.clear();
        for (const u32 point : part_of(placed.store->corners, flat.corners)) {
            places_.push_back(frame.flatten(placed.points()[point]));
            enclose(box, to_float(DVec3{places_.back().x, places_.back().y, 0}));
        }
        boxes_.push_back({box, areas_.add_region(places_, part_of(placed.store->flat_triangles, flat.triangles))});
    }

    const double least_area = float_margin * grid.step * float_margin * grid.step;
    for_each_overlapping_pair(boxes_, [&](u32 first, u32 second) {
        const Side& a = sides_[sides[first]];
        const Side& b = sides_[sides[second]];
        if (a.flat->source.kind == b.flat->source.kind || a.flat->body != b.flat->body) return;

        // One of the two faces the other way, which makes what they share negative.
        const PlaneMoments common = -areas_.shared_by(first, second);
        if (common.area <= least_area) return;
        const Moments shared = common.in_space(frame.right, frame.up);
        assembly.contacts.push_back({a.fragment, b.fragment, a.flat, count_of(assembly.patches)});
        assembly.patches.push_back(shared.shifted(frame.origin - assembly.fragments[a.fragment].fragment->reference));
    });
}

}  // namespace sunder
