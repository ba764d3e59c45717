#pragma once

#include <cstdint>

// Plain value types. Units are metres; Y is up and the frame is right-handed, as in glTF.

namespace sunder {

template <class T>
struct Vector2 {
    T x, y;
    friend bool operator==(const Vector2&, const Vector2&) = default;
};

template <class T>
struct Vector3 {
    T x, y, z;
    friend bool operator==(const Vector3&, const Vector3&) = default;
};

using Vec2 = Vector2<float>;
using Vec3 = Vector3<float>;
using DVec2 = Vector2<double>;
using DVec3 = Vector3<double>;
using Int2 = Vector2<std::int32_t>;
using Int3 = Vector3<std::int32_t>;

struct Vec4 {
    float x, y, z, w;
    friend bool operator==(const Vec4&, const Vec4&) = default;
};

/// A symmetric 3×3 matrix.
struct Symmetric3 {
    double xx, yy, zz, xy, xz, yz;
};

/// The points x with dot(normal, x) = offset. The normal may have any length but zero.
struct Plane {
    DVec3 normal;
    double offset;
};

/// A unit quaternion.
struct Rotation {
    double x = 0, y = 0, z = 0, w = 1;
};

/// Turns, then moves.
struct Transform {
    DVec3 position{};
    Rotation rotation{};
};

struct Box {
    Vec3 min, max;
};

struct Rectangle {
    Vec2 min, max;
};

}  // namespace sunder
