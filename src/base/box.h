#pragma once

#include <span>

#include "base/vector.h"
#include "sunder/limits.h"

namespace sunder {

/// The box around nothing, which any point enlarges.
inline Box empty_box() {
    constexpr float far = std::numeric_limits<float>::max();
    return {{far, far, far}, {-far, -far, -far}};
}

inline bool is_empty(const Box& box) {
    return box.min.x > box.max.x;
}

inline void enclose(Box& box, Vec3 point) {
    box = {min(box.min, point), max(box.max, point)};
}

inline void enclose(Box& box, const Box& other) {
    box = {min(box.min, other.min), max(box.max, other.max)};
}

inline Box bounds_of(std::span<const Vec3> points) {
    Box box = empty_box();
    for (const Vec3 point : points) enclose(box, point);
    return box;
}

inline Box bounds_of(Vec3 a, Vec3 b, Vec3 c) {
    return {min(min(a, b), c), max(max(a, b), c)};
}

inline Box padded(const Box& box, float margin) {
    const Vec3 pad{margin, margin, margin};
    return {box.min - pad, box.max + pad};
}

/// True for boxes that only touch, too.
inline bool overlap(const Box& a, const Box& b) {
    return largest(max(a.min - b.max, b.min - a.max)) <= 0;
}

inline bool contains(const Box& outer, const Box& inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

inline Box intersection(const Box& a, const Box& b) {
    return {max(a.min, b.min), min(a.max, b.max)};
}

inline DVec3 center_of(const Box& box) {
    return (to_double(box.min) + to_double(box.max)) * 0.5;
}

inline DVec3 size_of(const Box& box) {
    return to_double(box.max) - to_double(box.min);
}

/// Whether it is finite, and within the limit of a world's places and lengths.
template <class T>
bool is_in_world(Vector3<T> v) {
    return is_finite(v) && largest(abs(v)) <= limits::world_coordinate;
}

}  // namespace sunder
