#pragma once

#include "io/gltf/glb_writer.h"
#include "io/model.h"
#include "sunder/fracture.h"

namespace sunder::io {

/// The piece's centroid, rounded to the spacing of the floats at its farthest coordinate. Subtracting that is exact
/// for hull points on a power-of-two grid, so those hulls stay convex. Other points are rounded once, equal ones alike.
Vec3 pivot_of(const Piece& piece);

/// A GLB of the pieces of `model`, with its materials. docs/tool.md describes the nodes and their extras.
FileParts pieces_as_glb(const Model& model, const Pieces& pieces, const Progress& progress = {});

/// A GLB with a node for each hull, at the pivot of its piece.
FileParts hulls_as_glb(const Model& model, const Pieces& pieces, const Progress& progress = {});

}  // namespace sunder::io
