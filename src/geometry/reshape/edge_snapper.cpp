#include "geometry/reshape/edge_snapper.h"

#include <tuple>

namespace sunder {
namespace {

/// The nearest of `sources`, or `none` if they are too far apart.
u32 nearest_source(const Buffer<Vec3>& positions, Triangle sources, Vec3 point, float longest) {
    const auto rank = [&](u32 vertex) {
        const Vec3 own = positions[vertex];
        return std::tuple(length_squared(own - point), own.x, own.y, own.z);
    };
    u32 nearest = sources[0];
    for (u32 k = 0; k < 3; ++k) {
        if (length(positions[sources[k]] - positions[sources[(k + 1) % 3]]) > longest) return none;
        if (rank(sources[k]) < rank(nearest)) nearest = sources[k];
    }
    return nearest;
}

}  // namespace

void EdgeSnapper::snap(const PreparedData& mesh, float longest, PieceSurface& surface) {
    moved_ = surface.points;
    for (SkinVertex& vertex : surface.skin_vertices) {
        if (vertex.sources[1] == none) continue;
        const u32 nearest = nearest_source(mesh.mesh.positions, vertex.sources, surface.points[vertex.point], longest);
        if (nearest == none) continue;
        moved_[vertex.point] = mesh.mesh.positions[nearest];
        vertex = {vertex.point, {nearest, none, none}, {}};
    }
    surface.points = moved_;
    weld(surface);
}

void EdgeSnapper::weld(PieceSurface& surface) {
    const std::span<const u32> firsts = welder_.firsts_of(surface.points);
    for (SkinVertex& vertex : surface.skin_vertices) vertex.point = firsts[vertex.point];
    for (Triangle& t : surface.flat_triangles) t = {firsts[t[0]], firsts[t[1]], firsts[t[2]]};
}

}  // namespace sunder
