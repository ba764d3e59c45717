#include <algorithm>

#include "base/simd/byte_masks.h"
#include "matter/grid/edit_job.h"

// What an EditJob does to terrain. Every step gives a sample the same value in each brick that holds it.

namespace sunder::cells {
namespace {

using contour::to_level;
using Levels = std::array<u8, 32>;

/// Calls `visit(first)` with the first site of each row of a box.
template <class Visit>
void for_each_row(const CellBox& box, Visit visit) {
    contour::for_each_in({box.low, {lesser(box.low.x + 1, box.high.x), box.high.y, box.high.z}}, visit);
}

/// Of the distances from a brush, which are depths in what it leaves.
Levels levels_of(const Brush::Distances& distances, i32 count, double per_metre) {
    Levels levels;

    // In whole blocks, as the brush gives them, so that it compiles to vector instructions.
    for (i32 block = 0; block < count; block += 4) {
        for (i32 i = block; i < block + 4; ++i) levels[i] = to_level(distances[i] * per_metre);
    }
    return levels;
}

bool are_equal(const Buffer<u8>& a, const Buffer<u8>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end());
}

}  // namespace

bool EditJob::cut_field(Int3 brick, const Clod& clod) {
    const bool is_slice = cut_.type == Cut::Type::slice;
    u64 sheltered = 0;
    for_each_row({{}, is_slice && !cut_.shelters.empty() ? form_.size() : Int3{}}, [&](Int3 first) {
        sheltered |=
            clod.sites(form_).row(first.y, first.z) & room_->brush.sheltered(form_.first_of(brick) + first, 17);
    });
    if (sheltered != 0) return false;

    const Values& old = *clod.values;
    const std::shared_ptr<Values> outer = copy_of(old);
    if (cut_.type == Cut::Type::crater) {
        wear_field(brick, *outer);
    } else {
        lower_field(brick, false, *outer);
    }
    if (are_equal(outer->levels, old.levels) && are_equal(outer->wear, old.wear)) return false;
    std::shared_ptr<Values> inner;
    if (is_slice || cut_.keeps_matter) {
        inner = copy_of(old);
        lower_field(brick, true, *inner);
        if (is_slice && are_equal(inner->levels, old.levels)) return false;
    }
    add_field_heirs(brick, clod, outer, 0);
    if (inner != nullptr) add_field_heirs(brick, clod, inner, is_slice ? 0 : 1);
    return true;
}

void EditJob::add_field_heirs(Int3 brick, const Clod& parent, const ValuesPointer& values, u32 group) {
    Buffer<u64>& rows = room_->rows;
    contour::find_inside(form_.field_of(brick, values->levels.data()), rows);
    for (u32 row = 0; row < rows.size(); ++row) rows[row] &= parent.rows[row];
    add_heirs(brick, rows, values, group);
}

/// Leaves what is outside the brush, or with `keeps_inside` just the rest.
void EditJob::lower_field(Int3 brick, bool keeps_inside, Values& values) {
    const CellBox box = keeps_inside ? CellBox{all_axes(-1), all_axes(18)} : sites_in(brick);
    const i32 count = box.high.x - box.low.x;
    const double per_metre = 1 / form_.side();
    const u8 flip = keeps_inside ? 255 : 0;
    if (keeps_inside) room_->brush.turn_to(form_.held_by(brick));
    Brush::Distances distances;
    const Int3 origin = form_.first_of(brick);
    for_each_row(box, [&](Int3 first) {
        u8* row = &values.levels[form_.index_of(first)];
        if (zero_bytes(row, count) == low_bits(count)) return;
        room_->brush.find_distances(origin + first, count, distances);
        Levels levels = levels_of(distances, count, per_metre);
        for (u64 bits = cut_.shelters.empty() ? 0 : room_->brush.sheltered(origin + first, count); bits != 0;)
            levels[pop_lowest_bit(bits)] = 255;
        for (i32 i = 0; i < count; ++i) row[i] = lesser(row[i], static_cast<u8>(levels[i] ^ flip));
    });
}

