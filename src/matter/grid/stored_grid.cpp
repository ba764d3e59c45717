#include <algorithm>

#include "base/cube_root.h"
#include "matter/grid/grid_shape.h"
#include "matter/grid/packing.h"
#include "matter/stretch.h"

// Terrain, voxels and sprites in assets, and their scaled and mirrored copies. docs/formats.md gives the layout.

namespace sunder {

// clang-format off
template <class A, Is<Substance> T> void fields(A& a, T& s) { a(s.material, s.health, s.color); }
// clang-format on

namespace cells {
namespace {

using Substances = std::array<u8, 4096>;

template <class Archive, class OwnForm, class OwnStyle>
void visit_header(Archive& archive, OwnForm& form, OwnStyle& style) {
    archive(form.kind, form.origin, form.cell, form.extent.x, form.extent.y, form.extent.z, form.is_interpolated);
    archive(style.uv_density, style.front, style.rim, style.collider_tolerance, style.is_mirrored);
}

/// Without the entries at its end that have the defaults.
Buffer<Substance> palette_of(const Style& style) {
    Buffer<Substance> palette;
    palette.assign(style.palette);
    while (!palette.empty() && hash_fields(palette.back()) == hash_fields(Substance())) palette.pop_back();
    return palette;
}

// Each substance is written as its difference from the one before, and a key of 0 ends the list.
void write_bricks(const GridShape& shape, ByteWriter& writer) {
    Substances substances;
    Buffer<u8> packed;
    for (u32 piece = 0; piece < shape.pieces.size(); piece = end_of(shape.pieces_in(shape.pieces[piece].brick))) {
        shape.read_brick(shape.pieces[piece].brick, substances);
        for (u32 index = count_of(substances); index-- > 1;) substances[index] ^= substances[index - 1];
        packed.clear();
        pack_bytes(substances, packed);
        writer(key_of(shape.pieces[piece].brick), packed);
    }
    writer(u32{0});
}

void read_bricks(const Form& form, ByteReader& reader, ShapeBuilder& builder) {
    Substances substances;
    for (u32 last = 0, key = reader.get<u32>(); key != 0; last = std::exchange(key, reader.get<u32>())) {
        const Int3 brick = brick_of(key);
        const CellBox inside = intersection(form.held_by(brick), {{}, form.extent});
        std::span<const u8> packed = reader.get_bytes();
        if (!reader.require(key > last && key_of(brick) == key && !inside.is_empty() &&
                            unpack_bytes(packed, substances) && packed.empty()))
            return;
        for (u32 index = 1; index < substances.size(); ++index) substances[index] ^= substances[index - 1];
        builder.add_blocks(brick, substances);
    }
}

/// A mirrored brick comes from two, unless the extent is a whole number of them.
void copy_bricks(const GridShape& shape, bool mirrors, ShapeBuilder& builder) {
    const Form& form = shape.form;
    const auto seen = [&](const CellBox& box) {
        return mirrors ? CellBox{{form.extent.x - box.high.x, box.low.y, box.low.z},
                                 {form.extent.x - box.low.x, box.high.y, box.high.z}}
                       : box;
    };
    Substances source, target;
    contour::for_each_in(form.bricks_over({{}, form.extent}), [&](Int3 brick) {
        const CellBox wanted = seen(intersection(form.held_by(brick), {{}, form.extent}));
        bool has_any = false;
        contour::for_each_in(form.bricks_over(wanted), [&](Int3 other) {
            if (shape.pieces_in(other).count == 0) return;
            if (!std::exchange(has_any, true)) target.fill(0);
            shape.read_brick(other, source);
            contour::for_each_in(intersection(wanted, form.held_by(other)), [&](Int3 cell) {
                target[form.index_of(seen({cell, cell + all_axes(1)}).low - form.first_of(brick))] =
                    source[form.index_of(cell - form.first_of(other))];
            });
        });
        if (has_any) builder.add_blocks(brick, target);
    });
}

}  // namespace

Status GridShape::write(ByteWriter& writer) const {
    writer(StoredKind::grid);
    visit_header(writer, form, style);
    writer(palette_of(style));
    form.is_field() ? source->write(form.extent, writer) : write_bricks(*this, writer);
    return {};
}

Status GridShape::stretch(const Stretch& map, std::string_view own_name, Shape& out) const {
    if (!map.is_along_axes())
        return {Error::malformed, "terrain, voxels and sprites can be scaled only along their own axes"};
    const DVec3 scale = abs(DVec3{map.x.x, map.y.y, map.z.z});
    Form own_form = form;
    own_form.origin = map.apply(form.box_of({{}, form.extent})).min;
    own_form.cell = to_float(times(to_double(form.cell), scale));
    if (const Status status = ShapeBuilder::check(own_form); !status) return status;

    const double mean = cube_root(std::abs(map.determinant()));
    Style own_style = style;
    own_style.is_mirrored = style.is_mirrored != map.mirrors();
    own_style.uv_density = static_cast<float>(std::clamp(style.uv_density / mean, 2e-6, 1e6));
    own_style.collider_tolerance = static_cast<float>(lesser(style.collider_tolerance * mean, 100.0));
    ShapeBuilder builder(own_form, own_style);
    form.is_field() ? builder.add_terrain(source) : copy_bricks(*this, map.mirrors(), builder);
    return builder.finish(own_name, out);
}

}  // namespace cells

Shape read_grid_shape(ByteReader& reader, std::string_view name) {
    cells::Form form;
    cells::Style style;
    Buffer<Substance> palette;
    cells::visit_header(reader, form, style);
    reader(palette);
    if (!reader.require(form.kind <= cells::Kind::sprite && cells::ShapeBuilder::check(form) &&
                        style.set_palette(palette)))
        return {};
    cells::ShapeBuilder builder(form, style);
    if (!form.is_field()) {
        cells::read_bricks(form, reader, builder);
    } else if (cells::SourcePointer source = cells::read_source(form.extent, reader)) {
        builder.add_terrain(std::move(source));
    }
    Shape shape;
    return reader.ok() && builder.finish(name, shape) ? shape : Shape();
}

}  // namespace sunder
