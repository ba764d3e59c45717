#pragma once

#include <array>

#include "base/integers.h"
#include "base/vector.h"

namespace sunder::contour {

/// The passes of greedy meshing that go over every row of a grid, for one width and one instruction set.
struct RowPasses {
    /// Gives each row a bit for each value that is not 0.
    void (*find_solid)(const u8* values, Int3 size, u64* solid);

    /// For each axis, gives each row that has a voxel a bit for each value that equals the one before it along that
    /// axis. The bits of the first along it mean nothing.
    void (*compare)(const u8* values, Int3 size, const u64* solid, const std::array<u64*, 3>& alike);

    /// Swaps the numbers of bits and layers, for `side` layers of `height` rows. `side` is 4, 16 or 64.
    void (*transpose)(u64* rows, u32 side, u32 height);
};

const RowPasses& row_passes_for(i32 width);

/// For a width above 32. Null where the build or the processor lacks AVX2.
const RowPasses* avx2_row_passes();

}  // namespace sunder::contour
