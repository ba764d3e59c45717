#pragma once

#include "geometry/contour/bit_grid.h"
#include "geometry/contour/row_passes.h"
#include "sunder/contour.h"

namespace sunder::contour {

/// Greedy meshing of voxels, a row of 64 at a time. It keeps its memory between calls.
class QuadMesher {
public:
    /// Appends the faces of `solid`. Those of different `values`, which may be null, are not merged. Faces on the sides
    /// of the grid are left out where `covered`, which may be null too, has a bit; with it, the grid is at most 17 a
    /// side.
    void add(const BitGrid& solid, const u8* values, const std::array<SideMask, 6>* covered, Buffer<Quad>& out);

private:
    void compare_values();
    void turn_over();

    /// Each returns how many rows have any.
    u32 find_faces_along_y(bool is_high, const SideMask* covered);
    u32 find_faces_along_layers(bool is_high, const u64* covered);

    template <u32 side>
    void merge(u32 count, Buffer<Quad>& out);

    /// The faces along X are found with X and Z swapped, so that they too have their runs in rows.
    Int3 size_{};
    Int3 strides_{};  ///< In `values_`.
    const u8* values_ = nullptr;
    const RowPasses* passes_ = nullptr;
    Buffer<u64> solid_;
    std::array<Buffer<u64>, 3> alike_;  ///< Voxels with the value of the one before them along each axis.
    Buffer<u64> faces_;                 ///< Those of one side that are still to be merged. Between sides it has none.
    Buffer<u32> with_faces_;            ///< The row, its Y and its layer.
};

}  // namespace sunder::contour
