#pragma once

#include "base/overlapping_pairs.h"
#include "geometry/fracture/assembly.h"

namespace sunder {

/// Finds what lies across each cut face. It keeps its memory between calls.
class ContactMatcher {
public:
    /// Fills the contacts and patches of `assembly`.
    void match(const Grid& grid, Assembly& assembly);

private:
    /// A flat on a cutting plane.
    struct Side {
        u32 fragment;
        Flat* flat;
    };

    struct FlatTriangle {
        std::array<DVec2, 3> corners;
        DVec2 low, high;
    };

    /// Coordinates in a cutting plane.
    struct Frame {
        DVec3 origin, right, up;
    };

    void match_across_plane(std::span<const u32> sides, const Grid& grid, Assembly& assembly);
    Moments shared_area(const Assembly& assembly, const Side& below, const Side& above);
    static void flatten(const Assembly& assembly, const Side& side, const Frame& frame, Buffer<FlatTriangle>& out);

    Buffer<Side> sides_;
    Groups planes_;
    Buffer<NumberedBox> boxes_;
    Buffer<FlatTriangle> lower_;
    Buffer<FlatTriangle> upper_;
};

}  // namespace sunder
