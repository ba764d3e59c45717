#include "geometry/fracture/cutout_painter.h"

#include <algorithm>

namespace sunder {

void CutoutPainter::paint(std::span<const MaterialId> cutouts, const Piece& piece, std::span<const CutFace> faces,
                          Mesh& mesh) {
    rims_.clear();
    table_.reset(piece.vertices.count);
    auto next_face = faces.begin();
    for (u32 triangle = piece.triangles.first; triangle < end_of(piece.triangles); ++triangle) {
        if (next_face != faces.end() && triangle == next_face->triangles.first) {
            triangle += next_face++->triangles.count - 1;
            continue;
        }
        const MaterialId material = mesh.materials[triangle];
        const bool is_cutout = std::find(cutouts.begin(), cutouts.end(), material) != cutouts.end();
        for (const u32 index : part_of(mesh.indices, {3 * triangle, 3})) {
            u32& rim = rim_at(mesh, piece.vertices.first + index);
            if (rim == none) {
                rim = count_of(rims_);
                rims_.push_back({piece.vertices.first + index, material, true});
            }
            rims_[rim].is_cutout = rims_[rim].is_cutout && is_cutout;
        }
    }
    for (const CutFace& face : faces) paint_face(face, mesh);
}

u32& CutoutPainter::rim_at(const Mesh& mesh, u32 vertex) {
    const Vec3 position = mesh.positions[vertex];
    return table_.find(hash_of(position), [&](u32 rim) { return mesh.positions[rims_[rim].vertex] == position; });
}

// A corner that is not on the rim takes the look of the last one that was.
void CutoutPainter::paint_face(const CutFace& face, Mesh& mesh) {
    u32 rim = none;
    for (u32 vertex = face.vertices.first; vertex < end_of(face.vertices); ++vertex) {
        const u32 own = rim_at(mesh, vertex);
        if (own == none) continue;
        if (!rims_[own].is_cutout) return;
        rim = own;
    }
    if (rim == none) return;

    std::fill_n(&mesh.materials[face.triangles.first], face.triangles.count, rims_[rim].material);
    for (u32 vertex = face.vertices.first; vertex < end_of(face.vertices); ++vertex) {
        if (const u32 own = rim_at(mesh, vertex); own != none) rim = own;
        if (!mesh.colors.empty()) mesh.colors[vertex] = mesh.colors[rims_[rim].vertex];
        for (Buffer<Vec2>& uvs : mesh.uvs) {
            if (!uvs.empty()) uvs[vertex] = uvs[rims_[rim].vertex];
        }
    }
}

}  // namespace sunder
