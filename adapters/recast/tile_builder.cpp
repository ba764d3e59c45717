#include "adapters/recast/tile_builder.h"

#include <DetourAlloc.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>

namespace sunder::recast {

namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

int cells_in(float length, float cell) {
    return static_cast<int>(std::ceil(length / cell - 1e-3f));
}

int border_of(const NavDef& def) {
    return cells_in(def.radius, def.cell) + 3;
}

bool find_floors(rcContext& context, const NavDef& def, const Box& region, const Obstacles& obstacles,
                 rcCompactHeightfield& floors) {
    const int side = def.tile_cells + 2 * border_of(def);
    const int height = cells_in(def.height, def.cell_height), climb = cells_in(def.climb, def.cell_height);
    const Owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    if (!rcCreateHeightfield(&context, *field, side, side, &region.min.x, &region.max.x, def.cell, def.cell_height))
        return false;
    std::vector<unsigned char> areas;
    for (const Soup* soup : obstacles.within(region)) {
        const float* points = &soup->points.front().x;
        const int point_count = static_cast<int>(soup->points.size()),
                  count = static_cast<int>(soup->indices.size() / 3);
        areas.assign(count, RC_NULL_AREA);
        rcMarkWalkableTriangles(&context, def.slope, points, point_count, soup->indices.data(), count, areas.data());
        if (!rcRasterizeTriangles(&context, points, point_count, soup->indices.data(), areas.data(), count, *field,
                                  climb))
            return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, climb, *field);
    rcFilterLedgeSpans(&context, height, climb, *field);
    rcFilterWalkableLowHeightSpans(&context, height, *field);
    return rcBuildCompactHeightfield(&context, height, climb, *field, floors) &&
           rcErodeWalkableArea(&context, cells_in(def.radius, def.cell), floors);
}

bool find_polygons(const NavDef& def, const Box& region, const Obstacles& obstacles, rcPolyMesh& polygons,
                   rcPolyMeshDetail& detail) {
    constexpr int least_region = 8;     // Cells.
    constexpr float edge_error = 1.1f;  // Likewise.
    rcContext context(false);
    const Owned<rcCompactHeightfield> floors(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    const Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
    return find_floors(context, def, region, obstacles, *floors) &&
           rcBuildLayerRegions(&context, *floors, border_of(def), least_region) &&
           rcBuildContours(&context, *floors, edge_error, 0, *contours) && contours->nconts > 0 &&
           rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, polygons) &&
           rcBuildPolyMeshDetail(&context, polygons, *floors, 6 * def.cell, def.cell_height, detail);
}

}  // namespace

float tile_margin(const NavDef& def) {
    return static_cast<float>(border_of(def)) * def.cell;
}

void rebuild_tile(dtNavMesh& mesh, int x, int z, const NavDef& def, const Obstacles& obstacles,
                  std::span<const Link> links) {
    mesh.removeTile(mesh.getTileRefAt(x, z, 0), nullptr, nullptr);
    const float side = static_cast<float>(def.tile_cells) * def.cell, margin = tile_margin(def);
    const Vec3 low{def.bounds.min.x + static_cast<float>(x) * side, def.bounds.min.y,
                   def.bounds.min.z + static_cast<float>(z) * side};
    const Box region{{low.x - margin, low.y, low.z - margin},
                     {low.x + side + margin, def.bounds.max.y, low.z + side + margin}};
    const Owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    const Owned<rcPolyMeshDetail> detail(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    if (!find_polygons(def, region, obstacles, *polygons, *detail)) return;

    std::vector<float> ends;
    std::vector<unsigned char> ways;
    for (const Link& link : links) {
        ends.insert(ends.end(), {link.from.x, link.from.y, link.from.z, link.to.x, link.to.y, link.to.z});
        ways.push_back(link.is_one_way ? 0 : DT_OFFMESH_CON_BIDIR);
    }
    const std::vector<unsigned short> flags(std::max<std::size_t>(polygons->npolys, links.size()), 1);
    const std::vector<float> radii(links.size(), def.link_reach / 2);
    const std::vector<unsigned char> areas(links.size(), RC_WALKABLE_AREA);

    dtNavMeshCreateParams params{};
    params.verts = polygons->verts;
    params.vertCount = polygons->nverts;
    params.polys = polygons->polys;
    params.polyFlags = flags.data();
    params.polyAreas = polygons->areas;
    params.polyCount = polygons->npolys;
    params.nvp = polygons->nvp;
    params.detailMeshes = detail->meshes;
    params.detailVerts = detail->verts;
    params.detailVertsCount = detail->nverts;
    params.detailTris = detail->tris;
    params.detailTriCount = detail->ntris;
    params.offMeshConVerts = ends.data();
    params.offMeshConRad = radii.data();
    params.offMeshConFlags = flags.data();
    params.offMeshConAreas = areas.data();
    params.offMeshConDir = ways.data();
    params.offMeshConCount = static_cast<int>(links.size());
    params.tileX = x;
    params.tileY = z;
    std::copy_n(polygons->bmin, 3, params.bmin);
    std::copy_n(polygons->bmax, 3, params.bmax);
    params.walkableHeight = def.height;
    params.walkableRadius = def.radius;
    params.walkableClimb = def.climb;
    params.cs = def.cell;
    params.ch = def.cell_height;

    unsigned char* bytes = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &bytes, &size)) return;
    if (dtStatusFailed(mesh.addTile(bytes, size, DT_TILE_FREE_DATA, 0, nullptr))) dtFree(bytes);
}

}  // namespace sunder::recast
