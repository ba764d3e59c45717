#include <algorithm>

#include "base/random.h"
#include "base/sort_distinct.h"
#include "matter/grid/edit_job.h"

// What an EditJob does to voxels and pixels.

namespace sunder::cells {
namespace {

/// Calls `visit(row, first)` with the number and the first site of each row of a box in a brick.
template <class Visit>
void for_each_row(const Form& form, const CellBox& box, Visit visit) {
    for (i32 z = box.low.z; z < box.high.z; ++z) {
        for (i32 y = box.low.y; y < box.high.y; ++y)
            visit(static_cast<u32>(z * form.size().y + y), Int3{box.low.x, y, z});
    }
}

/// Anything that rises with the distance.
double distance_by(Norm norm, DVec3 offset) {
    return norm == Norm::euclidean   ? length_squared(offset)
           : norm == Norm::manhattan ? sum_of(abs(offset))
                                     : largest(abs(offset));
}

}  // namespace

bool EditJob::cut_blocks(Int3 brick, const Clod& clod) {
    Brush& brush = room_->brush;
    Buffer<u64>& kept = room_->rows;
    Buffer<u64>& taken = room_->other_rows;
    kept.assign(clod.rows);
    taken.assign(kept.size(), 0);
    const CellBox box = sites_in(brick);
    const i32 count = box.high.x - box.low.x;
    u64 any_taken = 0;
    u64 any_sheltered = 0;
    for_each_row(form_, box, [&](u32 row, Int3 first) {
        if ((kept[row] & contour::bits_between(box.low.x, box.high.x)) == 0) return;
        const u64 sheltered = kept[row] & brush.sheltered(form_.first_of(brick) + first, count) << first.x;
        taken[row] = kept[row] & ~sheltered & brush.inside(form_.first_of(brick) + first, count) << first.x;
        kept[row] &= ~taken[row];
        any_taken |= taken[row];
        any_sheltered |= sheltered;
    });
    const bool is_slice = cut_.type == Cut::Type::slice;
    const bool is_all_taken = std::all_of(kept.begin(), kept.end(), [](u64 row) { return row == 0; });
    if (any_taken == 0 || (is_slice && (is_all_taken || any_sheltered != 0))) return false;
    add_heirs(brick, kept, clod.values);
    if (is_slice || cut_.keeps_matter) add_heirs(brick, taken, clod.values, is_slice ? 0 : 1);
    return true;
}

bool EditJob::wear_blocks(Int3 brick, const Clod& clod) {
    Buffer<u64>& kept = room_->rows;
    Buffer<u64>& taken = room_->other_rows;
    kept.assign(clod.rows);
    taken.assign(kept.size(), 0);
    const CellBox box = sites_in(brick);
    const i32 count = box.high.x - box.low.x;
    const double per_depth = 1 / (cut_.radius * greater(1 - cut_.core, 1e-9));
    const Values& old = *clod.values;
    std::shared_ptr<Values> worn;
    bool has_changed = false;
    for_each_row(form_, box, [&](u32 row, Int3 first) {
        u64 cells = kept[row] >> first.x & low_bits(count);
        if (cells == 0) return;
        Brush::Distances distances;
        room_->brush.find_distances(form_.first_of(brick) + first, count, distances);
        for (cells &= ~room_->brush.sheltered(form_.first_of(brick) + first, count); cells != 0;) {
            const u32 offset = pop_lowest_bit(cells);
            if (distances[offset] >= 0) continue;
            const u32 index = form_.index_of(first) + offset;
            const double damage = cut_.power * lesser(-distances[offset] * per_depth, 1.0);
            const double wear =
                old.wear_at(index) + 255 * damage / shape_->style.palette[old.substance_at(index)].health + 0.5;
            if (wear < old.wear_at(index) + 1) continue;
            has_changed = true;
            if (wear >= 255) {
                taken[row] |= u64{1} << (first.x + offset);
                continue;
            }
            if (worn == nullptr) worn = copy_of(old);
            if (worn->wear.empty()) worn->wear.assign(form_.value_count(), 0);
            worn->wear[index] = static_cast<u8>(wear);
        }
        kept[row] &= ~taken[row];
    });
    if (!has_changed) return false;
    const ValuesPointer values = worn != nullptr ? worn : clod.values;
    add_heirs(brick, kept, values);
    if (cut_.chunks > 0) add_chunks(brick, values);
    return true;
}

// They lie evenly in the part of the crater that breaks cells of the usual health.
void EditJob::scatter_sites() {
    Random random(cut_.seed);
    const double radius = cut_.radius * greater(1 - (1 - cut_.core) / greater(cut_.power, 1.0), 0.25);
    const DVec3 spread{1, 1, form_.kind == Kind::sprite ? 0.0 : 1.0};
    room_->sites.clear();
    while (room_->sites.size() < cut_.chunks) {
        const DVec3 offset = random.in_box(-spread, spread);
        const double along = random.between(-1, 1);
        if (length_squared(offset) <= 1)
            room_->sites.push_back(times(cut_.at + cut_.sweep * along + offset * radius, spread));
    }
}

/// Of the cells in `other_rows`, which it uses up.
void EditJob::add_chunks(Int3 brick, const ValuesPointer& values) {
    Room& room = *room_;
    const Buffer<u64>& taken = room.other_rows;
    const DVec3 spread{1, 1, form_.kind == Kind::sprite ? 0.0 : 1.0};
    const CellBox all{{}, form_.size()};
    room.chunks.resize(form_.value_count());
    room.present.clear();
    for_each_row(form_, all, [&](u32 row, Int3 place) {
        for (u64 cells = taken[row]; cells != 0;) {
            place.x = static_cast<i32>(pop_lowest_bit(cells));
            const DVec3 point =
                times(form_.point_at(to_double(form_.first_of(brick) + place) + form_.site_shift()), spread);
            u16 nearest = 0;
            double least = std::numeric_limits<double>::max();
            for (u32 site = 0; site < room.sites.size(); ++site) {
                const double distance = distance_by(cut_.norm, room.sites[site] - point);
                nearest = distance < least ? static_cast<u16>(site) : nearest;
                least = lesser(least, distance);
            }
            room.chunks[form_.index_of(place)] = nearest;
            if (room.present.empty() || room.present.back() != nearest) room.present.push_back(nearest);
        }
    });
    sort_distinct(room.present);
    for (const u16 chunk : room.present) {
        room.rows.assign(taken.size(), 0);
        for_each_row(form_, all, [&](u32 row, Int3 first) {
            for (u64 cells = taken[row]; cells != 0;) {
                const u32 x = pop_lowest_bit(cells);
                room.rows[row] |= u64{room.chunks[form_.index_of(first) + x] == chunk} << x;
            }
        });
        add_heirs(brick, room.rows, values, chunk + 1U);
    }
}

bool EditJob::fill_blocks(Int3 brick, std::span<const u32> inputs) {
    Buffer<u64>& rows = room_->rows;
    rows.assign(form_.row_count(), 0);
    const u8 added = greater(substance(), u8{1});
    bool is_plain = true;
    for (const u32 input : inputs) {
        const Clod& clod = clod_of(input);
        for (u32 row = 0; row < rows.size(); ++row) rows[row] |= clod.rows[row];
        is_plain &= clod.values->substances.empty() && clod.values->substance == added && clod.values->wear.empty();
    }
    const CellBox box = sites_in(brick);
    const i32 count = box.high.x - box.low.x;
    u64 any_added = 0;
    for_each_row(form_, box, [&](u32 row, Int3 first) {
        if ((~rows[row] & contour::bits_between(box.low.x, box.high.x)) == 0) return;
        const Int3 site = form_.first_of(brick) + first;
        const u64 cells = (room_->brush.inside(site, count) & ~room_->brush.sheltered(site, count)) << first.x;
        any_added |= cells & ~rows[row];
        rows[row] |= cells;
    });
    if (any_added == 0) return false;

    const std::shared_ptr<Values> values = copy_of({{}, {}, {}, added});
    if (!is_plain) {
        values->spread(form_.value_count());
        values->wear.assign(form_.value_count(), 0);
    }
    for (const u32 input : inputs.first(is_plain ? 0 : inputs.size())) {
        const Clod& clod = clod_of(input);
        clod.for_each_cell(form_, [&](u32 index) {
            values->substances[index] = clod.values->substance_at(index);
            values->wear[index] = clod.values->wear_at(index);
        });
    }
    values->compact();
    add_heirs(brick, rows, values);
    return true;
}

}  // namespace sunder::cells
