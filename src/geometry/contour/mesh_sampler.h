#pragma once

#include "geometry/contour/field.h"
#include "sunder/mesh.h"

// From a closed mesh to a grid, by lines through every row of it along each axis. Shells may overlap.

namespace sunder::contour {

/// Points that are `cell` apart, from `origin` on.
struct SampleGrid {
    DVec3 origin;
    DVec3 cell;
    Int3 size;

    std::size_t count() const { return static_cast<std::size_t>(size.x) * size.y * size.z; }
    std::size_t index_of(Int3 place) const {
        return (static_cast<std::size_t>(place.z) * size.y + place.y) * size.x + place.x;
    }
};

/// Replaces `out` with 0 for each point outside, and otherwise 1 more than the material of a face near it, up to 255.
/// With `keeps_thin_parts`, matter that passes between two points gets the nearer one.
void sample_materials(const MeshView& mesh, const SampleGrid& grid, bool keeps_thin_parts, Buffer<u8>& out);

/// Replaces `out` with the level of each point.
void sample_levels(const MeshView& mesh, const SampleGrid& grid, Buffer<u8>& out);

}  // namespace sunder::contour
