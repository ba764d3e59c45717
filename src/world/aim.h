#pragma once

#include "geometry/carve/convex_tool.h"
#include "world/command.h"
#include "world/state.h"

// From damage in world space to a command: each body that it may reach gets it in its own rest frame, rounded.

namespace sunder {

/// A ConvexCarve whose brush has been made.
struct PlacedTool {
    carve::ConvexTool tool;
    Transform placement;
    Cause cause;
};

void aim(const State& state, const Bullet& bullet, Command& command);
void aim(const State& state, const Blast& blast, Command& command);
void aim(const State& state, const Impact& impact, Command& command);
void aim(const State& state, const Slice& slice, Command& command);
void aim(const State& state, const Carve& carve, Command& command);
void aim(const State& state, const PlacedTool& convex, Command& command);
void aim(const State& state, const Cutout& cutout, Command& command);
void aim(const State& state, const Fill& fill, Command& command);

}  // namespace sunder
