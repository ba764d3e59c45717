#include "base/simd/kernels.h"
#include "geometry/contour/row_passes.h"

#if defined(__x86_64__) || defined(_M_X64)

#include <immintrin.h>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2")
#endif

namespace sunder::contour {
namespace {

inline __m256i load(const u8* bytes) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
}

inline u64 equal_in(__m256i a, __m256i b) {
    return static_cast<u32>(_mm256_movemask_epi8(_mm256_cmpeq_epi8(a, b)));
}

/// As ByteRows, in two blocks of 32 that overlap.
struct WideRows {
    u32 count;

    u64 equal(const u8* a, const u8* b) const {
        const u32 last = count - 32;
        return equal_in(load(a), load(b)) | equal_in(load(a + last), load(b + last)) << last;
    }

    u64 zero(const u8* row) const {
        const u32 last = count - 32;
        return equal_in(load(row), _mm256_setzero_si256()) | equal_in(load(row + last), _mm256_setzero_si256()) << last;
    }
};

#include "geometry/contour/row_passes.inl"

constexpr RowPasses wide_passes = passes<WideRows>;

}  // namespace
}  // namespace sunder::contour

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

const sunder::contour::RowPasses* sunder::contour::avx2_row_passes() {
    return avx2_kernels() != nullptr ? &wide_passes : nullptr;
}

#else

const sunder::contour::RowPasses* sunder::contour::avx2_row_passes() {
    return nullptr;
}

#endif
