#pragma once

#include "geometry/patterns/matter_sampler.h"
#include "geometry/patterns/plane_cells.h"
#include "geometry/patterns/voronoi_cells.h"

namespace sunder {

/// The convex cells that a FractureDef asks for. It keeps its memory between builds.
class Partition {
public:
    /// `def` must have passed `check`.
    Status build(const Kernels& kernels, const PreparedData& mesh, const FractureDef& def);

    u32 size() const { return is_voronoi_ ? voronoi_.size() : planes_.size(); }

    /// The cell's number as the caller knows it: that of its site, if it has one.
    u32 label_of(u32 cell) const { return is_voronoi_ ? voronoi_.site_of(cell) : cell; }

    /// Whether some cells only fence the others in. Their matter is not to be cut.
    bool leaves_a_rest() const { return first_fence_site_ != none; }
    bool is_beyond_reach(u32 cell) const { return label_of(cell) >= first_fence_site_; }

    /// Cuts `polytope` down to the cell. Any number of threads may call it at once.
    void clip(const Kernels& kernels, u32 cell, VoronoiCells::Search& search, Polytope& polytope) const;

private:
    void scatter_around(const Kernels& kernels, const PreparedData& mesh, const FractureDef& def, u32 count,
                        Random& random);

    bool is_voronoi_ = true;
    u32 first_fence_site_ = none;
    VoronoiCells voronoi_;
    PlaneCells planes_;
    MatterSampler sampler_;
    Buffer<DVec3> points_;
    Buffer<GridPlane> given_planes_;
};

}  // namespace sunder
