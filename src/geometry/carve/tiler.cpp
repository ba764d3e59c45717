#include "geometry/carve/tiler.h"

#include <algorithm>

namespace sunder::carve {
namespace {

constexpr u32 most_faces = 192;

/// No axis is halved more often, so two bytes count its steps.
constexpr u32 most_levels = 16;

u32 tile_in(u64 item) {
    return static_cast<u32>(item >> 32);
}

/// The level of the smallest tile that holds two different ones of the deepest.
u32 common_level(u32 a, u32 b) {
    return deepest_level - static_cast<u32>(std::bit_width(a ^ b));
}

}  // namespace

// Each level halves the longest side.
void Tiler::lay_out(const Box& space) {
    if (space.min == space_.min && space.max == space_.max) return;
    space_ = space;
    const DVec3 size = max(size_of(space), DVec3{1, 1, 1} * (largest(size_of(space)) * 0x1p-20));
    std::array<double, 3> sides{size.x, size.y, size.z};
    std::array<std::array<u32, most_levels>, 3> bits{};
    levels_ = {};
    for (u32 level = 0; level < deepest_level; ++level) {
        const u32 axis = largest_axis(DVec3{sides[0], sides[1], sides[2]});
        bits[axis][levels_[axis]++] = 1U << (deepest_level - 1 - level);
        sides[axis] = levels_[axis] < most_levels ? sides[axis] / 2 : 0;
    }
    steps_ = {(1U << levels_[0]) / size.x, (1U << levels_[1]) / size.y, (1U << levels_[2]) / size.z};
    spread_.assign(std::size_t{3} * 512, 0);
    for (u32 axis = 0; axis < 3; ++axis) {
        for (u32 bit = 0; bit < levels_[axis]; ++bit) {
            u32* table = &spread_[512 * axis + bit / 8 * 256];
            const u32 size_so_far = 1U << bit % 8;
            for (u32 low = 0; low < size_so_far; ++low)
                table[size_so_far + low] = table[low] | bits[axis][levels_[axis] - 1 - bit];
        }
    }
}

u32 Tiler::deepest_tile_of(const Draft& draft, u32 face) const {
    const Triangle& points = draft.faces[face].points;
    const DVec3 centroid = (draft.place(points[0]) + draft.place(points[1]) + draft.place(points[2])) * (1.0 / 3);
    const DVec3 place = times(centroid - to_double(space_.min), steps_);
    u32 tile = 1U << deepest_level;
    for (u32 axis = 0; axis < 3; ++axis) {
        const auto step = static_cast<u32>(std::clamp(component(place, axis), 0.0, (1U << levels_[axis]) - 1.0));
        tile |= spread_[512 * axis + step % 256] | spread_[512 * axis + 256 + step / 256];
    }
    return tile;
}

// Where there is no patch, it is the largest tile that holds none.
Tiler::Place Tiler::place_of(const Carving& carving, u32 deepest) {
    const Vector<Carving::Entry>& entries = carving.entries;
    const auto after = std::partition_point(
        entries.begin(), entries.end(), [&](const Carving::Entry& entry) { return start_of(entry.tile) <= deepest; });
    u32 level = 0;
    if (after != entries.begin()) {
        const u32 tile = after[-1].tile;
        if (deepest < end_of_tile(tile)) return {tile, static_cast<u32>(after - entries.begin()) - 1};
        level = common_level(start_of(tile), deepest) + 1;
    }
    if (after != entries.end()) level = greater(level, common_level(start_of(after->tile), deepest) + 1);
    return {deepest >> (deepest_level - level), none};
}

void Tiler::list(const Draft& draft, u32 face) {
    if (draft.is_live(face)) items_.push_back(u64{deepest_tile_of(draft, face)} << 32 | face);
}

void Tiler::open(Draft& draft, u32 entry) {
    if (std::exchange(is_open_[entry], u8{1}) != 0) return;
    draft.gather(entry);
    for (u32 face = draft.homes[entry].faces.first; face < end_of(draft.homes[entry].faces); ++face) list(draft, face);
}

Carving Tiler::write(Draft& draft) {
    const Carving& old = *draft.carving;
    lay_out(old.space);
    items_.clear();
    is_open_.assign(old.entries.size(), 0);
    for (u32 face = 0; face < draft.faces.size(); ++face) {
        if (draft.is_new(face)) list(draft, face);
    }
    for (u32 entry = 0; entry < old.entries.size(); ++entry) {
        if (draft.homes[entry].is_changed) open(draft, entry);
    }
    Place last{0, none};
    for (u32 index = 0; index < items_.size(); ++index) {
        const u32 deepest = tile_in(items_[index]);
        if (last.tile != 0 && deepest >= start_of(last.tile) && deepest < end_of_tile(last.tile)) continue;
        last = place_of(old, deepest);
        if (last.entry != none) open(draft, last.entry);
    }
    std::sort(items_.begin(), items_.end());

    Carving out;
    out.space = old.space;
    out.entries.reserve(old.entries.size() + 4);
    u32 kept = 0;
    const auto keep_before = [&](u32 start) {
        for (; kept < old.entries.size() && start_of(old.entries[kept].tile) < start; ++kept) {
            if (is_open_[kept] == 0) out.entries.push_back(old.entries[kept]);
        }
    };
    for (const u64* first = items_.begin(); first != items_.end();) {
        const u32 tile = place_of(old, tile_in(*first)).tile;
        const u64* end = std::partition_point(first, std::as_const(items_).end(),
                                              [&](u64 item) { return tile_in(item) < end_of_tile(tile); });
        keep_before(start_of(tile));
        write_tile(draft, tile, {first, end}, out);
        first = end;
    }
    keep_before(none);
    out.finish();
    return out;
}

void Tiler::write_tile(const Draft& draft, u32 tile, std::span<const u64> items, Carving& out) {
    if (items.size() > most_faces && level_of(tile) < deepest_level) {
        const auto middle = std::partition_point(items.begin(), items.end(),
                                                 [&](u64 item) { return tile_in(item) < end_of_tile(2 * tile); });
        const auto count = static_cast<std::size_t>(middle - items.begin());
        write_tile(draft, 2 * tile, items.first(count), out);
        write_tile(draft, 2 * tile + 1, items.subspan(count), out);
    } else if (!items.empty()) {
        faces_.clear();
        for (const u64 item : items) faces_.push_back(static_cast<u32>(item));
        const std::shared_ptr<Patch> patch = patch_of(draft, faces_);
        patch->finish(center_of(out.space));
        out.entries.push_back({tile, patch->bounds, patch});
    }
}

std::shared_ptr<Patch> Tiler::patch_of(const Draft& draft, std::span<const u32> faces) {
    while (numbers_.size() < draft.points.size()) numbers_.push_back(none);
    points_.clear();
    auto patch = share<Patch>();
    Face* next = patch->faces.grow(faces.size());
    for (const u32 face : faces) {
        *next = draft.faces[face];
        for (u32& point : next++->points) {
            if (numbers_[point] == none) {
                numbers_[point] = count_of(points_);
                points_.push_back(point);
            }
            point = numbers_[point];
        }
    }
    Vec3* position = patch->points.grow(points_.size());
    for (const u32 point : points_) {
        *position++ = draft.points[point];
        numbers_[point] = none;
    }
    return patch;
}

}  // namespace sunder::carve
