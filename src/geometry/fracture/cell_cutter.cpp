#include "geometry/fracture/cell_cutter.h"

namespace sunder {

void CellCutter::cut(const Kernels& kernels, const PreparedData& mesh, const Polytope& cell, bool by_facets,
                     FragmentStore& store) {
    if (cell.empty()) return;
    if (by_facets) {
        whole_.write(cell, mesh.grid, 0, store);
        return;
    }

    cell.find_face_edges(face_edges_);
    cell_mesh_.clear();
    skin_.clip(kernels, mesh, cell, face_edges_, cell_mesh_);
    const u32 known_vertex = find_corner_depths(kernels, mesh, cell, query_, depths_);
    if (cell_mesh_.skin_triangles.empty() && depths_.size() == 1 && depths_[0].depth == 1) {
        whole_.write(cell, mesh.grid, depths_[0].body, store);
        return;
    }
    caps_.build({cell, face_edges_, known_vertex, depths_}, mesh.grid, cell_mesh_);
    splitter_.split(cell_mesh_, mesh.grid, store);
}

}  // namespace sunder
