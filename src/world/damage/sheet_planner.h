#pragma once

#include "world/damage/damage_plan.h"

namespace sunder {

/// The part of planning that is for sheets. Their tiles are no natural pieces, so all that a part has in one island
/// is hit as one sheet. It keeps its memory.
class SheetPlanner {
public:
    /// For the passage at `first` and those that follow it through the same sheet. Returns how many those are.
    u32 plan_hole(const Planning& p, u32 first);

    void plan_impact(const Planning& p, const Candidate& piece, DVec3 at);

    /// The plan already has a harm for each of `pieces` that is not immune.
    void plan_blast(const Planning& p, std::span<const Candidate> pieces);

    /// A slice, a carve or a cutout.
    void plan_exact(const Planning& p, std::span<const Candidate> pieces);

private:
    struct Member {
        Candidate piece;
        IslandId island;
        u32 harm;
        Box bounds;
    };

    void add_member(const Planning& p, const Candidate& piece, u32 harm);

    /// Calls `visit` with the members of each sheet.
    template <class Visit>
    void for_each_sheet(Visit visit);

    void blast_sheet(const Planning& p, std::span<const Member> sheet);
    double fluence_behind(const Planning& p, const Member& own, const Wound& wound, DVec3 point);

    /// `later` are the pieces that a bullet has yet to meet.
    void add_hit(const Planning& p, const Harm& harm, DVec3 at, Cut cut, std::span<const Candidate> later = {});

    PieceFinder finder_;
    Buffer<Member> members_;
};

}  // namespace sunder
