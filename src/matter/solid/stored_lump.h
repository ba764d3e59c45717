#pragma once

#include "matter/solid/solid_shape.h"

// Lumps that were made at run time, in hashes and snapshots.

namespace sunder {

u64 hash_of(const Lump& lump, const SolidShape& shape);
void write_lump(const Lump& lump, const SolidShape& shape, ByteWriter& writer);

/// Bad data makes the reader fail.
std::shared_ptr<const Lump> read_lump(ByteReader& reader, const SolidShape& shape);

}  // namespace sunder
