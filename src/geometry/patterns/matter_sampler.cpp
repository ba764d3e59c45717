#include "geometry/patterns/matter_sampler.h"

#include <algorithm>

namespace sunder {
namespace {

/// Bounds the work where rays keep missing. The points then share the chords that there are.
u32 most_rays(u32 count) {
    return 16 * count + 256;
}

double impact_measure(double distance, double radius) {
    const double share = distance / (distance + radius);
    return share * share;
}

bool fills_its_box(const PreparedData& mesh) {
    const DVec3 size = size_of(mesh.bounds);
    return mesh.is_convex() && mesh.volume > 0.05 * size.x * size.y * size.z;
}

void sample_polytope(const PreparedData& mesh, u32 count, Random& random, Buffer<DVec3>& out) {
    const std::span<const Polytope::Face> faces = mesh.polytope.faces();
    for (u32 tries = 0; out.size() < count; ++tries) {
        const DVec3 point = random.in_box(to_double(mesh.grid_bounds.min), to_double(mesh.grid_bounds.max));
        const auto excludes = [&](const Polytope::Face& face) { return dot(face.normal, point) > face.offset; };
        if (tries > 16 * most_rays(count) || std::none_of(faces.begin(), faces.end(), excludes)) out.push_back(point);
    }
}

/// A triangle, with a chance in proportion to its area.
u32 pick_triangle(const PreparedData& mesh, Random& random) {
    const Buffer<double>& sums = mesh.area_sums;
    double area = random.between(0, sums.back());
    const auto leaf = static_cast<u32>(std::upper_bound(sums.begin(), sums.end() - 1, area) - sums.begin());
    area -= leaf == 0 ? 0 : sums[leaf - 1];
    const Range range = mesh.tree.leaves[leaf];
    for (u32 i = 0; i + 1 < range.count; ++i) {
        const auto [a, b, c] = mesh.rough_corners(leaf, i);
        area -= length(cross(to_double(b - a), to_double(c - a)));
        if (area < 0) return range.first + i;
    }
    return end_of(range) - 1;
}

}  // namespace

void MatterSampler::uniform(const Kernels& kernels, const PreparedData& mesh, u32 count, Random& random,
                            Buffer<DVec3>& out) {
    out.clear();
    if (fills_its_box(mesh)) {
        sample_polytope(mesh, count, random, out);
        return;
    }
    clear_chords();
    for (u32 ray = 0; ray < most_rays(count) && !has_chords_for(count); ++ray) add_inward_chord(kernels, mesh, random);
    if (chords_.empty()) {
        // Matter thinner than the grid: any cells will do.
        while (out.size() < count) {
            out.push_back(random.in_box(to_double(mesh.grid_bounds.min), to_double(mesh.grid_bounds.max)));
        }
        return;
    }
    spread(
        count, random, [](double measure) { return measure; }, out);
}

// Rays from one origin thin out as 1/r² by themselves. Points that are even along them in `impact_measure` do the rest.
void MatterSampler::around(const Kernels& kernels, const PreparedData& mesh, const Focus& focus, u32 count,
                           Random& random, Buffer<DVec3>& out) {
    constexpr u32 rays_to_judge_volume = 32;
    clear_chords();
    double volume = 0;
    u32 wanted = count;
    for (u32 rays = 0; rays < 4 * most_rays(wanted) && (rays < rays_to_judge_volume || !has_chords_for(wanted));) {
        volume += add_chords_from(kernels, mesh, {focus.impact, random.direction()}, focus);
        ++rays;
        if (focus.least_volume > 0)
            wanted = static_cast<u32>(lesser(1 + volume / rays / focus.least_volume, double(count)));
    }
    out.clear();
    if (chords_.size() <= wanted / 8) return;
    const auto distance_at = [&](double measure) {
        return focus.radius * std::sqrt(measure) / (1 - std::sqrt(measure));
    };
    spread(wanted, random, distance_at, out);
}

// From a random point of the surface, in a cosine-weighted direction: such chords belong to lines that are uniform in
// space, so points that are even along them are even in the volume.
void MatterSampler::add_inward_chord(const Kernels& kernels, const PreparedData& mesh, Random& random) {
    const u32 triangle = pick_triangle(mesh, random);
    const auto [a, b, c] = mesh.grid_corners(triangle);
    const double u = random.unit();
    const double v = random.unit();
    const DVec2 weights = u + v > 1 ? DVec2{1 - u, 1 - v} : DVec2{u, v};
    const DVec3 outward = normalized(cross(to_double(b - a), to_double(c - a)));
    const Ray ray{to_double(a) + to_double(b - a) * weights.x + to_double(c - a) * weights.y,
                  normalized(random.direction() - outward, DVec3{1, 0, 0})};

    find_crossings(kernels, mesh, ray);
    for (const Crossing& crossing : crossings_) {
        if (!crossing.leaves || mesh.triangle_bodies[crossing.triangle] != mesh.triangle_bodies[triangle]) continue;
        add_chord({ray, 0, crossing.distance});
        return;
    }
}

// The far end of a ray is outside everything, so the depth of matter is known by counting back from there. Returns the
// volume that there would be within reach if all rays were like this one.
double MatterSampler::add_chords_from(const Kernels& kernels, const PreparedData& mesh, const Ray& ray,
                                      const Focus& focus) {
    constexpr double unit_ball = 4.18879;
    find_crossings(kernels, mesh, ray);
    double volume = 0;
    i32 depth = 0;
    for (u32 i = count_of(crossings_); i-- > 0;) {
        depth += crossings_[i].leaves ? 1 : -1;
        if (depth <= 0) continue;
        const double from = lesser(i == 0 ? 0 : crossings_[i - 1].distance, focus.reach);
        const double to = lesser(crossings_[i].distance, focus.reach);
        add_chord({ray, impact_measure(from, focus.radius), impact_measure(to, focus.radius)});
        volume += unit_ball * (to * to * to - from * from * from);
    }
    return volume;
}

void MatterSampler::find_crossings(const Kernels& kernels, const PreparedData& mesh, const Ray& ray) {
    const DVec3 right = perpendicular(ray.direction);
    const DVec3 up = cross(ray.direction, right);
    const auto plane = [&](DVec3 normal) { return FloatPlane{to_float(normal), float(dot(normal, ray.origin))}; };
    query_.run_ray(kernels, mesh, plane(right), plane(up), plane(-ray.direction));

    crossings_.clear();
    for (const TriangleQuery::Straddler& straddler : query_.straddlers) {
        const std::array<GridPoint, 3> corners = mesh.grid_corners(straddler.triangle);
        const auto heights = [&](DVec3 axis) {
            const auto height = [&](u32 k) { return dot(axis, to_double(corners[k]) - ray.origin); };
            return DVec3{height(0), height(1), height(2)};
        };
        const DVec3 weights = cross(heights(right), heights(up));
        if (smallest(weights) <= 0 && largest(weights) >= 0) continue;
        const double distance = dot(weights, heights(ray.direction)) / sum_of(weights);
        if (distance > 0) crossings_.push_back({distance, straddler.triangle, weights.x > 0});
    }
    std::sort(crossings_.begin(), crossings_.end(), [](const Crossing& a, const Crossing& b) {
        return a.distance != b.distance ? a.distance < b.distance : a.triangle < b.triangle;
    });
}

void MatterSampler::add_chord(const Chord& chord) {
    const double length = chord.to - chord.from;
    if (length <= 0) return;
    chords_.push_back(chord);
    total_ += length;
    total_of_squares_ += length * length;
}

void MatterSampler::clear_chords() {
    chords_.clear();
    total_ = 0;
    total_of_squares_ = 0;
}

// Enough that the chord on which a point lies holds about one point, which keeps them from lining up.
bool MatterSampler::has_chords_for(u32 count) const {
    return total_ > 0 && total_ * total_ >= count * total_of_squares_;
}

// Lays the chords end to end, and puts a point somewhere in each of `count` equal stretches.
template <class Distance>
void MatterSampler::spread(u32 count, Random& random, Distance distance_at, Buffer<DVec3>& out) const {
    const Chord* chord = chords_.begin();
    double passed = 0;
    for (u32 i = 0; i < count; ++i) {
        const double place = (i + random.unit()) * total_ / count;
        for (; chord + 1 != chords_.end() && passed + (chord->to - chord->from) < place; ++chord) {
            passed += chord->to - chord->from;
        }
        const double measure = lesser(chord->from + (place - passed), chord->to);
        out.push_back(chord->ray.origin + chord->ray.direction * distance_at(measure));
    }
}

}  // namespace sunder
