#include "sunder/pieces.h"

#include "base/float_mode.h"
#include "base/range.h"
#include "geometry/mesh/mesh_fields.h"

namespace sunder {

MeshView Pieces::mesh(u32 piece) const {
    const Range vertices = pieces[piece].vertices;
    const Range triangles = pieces[piece].triangles;
    const auto own = [&](const auto& values) { return part_of(values, values.empty() ? Range{} : vertices); };
    MeshView view{.positions = own(meshes.positions),
                  .indices = part_of(meshes.indices, {3 * triangles.first, 3 * triangles.count}),
                  .normals = own(meshes.normals),
                  .tangents = own(meshes.tangents),
                  .colors = own(meshes.colors),
                  .materials = part_of(meshes.materials, triangles)};
    for (u32 set = 0; set < limits::uv_sets; ++set) view.uvs[set] = own(meshes.uvs[set]);
    return view;
}

HullView Pieces::hull(u32 index) const {
    const Hull& own = hulls[index];
    return {part_of(hull_points, own.points),
            part_of(hull_indices, {3 * own.triangles.first, 3 * own.triangles.count})};
}

u64 hash(const Pieces& pieces) {
    const FloatMode mode;
    FieldHasher add;
    for (const Piece& piece : pieces.pieces) {
        add(piece.mass, piece.bounds, piece.vertices.count, piece.triangles.count, piece.hulls.count, piece.cell);
    }
    for (const Bond& bond : pieces.bonds) add(bond.a, bond.b, bond.area, bond.centroid, bond.normal, bond.section);
    for (const Hull& hull : pieces.hulls) add(hull.points.count, hull.triangles.count);
    add(pieces.origin, pieces.meshes, pieces.hull_points, pieces.hull_indices);
    return add.value();
}

}  // namespace sunder
