#pragma once

#include "support/invariants.h"

namespace sunder::invariants {

/// Small parts that touch each other, and stand on y = 0 in a cube of 2 m.
const std::vector<PartDef>& every_kind();

/// Takes any bytes for a series of commands to a small world with every kind of matter, and checks the world after each
/// step. At the end it must also come back the same from a snapshot and from its log. The first byte chooses the
/// world's settings, and each eight after that a command. Places lie on a lattice, as do the parts, so ties are common.
Fault run_ordeal(std::span<const std::uint8_t> script);

}  // namespace sunder::invariants
