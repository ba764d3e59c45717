#include "geometry/contour/field_mesher.h"

// Marching squares on the sides of a field.

namespace sunder::contour {

void FieldMesher::add_cap(u32 side, const SideMask& inside, Caps caps) {
    const Cap cap{side, caps};
    const i32 width = component(field_.size, row_axis(side));
    const i32 height = component(field_.size, column_axis(side));
    u64 in_every_row = low_bits(width);
    for (i32 v = 0; v < height; ++v) in_every_row &= inside.rows[v];
    if (in_every_row == low_bits(width)) return add_whole_cap(cap);

    const auto whole_cells = [&](i32 v) {
        const u64 both = inside.rows[v] & inside.rows[v + 1];
        return caps == Caps::coarse ? both & both >> 1 : 0;
    };
    for (i32 v = 0, start = 0; v + 1 < height; ++v) {
        const u64 low = inside.rows[v];
        const u64 high = inside.rows[v + 1];
        const u64 whole = whole_cells(v);
        for (u64 cells = (low | high | (low | high) >> 1) & low_bits(width - 1) & ~whole; cells != 0;) {
            const u32 u = pop_lowest_bit(cells);
            const u64 corners = (low >> u & 3) | (high >> u & 2) << 1 | (high >> u & 1) << 3;
            add_cap_cell(cap, static_cast<i32>(u), v, static_cast<u32>(corners));
        }
        if (v + 2 < height && whole_cells(v + 1) == whole) continue;
        for_each_run(whole, [&](i32 first, i32 end) { add_cap_rectangle(cap, {first, start}, {end, v + 1}); });
        start = v + 1;
    }
}

void FieldMesher::add_whole_cap(Cap cap) {
    const Int2 last{component(field_.size, row_axis(cap.side)) - 1, component(field_.size, column_axis(cap.side)) - 1};
    if (cap.kind == Caps::coarse) return add_cap_rectangle(cap, {0, 0}, last);
    const u32 first = count_of(mesh_->positions);
    add_cap_vertex(cap, {last.x / 2, last.y / 2}, {});
    Int2 place{0, 0};
    for (const Int2 step : {Int2{1, 0}, Int2{0, 1}, Int2{-1, 0}, Int2{0, -1}}) {
        for (i32 count = std::abs(dot(step, last)); count > 0; --count, place = place + step)
            add_cap_vertex(cap, place, {});
    }
    add_fan(cap, first, true);
}

/// `corners` has a bit for each, in the order around the cell.
void FieldMesher::add_cap_cell(Cap cap, i32 u, i32 v, u32 corners) {
    const std::array<Int2, 4> ring{{{u, v}, {u + 1, v}, {u + 1, v + 1}, {u, v + 1}}};
    if (corners == 15) return add_cap_rectangle(cap, ring[0], ring[2]);
    const auto is_inside = [&](u32 place) { return (corners >> place % 4 & 1) != 0; };
    for (u32 before = 0; before < 4; ++before) {
        if (is_inside(before) || !is_inside(before + 1)) continue;
        const u32 first = count_of(mesh_->positions);
        u32 place = before + 1;
        add_cap_vertex(cap, ring[place % 4], ring[before] - ring[place % 4]);
        for (; is_inside(place); ++place) add_cap_vertex(cap, ring[place % 4], {});
        add_cap_vertex(cap, ring[(place - 1) % 4], ring[place % 4] - ring[(place - 1) % 4]);
        add_fan(cap, first);
    }
}

void FieldMesher::add_cap_rectangle(Cap cap, Int2 low, Int2 high) {
    const u32 first = count_of(mesh_->positions);
    for (const Int2 corner : {low, Int2{high.x, low.y}, high, Int2{low.x, high.y}}) add_cap_vertex(cap, corner, {});
    add_fan(cap, first);
}

/// At a sample in matter, or where the surface crosses the edge that leaves it by the step `toward`.
void FieldMesher::add_cap_vertex(Cap cap, Int2 inside, Int2 toward) {
    const Int3 place = place_on_side(field_.size, cap.side, inside.x, inside.y);
    const Int3 other = place_on_side(field_.size, cap.side, inside.x + toward.x, inside.y + toward.y);
    const Int3 low = min(place, other);
    float share = 0;
    if (other != place) {
        const i32 level = field_.levels[field_.index_of(low)];
        const i32 drop = level - field_.levels[field_.index_of(max(place, other))];
        share = field_.is_interpolated ? (static_cast<float>(level) - 127.5f) / static_cast<float>(drop) : 0.5f;
    }
    mesh_->positions.push_back(field_.position(low, to_float(abs(other - place)) * share));
    if (!has_normals_) return;

    const u32 index = field_.index_of(place);
    const Vec3 flat = unit_axis<float>(cap.side / 2) * (cap.side % 2 == 1 ? 1.0f : -1.0f);
    const auto slope = [&](u32 axis) {
        const i32 step = component(field_.strides(), axis);
        return static_cast<float>(field_.levels[index - step] - field_.levels[index + step]);
    };
    mesh_->normals.push_back(cap.kind == Caps::blended ? normalized(Vec3{slope(0), slope(1), slope(2)}, flat) : flat);
    samples_.push_back(index);
}

/// From the vertex `first` over all those after it.
void FieldMesher::add_fan(Cap cap, u32 first, bool is_closed) {
    const bool is_turned = (cap.side % 2 == 0) != (cap.side / 2 == 1);
    const u32 end = count_of(mesh_->positions);
    u32* index = mesh_->indices.grow(3 * (end - first - (is_closed ? 1 : 2)));
    for (u32 from = is_closed ? end - 1 : first + 1, to = first + (is_closed ? 1 : 2); to < end; from = to++) {
        *index++ = first;
        *index++ = is_turned ? to : from;
        *index++ = is_turned ? from : to;
    }
}

}  // namespace sunder::contour
