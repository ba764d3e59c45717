#pragma once

#include "matter/surface/flat_mesh.h"

namespace sunder {

/// A mesh with two parallel faces, taken apart.
struct ThickMesh {
    DVec3 normal{};        ///< Of the front.
    double level = 0;      ///< Of the front, along `normal`.
    double thickness = 0;  ///< 0 if it is a single face.
    Mesh front, back;      ///< Flat, with their attributes but for normals and tangents.

    /// A copy of a face, moved to `depth` behind the front.
    Mesh at_depth(const Mesh& face, double depth) const;
};

/// Refuses a mesh that is not flat.
Status take_apart(const MeshView& mesh, ThickMesh& out);

/// The triangles of `mesh` that face along the unit vector `normal` at all, with vertices of their own.
Mesh side_of(const MeshView& mesh, DVec3 normal);

}  // namespace sunder
