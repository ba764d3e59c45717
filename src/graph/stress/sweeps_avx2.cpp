#include "base/simd/kernels.h"
#include "graph/stress/sweeps.h"

#if defined(__x86_64__) || defined(_M_X64)

#include <immintrin.h>

// As in base/simd/avx2.cpp.
#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

namespace sunder::stress {
namespace {

/// The fourth lane is whatever follows in memory, and is never looked at.
struct Triple {
    __m256d value;

    static Triple load(const DVec3& values) { return load(&values.x); }
    static Triple load(const Vec3& values) { return {_mm256_cvtps_pd(_mm_loadu_ps(&values.x))}; }
    static Triple load(const double* values) { return {_mm256_loadu_pd(values)}; }
    void store(DVec3& values) const { _mm256_storeu_pd(&values.x, value); }
};

// clang-format off
using In = const Triple&;
inline Triple operator+(In a, In b) { return {_mm256_add_pd(a.value, b.value)}; }
inline Triple operator-(In a, In b) { return {_mm256_sub_pd(a.value, b.value)}; }
inline Triple operator*(In a, In b) { return {_mm256_mul_pd(a.value, b.value)}; }
inline Triple turned(In a) { return {_mm256_permute4x64_pd(a.value, _MM_SHUFFLE(3, 0, 2, 1))}; }
inline Triple turned_back(In a) { return {_mm256_permute4x64_pd(a.value, _MM_SHUFFLE(3, 1, 0, 2))}; }
// clang-format on

inline double sum(In a) {
    const __m128d low = _mm256_castpd256_pd128(a.value);
    return _mm_cvtsd_f64(_mm_add_sd(low, _mm256_extractf128_pd(a.value, 1))) + _mm_cvtsd_f64(_mm_unpackhi_pd(low, low));
}

#include "graph/stress/sweeps.inl"

}  // namespace
}  // namespace sunder::stress

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const sunder::stress::Sweeps& sunder::stress::best_sweeps() {
    return avx2_kernels() != nullptr ? sweeps : portable_sweeps();
}

#else

const sunder::stress::Sweeps& sunder::stress::best_sweeps() {
    return portable_sweeps();
}

#endif
