#pragma once

#include "matter/surface/plate.h"

namespace sunder {

/// Finds what of a plate bears load. Splinters bear none, and small holes, with the notches that they make in its
/// borders, seldom take much away. It keeps its memory between calls.
class FlawFiller {
public:
    /// The holes and notches stay if they take over two thirds of a level, upright or diagonal line through one of
    /// them. Valid until the next call.
    planar::Figure filled(const SheetMap& map, const Plate& plate);

private:
    void fill(const Plate& plate);
    void add_ring(std::span<const planar::Point> ring, const planar::Bounds& cell);
    bool is_weak_along(DVec2 way, const planar::Bounds& flaw, const Plate& plate) const;
    void shave(const Plate& plate);
    bool is_splinter(planar::Point from, planar::Point tip, planar::Point to, const Plate& plate) const;

    double unit_ = 0;  ///< Metres.
    Buffer<planar::Point> points_;
    Buffer<planar::Contour> contours_;
    Buffer<planar::Bounds> flaws_;
};

}  // namespace sunder
