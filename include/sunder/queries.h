#pragma once

#include <cstdint>

#include "sunder/ids.h"
#include "sunder/math.h"

// The answers of World's queries, in world space.

namespace sunder {

struct RayHit {
    PieceId piece;
    IslandId island;
    double distance;
    DVec3 at;
    DVec3 normal;
};

/// A bullet's way through one piece.
struct Passage {
    PieceId piece;
    IslandId island;
    std::uint32_t material;  ///< Material::id.
    double entry, exit;      ///< Metres from the bullet's start. If it stops in the piece, `exit` is where.
    float energy_in, energy_out;
};

}  // namespace sunder
