#pragma once

#include <cstdint>

namespace sunder {

/// An instruction set. All give the same bits; the choice is there for tests and measurements.
enum class Simd : std::uint8_t { best, scalar, sse2, avx2, neon, wasm };

/// Whether this build can use `simd` on this processor. Asking for one that it cannot use gives `best`.
bool is_available(Simd simd);

}  // namespace sunder
