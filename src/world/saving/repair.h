#pragma once

#include "world/world_data.h"

namespace sunder {

/// A repair is a snapshot of some parts, in rising order, with their bonds to the rest, and of all that is of no part.
bool write_repair(const WorldData& world, std::span<const PartId> parts, Buffer<u8>& out);

/// Replaces those parts and lists them; events tell of them alone. No command may be waiting. It changes nothing, and
/// returns false, if the repair is damaged or the worlds are too far apart for it.
bool apply_repair(WorldData& world, std::span<const u8> repair, Buffer<PartId>& parts);

}  // namespace sunder
