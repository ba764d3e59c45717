#pragma once

#include "geometry/mesh/welder.h"
#include "geometry/reshape/piece_surface.h"
#include "geometry/solid/prepared_data.h"

namespace sunder {

/// Moves the rims of cut faces onto the mesh's own edges, so that its triangles go whole to one piece or another. Where
/// a point goes depends only on the edge or triangle that it is in, so both sides agree. It keeps its memory.
class EdgeSnapper {
public:
    /// Points in edges and triangles that are longer than `longest` metres stay. Triangles are left to lose their area.
    void snap(const PreparedData& mesh, float longest, PieceSurface& surface);

private:
    void weld(PieceSurface& surface);

    Welder welder_;
    Buffer<Vec3> moved_;
};

}  // namespace sunder
