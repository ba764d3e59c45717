#pragma once

#include "world/damage/damage_plan.h"
#include "world/editor/editor.h"

namespace sunder {

/// Carries out a planned damage command. It keeps its memory between calls.
class DamageCommitter {
public:
    DamageCommitter(State& state, Journal& journal, Editor& editor)
        : state_(state), journal_(journal), editor_(editor) {}

    /// `jobs` has, for each of the plan's breaks and then each of its incisions, the finished job or null. Returns how
    /// many pieces broke.
    u32 commit(const Command& command, const DamagePlan& plan, std::span<Job* const> jobs,
               std::span<const PartId> announced = {});

    /// Gives the effects of its hits ahead of the commit, and lists their parts, on which that is to give none.
    void announce(const Command& command, const DamagePlan& plan, Buffer<PartId>& announced);

private:
    /// Pieces of the part of `piece` that are left with a wound: itself, or what it has become.
    struct Outcome {
        const Candidate* piece;
        const Wound* wound;
        Range numbers;
    };

    /// The way that a cut throws its fragments, in the rest frame.
    struct Throw {
        const Incision* incision;
        DVec3 direction;
    };

    struct ReachedBond {
        u32 slot;
        double squared_distance;
    };

    /// Calls `visit(outcome, node)` for the pieces that are still there.
    template <class Visit>
    void for_each_piece(std::span<const Outcome> outcomes, Visit visit);

    void add_hit(u32 harm);
    void harm_piece(const Harm& harm, Job* job);
    void pulverise(const Harm& harm, Range fragments);
    DVec3 face_sheet(const Incision& incision);
    void make_incision(const Incision& incision, Job& job);
    void wound_bonds();
    void harm_bonds(const Wound& wound, u32 node);
    u32 damage_to(const Graph::Bond& bond, const Wound& wound, double distance) const;
    void sever_bonds(const Wound& plane, u32 node);
    double scale_of(const Graph::Bond& bond) const;
    Effect effect_of(Effect::Kind kind, const Candidate& piece, DVec3 at, float energy, double volume) const;
    void add_effect(Effect::Kind kind, const Candidate& piece, DVec3 at, float energy, double volume = 0) {
        journal_.effects.push_back(effect_of(kind, piece, at, energy, volume));
    }
    void add_exits();
    void kick(std::span<const IslandId> freed);
    DVec3 way_out_of(const Incision& crater, std::span<const IslandId> freed) const;
    DVec3 way_of_kick(const Body& body) const;

    State& state_;
    Journal& journal_;
    Editor& editor_;
    const Command* command_ = nullptr;
    const DamagePlan* plan_ = nullptr;
    Buffer<Outcome> outcomes_;
    Buffer<Throw> throws_;
    Buffer<ReachedBond> reached_;
    Buffer<u8> is_done_;  ///< Of each node: the wound at hand has seen to its bonds.
    u32 broken_ = 0;
};

}  // namespace sunder
