#include "world/mass_sum.h"

namespace sunder {

void MassSum::end_run() {
    if (run_.measure == 0) return;
    const Frame& frame = part_->frame;
    const double density = part_->def.material.density;
    const DVec3 place = frame.apply(run_reference_);
    if (volume_ == 0) reference_ = place;
    const Moments weighted{run_.measure * density, frame.turn(run_.first) * density, frame.turn(run_.second) * density};
    points_ += weighted.shifted(place - reference_);
    inertia_ = inertia_ + frame.turn(run_inertia_) * density;
    volume_ += run_.measure;
    enclose(bounds_, frame.apply(run_bounds_));
    run_ = {};
    run_inertia_ = {};
    run_bounds_ = empty_box();
}

Mass MassSum::finish() {
    end_run();
    if (volume_ == 0) return {};
    const MassProperties spread = mass_properties(points_, reference_);
    return {points_.measure, volume_, spread.centroid, inertia_ + spread.inertia};
}

}  // namespace sunder
