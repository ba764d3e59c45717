#include "matter/grid/clod.h"

#include <algorithm>

#include "base/hash.h"

namespace sunder::cells {
namespace {

bool is_uniform(std::span<const u8> all) {
    return !all.empty() && std::memcmp(all.data(), all.data() + 1, all.size() - 1) == 0;
}

/// Of a box, in cells.
Moments moments_of(DVec3 low, DVec3 high) {
    const DVec3 size = high - low;
    const DVec3 middle = (low + high) * 0.5;
    const DVec3 own = times(size, size) * (1.0 / 12);
    const double volume = size.x * size.y * size.z;
    return {volume, middle * volume, (outer(middle) + Symmetric3{own.x, own.y, own.z, 0, 0, 0}) * volume};
}

MassProperties mass_of(const Form& form, Int3 brick, const Moments& cells) {
    const DVec3 c = to_double(form.cell);
    const double volume = c.x * c.y * c.z;
    const Symmetric3 s = outer(c) * volume;
    const Symmetric3& m = cells.second;
    return mass_properties({cells.measure * volume,
                            times(cells.first, c) * volume,
                            {m.xx * s.xx, m.yy * s.yy, m.zz * s.zz, m.xy * s.xy, m.xz * s.xz, m.yz * s.yz}},
                           form.point_at(to_double(form.first_of(brick))));
}

/// Equal rows that follow each other are taken together.
Moments moments_of(const BitGrid& sites) {
    Moments sum;
    for (i32 z = 0; z < sites.size.z; ++z) {
        for (i32 y = 0, start = 0; y < sites.size.y; ++y) {
            if (y + 1 < sites.size.y && sites.row(y + 1, z) == sites.row(y, z)) continue;
            contour::for_each_run(sites.row(y, z), [&](i32 first, i32 end) {
                sum += moments_of(to_double(Int3{first, start, z}), to_double(Int3{end, y + 1, z + 1}));
            });
            start = y + 1;
        }
    }
    return sum;
}

}  // namespace

void Values::spread(u32 count) {
    if (substances.empty()) substances.assign(count, substance);
}

void Values::compact() {
    if (is_uniform(wear) && wear[0] == 0) wear.clear();
    if (!is_uniform(substances)) return;
    substance = substances[0];
    substances.clear();
}

void Values::set(std::span<const u8> own_substances, std::span<const u8> own_wear) {
    substance = own_substances[0];
    substances.assign(own_substances.first(is_uniform(own_substances) ? 0 : own_substances.size()));
    wear.assign(own_wear.first(is_uniform(own_wear) && own_wear[0] == 0 ? 0 : own_wear.size()));
}

// A sample of terrain stands for the square around it, as far as that lies on the side.
Section section_of(const Form& form, u32 side, const SideMask& shared) {
    const double shift = form.is_field() ? 0.5 : 0;
    const DVec3 end{static_cast<double>(component(form.pitch(), contour::row_axis(side))),
                    static_cast<double>(component(form.pitch(), contour::column_axis(side))), 1};
    Moments sum;
    for (u32 v = 0, start = 0; v < shared.rows.size(); ++v) {
        if (v + 1 < shared.rows.size() && shared.rows[v + 1] == shared.rows[v]) continue;
        contour::for_each_run(shared.rows[v], [&](i32 first, i32 last) {
            sum += moments_of(max(DVec3{first - shift, start - shift, 0}, {}),
                              min(DVec3{last - shift, v + 1 - shift, 1}, end));
        });
        start = v + 1;
    }
    const Vec3 centroid = to_float(sum.centroid());
    const Symmetric3 central = sum.central();
    return {
        static_cast<float>(sum.measure), {centroid.x, centroid.y}, to_float(DVec3{central.xx, central.yy, central.xy})};
}

ContactPatch patch_of(const Form& form, Int3 brick, u32 side, const Section& section) {
    const DVec3 cell = to_double(form.cell);
    const DVec3 u = times(unit_axis<double>(contour::row_axis(side)), cell);
    const DVec3 v = times(unit_axis<double>(contour::column_axis(side)), cell);
    const Int3 corner = form.first_of(brick + unit_axis<i32>(side / 2) * static_cast<i32>(side % 2));
    const double area = sum_of(u) * sum_of(v);
    const Symmetric3 mixed{0, 0, 0, u.x * v.y, u.x * v.z, u.y * v.z};
    return {section.area * area, form.point_at(to_double(corner)) + u * section.centroid.x + v * section.centroid.y,
            unit_axis<double>(side / 2) * (side % 2 == 1 ? 1 : -1),
            (outer(u) * section.moments.x + outer(v) * section.moments.y + mixed * section.moments.z) * area};
}

SideMask full_side_of(const Form& form, u32 side) {
    SideMask mask;
    std::fill_n(mask.rows.begin(), component(form.size(), contour::column_axis(side)),
                low_bits(component(form.size(), contour::row_axis(side))));
    return mask;
}

u32 side_between(Int3 first, Int3 second) {
    const Int3 step = second - first;
    return sum_of(abs(step)) == 1 ? 2 * largest_axis(abs(step)) + (sum_of(step) > 0 ? 1 : 0) : none;
}

SideMask dilated(const SideMask& mask) {
    SideMask wider;
    for (u32 v = 0; v < mask.rows.size(); ++v) {
        const u64 row = mask.rows[v];
        const u64 beside = (v > 0 ? mask.rows[v - 1] : 0) | (v + 1 < mask.rows.size() ? mask.rows[v + 1] : 0);
        wider.rows[v] = (row | row << 1 | row >> 1 | beside) & low_bits(17);
    }
    return wider;
}

u32 hash_of_side(const Form& form, const Clod& clod, u32 side, const SideMask& mask) {
    if (mask.is_empty()) return Summary::empty_side;
    const SideMask full = full_side_of(form, side);
    if (mask == full) return Summary::full_side;
    u64 hash = 0;
    const auto add = [&](u64 value) { hash = (std::rotl(hash, 23) ^ value) * golden_ratio_bits; };
    for (const u64 row : mask.rows) add(mix(row));
    if (form.is_field()) {
        const SideMask rim = dilated(mask) & dilated(without(full, mask));
        const u8* levels = &clod.values->levels[form.index_of(contour::place_on_side(form.size(), side, 0, 0))];
        const Int3 strides = form.field_of({}, levels).strides();
        const i32 along = component(strides, contour::row_axis(side));
        for (u32 v = 0; v < rim.rows.size(); ++v, levels += component(strides, contour::column_axis(side))) {
            for (u64 bits = rim.rows[v]; bits != 0;) add(levels[pop_lowest_bit(bits) * along]);
        }
    }
    return static_cast<u32>(mix(hash)) | 2;
}

Summary Surveyor::survey(const Form& form, Int3 brick, const Clod& clod) {
    const BitGrid sites = clod.sites(form);
    const Int3 first = form.first_of(brick);
    Summary summary{{}, form.box_of({first, first + form.pitch()}), brick, {}, sites.is_full()};
    for (u32 side = 0; side < form.sides(); ++side) {
        summary.sides[side] =
            summary.is_full ? Summary::full_side : hash_of_side(form, clod, side, side_of(sites, side));
    }
    if (summary.is_full) {
        summary.mass = mass_of(form, brick, moments_of({}, to_double(form.pitch())));
        return summary;
    }
    const CellBox used = bounds_of(sites);
    summary.bounds = form.box_of({first + used.low, first + used.high - all_axes(form.apron())});
    if (form.is_field()) {
        weigh_field(form, clod, summary);
    } else {
        summary.mass = mass_of(form, brick, moments_of(sites));
    }
    return summary;
}

// Seen from the brick's low corner, the caps on its low sides span no volume.
void Surveyor::weigh_field(const Form& form, const Clod& clod, Summary& summary) {
    const Mesh& mesh = close(form, summary.brick, clod, 0b101010);
    enclose(summary.bounds, sunder::bounds_of(mesh.positions));
    const DVec3 corner = to_double(form.corner_at(form.first_of(summary.brick)));
    const Vec3* positions = mesh.positions.data();
    MomentSum sum;
    for (const u32* index = mesh.indices.begin(); index != mesh.indices.end(); index += 3) {
        const DVec3 a = to_double(positions[index[0]]) - corner;
        const DVec3 b = to_double(positions[index[1]]) - corner;
        const DVec3 c = to_double(positions[index[2]]) - corner;
        sum.add(a, b, c, dot(a, cross(b, c)));
    }

    // Far from the origin a crumb can be lost to rounding, and every piece needs a volume.
    const Moments volume = sum.of_volume();
    const double least = 1e-9 * form.cell.x * form.cell.y * form.cell.z;
    summary.mass =
        volume.measure > least ? mass_properties(volume, corner) : MassProperties{least, center_of(summary.bounds), {}};
}

const Mesh& Surveyor::close(const Form& form, Int3 brick, const Clod& clod, u32 sides) {
    mesh_.clear();
    mesher_.begin(form.field_of(brick, clod.values->levels.data()), false, mesh_);
    mesher_.add_surface(clod.sites(form));
    while (sides != 0) {
        const u32 side = pop_lowest_bit(sides);
        mesher_.add_cap(side, side_of(clod.sites(form), side), contour::FieldMesher::Caps::coarse);
    }
    return mesh_;
}

}  // namespace sunder::cells
