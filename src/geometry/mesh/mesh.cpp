#include "sunder/mesh.h"

#include "base/integers.h"

namespace sunder {

MeshView Mesh::view() const {
    MeshView view{positions, indices, normals, tangents, colors, {}, materials};
    for (u32 set = 0; set < limits::uv_sets; ++set) view.uvs[set] = uvs[set];
    return view;
}

void Mesh::clear() {
    positions.clear();
    indices.clear();
    normals.clear();
    tangents.clear();
    colors.clear();
    for (Buffer<Vec2>& set : uvs) set.clear();
    materials.clear();
}

}  // namespace sunder
