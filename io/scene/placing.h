#pragma once

#include <glm/gtc/quaternion.hpp>

#include "io/vectors.h"
#include "sunder/part.h"

namespace sunder::io {

inline glm::dmat4 to_matrix(const Transform& transform) {
    const Rotation& turn = transform.rotation;
    glm::dmat4 matrix = glm::mat4_cast(glm::dquat(turn.w, turn.x, turn.y, turn.z));
    matrix[3] = glm::dvec4(to_glm(transform.position), 1);
    return matrix;
}

inline glm::dvec3 moved(const glm::dmat4& matrix, const glm::dvec3& point) {
    return matrix * glm::dvec4(point, 1);
}

inline glm::dvec3 moved(const Transform& transform, DVec3 point) {
    return moved(to_matrix(transform), to_glm(point));
}

/// Where its centroid is now.
inline glm::dvec3 place_of(const IslandInfo& island) {
    return moved(island.motion.pose, island.mass.centroid);
}

/// Bits 0, 1 and 2 of `number` choose the high side in x, y and z.
inline glm::vec3 corner_of(const Box& box, int number) {
    return {(number & 1 ? box.max : box.min).x, (number & 2 ? box.max : box.min).y, (number & 4 ? box.max : box.min).z};
}

}  // namespace sunder::io
