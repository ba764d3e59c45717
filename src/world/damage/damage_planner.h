#pragma once

#include "world/damage/bulk_planner.h"
#include "world/damage/sheet_planner.h"

namespace sunder {

/// Works out what a damage command would do to the world as it is, and changes nothing. It keeps its memory.
class DamagePlanner {
public:
    /// Valid until the next call, and while `command` is.
    const DamagePlan& plan(const State& state, const Command& command);

    /// Only the passages of a bullet.
    std::span<const Passage> trace(const State& state, const Command& bullet);

private:
    struct Stretch {
        RaySpan span;
        const Candidate* piece;
    };

    void find_passages(const Planning& p, std::span<const Candidate> pieces);
    double pass_through(const Planning& p, const Stretch& stretch, double energy);
    void plan_bullet(const Planning& p);
    void plan_impact(const Planning& p, std::span<const Candidate> pieces);

    DamagePlan plan_;
    PieceFinder finder_;
    SurfaceRoom room_;
    SheetPlanner sheets_;
    BulkPlanner bulk_;
    Buffer<Stretch> ahead_;      ///< Of pieces that have not been traced yet: where the ray enters their bounds.
    Buffer<Stretch> stretches_;  ///< Both have the nearest last.
};

}  // namespace sunder
