#include "matter/grid/grid_shape.h"

#include <algorithm>

#include "base/simd/byte_masks.h"
#include "matter/matter.h"

namespace sunder::cells {
namespace {

/// A brick has a piece for each lump in it, and noise has thousands.
constexpr u32 most_further_lumps = 100'000;

void add_bytes(FieldHasher& hash, std::span<const u8> bytes) {
    u64 sum = bytes.size();
    for (const u8 byte : bytes) sum = sum * 0x100000001b3 + byte;
    hash(sum);
}

}  // namespace

Status Style::set_palette(std::span<const Substance> own) {
    if (own.size() > palette.size()) return {Error::over_limit, "a palette has more than 256 substances"};
    std::copy(own.begin(), own.end(), palette.begin());
    return check();
}

Status Style::check() const {
    for (const Substance& substance : palette) {
        if (!is_between(substance.health, 0.001f, 1e12f))
            return {Error::malformed, "a substance's health is not from 0.001 to 1e12"};
        if (!is_finite(xyz(substance.color)) || !std::isfinite(substance.color.w))
            return {Error::not_finite, "a substance's colour is not finite"};
    }
    if (!is_between(uv_density, 1e-6, 1e6)) return {Error::malformed, "the UV density is not from 1e-6 to 1e6"};
    if (!is_between(collider_tolerance, 0, 100)) return {Error::malformed, "a collider tolerance is not from 0 to 100"};
    return {};
}

std::unique_ptr<Matter> GridShape::make_matter() const {
    return form.is_field() ? make_terrain(*this) : make_blocks(*this);
}

std::string_view GridShape::kind_name() const {
    return form.kind == Kind::terrain ? "terrain" : form.kind == Kind::voxels ? "voxels" : "sprite";
}

MaterialId GridShape::highest_material() const {
    if (form.kind == Kind::sprite) return greater(style.front, style.rim);
    MaterialId highest = 0;
    for (const Substance& substance : style.palette) highest = greater(highest, substance.material);
    return highest;
}

Range GridShape::pieces_in(Int3 brick) const {
    const u32 key = key_of(brick);
    const Summary* first =
        std::partition_point(pieces.begin(), pieces.end(), [&](const Summary& own) { return key_of(own.brick) < key; });
    const Summary* last = std::find_if(first, pieces.end(), [&](const Summary& own) { return own.brick != brick; });
    return {static_cast<u32>(first - pieces.begin()), static_cast<u32>(last - first)};
}

void GridShape::sample(Int3 first, i32 step, Values& out) const {
    constexpr i32 side = TerrainSource::side;
    if (!style.is_mirrored) return source->sample(first, step, out);
    source->sample({form.extent.x - first.x - (side - 1) * step, first.y, first.z}, step, out);
    for (Buffer<u8>* plane : {&out.levels, &out.substances}) {
        for (u8* row = plane->begin(); row != plane->end(); row += side) std::reverse(row, row + side);
    }
}

void GridShape::expand(u32 piece, contour::ComponentFinder& finder, Buffer<u64>& rows, Values& values) const {
    const Int3 brick = pieces[piece].brick;
    find_base(brick, values);
    contour::find_inside(form.field_of(brick, values.levels.data()), rows);
    u32 first = piece;
    while (first > 0 && pieces[first - 1].brick == brick) --first;
    if (first == piece && (piece + 1 == pieces.size() || pieces[piece + 1].brick != brick)) return;
    finder.begin({rows, form.size()});
    for (; first <= piece; ++first) finder.next(rows);
}

void GridShape::read_brick(Int3 brick, std::span<u8> out) const {
    std::fill(out.begin(), out.end(), u8{0});
    const Range numbers = pieces_in(brick);
    for (u32 number = numbers.first; number < end_of(numbers); ++number) {
        const Clod& clod = *clods[number];
        clod.for_each_cell(form, [&](u32 index) { out[index] = clod.values->substance_at(index); });
    }
}

ShapeBuilder::ShapeBuilder(const Form& form, const Style& style) : shape_(share<GridShape>()) {
    shape_->form = form;
    shape_->style = style;
    hash_('g', form.kind, form.origin, form.cell, form.is_interpolated);
    for (const Substance& substance : style.palette) {
        hash_(substance.health);
        shape_->has_colors |= form.kind != Kind::sprite && substance.color != Substance().color;
    }
}

// Far from the origin, floats could no longer tell a vertex of terrain from the sample beside it.
Status ShapeBuilder::check(const Form& form) {
    if (!is_finite(form.cell) || smallest(form.cell) < 0.001f || largest(form.cell) > 100)
        return {Error::malformed, "a cell or a thickness is not from 0.001 to 100 m"};
    if (!is_finite(form.origin)) return {Error::not_finite, "an origin is not finite"};
    if (smallest(form.extent) <= 0) return {Error::empty, "a grid has no cells"};
    if (form.kind == Kind::sprite && (largest(form.extent) > limits::sprite_side || form.extent.z != 1))
        return {Error::over_limit, "a sprite has more than 16,384 pixels a side"};
    if (form.kind != Kind::sprite && largest(form.extent) > limits::grid_side + 2 * form.apron())
        return {Error::over_limit, "a grid has more than 8,000 cells along an axis"};
    const DVec3 bricks = to_double(form.bricks_over({all_axes(0), form.extent}).high);
    if (bricks.x * bricks.y * bricks.z > limits::bricks)
        return {Error::over_limit, "a grid has more than 1,048,576 bricks of 4,096 cells"};
    if (largest(abs(form.place_of({}))) > 2 * limits::grid_side)
        return {Error::over_limit, "a grid begins more than 16,000 cells from its origin: move it by its placement"};
    return check_box(form.box_of({{}, form.extent}));
}

void ShapeBuilder::add_blocks(Int3 brick, std::span<const u8> substances) {
    if (further_lumps_ > most_further_lumps) return;
    const Form& form = shape_->form;
    const auto width = static_cast<u32>(form.size().x);
    rows_.resize(form.row_count());
    for (u32 row = 0; row < rows_.size(); ++row)
        rows_[row] = ~zero_bytes(&substances[row * width], width) & low_bits(width);
    const auto first = std::find_if(substances.begin(), substances.end(), [](u8 own) { return own != 0; });
    if (first == substances.end()) return;

    // What is empty counts as the first substance, so that a brick with one is uniform.
    std::array<u8, 4096> filled;
    u8 differences = 0;
    for (u32 index = 0; index < filled.size(); ++index) {
        filled[index] = substances[index] != 0 ? substances[index] : *first;
        differences |= filled[index] ^ *first;
    }
    for (u32 index = 0; index < filled.size(); index += 7) ++counts_[substances[index]];
    ++counts_[*first];
    const auto values = share<Values>();
    values->substance = *first;
    if (differences != 0) values->substances.assign(filled);
    hash_(*first);
    add_bytes(hash_, values->substances);

    const bool is_plain = differences == 0 && BitGrid{rows_, form.size()}.is_full();
    finder_.begin({rows_, form.size()});
    while (finder_.next(rows_)) {
        std::shared_ptr<const Clod> clod = is_plain ? full_clods_[*first] : nullptr;
        if (clod == nullptr) clod = share<Clod>(Clod{rows_, values});
        if (is_plain) full_clods_[*first] = clod;
        add_piece(brick, *shape_->clods.emplace_back(clod));
    }
}

void ShapeBuilder::add_terrain(SourcePointer source) {
    const Form& form = shape_->form;
    shape_->source = std::move(source);
    const auto values = share<Values>();
    Clod clod{{}, values};
    const Int3 last = form.extent - all_axes(1);
    contour::for_each_in({{}, Int3{last.x / 16, last.y / 16, last.z / 16} + all_axes(1)}, [&](Int3 brick) {
        if (further_lumps_ > most_further_lumps) return;
        shape_->find_base(brick, *values);
        contour::find_inside(form.field_of(brick, values->levels.data()), clod.rows);
        if (clod.sites(form).is_full()) {
            add_piece(brick, clod);
        } else {
            finder_.begin(clod.sites(form));
            while (finder_.next(clod.rows)) add_piece(brick, clod);
        }
        hash_(values->substance_at(0));
        add_bytes(hash_, values->substances);
    });
}

void ShapeBuilder::add_piece(Int3 brick, const Clod& clod) {
    const Form& form = shape_->form;
    const u32 number = count_of(shape_->pieces);
    further_lumps_ += number > 0 && shape_->pieces.back().brick == brick ? 1 : 0;
    const Summary summary = surveyor_.survey(form, brick, clod);
    hash_(key_of(brick), summary.mass.volume, summary.mass.centroid, summary.mass.inertia);
    HighSides high{};
    for (u32 axis = 0; axis < form.sides() / 2; ++axis) {
        if (!summary.is_full) high[axis] = side_of(clod.sites(form), 2 * axis + 1);
        if (summary.sides[2 * axis] == Summary::empty_side) continue;
        const SideMask low = side_of(clod.sites(form), 2 * axis);
        const Range others = shape_->pieces_in(brick - unit_axis<i32>(axis));
        for (u32 other = others.first; other < end_of(others); ++other) {
            const SideMask shared = low & high_side_of(other, axis);
            if (!shared.is_empty()) shape_->seams.push_back({other, number, section_of(form, 2 * axis + 1, shared)});
        }
    }
    shape_->pieces.push_back(summary);
    places_.push_back(summary.is_full ? none : count_of(high_sides_));
    if (!summary.is_full) high_sides_.push_back(high);
}

SideMask ShapeBuilder::high_side_of(u32 piece, u32 axis) const {
    return places_[piece] != none ? high_sides_[places_[piece]][axis] : full_side_of(shape_->form, 2 * axis + 1);
}

Status ShapeBuilder::finish(std::string_view name, Shape& out) {
    GridShape& shape = *shape_;
    if (shape.pieces.empty()) return {Error::empty, "a grid has no matter"};
    if (further_lumps_ > most_further_lumps)
        return {Error::over_limit, "a grid has more than 100,000 lumps that share a brick with another"};

    // A copy has no spare capacity.
    shape.pieces = Buffer<Summary>(shape.pieces);
    shape.seams = Buffer<BuiltSeam>(shape.seams);
    shape.bounds = empty_box();
    for (const Summary& piece : shape.pieces) enclose(shape.bounds, piece.bounds);
    if (!shape.form.is_field())
        shape.commonest = static_cast<u8>(std::max_element(counts_.begin() + 1, counts_.end()) - counts_.begin());
    shape.name.assign(name);
    shape.hash = hash_.value();
    out = Shape(shape_);
    return {};
}

}  // namespace sunder::cells
