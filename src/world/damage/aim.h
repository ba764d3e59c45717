#pragma once

#include "world/lookup.h"

// From damage in world space to a command: each body that it may reach gets it in its own rest frame, rounded.

namespace sunder {

/// Steps to a metre and to a unit length. Hits are placed to about a millimetre, and those of contacts, which are many,
/// more roughly. Slices and carves are exact, so they keep all the bits of a float.
inline constexpr double hit_steps = 0x1p10;
inline constexpr double direction_steps = 0x1p15;
inline constexpr double contact_steps = 0x1p7;
inline constexpr double contact_direction_steps = 0x1p7;

/// Each refuses what `command` could not hold, but leaves the rest to `check`.
Status aim(const State& state, const Bullet& bullet, Command& command);
Status aim(const State& state, const Blast& blast, Command& command);
Status aim(const State& state, const Impact& impact, Command& command);
Status aim(const State& state, const Slice& slice, Command& command);
Status aim(const State& state, const Carve& carve, Command& command);
Status aim(const State& state, const ConvexCarve& carve, Command& command);
Status aim(const State& state, const Cutout& cutout, Command& command);
Status aim(const State& state, const Fill& fill, Command& command);

/// How an island with this pose sees what `ground` sees as `target`.
Target as_seen_from(const Frame& pose, const Command& command, const Target& target);

/// Aims a command whose one target is `ground` at the bodies below `first_unknown` too, or at one island `only`.
/// `pose_of(body)` says where each is taken to be.
template <class PoseOf>
void aim_from_ground(const State& state, IslandId first_unknown, std::optional<IslandId> only, Command& command,
                     PoseOf pose_of) {
    const Target seen = command.targets[0];
    const Region region = region_of(command, seen, state.contact_gap);
    command.first_unknown = first_unknown;
    if (only && *only != ground) command.targets.clear();
    for (u32 index = 0; index < state.bodies.index_of(first_unknown); ++index) {
        const Body& body = state.bodies.at(index);
        if (only && *only != body.info.id) continue;
        const Frame pose = pose_of(body);
        if (!region.undone(pose).may_overlap(padded(body.info.bounds, 1 / hit_steps))) continue;
        command.targets.push_back(as_seen_from(pose, command, seen));
        command.targets.back().island = body.info.id;
    }
}

/// Of a blast whose first target is `ground`.
Blast blast_of(const Command& command);

}  // namespace sunder
