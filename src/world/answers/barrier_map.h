#pragma once

#include "geometry/coverage/coverage.h"
#include "sunder/barrier.h"
#include "world/lookup.h"

namespace sunder {

/// Scratch memory that all barriers share.
struct MapRoom {
    PieceFinder finder;
    SurfaceRoom surface;
    SilhouetteFinder silhouettes;
    Shadows shadows;
    CoverageMeter meter;
    Buffer<Gap> before;
};

/// How much of each cell of a barrier the standing matter leaves open.
class BarrierMap {
public:
    static bool is_valid(const BarrierDef& def);

    BarrierMap(const BarrierDef& def, const State& state, MapRoom& room);

    /// Measures again under a box of the rest frame. Returns whether the places that the body fits may have changed.
    bool update(const State& state, const Box& changed, MapRoom& room);

    /// Visits every piece in the barrier.
    BarrierInfo info(const State& state, MapRoom& room) const;

    BarrierRectangle rectangle_of(const CellBlock& block) const;
    const CellGrid& grid() const { return grid_; }
    std::span<const Gap> gaps() const { return gaps_; }
    const CellBlock& body() const { return body_; }  ///< Its size; empty if no openings are wanted.

private:
    Box view_of(const CellBlock& block) const;
    std::span<const u32> nodes_in(const State& state, const Box& view, MapRoom& room) const;
    void add_shadow(const State& state, u32 node, const Box& view, MapRoom& room) const;
    void measure(const State& state, const CellBlock& block, MapRoom& room);
    bool has_room_across(u32 cell) const;

    Box box_;
    Frame frame_;    ///< To the rest frame,
    Frame inverse_;  ///< and from it.
    CellGrid grid_;
    CellBlock body_;
    Buffer<Gap> gaps_;
    u64 gaps_to_sight_ = 0;  ///< Sums of whole numbers, which do not drift.
    u64 gaps_to_touch_ = 0;
};

}  // namespace sunder
