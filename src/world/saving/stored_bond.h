#pragma once

#include "world/state.h"

// A bond in a snapshot. Most of it is like the one before, or follows from its pieces.

namespace sunder {

struct StoredBond {
    PieceId a{}, b{};
    BondFace face{};
    Health health = full_health;
    Scale scale = unit_scale;
    BondGrade grade;
    bool is_plain_seam = false;  ///< Its face is what `plain_seam` gives, and is not stored.
};

/// The face that two pieces of one sheet have in common, if they are such and meet.
std::optional<BondFace> plain_seam(const State& state, PieceId a, PieceId b);

void write_bond(const StoredBond& bond, const StoredBond& before, ByteWriter& writer);
StoredBond read_bond(const StoredBond& before, ByteReader& reader);

}  // namespace sunder
