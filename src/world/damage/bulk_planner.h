#pragma once

#include "world/damage/damage_plan.h"

namespace sunder {

/// The part of planning that is for tiled matter with bulk, and for carving solids. All that a part has in one island
/// takes one cut, and the matter itself says which pieces that has to see. It keeps its memory.
class BulkPlanner {
public:
    /// The plan already has the passages.
    void plan_bullet(const Planning& p);

    void plan_impact(const Planning& p, const Candidate& piece, DVec3 at);

    /// The plan already has a wound for each target.
    void plan_blast(const Planning& p, std::span<const Candidate> pieces);

    /// A slice, a carve or a cutout.
    void plan_exact(const Planning& p, std::span<const Candidate> pieces);

    void plan_fill(const Planning& p, std::span<const Candidate> pieces);

private:
    /// Calls `visit` with the first piece that each part which can be damaged has in each island.
    template <class Visit>
    void for_each_mass(const Planning& p, std::span<const Candidate> pieces, Visit visit);

    /// `cut` has all but its place, which is a stretch of the rest frame.
    void add_crater(const Planning& p, const Candidate& piece, DVec3 from, DVec3 to, Cut cut, u32 wound, float energy);

    /// With the pieces in `found_` that are in the island.
    void add_incision(const Planning& p, const Candidate& piece, IslandId island, Cut cut, u32 wound, float energy);

    void plan_slice(const Planning& p, const Candidate& piece, const Cut& cut);

    Buffer<MeshId> seen_;
    Buffer<u32> found_;
};

/// Whether there are parts that a fill could go to, and it is past the limit of each.
bool is_too_large_to_fill(const State& state, const Command& fill);

}  // namespace sunder
