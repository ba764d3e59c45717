#include "base/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64) || defined(__SSE2__)
#include <xmmintrin.h>
#define SUNDER_MXCSR
#elif !defined(__aarch64__) && !defined(__wasm__)
#include <cfenv>
#endif

namespace sunder {
namespace {

#if defined(SUNDER_MXCSR)

constexpr u64 standard_mode = 0x1f80;

// Setting it stalls the processor, and the flags that say what has happened are no part of a mode.
u64 exchange_mode(u64 mode) {
    constexpr u64 flags = 0x3f;
    const u64 old = _mm_getcsr();
    if ((old & ~flags) != (mode & ~flags)) _mm_setcsr(static_cast<u32>(mode));
    return old;
}

#elif defined(__aarch64__)

constexpr u64 standard_mode = 0;

u64 exchange_mode(u64 mode) {
    u64 old = 0;
    asm volatile("mrs %0, fpcr" : "=r"(old));
    asm volatile("msr fpcr, %0" : : "r"(mode));
    return old;
}

#elif defined(__wasm__)

// WebAssembly has one mode only.
constexpr u64 standard_mode = 0;

u64 exchange_mode(u64 mode) {
    return mode;
}

#else

constexpr u64 standard_mode = FE_TONEAREST;

u64 exchange_mode(u64 mode) {
    const auto old = static_cast<u64>(std::fegetround());
    std::fesetround(static_cast<int>(mode));
    return old;
}

#endif

}  // namespace

FloatMode::FloatMode() : saved_(exchange_mode(standard_mode)) {}

FloatMode::~FloatMode() {
    exchange_mode(saved_);
}

}  // namespace sunder
