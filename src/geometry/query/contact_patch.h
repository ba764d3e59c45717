#pragma once

#include <optional>

#include "base/overlapping_pairs.h"
#include "base/transform.h"
#include "geometry/mesh/moments.h"
#include "geometry/polygon/shared_area.h"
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
    struct Facet {
        std::array<DVec3, 3> corners;
        DVec3 normal;
        double twice_area;
        Triangle points;

        /// Away from the edge that leaves a corner, and as long as that edge.
        DVec3 outward(u32 corner) const { return cross(corners[(corner + 1) % 3] - corners[corner], normal); }
        bool has_edge_against(const Facet& other) const;
    };

    class Sum;

    /// The facets of one surface that are still to be compared, and those that have been taken out as one face.
    struct Side {
        Buffer<NumberedBox> rest, face;
    };

    void gather(const PlacedSurface& own, const Box& region, float margin, Side& side);
    void add_pairs(std::span<NumberedBox> first, std::span<NumberedBox> second, double gap, Sum& sum) const;
    void add_largest_face(double gap, Sum& sum);
    void take_face(Side& side, DVec3 origin, DVec3 normal, double within) const;
    u32 add_region(std::span<const NumberedBox> face, const Frame& plane);

    Buffer<Facet> facets_;
    Side first_, second_;
    Buffer<NumberedBox> passed_over_;  ///< Of the first: faces with no large one against them.
    SharedAreas areas_;
    Buffer<DVec2> flat_points_;
    Buffer<Triangle> flat_triangles_;
};

/// Whether any of the surface lies in a box that stands in the frame that `frame` leads to.
bool reaches_into(const PlacedSurface& piece, const Box& box);

}  // namespace sunder
