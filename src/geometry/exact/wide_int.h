#pragma once

#include <array>

#include "base/vector.h"

namespace sunder {

/// A 224-bit signed integer: enough for a sum of products of three 64-bit ones.
class WideInt {
public:
    explicit WideInt(i64 value);

    WideInt operator+(const WideInt& other) const;
    WideInt operator-(const WideInt& other) const;
    WideInt operator-() const;
    WideInt operator*(i64 factor) const;

    i32 sign() const;
    double to_double() const;  ///< To within a few units in the last place.

private:
    static constexpr u32 size = 7;
    std::array<u32, size> limbs_{};  ///< Two's complement, least significant first.
};

using IVec3 = Vector3<i64>;

Vector3<WideInt> exact_cross(IVec3 a, IVec3 b);
WideInt exact_dot(const Vector3<WideInt>& a, IVec3 b);

inline WideInt exact_determinant(IVec3 a, IVec3 b, IVec3 c) {
    return exact_dot(exact_cross(a, b), c);
}

}  // namespace sunder
