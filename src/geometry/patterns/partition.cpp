#include "geometry/patterns/partition.h"

namespace sunder {
namespace {

/// A slice passes between two samples, so more of them make the cells more even.
constexpr u32 samples_a_slice = 4;

DVec3 to_grid(DVec3 point, const PreparedData& mesh) {
    return mesh.grid.to_units(point - to_double(mesh.origin));
}

GridPlane to_grid(const Plane& plane, const PreparedData& mesh) {
    const double size = largest(abs(plane.normal));
    const DVec3 normal{plane.normal.x / size, plane.normal.y / size, plane.normal.z / size};
    const double offset = plane.offset / size - dot(normal, to_double(mesh.origin) + mesh.grid.center);
    return {rounded(normal * 0x1p29), to_offset(offset * mesh.grid.scale * 0x1p29)};
}

}  // namespace

Status Partition::build(const Kernels& kernels, const PreparedData& mesh, const FractureDef& def) {
    first_fence_site_ = none;
    is_voronoi_ = def.planes.empty() && (!def.sites.empty() || def.pattern == Pattern::voronoi);

    if (!def.planes.empty()) {
        given_planes_.clear();
        for (const Plane& plane : def.planes) given_planes_.push_back(to_grid(plane, mesh));
        if (planes_.build_arrangement(kernels, given_planes_, mesh.is_convex() ? mesh.polytope : mesh.box,
                                      limits::pieces))
            return {};
        return {Error::over_limit, "the planes make more than 100,000 pieces"};
    }

    Random random(def.seed);
    const u32 count = is_voronoi_ ? def.pieces : samples_a_slice * def.pieces + 32;
    if (!def.sites.empty()) {
        points_.clear();
        for (const DVec3 site : def.sites) points_.push_back(to_grid(site, mesh));
    } else if (def.impact) {
        scatter_around(kernels, mesh, def, count, random);
    } else {
        sampler_.uniform(kernels, mesh, count, random, points_);
    }

    if (is_voronoi_) {
        voronoi_.build(points_, mesh.grid_bounds);
    } else {
        planes_.build_slices(points_, def.pieces, def.slice, random);
    }
    return {};
}

void Partition::scatter_around(const Kernels& kernels, const PreparedData& mesh, const FractureDef& def, u32 count,
                               Random& random) {
    const Box& bounds = mesh.grid_bounds;
    const DVec3 impact = max(min(to_grid(*def.impact, mesh), to_double(bounds.max)), to_double(bounds.min));
    const double diagonal = length(size_of(bounds));
    const double reach = def.reach > 0 ? greater(def.reach * mesh.grid.scale, 1e-5 * diagonal) : 2 * diagonal;
    const bool reaches_all = reach >= length(abs(impact - center_of(bounds)) + size_of(bounds) * 0.5);
    const double usual_radius = reaches_all ? 0.3 * diagonal : reach;
    const double radius =
        greater(def.impact_radius > 0 ? def.impact_radius * mesh.grid.scale : usual_radius, 1e-5 * diagonal);
    const double size = def.reach > 0 ? def.least_size * mesh.grid.scale : 0;

    // The outermost cells end about halfway between their sites and the fence.
    sampler_.around(kernels, mesh, {impact, radius, reaches_all ? reach : 0.85 * reach, size * size * size}, count,
                    random, points_);
    if (reaches_all) {
        if (points_.empty()) sampler_.uniform(kernels, mesh, count, random, points_);
        return;
    }
    if (points_.empty()) points_.push_back(impact);
    first_fence_site_ = count_of(points_);
    for (i32 i = 0; i < 27; ++i) {
        const DVec3 direction = normalized(to_double(Vector3<i32>{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1}));
        if (direction == DVec3{}) continue;
        const DVec3 stray = random.direction() * 0.25;
        points_.push_back(impact + (direction + stray) * (1.3 * reach));
    }
}

void Partition::clip(const Kernels& kernels, u32 cell, VoronoiCells::Search& search, Polytope& polytope) const {
    if (is_voronoi_) {
        voronoi_.clip(kernels, cell, search, polytope);
    } else {
        planes_.clip(kernels, cell, polytope);
    }
}

}  // namespace sunder