// The health that a sample has left, over the rate at which damage falls off, is its distance from the crater. So a
// crater is smooth, and smaller in what is hard.
void EditJob::wear_field(Int3 brick, Values& values) {
    const CellBox box = sites_in(brick);
    const i32 count = box.high.x - box.low.x;
    const double ramp = greater(cut_.radius * (1 - cut_.core), lesser(form_.side(), cut_.radius) / 2);
    const double cells_a_health = ramp / (cut_.power * form_.side());
    const bool had_wear = !values.wear.empty();
    if (!had_wear) values.wear.assign(form_.value_count(), 0);
    Brush::Distances distances;
    for_each_row(box, [&](Int3 first) {
        room_->brush.find_distances(form_.first_of(brick) + first, count, distances);
        const u32 start = form_.index_of(first);
        const u64 empty = zero_bytes(&values.levels[start], count);
        for (u64 sites = low_bits(count) & ~empty & ~room_->brush.sheltered(form_.first_of(brick) + first, count);
             sites != 0;) {
            const u32 offset = pop_lowest_bit(sites);
            const u32 index = start + offset;
            const double health = shape_->style.palette[values.substance_at(index)].health;
            const double damage = cut_.power * lesser(-distances[offset] / ramp, 1.0);
            const double left = health * (255 - values.wear[index]) * (1.0 / 255) - damage;
            values.levels[index] = lesser(values.levels[index], to_level(left * cells_a_health));
            if (damage > 0) values.wear[index] = static_cast<u8>(255.5 - 255 * greater(left, 0.0) / health);
        }
    });
    if (!had_wear) values.compact();
}

// Near the brush the field is put together from all the pieces that have a say in each sample, in any brick. That
// leaves out what has fallen away, and gives a brick that was empty the edges of its neighbours.
bool EditJob::fill_field(Int3 brick, std::span<const u32> inputs) {
    const std::shared_ptr<Values> values = copy_of({{}, {}, {}, substance()});
    values->levels.assign(form_.value_count(), 0);
    const CellBox held = form_.held_by(brick);
    for (const u32 input : inputs) gather_field(brick, held, input, *values);

    const CellBox& reach = room_->brush.reach().sites;
    const CellBox near = intersection(held, {reach.low - all_axes(1), reach.high + all_axes(1)});
    for_each_row(near, [&](Int3 first) {
        std::fill_n(&values->levels[form_.index_of(first - form_.first_of(brick))], near.high.x - near.low.x, u8{0});
    });
    contour::for_each_in(intersection(form_.all_bricks(), {brick - all_axes(1), brick + all_axes(2)}), [&](Int3 other) {
        const Int3 first = form_.first_of(other);
        const CellBox own = intersection(near, {first - Int3{0, other.y == 0 ? 1 : 0, 0}, first + form_.size()});
        if (own.is_empty()) return;
        for (const u32 input : inputs_in(other)) gather_field(brick, own, input, *values);
    });
    drop_ghosts(brick, false, *values);
    raise_field(brick, *values);
    drop_ghosts(brick, true, *values);
    values->compact();
    if (inputs.size() == 1 && are_equal(values->levels, clod_of(inputs[0]).values->levels)) return false;

    const std::size_t before = heirs.size();
    contour::find_inside(form_.field_of(brick, values->levels.data()), room_->rows);
    add_heirs(brick, room_->rows, values);
    return heirs.size() > before;
}

