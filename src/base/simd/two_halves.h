#pragma once

#include "base/integers.h"

namespace sunder {

/// The `Floats` of kernels.inl, made of two registers of four lanes. `Half` has the operations as static functions.
template <class Half>
struct TwoHalves {
    typename Half::Register low, high;

    static TwoHalves load(const float* values) { return {Half::load(values), Half::load(values + 4)}; }
    static TwoHalves splat(float value) { return {Half::splat(value), Half::splat(value)}; }
    void store(float* values) const {
        Half::store(values, low);
        Half::store(values + 4, high);
    }

    // clang-format off
    using Self = const TwoHalves&;
    friend TwoHalves operator+(Self a, Self b) { return {Half::add(a.low, b.low), Half::add(a.high, b.high)}; }
    friend TwoHalves operator-(Self a, Self b) { return {Half::sub(a.low, b.low), Half::sub(a.high, b.high)}; }
    friend TwoHalves operator*(Self a, Self b) { return {Half::mul(a.low, b.low), Half::mul(a.high, b.high)}; }
    friend TwoHalves min(Self a, Self b) { return {Half::min(a.low, b.low), Half::min(a.high, b.high)}; }
    friend TwoHalves max(Self a, Self b) { return {Half::max(a.low, b.low), Half::max(a.high, b.high)}; }
    friend u32 less(Self a, Self b) { return Half::less(a.low, b.low) | Half::less(a.high, b.high) << 4; }
    // clang-format on
    friend TwoHalves where_less(Self a, Self b, Self value) {
        return {Half::where_less(a.low, b.low, value.low), Half::where_less(a.high, b.high, value.high)};
    }
};

}  // namespace sunder
