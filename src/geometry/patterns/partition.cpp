#include "geometry/patterns/partition.h"

namespace sunder {
namespace {

/// A slice passes between two samples, so more of them make the cells more even.
constexpr u32 samples_a_slice = 4;

GridPlane to_grid(const Plane& plane, const PreparedData& mesh) {
    const double size = largest(abs(plane.normal));
    const DVec3 normal{plane.normal.x / size, plane.normal.y / size, plane.normal.z / size};
    const double offset = plane.offset / size - dot(normal, to_double(mesh.origin) + mesh.grid.center);
    return {rounded(normal * 0x1p29), to_offset(offset * mesh.grid.scale * 0x1p29)};
}

}  // namespace

Status Partition::build(const Kernels& kernels, const PreparedData& mesh, const FractureDef& def) {
    const auto to_units = [&](DVec3 point) { return mesh.grid.to_units(point - to_double(mesh.origin)); };
    is_voronoi_ = def.planes.empty() && (!def.sites.empty() || def.pattern == Pattern::voronoi);

    if (!def.planes.empty()) {
        given_planes_.clear();
        for (const Plane& plane : def.planes) given_planes_.push_back(to_grid(plane, mesh));
        if (planes_.build_arrangement(kernels, given_planes_, mesh.whole, limits::pieces)) return {};
        return {Error::over_limit, "the planes make more than 100,000 pieces"};
    }

    Random random(def.seed);
    const u32 count = is_voronoi_ ? def.pieces : samples_a_slice * def.pieces + 32;
    if (!def.sites.empty()) {
        points_.clear();
        for (const DVec3 site : def.sites) points_.push_back(to_units(site));
    } else if (def.impact) {
        const double diagonal = length(size_of(mesh.grid_bounds));
        const double asked = def.impact_radius > 0 ? def.impact_radius * mesh.grid.scale : 0.3 * diagonal;
        const double radius = greater(asked, 1e-5 * diagonal);
        sampler_.around(kernels, mesh, to_units(*def.impact), radius, count, random, points_);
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

void Partition::clip(const Kernels& kernels, u32 cell, VoronoiCells::Search& search, Polytope& polytope) const {
    if (is_voronoi_) {
        voronoi_.clip(kernels, cell, search, polytope);
    } else {
        planes_.clip(kernels, cell, polytope);
    }
}

}  // namespace sunder
