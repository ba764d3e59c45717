#include "sunder/pieces.h"

#include "base/float_mode.h"
#include "base/hash.h"
#include "base/range.h"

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
    Hasher hasher;
    hasher.add(pieces.origin);
    for (const Piece& piece : pieces.pieces) {
        hasher.add_each(piece.mass.volume, piece.mass.centroid, piece.mass.inertia, piece.bounds.min, piece.bounds.max);
        hasher.add_each(piece.vertices.count, piece.triangles.count, piece.hulls.count, piece.cell);
    }
    for (const Bond& bond : pieces.bonds) {
        hasher.add_each(bond.a, bond.b, bond.area, bond.centroid, bond.normal, bond.section);
    }
    for (const Hull& hull : pieces.hulls) hasher.add_each(hull.points.count, hull.triangles.count);
    const Mesh& mesh = pieces.meshes;
    hasher.add_each(mesh.positions, mesh.indices, mesh.normals, mesh.tangents, mesh.colors, mesh.materials);
    for (const Buffer<Vec2>& set : mesh.uvs) hasher.add(set);
    hasher.add_each(pieces.hull_points, pieces.hull_indices);
    return hasher.value();
}

}  // namespace sunder
