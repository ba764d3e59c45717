#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

#include "sunder/math.h"

// Between Sunder's plain value types and glm, always in double.

namespace sunder::physics {

template <class T>
glm::dvec3 to_glm(const Vector3<T>& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::dquat to_glm(const Rotation& rotation) {
    return {rotation.w, rotation.x, rotation.y, rotation.z};
}

inline DVec3 from_glm(const glm::dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Rotation from_glm(const glm::dquat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

inline Vec3 narrowed(const glm::dvec3& vector) {
    return {static_cast<float>(vector.x), static_cast<float>(vector.y), static_cast<float>(vector.z)};
}

/// A box with room to spare for whatever touches it.
inline Box around(const glm::dvec3& low, const glm::dvec3& high) {
    constexpr double room = 0.05;
    return {narrowed(low - room), narrowed(high + room)};
}

}  // namespace sunder::physics
