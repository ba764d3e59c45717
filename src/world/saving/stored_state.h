#pragma once

#include <algorithm>

#include "world/editor/editor.h"
#include "world/saving/shape_library.h"
#include "world/saving/stored_bond.h"

// The contents of a snapshot or a repair. docs/formats.md gives their layout.

namespace sunder {

/// The parts that are stored: all, or those of a list in rising order.
struct PartChoice {
    std::optional<std::span<const PartId>> listed{};

    bool has(PartId id) const { return !listed || std::binary_search(listed->begin(), listed->end(), id); }
};

/// The island and the health of some pieces in a row.
struct PieceRun {
    u32 count = 0;
    IslandId island{};
    Health health = 0;
};

/// Fails if StateReader would refuse so many pieces, or a region store has lost something that it needs.
Status write_state(const State& state, u64 tick, PartChoice choice, ByteWriter& writer);

/// Builds a state of its own, so that the world's stays as it is if the data turns out bad. Parts that were not chosen
/// are as if removed.
class StateReader {
public:
    StateReader(ByteReader& reader, const ShapeLibrary& shapes, PartChoice choice = {})
        : reader_(reader), shapes_(shapes), choice_(choice) {}

    /// Returns Error::damaged or Error::mismatch, which means an unknown shape.
    Error read();

    State state;
    u64 tick = 0;
    Buffer<PartId> changed_parts;          ///< Their shapes have changed, and they have no pieces yet.
    Buffer<Trail::BondImage> outer_bonds;  ///< Those to parts that were not chosen.

private:
    void read_bodies();
    bool read_part();
    void read_pieces(PartId id, ByteReader& inner);
    void read_built_bonds(const Part& part);
    void add_bond(const StoredBond& bond);

    ByteReader& reader_;
    const ShapeLibrary& shapes_;
    PartChoice choice_;
    Journal unused_journal_;
    Editor editor_{state, unused_journal_};
    u64 built_pieces_ = 0;
    std::pair<PieceId, PieceId> last_bond_;
};

}  // namespace sunder
