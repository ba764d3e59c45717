#include "matter/surface/plate.h"

#include "geometry/polygon/figure_moments.h"

namespace sunder {
namespace {

using planar::Bounds;
using planar::Point;

/// Metres across a notch that colliders pass over without a look.
constexpr double small_notch = 0.06;

MassProperties mass_of(const Plate& plate, const SheetFacet& facet) {
    const planar::FigureMoments moments = planar::moments_of(plate.figure());
    const double volume = moments.area * length(facet.x) * length(facet.y) * facet.thickness;
    const Symmetric3 spread = moments.means.in_space(facet.x, facet.y).second +
                              outer(facet.normal) * (facet.thickness * facet.thickness / 12);
    return mass_properties({volume, {}, spread * volume}, facet.position(moments.centroid));
}

}  // namespace

Bounds Mark::bounds() const {
    if (kind == Kind::decal) return {at, at + along};
    const i32 radius = is_chip() ? greater(along.x, along.y) : 0;
    return {at - Point{radius, radius}, at + Point{radius, radius}};
}

void Plate::finish(const SheetMap& map) {
    cell = map.cell_of(tile);
    bounds = Bounds::of(points);
    box = map.box_of(bounds);
    twice_area = figure().twice_area();
    mass = mass_of(*this, map.facet_at(cell.min.x));

    // A stretch of rim that wraps around the start of its ring is judged in two halves.
    i32 largest_flaw = 0;
    figure().for_each_ring([&](std::span<const Point> ring, u32) {
        Bounds rim{ring.back(), ring.back()};
        const std::size_t before = borders.size();
        planar::for_each_edge(ring, [&](Point from, Point to) {
            if (const std::optional<Border> border = border_of(from, to, cell)) {
                borders.push_back(*border);
                largest_flaw = greater(largest_flaw, rim.longer_side());
                rim = {};
            }
            rim.add(to);
        });
        if (borders.size() > before || rim.longer_side() * map.unit >= least_hole)
            largest_flaw = greater(largest_flaw, rim.longer_side());
    });
    fills_tile = bounds == cell && largest_flaw * map.unit <= small_notch;
}

std::optional<ContactPatch> find_seam(const SheetMap& map, const Plate& first, const Plate& second) {
    u32 side = none;
    i32 start = 0;
    DVec3 sums{};  // Of 1, s and s² along it.
    for_each_shared_border(map, first, second, [&](const Border& shared) {
        start = side == none ? shared.low : start;
        side = shared.side;
        const double low = shared.low - start;
        const double high = shared.high - start;
        sums += DVec3{1, (low + high) / 2, (low * low + low * high + high * high) / 3} * (high - low);
    });
    if (side == none) return std::nullopt;

    const SheetFacet facet = map.facet_at(first.cell.min.x);
    const double mean = sums.y / sums.x;
    const DVec2 line = planar::to_real(side % 2 == 0 ? first.cell.min : first.cell.max);
    const DVec3 along = side < 2 ? facet.y : facet.x;
    const double area = sums.x * length(along) * map.thickness;
    const Symmetric3 spread = outer(along) * greater(sums.z / sums.x - mean * mean, 0.0) +
                              outer(facet.normal) * (map.thickness * map.thickness / 12);
    return ContactPatch{area, facet.position(side < 2 ? DVec2{line.x, start + mean} : DVec2{start + mean, line.y}),
                        normalized(side < 2 ? facet.x : facet.y) * (side % 2 == 0 ? -1.0 : 1.0), spread * area};
}

}  // namespace sunder
