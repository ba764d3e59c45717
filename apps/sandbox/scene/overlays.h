#pragma once

#include "apps/sandbox/scene/island_bodies.h"

namespace sunder::sandbox {

/// Adds a line from the middle of each bond to the centroid of each of its pieces. It is blue to an anchor, and
/// otherwise goes from green to red as the bond loses health.
void add_bond_lines(const World& world, const IslandBodies& islands, Bodies& out);

/// Adds the edges of each anchor, cut down to `region` so that wide ground is still seen.
void add_anchor_lines(const World& world, const Bounds& region, Bodies& out);

}  // namespace sunder::sandbox
