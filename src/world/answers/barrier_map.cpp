#include "world/answers/barrier_map.h"

namespace sunder {
namespace {

/// How many steps cover a length. The slack keeps the rounding of floats from adding one.
double steps_in(double length, double step) {
    return greater(1.0, std::ceil(length / step - 1e-3));
}

double volume_of(const Box& box) {
    const DVec3 size = max(size_of(box), {});
    return size.x * size.y * size.z;
}

}  // namespace

bool BarrierMap::is_valid(const BarrierDef& def) {
    const auto is_length = [](float value) { return value >= 0 && value <= limits::world_coordinate; };
    if (!check_box(def.box) || !check(def.placement) || !is_length(def.body.x) || !is_length(def.body.y)) return false;
    const DVec3 size = size_of(def.box);
    return is_length(def.cell) && def.cell >= 0.001f && smallest(size) >= 0.001 &&
           steps_in(size.x, def.cell) * steps_in(size.y, def.cell) <= limits::barrier_cells;
}

BarrierMap::BarrierMap(const BarrierDef& def, const State& state, MapRoom& room)
    : box_(def.box), frame_(def.placement), inverse_(frame_.inverse()) {
    const DVec3 size = size_of(box_);
    grid_.origin = {box_.min.x, box_.min.y};
    grid_.columns = static_cast<u32>(steps_in(size.x, def.cell));
    grid_.rows = static_cast<u32>(steps_in(size.y, def.cell));
    grid_.step = {size.x / grid_.columns, size.y / grid_.rows};
    if (def.body.x > 0 && def.body.y > 0) {
        body_.width = static_cast<u32>(steps_in(def.body.x, grid_.step.x));
        body_.height = static_cast<u32>(steps_in(def.body.y, grid_.step.y));
    }
    gaps_.assign(grid_.count(), {0, 0});
    measure(state, grid_.all(), room);
}

bool BarrierMap::update(const State& state, const Box& changed, MapRoom& room) {
    const Box own = inverse_.apply(changed);
    if (!overlap(own, box_)) return false;
    const CellBlock block = grid_.under({own.min.x, own.min.y}, {own.max.x, own.max.y});
    if (block.area() == 0) return false;
    measure(state, block, room);

    bool matters = false;
    const Gap* before = room.before.begin();
    grid_.for_each(block, [&](u32 cell) {
        const bool was_free = (before++)->to_touch == Gap::whole;
        const bool is_free = gaps_[cell].to_touch == Gap::whole;
        matters = matters || (was_free != is_free && (was_free || has_room_across(cell)));
    });
    return matters && body_.area() > 0;
}

/// Whether the free cells in the row of a free one are as wide as the body.
bool BarrierMap::has_room_across(u32 cell) const {
    const u32 row = cell - cell % grid_.columns;
    u32 first = cell;
    u32 end = cell;
    while (first > row && gaps_[first - 1].to_touch == Gap::whole) --first;
    while (end < row + grid_.columns && gaps_[end].to_touch == Gap::whole) ++end;
    return end - first >= body_.width;
}

/// What only touches an end of the box is not in it.
Box BarrierMap::view_of(const CellBlock& block) const {
    const DVec2 low = grid_.low(block);
    const DVec2 high = grid_.high(block);
    return {to_float(DVec3{low.x, low.y, box_.min.z + CoverageMeter::seam}),
            to_float(DVec3{high.x, high.y, box_.max.z - CoverageMeter::seam})};
}

std::span<const u32> BarrierMap::nodes_in(const State& state, const Box& view, MapRoom& room) const {
    return room.finder.in_island(state, ground, Region::of_box(view).undone(inverse_));
}

void BarrierMap::add_shadow(const State& state, u32 node, const Box& view, MapRoom& room) const {
    const Part& part = state.part_of_node(node);
    const bool is_clear = part.def.material.is_clear;
    Shadows& shadows = room.shadows;
    std::optional<Slab> slab =
        part.tiled != nullptr ? part.tiled->slab(state.graph.node(node).id.number) : std::nullopt;
    if (slab) slab->frame = inverse_.after(part.frame).after(slab->frame);
    const std::size_t first = shadows.all_rings.size();
    if (slab && add_outline(*slab, view, CoverageMeter::seam, shadows.all_rings)) {
        if (!is_clear) shadows.opaque_rings.append(std::span(shadows.all_rings).subspan(first));
        return;
    }
    const PlacedSurface piece = state.surface_of(node, room.surface);
    room.silhouettes.add({piece.surface, inverse_.after(piece.frame)}, view, is_clear ? shadows.clear : shadows.opaque);
}

void BarrierMap::measure(const State& state, const CellBlock& block, MapRoom& room) {
    const Box view = view_of(block);
    room.shadows.opaque.clear();
    room.shadows.clear.clear();
    room.shadows.opaque_rings.clear();
    room.shadows.all_rings.clear();
    for (const u32 node : nodes_in(state, view, room)) add_shadow(state, node, view, room);
    room.before.clear();
    grid_.for_each(block, [&](u32 cell) {
        room.before.push_back(gaps_[cell]);
        gaps_to_sight_ -= gaps_[cell].to_sight;
        gaps_to_touch_ -= gaps_[cell].to_touch;
    });
    room.meter.measure(room.shadows, grid_, block, gaps_);
    grid_.for_each(block, [&](u32 cell) {
        gaps_to_sight_ += gaps_[cell].to_sight;
        gaps_to_touch_ += gaps_[cell].to_touch;
    });
}

BarrierInfo BarrierMap::info(const State& state, MapRoom& room) const {
    double kilograms = 0;
    for (const u32 node : nodes_in(state, view_of(grid_.all()), room)) {
        const Part& part = state.part_of_node(node);
        const u32 piece = state.graph.node(node).id.number;
        const Box bounds = inverse_.after(part.frame).apply(part.matter->bounds(piece));
        const double inside = volume_of(intersection(bounds, box_));
        if (inside > 0)
            kilograms += part.def.material.density * part.matter->mass(piece).volume * inside / volume_of(bounds);
    }
    const double area = size_of(box_).x * size_of(box_).y;
    const auto area_of = [&](u64 gaps) { return area * (static_cast<double>(gaps) / Gap::whole / grid_.count()); };
    const double open = area_of(gaps_to_touch_);
    return {area, open, area_of(gaps_to_sight_), open < area ? kilograms / (area - open) : 0};
}

BarrierRectangle BarrierMap::rectangle_of(const CellBlock& block) const {
    const Box view = view_of(block);
    const DVec2 low = grid_.low(block);
    const DVec2 high = grid_.high(block);
    const auto corner = [&](double x, double y) { return frame_.apply(DVec3{x, y, center_of(box_).z}); };
    return {{{view.min.x, view.min.y}, {view.max.x, view.max.y}},
            {corner(low.x, low.y), corner(high.x, low.y), corner(high.x, high.y), corner(low.x, high.y)}};
}

}  // namespace sunder
