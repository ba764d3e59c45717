#include "geometry/patterns/plane_cells.h"

#include <algorithm>

namespace sunder {
namespace {

using Kind = FaceSource::Kind;

/// Mostly across the longest of the allowed axes, so that pieces stay stout.
DVec3 random_normal(DVec3 size, const SliceDef& def, Random& random) {
    const DVec3 allowed{def.x ? 1.0 : 0.0, def.y ? 1.0 : 0.0, def.z ? 1.0 : 0.0};
    const DVec3 luck = random.in_box({0.6, 0.6, 0.6}, {1, 1, 1});
    const u32 axis = largest_axis(times(times(size + DVec3{1, 1, 1}, luck), allowed));
    const DVec3 along = unit_axis<double>(axis);
    return along + times(random.direction(), DVec3{1, 1, 1} - along) * def.tilt;
}

}  // namespace

bool PlaneCells::build_arrangement(const Kernels& kernels, std::span<const GridPlane> planes, const Polytope& whole,
                                   u32 most) {
    clear();
    planes_.assign(planes);
    rough_planes_.clear();
    for (const GridPlane& plane : planes) rough_planes_.push_back(to_float_plane(plane));

    // Each cell is followed down the lower side of all later planes, and the upper sides become further cells.
    cells_.push_back(none);
    for (u32 cell = 0; cell < cells_.size(); ++cell) {
        u32 side = cells_[cell];
        polytope_ = whole;
        clip_to(kernels, side, polytope_);
        for (u32 plane = side == none ? 0 : sides_[side].source.index + 1; plane < planes.size(); ++plane) {
            if (!polytope_.is_parted_by(kernels, rough_planes_[plane])) continue;
            if (size() == most) return false;
            cells_.push_back(add_side(Kind::above, plane, side));
            side = add_side(Kind::below, plane, side);
            polytope_.clip(kernels, planes[plane], sides_[side].source);
        }
        cells_[cell] = side;
    }
    return true;
}

void PlaneCells::build_slices(std::span<const DVec3> samples, u32 count, const SliceDef& def, Random& random) {
    clear();
    samples_.resize(samples.size());
    for (u32 i = 0; i < samples.size(); ++i) samples_[i] = {samples[i], 0, i};
    slice(samples_, count, none, def, random);
}

void PlaneCells::clear() {
    planes_.clear();
    sides_.clear();
    cells_.clear();
}

u32 PlaneCells::add_side(Kind kind, u32 plane, u32 parent) {
    sides_.push_back({{kind, plane}, parent});
    return count_of(sides_) - 1;
}

void PlaneCells::clip_to(const Kernels& kernels, u32 side, Polytope& polytope) const {
    for (; side != none; side = sides_[side].parent) {
        const FaceSource source = sides_[side].source;
        const GridPlane& plane = planes_[source.index];
        polytope.clip(kernels, source.kind == Kind::below ? plane : plane.flipped(), source);
    }
}

// Nothing here depends on the order of `samples`, which nth_element leaves to the library.
void PlaneCells::slice(std::span<Sample> samples, u32 count, u32 parent, const SliceDef& def, Random& random) {
    if (count == 1) {
        cells_.push_back(parent);
        return;
    }
    Box box = empty_box();
    for (const Sample& sample : samples) enclose(box, to_float(sample.position));
    GridPlane plane = plane_through({}, random_normal(size_of(box), def, random));
    for (Sample& sample : samples) sample.height = dot(to_double(plane.normal), sample.position);

    const double share = random.between(0.3, 0.7);
    const u32 lower_cells = std::clamp(static_cast<u32>(round_even(share * count)), 1U, count - 1);
    const auto lower = static_cast<u32>(u64{samples.size()} * lower_cells / count);
    const auto is_lower = [](const Sample& a, const Sample& b) {
        return a.height != b.height ? a.height < b.height : a.number < b.number;
    };
    std::nth_element(samples.begin(), samples.begin() + lower, samples.end(), is_lower);
    const double highest_below = std::max_element(samples.begin(), samples.begin() + lower, is_lower)->height;
    plane.offset = to_offset((highest_below + samples[lower].height) / 2);

    const u32 index = count_of(planes_);
    planes_.push_back(plane);
    slice(samples.first(lower), lower_cells, add_side(Kind::below, index, parent), def, random);
    slice(samples.subspan(lower), count - lower_cells, add_side(Kind::above, index, parent), def, random);
}

}  // namespace sunder
