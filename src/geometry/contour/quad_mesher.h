#pragma once

#include "geometry/contour/bit_grid.h"
#include "sunder/contour.h"

namespace sunder::contour {

/// Greedy meshing of voxels, a row of 64 at a time. It keeps its memory between calls.
class QuadMesher {
public:
    /// Appends the faces of `solid`. Those of different `values`, which may be null, are not merged. Faces on the sides
    /// of the grid are left out where `covered`, which may be null too, has a bit.
    void add(const BitGrid& solid, const u8* values, const std::array<SideMask, 6>* covered, Buffer<Quad>& out);

private:
    struct Row {
        std::array<u64, 6> faces;  ///< Those that are still to be merged.
        std::array<u64, 3> alike;  ///< Voxels with the value of the one before them along each axis.
    };

    struct Place {
        u32 row;
        u8 y, z;
    };

    void find_faces(const BitGrid& solid, const std::array<SideMask, 6>* covered);
    void compare_values(Place place);
    template <u32 side>
    void merge_along_rows(Buffer<Quad>& out);
    template <u32 side>
    void merge_across_rows(Buffer<Quad>& out);
    u8 value_at(u32 row, u32 x) const { return values_ != nullptr ? values_[row * size_.x + x] : 0; }

    Int3 size_{};
    const u8* values_ = nullptr;
    Buffer<Row> rows_;  ///< With a spare layer. Between calls none has a face.
    std::array<Buffer<Place>, 6> with_faces_;
};

}  // namespace sunder::contour
