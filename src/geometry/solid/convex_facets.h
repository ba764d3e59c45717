#pragma once

#include "geometry/solid/prepared_data.h"

namespace sunder {

/// If the mesh is convex and has a few facets, each flat-shaded with linear UVs, fills `data.facets` and
/// `data.polytope`. Boxes and their pieces are, and they are most of what a game breaks at run time.
void find_convex_facets(PreparedData& data);

}  // namespace sunder
