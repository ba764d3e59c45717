#include "geometry/exact/wide_int.h"

namespace sunder {

WideInt::WideInt(i64 value) {
    limbs_.fill(value < 0 ? ~u32{0} : 0);
    limbs_[0] = static_cast<u32>(value);
    limbs_[1] = static_cast<u32>(static_cast<u64>(value) >> 32);
}

WideInt WideInt::operator+(const WideInt& other) const {
    WideInt sum(0);
    u64 carry = 0;
    for (u32 i = 0; i < size; ++i) {
        carry += u64{limbs_[i]} + other.limbs_[i];
        sum.limbs_[i] = static_cast<u32>(carry);
        carry >>= 32;
    }
    return sum;
}

WideInt WideInt::operator-(const WideInt& other) const {
    WideInt difference(0);
    u64 carry = 1;
    for (u32 i = 0; i < size; ++i) {
        carry += u64{limbs_[i]} + static_cast<u32>(~other.limbs_[i]);
        difference.limbs_[i] = static_cast<u32>(carry);
        carry >>= 32;
    }
    return difference;
}

WideInt WideInt::operator-() const {
    return WideInt(0) - *this;
}

WideInt WideInt::operator*(i64 factor) const {
    const u64 magnitude = factor < 0 ? 0 - static_cast<u64>(factor) : static_cast<u64>(factor);
    WideInt product(0);
    for (u32 half = 0; half < 2; ++half) {
        const u64 digit = static_cast<u32>(magnitude >> (32 * half));
        u64 carry = 0;
        for (u32 i = half; i < size; ++i) {
            carry += limbs_[i - half] * digit + product.limbs_[i];
            product.limbs_[i] = static_cast<u32>(carry);
            carry >>= 32;
        }
    }
    return factor < 0 ? -product : product;
}

i32 WideInt::sign() const {
    if (limbs_[size - 1] >> 31 != 0) return -1;
    u32 any = 0;
    for (const u32 limb : limbs_) any |= limb;
    return any != 0 ? 1 : 0;
}

double WideInt::to_double() const {
    if (sign() < 0) return -(-*this).to_double();
    double value = 0;
    for (u32 i = size; i-- > 0;) value = value * 0x1p32 + limbs_[i];
    return value;
}

Vector3<WideInt> exact_cross(IVec3 a, IVec3 b) {
    return {WideInt(a.y) * b.z - WideInt(a.z) * b.y, WideInt(a.z) * b.x - WideInt(a.x) * b.z,
            WideInt(a.x) * b.y - WideInt(a.y) * b.x};
}

WideInt exact_dot(const Vector3<WideInt>& a, IVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

}  // namespace sunder
