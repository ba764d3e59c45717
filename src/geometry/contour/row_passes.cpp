#include "geometry/contour/row_passes.h"

#include "base/simd/byte_masks.h"

namespace sunder::contour {
namespace {

#include "geometry/contour/row_passes.inl"

}  // namespace

const RowPasses& row_passes_for(i32 width) {
    if (const RowPasses* wide = width > 32 ? avx2_row_passes() : nullptr) return *wide;
    return *with_byte_rows(static_cast<u32>(width), [](auto rows) { return &passes<decltype(rows)>; });
}

}  // namespace sunder::contour
