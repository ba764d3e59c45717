#include "base/simd/kernels.h"

namespace sunder {
namespace {

struct Floats {
    float lane[lanes];

    template <class Operation>
    static Floats each(Operation operation) {
        Floats result;
        for (u32 i = 0; i < lanes; ++i) result.lane[i] = operation(i);
        return result;
    }

    // clang-format off
    using Self = const Floats&;
    static Floats load(const float* values) { return each([&](u32 i) { return values[i]; }); }
    static Floats splat(float value) { return each([&](u32) { return value; }); }
    void store(float* values) const { std::memcpy(values, lane, sizeof lane); }
    friend Floats operator+(Self a, Self b) { return each([&](u32 i) { return a.lane[i] + b.lane[i]; }); }
    friend Floats operator-(Self a, Self b) { return each([&](u32 i) { return a.lane[i] - b.lane[i]; }); }
    friend Floats operator*(Self a, Self b) { return each([&](u32 i) { return a.lane[i] * b.lane[i]; }); }
    friend Floats min(Self a, Self b) { return each([&](u32 i) { return lesser(a.lane[i], b.lane[i]); }); }
    friend Floats max(Self a, Self b) { return each([&](u32 i) { return greater(a.lane[i], b.lane[i]); }); }
    // clang-format on

    friend u32 less(Self a, Self b) {
        u32 mask = 0;
        for (u32 i = 0; i < lanes; ++i) mask |= (a.lane[i] < b.lane[i] ? 1U : 0U) << i;
        return mask;
    }

    friend Floats where_less(Self a, Self b, Self value) {
        return each([&](u32 i) { return a.lane[i] < b.lane[i] ? value.lane[i] : 0.0f; });
    }
};

#include "base/simd/kernels.inl"

}  // namespace

const Kernels* scalar_kernels() {
    return &kernels;
}

}  // namespace sunder
