#pragma once

#include "matter/grid/bricks.h"

namespace sunder::cells {

/// Voxels, and all that a sprite has in common with them.
class Blocks : public Bricks {
public:
    using Bricks::Bricks;

    BoundedSurface surface(u32 piece, SurfaceRoom& room) const final;
    std::span<const RaySpan> trace(u32 piece, const Ray& ray, SurfaceRoom& room) const final;
    DVec3 nearest(u32 piece, DVec3 point, SurfaceRoom& room) const final;
    void read_cells(u32 piece, Int3 first, Int3 size, std::span<u8> out) const final;
    void write_hulls(std::span<const u32> pieces, Workspace& workspace, Colliders& out) const override;

protected:
    void write_piece(u32 piece, std::span<const Seam> seams, bool is_bare, SurfaceRoom& room,
                     Mesh& mesh) const override;
};

}  // namespace sunder::cells
