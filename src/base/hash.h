#pragma once

#include "base/integers.h"
#include "sunder/math.h"

namespace sunder {

/// A bijection in which every input bit affects every output bit (the finaliser of SplitMix64).
inline u64 mix(u64 value) {
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

inline constexpr u64 golden_ratio_bits = 0x9e3779b97f4a7c15;

/// Hashes values rather than memory, so byte order, padding and the sign of zero make no difference.
class Hasher {
public:
    void add(u64 value) { state_ = mix(state_ + golden_ratio_bits + value); }
    void add(u32 value) { add(u64{value}); }
    void add(u16 value) { add(u64{value}); }
    void add(u8 value) { add(u64{value}); }
    void add(float value) { add(bits_as<u32>(value + 0.0f)); }
    void add(double value) { add(bits_as<u64>(value + 0.0)); }
    void add(Vec2 v) { add_each(v.x, v.y); }
    void add(Vec3 v) { add_each(v.x, v.y, v.z); }
    void add(DVec3 v) { add_each(v.x, v.y, v.z); }
    void add(Vec4 v) { add_each(v.x, v.y, v.z, v.w); }
    void add(const Symmetric3& m) { add_each(m.xx, m.yy, m.zz, m.xy, m.xz, m.yz); }

    template <class T>
    void add(const Buffer<T>& values) {
        add(count_of(values));
        for (const T& value : values) add(value);
    }

    template <class... Values>
    void add_each(const Values&... values) {
        (add(values), ...);
    }

    u64 value() const { return state_; }

private:
    u64 state_ = 0;
};

}  // namespace sunder
