#pragma once

#include <glm/glm.hpp>

#include "sunder/math.h"

// Between Sunder's plain value types and glm, which does the arithmetic outside the runtime.

namespace sunder::io {

template <class T>
glm::vec<3, T> to_glm(const Vector3<T>& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::vec4 to_glm(const Vec4& vector) {
    return {vector.x, vector.y, vector.z, vector.w};
}

template <class T>
Vector3<T> from_glm(const glm::vec<3, T>& vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace sunder::io
