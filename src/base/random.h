#pragma once

#include "base/hash.h"
#include "base/vector.h"

namespace sunder {

/// SplitMix64. Draw once a statement: compilers evaluate arguments in different orders.
class Random {
public:
    explicit Random(u64 seed) : state_(mix(seed)) {}

    u64 bits() { return mix(state_ += golden_ratio_bits); }

    /// In [0, bound).
    u32 below(u32 bound) { return static_cast<u32>(((bits() >> 32) * bound) >> 32); }

    /// In [0, 1).
    double unit() { return static_cast<double>(static_cast<i64>(bits() >> 11)) * 0x1p-53; }

    double between(double low, double high) { return low + (high - low) * unit(); }

    DVec3 in_box(DVec3 low, DVec3 high) {
        const double x = between(low.x, high.x);
        const double y = between(low.y, high.y);
        const double z = between(low.z, high.z);
        return {x, y, z};
    }

    /// Uniform on the unit sphere.
    DVec3 direction() {
        for (;;) {
            const DVec3 point = in_box({-1, -1, -1}, {1, 1, 1});
            const double squared = length_squared(point);
            if (squared <= 1 && squared > 1e-6) return normalized(point);
        }
    }

private:
    u64 state_;
};

}  // namespace sunder
