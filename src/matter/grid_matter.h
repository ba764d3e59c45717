#pragma once

#include "matter/tiled_matter.h"

namespace sunder {

inline constexpr Status lost_brick{Error::damaged, "the store did not return a brick as it was given"};

/// What a kind adds to TiledMatter if its tiles are bricks of cells, which can be filled as well as cut.
class GridMatter : public TiledMatter {
public:
    GridMatter* as_grid() final { return this; }

    double slit_width() const final { return 1.01 * cell(); }

    virtual CellLayout layout() const = 0;

    /// Metres: the side of a cell, where those differ the longest that is not a sprite's thickness.
    virtual double cell() const = 0;

    /// Metres within which things touch it, if that is more than the world's own gap.
    virtual float contact_gap() const { return 0; }

    /// Whether a fill is within the limit on bricks.
    virtual bool can_take(const Cut& fill) const = 0;

    /// For ground: the part of another's surface that lies in a piece, or faces it within `gap`. It faces the other.
    virtual std::optional<ContactPatch> embedded(u32 /*piece*/, const PlacedSurface& /*other*/, double /*gap*/) const {
        return std::nullopt;
    }

    /// Pieces with numbers below this are as the shape has them. `find_inner_bonds` lists their bonds at any time.
    virtual u32 built_pieces() const = 0;

    /// Around all that the mesh of a block depends on.
    virtual Box reach_of(const TerrainBlock& /*block*/) const { return empty_box(); }

    /// `pieces` are those to be shown, in rising order.
    virtual void write_block(const TerrainBlock& /*block*/, std::span<const u32> /*pieces*/, SurfaceRoom& /*room*/,
                             Mesh& /*mesh*/) const {}

    /// As `World::read_cells`, but it writes only where the piece has a cell.
    virtual void read_cells(u32 /*piece*/, Int3 /*first*/, Int3 /*size*/, std::span<u8> /*out*/) const {}

    /// `store` may be null. Neither call changes the state.
    virtual void unload(PieceId piece, RegionStore* store) = 0;
    virtual bool reload(u32 piece) = 0;

    /// How often the store has failed to return a piece.
    virtual u64 losses() const = 0;
};

}  // namespace sunder
