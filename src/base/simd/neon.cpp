#include "base/simd/kernels.h"

#if defined(__aarch64__) || defined(_M_ARM64)

#include <arm_neon.h>

#include "base/simd/two_halves.h"

namespace sunder {
namespace {

struct Half {
    using Register = float32x4_t;
    static Register load(const float* values) { return vld1q_f32(values); }
    static Register splat(float value) { return vdupq_n_f32(value); }
    static void store(float* values, Register a) { vst1q_f32(values, a); }
    static Register add(Register a, Register b) { return vaddq_f32(a, b); }
    static Register sub(Register a, Register b) { return vsubq_f32(a, b); }
    static Register mul(Register a, Register b) { return vmulq_f32(a, b); }
    static Register min(Register a, Register b) { return vminq_f32(a, b); }
    static Register max(Register a, Register b) { return vmaxq_f32(a, b); }
    static u32 less(Register a, Register b) {
        static constexpr u32 bits[4] = {1, 2, 4, 8};
        return vaddvq_u32(vandq_u32(vcltq_f32(a, b), vld1q_u32(bits)));
    }
    static Register where_less(Register a, Register b, Register value) {
        return vbslq_f32(vcltq_f32(a, b), value, vdupq_n_f32(0));
    }
};

using Floats = TwoHalves<Half>;

#include "base/simd/kernels.inl"

}  // namespace

const Kernels* neon_kernels() {
    return &kernels;
}

}  // namespace sunder

#else

const sunder::Kernels* sunder::neon_kernels() {
    return nullptr;
}

#endif
