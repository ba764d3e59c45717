#pragma once

#include "geometry/fracture/workspace.h"

namespace sunder {

/// Fills the pieces and the hulls' ranges from the assembly, and sizes the other buffers to fit them.
void lay_out(const PreparedData& mesh, const WorkspaceData& space, Pieces& out);

/// Fills the ranges that `lay_out` has given to the hulls of one piece.
void copy_hulls(const WorkspaceData& space, u32 piece, Pieces& out);

}  // namespace sunder
