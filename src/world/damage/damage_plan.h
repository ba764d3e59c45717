#pragma once

#include "base/range.h"
#include "matter/tiled_matter.h"
#include "sunder/queries.h"
#include "world/lookup.h"

// The model: a share of a hit's energy goes into making cracks, and a square metre of crack takes the material's
// toughness. docs/world.md and docs/surfaces.md give the formulas.

namespace sunder {

/// The shares of their energy that make cracks. The rest goes into heat, dust and motion.
inline constexpr double blast_efficiency = 0.01;
inline constexpr double bullet_efficiency = 0.02;
inline constexpr double impact_efficiency = 0.3;

/// The radius of the smallest break, in least sizes of its material.
inline constexpr double least_reach = 1.5;

/// Energy spread over the bonds near a line segment, in the rest frame.
struct Wound {
    DVec3 at;
    DVec3 along;  ///< From `at` to the other end.
    double radius;
    double core;
    double fluence;  ///< J/m² of crack, in the core.

    DVec3 nearest_to(DVec3 point) const {
        const double squared = length_squared(along);
        return squared > 0 ? at + along * greater(0.0, lesser(dot(point - at, along) / squared, 1.0)) : at;
    }

    double falloff(double distance) const {
        if (distance < core * radius) return 1;
        return distance >= radius ? 0 : lesser(1.0, (1 - distance / radius) / greater(1 - core, 1e-9));
    }

    /// How far out it breaks matter from full health, if in the core it has `peak` times what that takes.
    double extent(double peak) const { return radius * (1 - (1 - core) / greater(peak, 1.0)); }
};

/// What a command does to one piece.
struct Harm {
    Candidate piece;
    u32 wound;            ///< For its bonds.
    float energy;         ///< Joules that reach it.
    u32 damage = 0;       ///< To its own health.
    u32 fracture = none;  ///< One of the breaks, if its matter agrees.
};

struct Break {
    Candidate piece;
    Breakage breakage;
    u32 wound;  ///< For the bonds of its fragments.
};

/// A cut through pieces of one part in one island.
struct Incision {
    Candidate piece;  ///< One of them. For a fill only its part and its target count.
    IslandId island;
    Range numbers;
    Cut cut;
    u32 wound;  ///< For the bonds that the heirs have to other parts.
    float energy;
};

/// What a damage command would do. Its parts name each other by their places in these lists.
struct DamagePlan {
    std::span<const Candidate> candidates;  ///< All that it has looked at.
    Buffer<Wound> wounds;
    Buffer<Harm> harms;  ///< In the order of the pieces' ids, or for a bullet in the order that it meets them.
    Buffer<Break> breaks;
    Buffer<Incision> incisions;
    Buffer<u32> numbers;
    Buffer<Box> shelters;
    Buffer<Passage> passages;
    Buffer<Candidate> passed;  ///< The piece of each passage.

    u32 add(const Wound& wound) {
        wounds.push_back(wound);
        return count_of(wounds) - 1;
    }

    void clear() {
        candidates = {};
        wounds.clear();
        harms.clear();
        breaks.clear();
        incisions.clear();
        numbers.clear();
        shelters.clear();
        passages.clear();
        passed.clear();
    }
};

/// What the stages of planning share.
struct Planning {
    const State& state;
    const Command& command;
    DamagePlan& plan;
    SurfaceRoom& room;

    const Part& part_of(const Candidate& piece) const { return state.part(piece.id.part); }
    bool is_immune(const Candidate& piece) const { return (part_of(piece).def.immune_to & command.cause.tags) != 0; }

    /// Of its part, and of the zones around a point of the rest frame.
    double scale_at(const Candidate& piece, DVec3 point) const;

    DVec3 nearest_of(const Candidate& piece, DVec3 point) const { return state.nearest(piece.node, point, room); }
    DVec3 nearest_of(const Candidate& piece, const Wound& wound) const;
};

/// The product of the scales of the zones around a point of the rest frame.
double zone_scale(const State& state, DVec3 point);

/// A slice, a carve, a cutout or a fill as a part sees it.
Cut exact_cut(const Command& command, const Target& target, const Part& part);

/// A fraction of full health as a whole number, rounded up.
inline u32 to_damage(double fraction) {
    return fraction > 0 ? static_cast<u32>(std::ceil(lesser(fraction, 1.0) * full_health)) : 0;
}

/// The ray of a bullet as a piece's island sees it.
inline Ray ray_of(const Candidate& piece) {
    return {to_double(piece.target->at), normalized(to_double(piece.target->along))};
}

}  // namespace sunder
