#pragma once

#include "base/overlapping_pairs.h"
#include "geometry/fracture/assembly.h"
#include "geometry/polygon/shared_area.h"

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

    void match_across_plane(std::span<const u32> sides, const Grid& grid, Assembly& assembly);

    Buffer<Side> sides_;
    Groups planes_;
    Buffer<NumberedBox> boxes_;
    Buffer<DVec2> places_;
    SharedAreas areas_;
};

}  // namespace sunder
