#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "base/integers.h"
#include "sunder/math.h"

// Vector arithmetic. It is private because only the library's own compiler flags make it give the same bits everywhere.

namespace sunder {

template <class T>
using Scalar = std::type_identity_t<T>;

// clang-format off
template <class T> Vector2<T> operator+(Vector2<T> a, Vector2<T> b) { return {a.x + b.x, a.y + b.y}; }
template <class T> Vector2<T> operator-(Vector2<T> a, Vector2<T> b) { return {a.x - b.x, a.y - b.y}; }
template <class T> Vector2<T> operator*(Vector2<T> a, Scalar<T> s) { return {a.x * s, a.y * s}; }
template <class T> T dot(Vector2<T> a, Vector2<T> b) { return a.x * b.x + a.y * b.y; }
template <class T> T cross(Vector2<T> a, Vector2<T> b) { return a.x * b.y - a.y * b.x; }

template <class T> Vector3<T> operator+(Vector3<T> a, Vector3<T> b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
template <class T> Vector3<T> operator-(Vector3<T> a, Vector3<T> b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
template <class T> Vector3<T> operator-(Vector3<T> a) { return {-a.x, -a.y, -a.z}; }
template <class T> Vector3<T> operator*(Vector3<T> a, Scalar<T> s) { return {a.x * s, a.y * s, a.z * s}; }
template <class T> Vector3<T>& operator+=(Vector3<T>& a, Vector3<T> b) { return a = a + b; }
template <class T> Vector3<T>& operator-=(Vector3<T>& a, Vector3<T> b) { return a = a - b; }
template <class T> T dot(Vector3<T> a, Vector3<T> b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
template <class T> T length_squared(Vector3<T> a) { return dot(a, a); }
template <class T> T length(Vector3<T> a) { return std::sqrt(dot(a, a)); }
template <class T> Vector3<T> times(Vector3<T> a, Vector3<T> b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
template <class T> Vector3<T> abs(Vector3<T> a) { return {std::abs(a.x), std::abs(a.y), std::abs(a.z)}; }
template <class T> T sum_of(Vector3<T> a) { return a.x + a.y + a.z; }
template <class T> T component(Vector3<T> a, u32 axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }
template <class T> T lesser(T a, T b) { return b < a ? b : a; }
template <class T> T greater(T a, T b) { return a < b ? b : a; }
template <class T> T largest(Vector3<T> a) { return greater(greater(a.x, a.y), a.z); }
template <class T> T smallest(Vector3<T> a) { return lesser(lesser(a.x, a.y), a.z); }

inline Vec4 operator+(Vec4 a, Vec4 b) { return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w}; }
inline Vec4 operator-(Vec4 a, Vec4 b) { return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w}; }
inline Vec4 operator*(Vec4 a, float s) { return {a.x * s, a.y * s, a.z * s, a.w * s}; }
inline Vec3 xyz(Vec4 a) { return {a.x, a.y, a.z}; }
// clang-format on

template <class T>
Vector3<T> cross(Vector3<T> a, Vector3<T> b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

template <class T>
Vector3<T> min(Vector3<T> a, Vector3<T> b) {
    return {lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)};
}

template <class T>
Vector3<T> max(Vector3<T> a, Vector3<T> b) {
    return {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)};
}

template <class T>
u32 largest_axis(Vector3<T> a) {
    return a.x >= a.y && a.x >= a.z ? 0 : a.y >= a.z ? 1 : 2;
}

template <class T>
Vector3<T> unit_axis(u32 axis) {
    return {T(axis == 0 ? 1 : 0), T(axis == 1 ? 1 : 0), T(axis == 2 ? 1 : 0)};
}

template <class T>
DVec3 to_double(Vector3<T> a) {
    return {static_cast<double>(a.x), static_cast<double>(a.y), static_cast<double>(a.z)};
}

template <class T>
Vec3 to_float(Vector3<T> a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

/// False for NaN.
inline bool is_between(double value, double low, double high) {
    return value >= low && value <= high;
}

template <class T>
bool is_finite(Vector3<T> a) {
    return std::isfinite(a.x) && std::isfinite(a.y) && std::isfinite(a.z);
}

/// `a` at unit length, or `fallback` where it has no direction.
template <class T>
Vector3<T> normalized(Vector3<T> a, Vector3<T> fallback = {}) {
    const T squared = length_squared(a);
    return squared >= std::numeric_limits<T>::min() ? a * (1 / std::sqrt(squared)) : fallback;
}

/// Of a triangle that winds counter-clockwise around it, or zero if that has no area.
inline DVec3 normal_of(DVec3 a, DVec3 b, DVec3 c) {
    return normalized(cross(b - a, c - a));
}

inline DVec3 normal_of(std::span<const DVec3> corners) {
    return normal_of(corners[0], corners[1], corners[2]);
}

/// A unit vector at right angles to the unit vector `normal`: level where the face is steep, so that textures on cut
/// faces stand upright.
template <class T>
Vector3<T> perpendicular(Vector3<T> normal) {
    const bool steep = std::abs(normal.y) < T(0.9);
    return normalized(steep ? Vector3<T>{normal.z, 0, -normal.x} : Vector3<T>{normal.y, -normal.x, 0});
}

/// The nearest whole number, ties to even, for |value| < 2⁵¹.
inline double round_even(double value) {
    constexpr double shifter = 0x1.8p52;
    return (value + shifter) - shifter;
}

/// The least power of two above a positive, normal `value`.
inline double power_of_two_above(double value) {
    return 2 * bits_as<double>(bits_as<u64>(value) & (u64{0x7ff} << 52));
}

}  // namespace sunder
