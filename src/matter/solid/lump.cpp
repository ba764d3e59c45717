#include "matter/solid/lump.h"

#include "base/range.h"

namespace sunder {

void Lump::finish() {
    bounds = bounds_of(mesh.positions);
    triangles.resize(mesh.indices.size() / 3);
    std::memcpy(triangles.data(), mesh.indices.data(), triangles.size() * sizeof(Triangle));
    find_run_bounds({mesh.positions, triangles, bounds}, runs);
}

void append_mesh(const MeshView& source, Vec3 offset, Mesh& mesh) {
    const u32 first = count_of(mesh.positions);
    u32* index = mesh.indices.grow(source.indices.size());
    for (const u32 own : source.indices) *index++ = first + own;
    Vec3* position = mesh.positions.grow(source.positions.size());
    for (const Vec3 own : source.positions) *position++ = own + offset;
    mesh.normals.append(source.normals);
    mesh.tangents.append(source.tangents);
    mesh.colors.append(source.colors);
    for (u32 set = 0; set < limits::uv_sets; ++set) mesh.uvs[set].append(source.uvs[set]);
    mesh.materials.append(source.materials);
}

void add_hulls(const Pieces& pieces, const Piece& piece, Colliders& out) {
    const u32 first = count_of(out.points);
    for (u32 hull = piece.hulls.first; hull < end_of(piece.hulls); ++hull) add_hull(pieces.hull(hull), out);
    for (Vec3& point : part_of(out.points, range_since(first, out.points))) point += pieces.origin;
}

}  // namespace sunder
