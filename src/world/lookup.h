#pragma once

#include "world/command.h"
#include "world/state.h"

// Finding pieces by where they are.

namespace sunder {

/// Calls `visit(island, frame)` for `ground`, then for each body that may overlap a region of world space, in order.
template <class Visit>
void for_each_island_near(const State& state, const Region& region, Visit visit) {
    visit(ground, state.bodies.frame_of(ground));
    const std::span<const Box> bounds = state.bodies.world_bounds();
    const Box reach = region.bounds();
    for (u32 index = 0; index < bounds.size(); ++index) {
        // Most are ruled out by one axis, and bodies that follow each other lie together.
        if (bounds[index].min.x > reach.max.x || bounds[index].max.x < reach.min.x) continue;
        if (region.may_overlap(bounds[index])) visit(state.bodies.ids()[index], state.bodies.at(index).frame);
    }
}

/// Around what a damage command may reach, as one of its targets sees it.
Region region_of(const Command& command, const Target& target, double gap);

/// A piece that a command may reach.
struct Candidate {
    PieceId id;
    u32 node;
    const Target* target;
};

/// Keeps its memory between calls. What it returns is valid until the next.
class PieceFinder {
public:
    /// The nodes of one island whose bounds may overlap a region of the rest frame.
    std::span<const u32> in_island(const State& state, IslandId island, const Region& region);

    /// The same of one part, in any island.
    std::span<const u32> in_part(const State& state, PartId part, const Region& region);

    /// The same of one part in one island.
    std::span<const u32> in_sheet(const State& state, PartId part, IslandId island, const Region& region);

    /// The pieces near a damage command, in its targets and in what those have split into, in the order of their ids.
    std::span<const Candidate> for_command(const State& state, const Command& command);

private:
    void add_from_part(const Part& part, const Region& region);

    Buffer<PartId> parts_;
    Buffer<u32> nodes_;
    Buffer<Candidate> candidates_, spare_candidates_;
    Buffer<u32> counts_;
};

}  // namespace sunder
