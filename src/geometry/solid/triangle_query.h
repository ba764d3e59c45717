#pragma once

#include "geometry/solid/prepared_data.h"

namespace sunder {

/// Finds the triangles of a prepared mesh that may reach into an intersection of half-spaces: a cell, or a ray given as
/// two pairs of opposite planes and one across it. It misses none. It keeps its memory between runs.
class TriangleQuery {
public:
    struct Straddler {
        u32 triangle;
        Range planes;  ///< In `straddled`: the planes that it may cross, in rising order.
    };

    /// `planes` are in grid units, with unit normals.
    void run(const Kernels& kernels, const PreparedData& mesh, std::span<const FloatPlane> planes);

    /// For the ray in the planes `first` and `second` that starts at `start` and runs to its inside.
    void run_ray(const Kernels& kernels, const PreparedData& mesh, const FloatPlane& first, const FloatPlane& second,
                 const FloatPlane& start);

    Buffer<u32> inside;  ///< The triangles that are surely inside every plane.
    Buffer<Straddler> straddlers;
    Buffer<u32> straddled;

private:
    void visit_node(u32 index, Range active);
    void visit_leaf(u32 index, Range active);
    PlaneSubset subset(Range active) const;

    const Kernels* kernels_ = nullptr;
    const PreparedData* mesh_ = nullptr;
    const FloatPlane* planes_ = nullptr;

    /// Stacks, with a run for each level of the descent: the planes that cross the box there, and the lanes they cross.
    Buffer<u32> active_;
    Buffer<u8> reaching_;
};

}  // namespace sunder
