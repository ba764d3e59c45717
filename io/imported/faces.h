#pragma once

#include <assimp/mesh.h>

#include "sunder/mesh.h"

namespace sunder::io {

// Assimp's triangulation spills outside flat faces that are concave and have corners in line, so those are filled here.
// A warped face has no one right shape; it is left to Assimp, so that it gets the same as in other programs built on
// it.

/// Adds the flat polygons of `source` to `mesh.indices`, given its finite `mesh.positions`, and shrinks them to points
/// in `source`.
void take_flat_polygons(aiMesh& source, Mesh& mesh);

/// Adds the triangles of `source`, once aiProcess_Triangulate has dealt with the polygons that were left.
void take_triangles(const aiMesh& source, Mesh& mesh);

}  // namespace sunder::io
