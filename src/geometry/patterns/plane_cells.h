#pragma once

#include "base/random.h"
#include "geometry/cell/polytope.h"
#include "sunder/fracture.h"

namespace sunder {

/// The cells of a binary space partition.
class PlaneCells {
public:
    /// Every plane cuts every cell of `whole` that it crosses. False if that makes more than `most` cells.
    [[nodiscard]] bool build_arrangement(const Kernels& kernels, std::span<const GridPlane> planes,
                                         const Polytope& whole, u32 most);

    /// Makes `count` cells by random planes. Each gets an equal share of `samples`, which are points of the matter in
    /// grid units, so that none is empty and cells are small where samples are dense. Needs a sample for each cell.
    void build_slices(std::span<const DVec3> samples, u32 count, const SliceDef& def, Random& random);

    u32 size() const { return count_of(cells_); }

    /// Cuts `polytope` down to the cell.
    void clip(const Kernels& kernels, u32 cell, Polytope& polytope) const { clip_to(kernels, cells_[cell], polytope); }

private:
    /// One side of a plane, within the side `parent`, or within everything if that is `none`.
    struct Side {
        FaceSource source;
        u32 parent;
    };

    struct Sample {
        DVec3 position;
        double height;
        u32 number;
    };

    void clear();
    u32 add_side(FaceSource::Kind kind, u32 plane, u32 parent);
    void clip_to(const Kernels& kernels, u32 side, Polytope& polytope) const;
    void slice(std::span<Sample> samples, u32 count, u32 parent, const SliceDef& def, Random& random);

    Buffer<GridPlane> planes_;
    Buffer<Side> sides_;
    Buffer<u32> cells_;  ///< The sides that nothing cuts further.
    Buffer<Sample> samples_;
    Buffer<FloatPlane> rough_planes_;
    Polytope polytope_;
};

}  // namespace sunder
