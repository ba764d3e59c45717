#pragma once

#include "matter/solid/lump.h"

namespace sunder {

/// Puts the patches of a carved lump together for the questions that need one surface. It keeps its memory.
class CarvedSurface {
public:
    /// Valid until the next call. Asking for the same one again costs nothing.
    BoundedSurface whole(const std::shared_ptr<const carve::Carving>& carving);

    /// Of the patches that may overlap `region`, so it is open.
    BoundedSurface within(const carve::Carving& carving, const Region& region);

private:
    std::weak_ptr<const carve::Carving> held_;
    Buffer<Vec3> points_;
    Buffer<Triangle> triangles_;
    Buffer<Box> runs_;
};

}  // namespace sunder
