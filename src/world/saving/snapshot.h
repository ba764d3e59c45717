#pragma once

#include "world/world_data.h"

namespace sunder {

/// Of what has been committed. It fails as World::save does.
Status write_snapshot(const WorldData& world, Buffer<u8>& out);

/// As World::load.
Status load_snapshot(WorldData& world, std::span<const u8> snapshot, Buffer<PartId>* reset_parts);

}  // namespace sunder
