#include "geometry/carve/carver.h"

namespace sunder::carve {
namespace {

/// In tolerances: how far around a cut the lining may be simplified.
constexpr double region_margin = 2;

}  // namespace

Box Carver::subtract(const Carving& carving, const Brush& brush, const CarveDef& def, Vector<Carving>& lumps) {
    const Box reach = subtractor_.aim(brush, carving.bounds, def.precision.noise);
    if (is_empty(reach)) return reach;
    const Box region = begin(carving, reach, def.precision);
    if (!subtractor_.subtract(draft_, def.is_cutout)) return empty_box();
    simplifier_.tidy(draft_, region, def.precision);
    if (def.thins) simplifier_.thin(draft_, region, def.precision);
    finish(region, def.precision, lumps);
    return region;
}

Box Carver::thin(const Carving& carving, const Box& box, const CarveDef& def, Vector<Carving>& lumps) {
    if (!overlap(box, carving.bounds)) return empty_box();
    const Box region = begin(carving, intersection(box, carving.bounds), def.precision);
    if (!simplifier_.thin(draft_, region, def.precision)) return empty_box();
    finish(region, def.precision, lumps);
    return region;
}

Box Carver::begin(const Carving& carving, const Box& box, const Precision& precision) {
    const Box region = padded(box, static_cast<float>(region_margin * precision.tolerance));
    draft_.begin(carving);
    draft_.gather(region);
    return region;
}

void Carver::finish(const Box& region, const Precision& precision, Vector<Carving>& lumps) {
    const u32 count = parter_.part(draft_, region, precision);
    if (count == 0) return;
    const std::size_t first = lumps.size();
    lumps.emplace_back();
    if (count > 1) {
        loose_.build(count_of(draft_.faces), count,
                     [&](u32 face) { return draft_.is_live(face) ? parter_.lump_of(face) : 0; });
    }
    for (u32 lump = 1; lump < count; ++lump) {
        lumps.push_back(
            Carving::of(tiler_.patch_of(draft_, loose_[lump]), draft_.carving->space, parter_.is_one_shell(lump)));
        for (const u32 face : loose_[lump]) draft_.remove(face);
    }
    lumps[first] = tiler_.write(draft_);
    lumps[first].is_one_shell = parter_.is_one_shell(0);
}

}  // namespace sunder::carve
