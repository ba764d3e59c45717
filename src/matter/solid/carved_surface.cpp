#include "matter/solid/carved_surface.h"

namespace sunder {

BoundedSurface CarvedSurface::whole(const std::shared_ptr<const carve::Carving>& carving) {
    if (held_.lock() != carving) within(*carving, {});
    held_ = carving;
    return {{points_, triangles_, carving->bounds}, runs_};
}

// A run gets the bounds of the patches that it is in.
BoundedSurface CarvedSurface::within(const carve::Carving& carving, const Region& region) {
    held_.reset();
    points_.clear();
    triangles_.clear();
    runs_.clear();
    for (const carve::Carving::Entry& entry : carving.entries) {
        if (!region.may_overlap(entry.bounds)) continue;
        if (triangles_.size() % BoundedSurface::run_length != 0) enclose(runs_.back(), entry.bounds);
        const u32 first = count_of(points_);
        points_.append(entry.patch->points);
        Triangle* next = triangles_.grow(entry.patch->faces.size());
        for (const carve::Face& face : entry.patch->faces)
            *next++ = {first + face.points[0], first + face.points[1], first + face.points[2]};
        while (runs_.size() * BoundedSurface::run_length < triangles_.size()) runs_.push_back(entry.bounds);
    }
    return {{points_, triangles_, carving.bounds}, runs_};
}

}  // namespace sunder
