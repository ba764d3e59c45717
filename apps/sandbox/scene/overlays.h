#pragma once

#include "apps/sandbox/scene/island_bodies.h"

namespace sunder::sandbox {

/// Adds a line from the middle of each bond to the centroid of each of its pieces. It is blue to an anchor, and
/// otherwise goes from green to red as the bond loses health.
void add_bond_lines(const World& world, const IslandBodies& islands, Bodies& out);

/// Adds a mark across each bond, and each section inside a piece, that the stress solver has an answer for. It is blue
/// with no load, and goes through green and yellow to red as it nears failing.
void add_stress_lines(const World& world, const IslandBodies& islands, Bodies& out);

/// Adds the edges of each anchor, cut down to `region` so that wide ground is still seen.
void add_anchor_lines(const World& world, const Bounds& region, Bodies& out);

}  // namespace sunder::sandbox
