#include "geometry/fracture/corner_depths.h"

#include <algorithm>

#include "geometry/exact/triangle_line.h"

namespace sunder {

i32 crossing_of(const Polytope& cell, const Polytope::Vertex& vertex, const std::array<GridPoint, 3>& corners) {
    const auto line = [&](u32 slot) {
        return line_of(cell.faces()[vertex.faces[slot]].plane, vertex.faces[slot], corners);
    };
    const TriangleLine first = line(0);
    const TriangleLine second = line(1);
    const Meeting meeting = meeting_of(first, second);
    const i32 facing = orientation(meeting, first, second, triangle_sides[0]);
    if (orientation(meeting, first, second, triangle_sides[1]) != facing) return 0;
    if (orientation(meeting, first, second, triangle_sides[2]) != facing) return 0;
    return orientation(meeting, first, second, line(2)) != facing ? facing : 0;
}

u32 find_outer_vertex(const Polytope& cell) {
    for (u32 index = 0; index < cell.vertices().size(); ++index) {
        for (const u32 face : cell.vertices()[index].faces) {
            if (cell.faces()[face].source.kind == FaceSource::Kind::bounds) return index;
        }
    }
    return none;
}

// Ties may come in any order, since they are only summed.
void sum_by_body(Buffer<BodyDepth>& depths) {
    std::sort(depths.begin(), depths.end(), [](BodyDepth a, BodyDepth b) { return a.body < b.body; });
    u32 count = 0;
    for (u32 i = 0; i < depths.size();) {
        BodyDepth sum{depths[i].body, 0};
        for (; i < depths.size() && depths[i].body == sum.body; ++i) sum.depth += depths[i].depth;
        if (sum.depth != 0) depths[count++] = sum;
    }
    depths.resize(count);
}

u32 find_corner_depths(const Kernels& kernels, const PreparedData& mesh, const Polytope& cell, TriangleQuery& query,
                       Buffer<BodyDepth>& out) {
    out.clear();
    if (const u32 outer = find_outer_vertex(cell); outer != none) return outer;

    const Polytope::Vertex& vertex = cell.vertices()[0];
    const auto plane = [&](u32 slot) { return to_float_plane(cell.faces()[vertex.faces[slot]].plane); };
    query.run_ray(kernels, mesh, plane(0), plane(1), flipped(plane(2)));
    for (const TriangleQuery::Straddler& straddler : query.straddlers) {
        const i32 crossing = crossing_of(cell, vertex, mesh.grid_corners(straddler.triangle));
        if (crossing != 0) out.push_back({mesh.triangle_bodies[straddler.triangle], crossing});
    }
    sum_by_body(out);
    return 0;
}

}  // namespace sunder
