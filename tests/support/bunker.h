#pragma once

#include "support/sites.h"

// A generated world in which solids are carved.

namespace sunder::sites {

/// A box in levels of 4 and 3 chunks, which can be carved.
Shape baked_with_solid_leaves(const Box& box, std::uint32_t support_level);

/// A solid wall and a baked one under a roof, with a creature between them.
void build_bunker(World& world);

/// The `index`-th of a seeded series of carves by every tool, with breaks and slices among them.
void damage_bunker(World& world, std::uint64_t seed, std::uint32_t index);

}  // namespace sunder::sites
