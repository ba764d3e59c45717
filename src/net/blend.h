#pragma once

#include "base/transform.h"
#include "sunder/part.h"

// Arithmetic on the motion of a body. Each takes its centroid in the rest frame, about which it turns.

namespace sunder::net {

/// After some seconds more at the same velocity and spin.
Motion extrapolated(const Motion& motion, DVec3 centroid, double seconds);

/// A share of the way between two that are `seconds` apart: at an even pace, or along the Hermite curve that has their
/// velocities.
Motion blended_linearly(const Motion& from, const Motion& to, DVec3 centroid, double seconds, double share);
Motion blended_by_hermite(const Motion& from, const Motion& to, DVec3 centroid, double seconds, double share);

/// What turns `from` into `to`, as an axis whose length is twice the sine of half the angle, and the same applied.
DVec3 turn_between(const Rotation& from, const Rotation& to);
Rotation turned(const Rotation& rotation, DVec3 turn);

/// The pose that has this rotation and puts the centroid there.
Transform pose_at(DVec3 place, const Rotation& rotation, DVec3 centroid);

/// At most how far a point within `radius` of the centroid is between the two.
double distance_between(const Transform& a, const Transform& b, DVec3 centroid, double radius);

}  // namespace sunder::net
