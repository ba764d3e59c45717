#pragma once

#include <optional>

#include "base/overlapping_pairs.h"
#include "base/transform.h"
#include "geometry/mesh/moments.h"
#include "geometry/query/surface_queries.h"

namespace sunder {

/// Faces are opposite if the cosine between their normals is below minus this: about 8°.
inline constexpr double least_facing = 0.99;

/// The area over which two things touch.
struct ContactPatch {
    double area;
    DVec3 centroid;
    DVec3 normal;  ///< From the first toward the second.
    Symmetric3 section;
};

inline ContactPatch placed(const ContactPatch& patch, const Frame& frame) {
    return {patch.area, frame.apply(patch.centroid), frame.turn(patch.normal), frame.turn(patch.section)};
}

struct PlacedSurface {
    BoundedSurface surface;
    const Frame& frame;
};

/// Finds contacts as exact polygons. Faces touch where they face each other within `gap`; touching along an edge or at
/// a corner is no contact. It keeps its memory between calls.
class PatchFinder {
public:
    std::optional<ContactPatch> between(const PlacedSurface& first, const PlacedSurface& second, double gap);

    /// With immovable ground, in which matter may also be sunk: then all of its surface in there counts.
    static std::optional<ContactPatch> with_anchor(const PlacedSurface& piece, const Box& anchor, double gap);

    /// As `between`, for boxes in one frame.
    static std::optional<ContactPatch> between_boxes(const Box& first, const Box& second, double gap);

private:
    void gather(const PlacedSurface& own, const Box& region, float margin);

    Buffer<std::array<DVec3, 3>> triangles_;
    Buffer<DVec3> normals_;
    Buffer<NumberedBox> boxes_;
};

/// Whether any of the surface lies in a box that stands in the frame that `frame` leads to.
bool reaches_into(const PlacedSurface& piece, const Box& box);

}  // namespace sunder
