#pragma once

#include "geometry/repair/edge_table.h"
#include "geometry/repair/stages.h"

namespace sunder::mending {

/// Fills in the twins and labels of `surfaces`, whose faces have `edges`. Where more than two faces share an edge they
/// pair up with matter between them, first those that have the same number in `patches`. Returns a face of each such
/// edge at which two lie against each other.
Buffer<u32> pair_faces(const Soup& soup, const EdgeTable& edges, std::span<const u32> patches, Surfaces& surfaces);

}  // namespace sunder::mending
