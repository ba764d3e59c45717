#pragma once

#include "base/range.h"
#include "matter/grid/terrain_source.h"
#include "matter/shape_data.h"

namespace sunder::cells {

/// How a shape looks, and how hard it is to dig.
struct Style {
    std::array<Substance, 256> palette{};
    float uv_density = 1;
    MaterialId front = 0;  ///< These three are of a sprite.
    MaterialId rim = 0;
    float collider_tolerance = 0;
    bool is_mirrored = false;  ///< Its source, or its image, runs the other way along X.

    Status set_palette(std::span<const Substance> own);
    Status check() const;
};

struct BuiltSeam {
    u32 a, b;  ///< By rising number, so the second is on a high side of the first.
    Section section;
};

/// Its pieces are in the order of the keys of their bricks.
class GridShape final : public ShapeData {
public:
    std::unique_ptr<Matter> make_matter() const override;

    std::string_view kind_name() const override;
    MaterialId highest_material() const override;
    Status write(ByteWriter& writer) const override;
    Status stretch(const Stretch& map, std::string_view own_name, Shape& out) const override;

    /// The numbers of the pieces in a brick.
    Range pieces_in(Int3 brick) const;

    /// For terrain: as TerrainSource::sample.
    void sample(Int3 first, i32 step, Values& out) const;

    /// For the others: fills `out` with the substance of each cell of a brick, or 0.
    void read_brick(Int3 brick, std::span<u8> out) const;

    /// What a Packer needs for a brick.
    void find_base(Int3 brick, Values& out) const {
        if (form.is_field()) sample(form.held_by(brick).low, 1, out);
    }

    /// For terrain: works out one of its pieces.
    void expand(u32 piece, contour::ComponentFinder& finder, Buffer<u64>& rows, Values& values) const;

    Form form;
    Style style;
    bool has_colors = false;
    u8 commonest = 0;  ///< Substance.

    SourcePointer source;                       ///< Terrain has this,
    Vector<std::shared_ptr<const Clod>> clods;  ///< and the others these.
    Buffer<Summary> pieces;
    Buffer<BuiltSeam> seams;
};

/// Makes the pieces of a shape, brick by brick in the order of their keys.
class ShapeBuilder {
public:
    ShapeBuilder(const Form& form, const Style& style);

    /// Whether a form is within the limits.
    static Status check(const Form& form);

    /// A substance for each cell of a brick of voxels or pixels, where 0 is empty.
    void add_blocks(Int3 brick, std::span<const u8> substances);

    /// All of a terrain.
    void add_terrain(SourcePointer source);

    Status finish(std::string_view name, Shape& out);

private:
    using HighSides = std::array<SideMask, 3>;

    void add_piece(Int3 brick, const Clod& clod);
    SideMask high_side_of(u32 piece, u32 axis) const;

    std::shared_ptr<GridShape> shape_;
    FieldHasher hash_;
    std::array<u64, 256> counts_{};
    std::array<std::shared_ptr<const Clod>, 256> full_clods_;
    Buffer<HighSides> high_sides_;  ///< Of the pieces that are not full.
    u32 further_lumps_ = 0;         ///< Beyond the first of each brick.
    Buffer<u32> places_;            ///< In that list, for each piece.
    Surveyor surveyor_;
    contour::ComponentFinder finder_;
    Buffer<u64> rows_;
};

/// These are defined with each kind.
std::unique_ptr<Matter> make_terrain(const GridShape& shape);
std::unique_ptr<Matter> make_blocks(const GridShape& shape);

}  // namespace sunder::cells
