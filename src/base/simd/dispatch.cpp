#include <initializer_list>

#include "base/simd/kernels.h"

namespace sunder {
namespace {

const Kernels* find_kernels(Simd simd) {
    switch (simd) {
        case Simd::scalar:
            return scalar_kernels();
        case Simd::sse2:
            return sse2_kernels();
        case Simd::avx2:
            return avx2_kernels();
        case Simd::neon:
            return neon_kernels();
        case Simd::wasm:
            return wasm_kernels();
        default:
            return nullptr;
    }
}

}  // namespace

bool is_available(Simd simd) {
    return simd == Simd::best || find_kernels(simd) != nullptr;
}

const Kernels& kernels_for(Simd simd) {
    for (const Simd choice : {simd, Simd::avx2, Simd::sse2, Simd::neon, Simd::wasm}) {
        if (const Kernels* kernels = find_kernels(choice)) return *kernels;
    }
    return *scalar_kernels();
}

}  // namespace sunder