/// Raises some samples of a brick to those of a piece, but for those in matter that is not the piece's own.
void EditJob::gather_field(Int3 brick, const CellBox& sites, u32 input, Values& values) {
    const Clod& clod = clod_of(input);
    const Values& from = *clod.values;
    const Int3 origin = form_.first_of(inputs_[input].summary.brick);
    const i32 count = sites.high.x - sites.low.x;
    if (!from.substances.empty() || from.substance != values.substance) values.spread(form_.value_count());
    if (!from.wear.empty() && values.wear.empty()) values.wear.assign(form_.value_count(), 0);
    const bool is_plain = values.substances.empty() && values.wear.empty();
    for_each_row(sites, [&](Int3 first) {
        const Int3 place = first - origin;
        const u32 source = form_.index_of(place);
        const u32 target = form_.index_of(first - form_.first_of(brick));
        const u8* levels = &from.levels[source];
        u8* out = &values.levels[target];
        const bool is_apron = lesser(place.y, place.z) < 0 || greater(place.y, place.z) > 16;
        const u64 others =
            is_apron ? 0 : (~clod.sites(form_).row(place.y, place.z) & low_bits(17)) << 1 >> (place.x + 1);
        const u64 foreign = others != 0 ? others & high_bytes(levels, count) : 0;
        if (is_plain && foreign == 0) {
            for (i32 i = 0; i < count; ++i) out[i] = greater(out[i], levels[i]);
            return;
        }
        for (i32 i = 0; i < count; ++i) {
            if (levels[i] <= out[i] || (foreign >> i & 1) != 0) continue;
            out[i] = levels[i];
            if (!values.substances.empty()) values.substances[target + i] = from.substance_at(source + i);
            if (!values.wear.empty()) values.wear[target + i] = from.wear_at(source + i);
        }
    });
}

void EditJob::raise_field(Int3 brick, Values& values) {
    const CellBox box = sites_in(brick);
    const i32 count = box.high.x - box.low.x;
    const u8 added = substance();
    Brush::Distances distances;
    for_each_row(box, [&](Int3 first) {
        room_->brush.find_distances(form_.first_of(brick) + first, count, distances);
        Levels levels = levels_of(distances, count, -1 / form_.side());
        for (u64 bits = room_->brush.sheltered(form_.first_of(brick) + first, count); bits != 0;)
            levels[pop_lowest_bit(bits)] = 0;
        const u32 start = form_.index_of(first);
        u8* row = &values.levels[start];
        for (i32 i = 0; i < count && !(values.substances.empty() && values.wear.empty()); ++i) {
            if (row[i] >= 128 || levels[i] <= row[i]) continue;
            if (!values.substances.empty()) values.substances[start + i] = added;
            if (!values.wear.empty()) values.wear[start + i] = 0;
        }
        for (i32 i = 0; i < count; ++i) row[i] = greater(row[i], levels[i]);
    });
}

// Where a surface used to be, samples still say that it is near, and the next one to pass there would come out lumpy.
// One whose 26 neighbours are all on its side is at least a cell from any.
void EditJob::drop_ghosts(Int3 brick, bool inside, Values& values) const {
    constexpr u8 near = 128 + 58;
    constexpr u8 clear = 128 + 80;
    const CellBox box = intersection(sites_in(brick), {{}, form_.size()});
    if (box.is_empty()) return;
    const u8 flip = inside ? 0 : 255;
    std::array<std::array<u64, 19>, 19> alike;
    for_each_row({{-1, box.low.y - 1, box.low.z - 1}, {0, box.high.y + 1, box.high.z + 1}}, [&](Int3 first) {
        const u64 row = high_bytes(&values.levels[form_.index_of(first)], 19) ^ (inside ? 0 : ~u64{0});
        alike[first.z + 1][first.y + 1] = row & row >> 1 & row >> 2;
    });
    for_each_row(box, [&](Int3 first) {
        u64 deep = contour::bits_between(box.low.x, box.high.x);
        for (i32 z = first.z; z < first.z + 3; ++z)
            deep &= alike[z][first.y] & alike[z][first.y + 1] & alike[z][first.y + 2];
        u8* row = &values.levels[form_.index_of({0, first.y, first.z})];
        while (deep != 0) {
            u8& level = row[pop_lowest_bit(deep)];
            level = (level ^ flip) < near ? clear ^ flip : level;
        }
    });
}

}  // namespace sunder::cells
