#pragma once

#include <array>
#include <cstdint>

#include "sunder/ids.h"
#include "sunder/math.h"

// What a wall means for play: where it can be passed, heard and seen through. docs/gameplay.md is the manual.

namespace sunder {

/// A box around a wall, a floor or a hatch, which is looked through along its own Z. Whatever stands in it counts, of
/// any part and kind; bodies do not.
struct BarrierDef {
    Box box;  ///< In the frame of `placement`.
    Transform placement{};
    Vec2 body{0.6f, 1.2f};  ///< Metres along X and Y that an opening must have. With a zero, none are looked for.
    float cell = 0.025f;    ///< Metres, at least 0.001: the step of openings and occluders. Areas do not depend on it.
};

struct BarrierInfo {
    double area;              ///< m², of the box's face.
    double open_area;         ///< m² in which nothing stands.
    double see_through_area;  ///< m² in which nothing stands but clear matter. It includes `open_area`.
    double areal_mass;        ///< kg/m²: the mean over what is not open.
};

/// Where an opening or an occluder is.
struct BarrierRectangle {
    Rectangle place;               ///< In the frame of the barrier's placement.
    std::array<DVec3, 4> corners;  ///< In world space, halfway through the box; counter-clockwise seen from its +Z.
};

/// A way through all the layers of a barrier that its body fits.
struct Opening : BarrierRectangle {
    OpeningId id;  ///< It stays while the opening grows or shrinks.
    BarrierId barrier;
};

struct OpeningChanged : Opening {
    enum class Kind : std::uint8_t { appeared, resized, closed };
    Kind kind;
};

struct OccluderQuery {
    std::uint32_t count = 8;  ///< At most, and up to limits::barrier_rectangles.
    float least_area = 0.1f;  ///< m² that an occluder must have.
    float ignored_hole = 0;   ///< m². A hole, or a cluster of holes in neighbouring cells, up to this may be covered.
};

}  // namespace sunder
