#include "geometry/hull/decomposer.h"

#include "geometry/hull/parting_plane.h"

namespace sunder {
namespace {

/// A part under this fraction of its solid's volume is not worth a hull.
constexpr double least_part = 0.002;

/// Air that is allowed whatever the matter, times the size cubed, so that a gently bent sheet stays one hull.
constexpr double free_air = 0.002;

}  // namespace

void Decomposer::begin(const Kernels& kernels, const ColliderDef& def) {
    kernels_ = &kernels;
    def_ = def;
    solids_.clear();
    parts_.clear();
    points_.clear();
    triangles_.clear();
    store_.clear();
}

void Decomposer::add_solid(const Surface& surface, double volume, u32 max_hulls) {
    const u32 solid = count_of(solids_);
    const u32 first_part = count_of(parts_);
    solids_.push_back({volume, max_hulls - 1, true});
    const std::optional<ConvexHull> hull = builder_.build(*kernels_, surface.points, def_.max_vertices, store_);
    parts_.push_back({solid,
                      hull ? *hull : builder_.build_thickened(*kernels_, surface.points, def_.max_vertices, store_),
                      {count_of(points_), count_of(surface.points)},
                      {count_of(triangles_), count_of(surface.triangles)},
                      surface.bounds,
                      volume,
                      !hull});
    points_.append(surface.points);
    triangles_.append(surface.triangles);

    const double size = largest(size_of(surface.bounds));
    const double allowed = def_.concavity * volume + free_air * size * size * size;
    for (u32 tries = 0; solids_[solid].room > 0 && tries < 2 * max_hulls; ++tries) {
        double air = 0;
        u32 airiest = none;
        for (u32 index = first_part; index < parts_.size(); ++index) {
            const Part& part = parts_[index];
            if (part.is_final) continue;
            air += greater(part.air(), 0.0);
            if (airiest == none || part.air() > parts_[airiest].air()) airiest = index;
        }
        if (air <= allowed) return;
        split(airiest);
    }
}

// Replaces a part with smaller ones, at its place and at the end of the list.
bool Decomposer::split(u32 part) {
    const Part whole = parts_[part];
    const Surface surface{part_of(points_, whole.points), part_of(triangles_, whole.triangles), whole.bounds};
    const u32 most = solids_[whole.solid].room + 1;
    const u32 first_new = count_of(parts_);

    const bool is_first_cut = std::exchange(solids_[whole.solid].is_whole, false);
    if (is_first_cut) weld(whole);
    const u32 shells = is_first_cut ? label_shells(surface.triangles, whole.points.count) : 1;
    if (shells > 1 && shells <= most) {
        // The lists that `surface` points into are about to grow.
        splitter_.points.assign(surface.points);
        splitter_.below.assign(surface.triangles);
        add_parts(whole.solid, splitter_.points, splitter_.below, most);
    } else {
        splitter_.split(surface, choose_parting_plane(*kernels_, surface, areas_));
        add_parts(whole.solid, splitter_.points, splitter_.below, most - 1);
        add_parts(whole.solid, splitter_.points, splitter_.above, most - (count_of(parts_) - first_new));
    }

    const u32 added = count_of(parts_) - first_new;
    double volume = 0;
    for (u32 index = first_new; index < parts_.size(); ++index) volume += parts_[index].volume;
    if (added == 0 || volume < 0.9 * whole.volume) {
        parts_.resize(first_new);
        parts_[part].is_final = true;
        return false;
    }
    parts_[part] = parts_.back();
    parts_.pop_back();
    solids_[whole.solid].room -= added - 1;
    return true;
}

void Decomposer::weld(const Part& part) {
    const std::span<const u32> firsts = welder_.firsts_of(part_of(points_, part.points));
    for (Triangle& t : part_of(triangles_, part.triangles)) t = {firsts[t[0]], firsts[t[1]], firsts[t[2]]};
}

// Leaves the shell of each point that the triangles use in `labels_`.
u32 Decomposer::label_shells(std::span<const Triangle> triangles, u32 point_count) {
    sets_.reset(point_count);
    for (const Triangle& t : triangles) sets_.join(t[0], t[1], t[2]);
    shell_numbers_.assign(sets_.label(labels_), none);
    u32 count = 0;
    for (const Triangle& t : triangles) {
        u32& number = shell_numbers_[labels_[t[0]]];
        if (number == none) number = count++;
    }
    for (u32& label : labels_) label = shell_numbers_[label];
    return count;
}

// One part for each shell if there is room for that, and otherwise one for them all.
void Decomposer::add_parts(u32 solid, std::span<const Vec3> points, std::span<const Triangle> triangles, u32 most) {
    if (triangles.empty()) return;
    const u32 shells = most > 1 ? label_shells(triangles, count_of(points)) : 1;
    shells_.build(count_of(triangles), shells <= most ? shells : 1, [&](u32 i) { return labels_[triangles[i][0]]; });
    for (u32 shell = 0; shell < shells_.size(); ++shell) add_part(solid, points, triangles, shells_[shell]);
}

void Decomposer::add_part(u32 solid, std::span<const Vec3> points, std::span<const Triangle> triangles,
                          std::span<const u32> chosen) {
    const u32 first_point = count_of(points_);
    const Range own_triangles{count_of(triangles_), count_of(chosen)};
    const DVec3 reference = to_double(points[triangles[chosen[0]][0]]);
    numbers_.assign(points.size(), none);
    Vec3* own = points_.grow(points.size() + 1);
    Triangle* copy = triangles_.grow(chosen.size());
    u32 count = 0;
    double volume = 0;
    for (const u32 index : chosen) {
        const Triangle& t = triangles[index];
        for (u32 k = 0; k < 3; ++k) {
            const bool is_new = numbers_[t[k]] == none;
            own[count] = points[t[k]];
            (*copy)[k] = numbers_[t[k]] = is_new ? count : numbers_[t[k]];
            count += is_new ? 1 : 0;
        }
        ++copy;
        const auto corner = [&](u32 k) { return to_double(points[t[k]]) - reference; };
        volume += dot(corner(0), cross(corner(1), corner(2)));
    }
    points_.resize(first_point + count);
    volume /= 6;

    if (volume <= least_part * solids_[solid].volume) return;
    const std::span<const Vec3> own_points{own, count};
    const std::optional<ConvexHull> hull = builder_.build(*kernels_, own_points, def_.max_vertices, store_);
    if (hull)
        parts_.push_back({solid, *hull, {first_point, count}, own_triangles, bounds_of(own_points), volume, false});
}

}  // namespace sunder
