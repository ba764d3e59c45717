#pragma once

#include "matter/grid/form.h"
#include "matter/tiled_matter.h"

namespace sunder::cells {

/// Where a cut lies among the sites of a grid.
class Reach {
public:
    Reach() = default;
    Reach(const Form& form, const Cut& cut);

    /// Around the bricks that it may change.
    Region region() const;

    Frame tool;
    DVec3 half_size{};  ///< Of a box along the tool's axes, which `radius` rounds.
    double radius = 0;
    bool is_plane = false;  ///< It has all that is at X < 0.
    CellBox sites{};        ///< Around those that it may change.

private:
    DVec3 low_{}, high_{};  ///< Around the cut, in the tool's frame.
    double margin_ = 0;
    Box around_sites_{};
    bool is_fill_ = false;
};

/// The shape of a cut, a row of sites at a time. The answer for a site does not depend on where its row begins, so
/// bricks agree on the samples that they share. It keeps its memory.
class Brush {
public:
    using Distances = std::array<double, 64>;

    /// `cut` must outlive its use.
    void set(const Form& form, const Cut& cut);
    const Reach& reach() const { return reach_; }

    /// Readies it for rows among some sites. Returns a distance that none of them is below, and one that none is above.
    DVec2 turn_to(const CellBox& sites);

    /// In metres, and negative inside. For a prism they are true only near its surface.
    void find_distances(const Int3& first, i32 count, Distances& out);

    /// A bit for each, from bit 0 on.
    u64 inside(Int3 first, i32 count);
    u64 sheltered(Int3 first, i32 count) const;

private:
    struct Edge {
        DVec2 from, to;
        u32 ring;
    };

    struct Crossing {
        double along;
        u32 ring;
        i32 change;
    };

    DVec3 row_start(Int3 first) const { return origin_ + steps_[1] * first.y + steps_[2] * first.z; }
    u64 inside_rings(Int3 first, i32 count);
    void find_prism_distances(Int3 first, i32 count, Distances& out);

    Form form_;
    const Cut* cut_ = nullptr;
    Reach reach_;
    DVec3 origin_{};              ///< Site 0 in the tool's frame,
    std::array<DVec3, 3> steps_;  ///< and the way to the next along each axis.
    Buffer<Edge> edges_, near_edges_;
    Buffer<Crossing> crossings_;
    Buffer<i32> windings_;
};

}  // namespace sunder::cells
