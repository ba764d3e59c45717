#include "base/simd/kernels.h"

#if defined(__wasm_simd128__)

#include <wasm_simd128.h>

#include "base/simd/two_halves.h"

namespace sunder {
namespace {

struct Half {
    using Register = v128_t;
    static v128_t load(const float* values) { return wasm_v128_load(values); }
    static v128_t splat(float value) { return wasm_f32x4_splat(value); }
    static void store(float* values, v128_t a) { wasm_v128_store(values, a); }
    static v128_t add(v128_t a, v128_t b) { return wasm_f32x4_add(a, b); }
    static v128_t sub(v128_t a, v128_t b) { return wasm_f32x4_sub(a, b); }
    static v128_t mul(v128_t a, v128_t b) { return wasm_f32x4_mul(a, b); }
    static v128_t min(v128_t a, v128_t b) { return wasm_f32x4_pmin(a, b); }
    static v128_t max(v128_t a, v128_t b) { return wasm_f32x4_pmax(a, b); }
    static u32 less(v128_t a, v128_t b) { return static_cast<u32>(wasm_i32x4_bitmask(wasm_f32x4_lt(a, b))); }
    static v128_t where_less(v128_t a, v128_t b, v128_t value) { return wasm_v128_and(wasm_f32x4_lt(a, b), value); }
};

using Floats = TwoHalves<Half>;

#include "base/simd/kernels.inl"

}  // namespace

const Kernels* wasm_kernels() {
    return &kernels;
}

}  // namespace sunder

#else

const sunder::Kernels* sunder::wasm_kernels() {
    return nullptr;
}

#endif
