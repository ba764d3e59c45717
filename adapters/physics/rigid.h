#pragma once

#include "adapters/physics/vectors.h"
#include "sunder/part.h"

namespace sunder::physics {

/// The motion of a body's own frame (see BodyDef), in world space.
struct State {
    glm::dvec3 position{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 velocity{0};
    glm::dvec3 spin{0};

    glm::dvec3 velocity_at(const glm::dvec3& point) const { return velocity + glm::cross(spin, point - position); }
};

/// These two only change the type.
State to_state(const Motion& motion);
Motion to_motion(const State& state);

/// How a body's mass is spread.
struct Rigid {
    double kilograms = 0;
    glm::dvec3 centroid{0};       ///< In the rest frame.
    glm::dquat axes{1, 0, 0, 0};  ///< Turns the body's own frame into the rest frame.
    glm::dvec3 moments{0};        ///< kg m², about those axes.
    glm::dvec3 half_size{0};      ///< Of the box that has this mass and these moments.

    /// The longest side of that box.
    double size() const { return 2 * glm::max(half_size.x, glm::max(half_size.y, half_size.z)); }

    /// Between the motion of an island, whose pose moves the rest frame, and that of the body's own frame.
    State state_of(const Motion& island) const;
    Motion island_motion(const State& state) const;

    /// 1/kg: how readily the body gives way to a push along `normal` at `point`.
    double mobility(const State& state, const glm::dvec3& point, const glm::dvec3& normal) const;
};

/// A body under 2 mm thick gets the box and moments of one that is, since no engine could keep it steady.
Rigid make_rigid(const Mass& mass);

Rigid make_cube(double side, double density);

}  // namespace sunder::physics
