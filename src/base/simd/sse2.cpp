#include "base/simd/kernels.h"

#if defined(__SSE2__) || defined(_M_X64)

#include <emmintrin.h>

#include "base/simd/two_halves.h"

namespace sunder {
namespace {

struct Half {
    using Register = __m128;
    static __m128 load(const float* values) { return _mm_loadu_ps(values); }
    static __m128 splat(float value) { return _mm_set1_ps(value); }
    static void store(float* values, __m128 a) { _mm_storeu_ps(values, a); }
    static __m128 add(__m128 a, __m128 b) { return _mm_add_ps(a, b); }
    static __m128 sub(__m128 a, __m128 b) { return _mm_sub_ps(a, b); }
    static __m128 mul(__m128 a, __m128 b) { return _mm_mul_ps(a, b); }
    static __m128 min(__m128 a, __m128 b) { return _mm_min_ps(a, b); }
    static __m128 max(__m128 a, __m128 b) { return _mm_max_ps(a, b); }
    static u32 less(__m128 a, __m128 b) { return static_cast<u32>(_mm_movemask_ps(_mm_cmplt_ps(a, b))); }
    static __m128 where_less(__m128 a, __m128 b, __m128 value) { return _mm_and_ps(_mm_cmplt_ps(a, b), value); }
};

using Floats = TwoHalves<Half>;

#include "base/simd/kernels.inl"

}  // namespace

const Kernels* sse2_kernels() {
    return &kernels;
}

}  // namespace sunder

#else

const sunder::Kernels* sunder::sse2_kernels() {
    return nullptr;
}

#endif
