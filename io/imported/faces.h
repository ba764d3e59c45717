#pragma once

#include <assimp/mesh.h>

#include "sunder/mesh.h"

namespace sunder::io {

/// Fills `mesh.indices` with the faces of `source` as triangles, given its finite `mesh.positions`. Points and lines
/// are passed over. Assimp's own triangulation is not used: it spills outside concave faces that have corners in line.
void triangulate_faces(const aiMesh& source, Mesh& mesh);

}  // namespace sunder::io
