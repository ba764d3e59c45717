#pragma once

#include "base/range.h"
#include "base/transform.h"
#include "geometry/cell/polytope.h"
#include "geometry/polygon/convex_parts.h"
#include "geometry/polygon/overlay.h"

namespace sunder::carve {

/// The box at the core of a rounded tool, from which the normals of its lining are taken.
struct Core {
    Frame frame;
    DVec3 half_size{};

    DVec3 normal_at(DVec3 point) const {
        const DVec3 own = frame.undo(point);
        return frame.turn(max(min(own, half_size), -half_size) - own);
    }
};

/// The intersection of half-spaces, which need not be bounded.
struct Brush {
    std::span<const Plane> planes;  ///< Their normals have unit length and point outward.
    u32 round_planes = 0;           ///< So many of the first stand for a curved surface around `core`.
    Core core;
};

inline GridPoint to_grid_point(DVec3 units) {
    const IVec3 whole = rounded(units);
    return {static_cast<i32>(whole.x), static_cast<i32>(whole.y), static_cast<i32>(whole.z)};
}

/// A brush made exact. It keeps its memory between calls.
struct BrushCell {
    /// Makes the part of a brush that is in `window`, and returns its bounds. Its faces are numbered as the planes are.
    Box cut(std::span<const Plane> planes, const Box& window);

    Grid grid{};
    Polytope polytope;
};

/// A tool as convex brushes that do not overlap. It keeps its memory between tools.
class Brushes {
public:
    /// The facets of a curve stray from it by `tolerance`, or by 0.4% of its radius if that is more, and never by more
    /// than 4%. They keep its volume.
    void set_rounded_box(const Frame& tool, DVec3 half_size, double radius, double tolerance);

    /// A box less all that is above any of `planes`, each of which is a unit normal and an offset in the tool's frame.
    void set_convex(const Frame& tool, DVec3 half_size, std::span<const Vec4> planes);

    /// The first ring less the others, as far as that is in `window`.
    void set_prism(const Frame& tool, std::span<const Vec2> points, std::span<const u32> ring_ends, double depth,
                   const Box& window);

    /// Takes a box that stands in `frame` out of the tool, as far as that is in `window`.
    void spare(const Box& box, const Frame& frame, const Box& window);

    u32 size() const { return count_of(brushes_); }
    Brush operator[](u32 index) const { return {part_of(planes_, brushes_[index]), round_planes_, core_}; }

private:
    /// A corner of a ring, and where the polygon kernel has it.
    struct Snapped {
        planar::Point point;
        DVec2 place;
    };

    void clear();
    void add_plane(const Frame& frame, DVec3 normal, double offset);
    void add_prism(const Frame& tool, std::span<const DVec2> corners, double depth);

    Buffer<Plane> planes_;
    Buffer<Range> brushes_;
    u32 round_planes_ = 0;
    Core core_;
    Buffer<Range> spared_;
    BrushCell cell_;

    Buffer<DVec2> ring_, spare_;
    Buffer<Snapped> snapped_;
    Buffer<planar::Point> corners_;
    Buffer<Range> polygons_;
    planar::Overlay overlay_;
    planar::Figures figures_;
    planar::ConvexSplitter splitter_;
};

}  // namespace sunder::carve
