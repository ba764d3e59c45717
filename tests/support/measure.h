#pragma once

#include <cstddef>

#include "sunder/mesh.h"

// Plain measurements that share no code with the library, to judge its results by.

namespace sunder::measure {

double volume(const MeshView& mesh);
double area(const MeshView& mesh);

/// Edges that are not used equally often in both directions, once equal positions are welded.
std::size_t open_edges(const MeshView& mesh);

/// Groups of triangles that are connected through equal positions.
std::size_t components(const MeshView& mesh);

}  // namespace sunder::measure
