#pragma once

#include "matter/grid/bricks.h"

namespace sunder::cells {

class Terrain final : public Bricks {
public:
    using Bricks::Bricks;

    bool is_ground() const override { return true; }
    float contact_gap() const override { return smallest(form_.cell) / 8; }

    BoundedSurface surface(u32 piece, SurfaceRoom& room) const override;
    std::span<const RaySpan> trace(u32 piece, const Ray& ray, SurfaceRoom& room) const override;
    std::optional<ContactPatch> embedded(u32 piece, const PlacedSurface& other, double gap) const override;
    void write_hulls(std::span<const u32> pieces, Workspace& workspace, Colliders& out) const override;

    Box reach_of(const TerrainBlock& block) const override;
    void write_block(const TerrainBlock& block, std::span<const u32> pieces, SurfaceRoom& room,
                     Mesh& mesh) const override;

private:
    void write_piece(u32 piece, std::span<const Seam> seams, bool is_bare, SurfaceRoom& room,
                     Mesh& mesh) const override;
    SideMask shared_whole(u32 piece, u32 side, u32 other) const;

    /// For the vertices and triangles that a mesher has just added.
    void add_looks(std::span<const u32> samples, const Values& values, Mesh& mesh) const;

    /// Whether a place in a brick, in cells from its corner, is in a piece.
    bool holds(const Clod& clod, DVec3 place) const;
};

}  // namespace sunder::cells
