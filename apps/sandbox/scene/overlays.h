#pragma once

#include "apps/sandbox/scene/island_bodies.h"
#include "apps/sandbox/settings.h"

namespace sunder::sandbox {

/// The coloured faces and lines of the overlays that are on, for Frame::marks. docs/sandbox.md says what they mean.
Bodies marks_of(const Session& session, const IslandBodies& islands, const Overlays& overlays);

/// What the physics engine is given: hulls for bodies, and triangles for what stands.
Bodies colliders_of(const World& world, const IslandBodies& islands);

}  // namespace sunder::sandbox
