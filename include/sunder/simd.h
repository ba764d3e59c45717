#pragma once

#include <cstdint>

#include "sunder/export.h"

namespace sunder {

/// An instruction set. All give the same bits; the choice is there for tests and measurements.
enum class Simd : std::uint8_t { best, scalar, sse2, avx2, neon, wasm };

/// Whether this build can use `simd` on this processor. Asking for one that it cannot use gives `best`.
SUNDER_API bool is_available(Simd simd);

}  // namespace sunder
