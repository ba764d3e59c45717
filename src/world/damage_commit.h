#pragma once

#include "world/damage_plan.h"
#include "world/editor.h"

namespace sunder {

/// Carries out a planned damage command. It keeps its memory between calls.
class DamageCommitter {
public:
    DamageCommitter(State& state, Journal& journal, Editor& editor)
        : state_(state), journal_(journal), editor_(editor) {}

    /// `jobs` has, for each harm, its finished job or null. Returns how many pieces broke.
    u32 commit(const Command& command, std::span<const Harm> harms, std::span<Job* const> jobs,
               std::span<const Passage> passages);

private:
    /// The pieces that a harm has left: the one that it was for, or its fragments.
    struct Outcome {
        const Harm* harm;
        const Wound* wound;
        Range numbers;
    };

    void harm_piece(const Harm& harm, Job* job);
    void mark_outcomes(u8 mark);
    void harm_bonds(const Outcome& outcome, u32 node);
    u32 damage_to(const Graph::Bond& bond, const Wound& wound) const;
    void sever_bonds(const Wound& plane, u32 node);
    double scale_of(const Graph::Bond& bond) const;
    void add_effect(Effect::Kind kind, const Harm& harm, DVec3 at, double volume);
    void add_exits(std::span<const Harm> harms, std::span<const Passage> passages);
    void kick(std::span<const IslandId> freed);

    State& state_;
    Journal& journal_;
    Editor& editor_;
    const Command* command_ = nullptr;
    Buffer<Outcome> outcomes_;
    Buffer<u8> is_harmed_;  ///< Of each node, during a blast.
    u32 broken_ = 0;
};

}  // namespace sunder
