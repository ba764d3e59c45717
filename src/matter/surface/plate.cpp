#include "matter/surface/plate.h"

#include "base/annex.h"
#include "geometry/polygon/figure_moments.h"

namespace sunder {
namespace {

using planar::Bounds;
using planar::Point;

MassProperties mass_of(const Plate& plate, const SheetFacet& facet) {
    const planar::FigureMoments moments = planar::moments_of(plate.figure());
    const double volume = moments.area * length(facet.x) * length(facet.y) * facet.thickness;
    const Symmetric3 spread = moments.means.in_space(facet.x, facet.y).second +
                              outer(facet.normal) * (facet.thickness * facet.thickness / 12);
    return mass_properties({volume, {}, spread * volume}, facet.position(moments.centroid));
}

// A stretch of rim that wraps around the start of its ring is judged in two halves.
void find_borders(const planar::Figure& figure, const SheetMap& map, std::span<Border> borders, Plate& plate) {
    u32 count = 0;
    bool is_nearly_whole = plate.bounds == plate.cell;
    figure.for_each_ring([&](std::span<const Point> ring, u32) {
        Bounds rim{ring.back(), ring.back()};
        const u32 before = count;
        planar::for_each_edge(ring, [&](Point from, Point to) {
            if (const std::optional<Border> border = border_of(from, to, plate.cell)) {
                borders[count++] = *border;
                is_nearly_whole &= is_slit(rim, map.unit);
                rim = {};
            }
            rim.add(to);
        });
        is_nearly_whole &= is_slit(rim, map.unit) || (count == before && rim.longer_side() * map.unit < least_hole);
    });
    plate.borders = borders;
    plate.fills_tile = is_nearly_whole;
}

}  // namespace

Bounds Mark::bounds() const {
    if (kind == Kind::decal) return {at, at + along};
    const i32 radius = is_chip() ? greater(along.x, along.y) : 0;
    return {at - Point{radius, radius}, at + Point{radius, radius}};
}

std::shared_ptr<const Plate> Plate::copy_of(const PlateView& view, const SheetMap& map) {
    const Bounds cell = map.cell_of(view.tile);
    std::size_t borders = 0;
    view.figure().for_each_edge([&](Point from, Point to) { borders += border_of(from, to, cell) ? 1 : 0; });
    Annex annex;
    const std::shared_ptr<Plate> plate = annex.share<Plate>(view.points.size_bytes() + view.contours.size_bytes() +
                                                            view.marks.size_bytes() + borders * sizeof(Border));
    plate->tile = view.tile;
    plate->depth = view.depth;
    plate->cell = cell;
    plate->bounds = Bounds::of(view.points);
    find_borders(view.figure(), map, annex.take<Border>(borders), *plate);
    plate->contours = annex.copy(view.contours);
    plate->points = annex.copy(view.points);
    plate->marks = annex.copy(view.marks);
    plate->box = map.box_of(plate->bounds);
    plate->twice_area = view.figure().twice_area();
    plate->mass = mass_of(*plate, map.facet_at(cell.min.x));
    return plate;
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
