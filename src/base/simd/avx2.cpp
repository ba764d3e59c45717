#include "base/simd/kernels.h"

#if defined(__x86_64__) || defined(_M_X64)

#include <immintrin.h>
#if defined(_MSC_VER)
#include <intrin.h>
#endif

// A pragma rather than a compiler flag, which would also reach inline functions that other files share.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

namespace sunder {
namespace {

struct Floats {
    __m256 value;

    static Floats load(const float* values) { return {_mm256_loadu_ps(values)}; }
    static Floats splat(float value) { return {_mm256_set1_ps(value)}; }
    void store(float* values) const { _mm256_storeu_ps(values, value); }
};

// clang-format off
using In = const Floats&;
inline Floats operator+(In a, In b) { return {_mm256_add_ps(a.value, b.value)}; }
inline Floats operator-(In a, In b) { return {_mm256_sub_ps(a.value, b.value)}; }
inline Floats operator*(In a, In b) { return {_mm256_mul_ps(a.value, b.value)}; }
inline Floats min(In a, In b) { return {_mm256_min_ps(a.value, b.value)}; }
inline Floats max(In a, In b) { return {_mm256_max_ps(a.value, b.value)}; }
inline u32 less(In a, In b) { return static_cast<u32>(_mm256_movemask_ps(_mm256_cmp_ps(a.value, b.value, _CMP_LT_OQ))); }
// clang-format on

inline Floats where_less(In a, In b, In value) {
    return {_mm256_and_ps(_mm256_cmp_ps(a.value, b.value, _CMP_LT_OQ), value.value)};
}

#include "base/simd/kernels.inl"

}  // namespace
}  // namespace sunder

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const sunder::Kernels* sunder::avx2_kernels() {
#if defined(_MSC_VER)
    int basic[4];
    int extended[4];
    __cpuid(basic, 1);
    __cpuidex(extended, 7, 0);
    const bool saves_registers = (basic[2] >> 27 & 1) != 0 && (_xgetbv(0) & 6) == 6;
    return saves_registers && (extended[1] >> 5 & 1) != 0 ? &kernels : nullptr;
#else
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") ? &kernels : nullptr;
#endif
}

#else

const sunder::Kernels* sunder::avx2_kernels() {
    return nullptr;
}

#endif
