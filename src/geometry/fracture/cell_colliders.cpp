#include "geometry/fracture/cell_colliders.h"

namespace sunder {

void CellColliders::clear() {
    hulls.clear();
    store.clear();
}

void CellColliders::add_cell(const Kernels& kernels, const ColliderDef& def, std::span<PlacedFragment> fragments) {
    if (fragments.size() == 1 && fragments[0].max_hulls > 0) {
        const Fragment& fragment = *fragments[0].fragment;
        const bool fits = fragment.points.count <= def.max_vertices;
        if (fragment.is_own_hull && fits && !is_flat(fragment.moments.measure, fragment.bounds)) {
            fragments[0].hulls = {count_of(hulls), 1};
            add_own_hull(fragments[0]);
            return;
        }
    }

    decomposer_.begin(kernels, def);
    for (const PlacedFragment& placed : fragments) {
        if (placed.max_hulls == 0) continue;
        triangles_.clear();
        placed.store->for_each_triangle(*placed.fragment, [&](Triangle triangle) { triangles_.push_back(triangle); });
        const Surface surface{placed.points(), triangles_, placed.fragment->bounds};
        decomposer_.add_solid(surface, placed.fragment->moments.measure, placed.max_hulls);
    }

    const std::span<const Decomposer::Part> parts = decomposer_.finish();
    auto part = parts.begin();
    u32 solid = 0;
    for (PlacedFragment& placed : fragments) {
        if (placed.max_hulls == 0) continue;
        const u32 first = count_of(hulls);
        for (; part != parts.end() && part->solid == solid; ++part)
            add_copy(decomposer_.store().view(part->hull.ranges));
        placed.hulls = range_since(first, hulls);
        ++solid;
    }
}

void CellColliders::add_own_hull(const PlacedFragment& placed) {
    const std::span<const Flat> flats = placed.flats();
    const u32 triangles = end_of(flats.back().triangles) - flats.front().triangles.first;
    hulls.push_back(
        {{count_of(store.points), placed.fragment->points.count}, {count_of(store.indices) / 3, triangles}});
    store.points.append(placed.points());
    u8* index = store.indices.grow(std::size_t{3} * triangles);
    placed.store->for_each_triangle(*placed.fragment, [&](Triangle triangle) {
        for (const u32 point : triangle) *index++ = static_cast<u8>(point);
    });
}

void CellColliders::add_copy(const HullView& hull) {
    hulls.push_back(
        {{count_of(store.points), count_of(hull.points)}, {count_of(store.indices) / 3, count_of(hull.indices) / 3}});
    store.points.append(hull.points);
    store.indices.append(hull.indices);
}

}  // namespace sunder
