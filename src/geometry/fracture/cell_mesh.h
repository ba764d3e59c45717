#pragma once

#include "geometry/fracture/fragment.h"

namespace sunder {

/// All the matter in one cell, before it is parted into fragments. SkinClipper makes the skin, and CapBuilder the caps.
struct CellMesh {
    /// Where the skin ends on a face of the cell, directed as the cap on that face needs it.
    struct Seam {
        u32 body;
        u32 face;
        DirectedEdge edge;
    };

    /// Where an edge of the cell passes through the skin. Going counter-clockwise around `face`, it leaves the matter.
    struct Piercing {
        u32 body;
        u32 face, other_face;
        u32 point;
    };

    /// A connected region of matter on a face of the cell.
    struct Cap {
        u32 body;
        FaceSource source;
        Vec3 normal;
        Range corners;
        Range triangles;  ///< Their indices count from the first of `corners`.
    };

    Buffer<Vec3> points;
    Buffer<DVec3> places;  ///< The same in grid units, as the exact tests see them. Set for points on faces only.
    Buffer<u32> bodies;    ///< Of each point.

    Buffer<SkinVertex> skin_vertices;
    Buffer<SkinTriangle> skin_triangles;
    Buffer<Seam> seams;
    Buffer<Piercing> piercings;

    Buffer<Cap> caps;
    Buffer<u32> cap_corners;
    Buffer<Triangle> cap_triangles;

    u32 add_point(Vec3 position, DVec3 place, u32 body) {
        points.push_back(position);
        places.push_back(place);
        bodies.push_back(body);
        return count_of(points) - 1;
    }

    void clear() {
        points.clear();
        places.clear();
        bodies.clear();
        skin_vertices.clear();
        skin_triangles.clear();
        seams.clear();
        piercings.clear();
        caps.clear();
        cap_corners.clear();
        cap_triangles.clear();
    }
};

}  // namespace sunder
