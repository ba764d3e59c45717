#pragma once

#include "world/state.h"

namespace sunder {

/// Adds up pieces into the mass and bounds of an island, in the rest frame. Pieces of one part that come in a row are
/// summed in its own frame, and turned once.
class MassSum {
public:
    void add(const Part& part, const MassProperties& piece, const Box& bounds) {
        if (&part != part_) {
            end_run();
            part_ = &part;
            run_reference_ = piece.centroid;
        }
        const DVec3 offset = piece.centroid - run_reference_;
        run_ += {piece.volume, offset * piece.volume, outer(offset) * piece.volume};
        run_inertia_ = run_inertia_ + piece.inertia;
        enclose(run_bounds_, bounds);
    }

    void add(const Part& part, u32 piece) { add(part, part.matter->mass(piece), part.matter->bounds(piece)); }

    Mass finish();
    const Box& bounds() const { return bounds_; }  ///< After `finish`.

private:
    void end_run();

    const Part* part_ = nullptr;
    DVec3 run_reference_{};
    Moments run_;  ///< Of the pieces' centroids as points.
    Symmetric3 run_inertia_{};
    Box run_bounds_ = empty_box();

    DVec3 reference_{};
    Moments points_;  ///< The same, weighted by mass.
    Symmetric3 inertia_{};
    double volume_ = 0;
    Box bounds_ = empty_box();
};

}  // namespace sunder
