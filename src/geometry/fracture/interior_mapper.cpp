#include "geometry/fracture/interior_mapper.h"

namespace sunder {

float InteriorMapper::fitting_density(const Assembly& assembly, const InteriorDef& def) {
    if (!def.atlas) return def.uv_density;
    const Vec2 room = def.atlas->max - def.atlas->min;
    float density = def.uv_density;
    for (const PlacedFragment& placed : assembly.fragments) {
        begin(placed, def);
        for (const Extent& extent : extents_) {
            const Vec2 size = extent.high - extent.low;
            if (size.x * density > room.x) density = room.x / size.x;
            if (size.y * density > room.y) density = room.y / size.y;
        }
    }
    return density;
}

void InteriorMapper::begin(const PlacedFragment& placed, const InteriorDef& def) {
    def_ = def;
    extents_.clear();
    if (!def.atlas) return;
    for (const Flat& flat : placed.flats()) {
        if (flat.source.kind == FaceSource::Kind::facet || flat.hidden) continue;
        const UvMap map = in_metres(flat.normal, perpendicular(flat.normal));
        const u32 index = extent_of(flat);
        for (const u32 point : part_of(placed.store->corners, flat.corners)) {
            const Vec2 place = map(placed.points()[point]);
            if (index == extents_.size()) extents_.push_back({flat.normal, place, place});
            Extent& extent = extents_[index];
            extent.low = {lesser(extent.low.x, place.x), lesser(extent.low.y, place.y)};
            extent.high = {greater(extent.high.x, place.x), greater(extent.high.y, place.y)};
        }
    }
}

void InteriorMapper::center_in_atlas(const Flat& flat, UvMap& map) const {
    const Extent& extent = extents_[extent_of(flat)];
    const Vec2 middle = (extent.low + extent.high) * 0.5f;
    map.origin = map.per_u * middle.x + map.per_v * middle.y;
    map.at_origin = (def_.atlas->min + def_.atlas->max) * 0.5f;
}

u32 InteriorMapper::extent_of(const Flat& flat) const {
    u32 index = 0;
    while (index < extents_.size() && extents_[index].normal != flat.normal) ++index;
    return index;
}

}  // namespace sunder
