#include "matter/surface/prisms.h"

#include <algorithm>

#include "geometry/polygon/simplify.h"

namespace sunder {
namespace {

using planar::Point;

/// Metres by which an outline may be moved. A narrow thing is moved by less.
constexpr double most_error = 0.03;

/// The share of its hull that a small fragment must fill for the hull to stand for it.
constexpr double least_fill = 0.7;

constexpr u32 most_corners = 16;

planar::Fill where_positive(planar::Winding winding) {
    return {static_cast<i32>(winding.matter) > 0 ? 1U : 0U, 0};
}

double perimeter_of(std::span<const Point> ring) {
    double sum = 0;
    planar::for_each_edge(ring, [&](Point from, Point to) {
        const DVec2 step = planar::to_real(to - from);
        sum += std::sqrt(dot(step, step));
    });
    return sum;
}

/// In grid units: a quarter of a strip's width.
double tolerance_for(const SheetMap& map, std::span<const Point> ring) {
    return lesser(most_error / map.unit,
                  static_cast<double>(std::abs(planar::twice_area(ring))) / (4 * perimeter_of(ring)));
}

/// Whether the diagonal from a to c is a valley. The front of a curved sheet is wider than its back, so sides twist.
bool is_folded_in(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    const DVec3 origin = to_double(a);
    return dot(cross(to_double(b) - origin, to_double(c) - origin), to_double(d) - origin) > 0;
}

}  // namespace

void PrismMaker::write(const SheetMap& map, std::span<const Plate*> plates, Colliders& out) {
    map_ = &map;
    out_ = &out;
    const auto strip_of = [&](const Plate* plate) { return map.strip_at(plate->cell.min.x); };

    // The order within a strip does not show in the result.
    if (map.is_curved())
        std::sort(plates.begin(), plates.end(),
                  [&](const Plate* a, const Plate* b) { return strip_of(a) < strip_of(b); });
    for (std::size_t first = 0, last = 0; first < plates.size(); first = last) {
        while (last < plates.size() && strip_of(plates[last]) == strip_of(plates[first])) ++last;
        const std::span<const Plate* const> strip = plates.subspan(first, last - first);
        if (write_one_hull(strip)) continue;
        unite(strip);
        for (u32 figure = 0; figure < united_.size(); ++figure) write_simplified(united_[figure]);
    }
}

bool PrismMaker::write_one_hull(std::span<const Plate* const> plates) {
    points_.clear();
    i64 twice_area = 0;
    for (const Plate* plate : plates) {
        points_.append(plate->points);
        twice_area += plate->twice_area;
        if (points_.size() > 128) return false;
    }
    planar::find_hull(points_, ring_);
    const auto whole = static_cast<double>(planar::twice_area(ring_));
    const double missing = whole - static_cast<double>(twice_area);
    if (missing > (1 - least_fill) * whole || missing * map_->unit * map_->unit / 2 > least_hole * least_hole)
        return false;
    planar::simplify(ring_, tolerance_for(*map_, ring_) / 4, points_, stack_);
    add_prisms(points_.size() >= 3 ? points_ : ring_);
    return true;
}

// Plates that have been cut apart and then cut again may cross by a rounding, so they are not added as figures.
void PrismMaker::unite(std::span<const Plate* const> plates) {
    overlay_.clear();
    tiles_.clear();
    for (const Plate* plate : plates) {
        if (plate->fills_tile) {
            tiles_.push_back(plate->tile);
            continue;
        }
        plate->figure().for_each_ring([&](std::span<const Point> ring, u32) {
            if (!is_small_hole(ring)) overlay_.add_ring(ring, {.matter = 1});
        });
    }
    add_whole_tiles();
    overlay_.run(where_positive, united_);
}

// Two halves make a whole, from the smallest up, so that a wall full of bullet holes comes to a few rectangles.
void PrismMaker::add_whole_tiles() {
    std::make_heap(tiles_.begin(), tiles_.end());
    const auto take_highest = [&] {
        std::pop_heap(tiles_.begin(), tiles_.end());
        const u32 tile = tiles_.back();
        tiles_.pop_back();
        return tile;
    };
    while (!tiles_.empty()) {
        const u32 tile = take_highest();
        if (!tiles_.empty() && tiles_[0] == (tile ^ 1)) {
            tiles_.push_back(take_highest() / 2);
            std::push_heap(tiles_.begin(), tiles_.end());
            continue;
        }
        const auto [low, high] = map_->cell_of(tile);
        overlay_.add_ring(std::array{low, Point{high.x, low.y}, high, Point{low.x, high.y}}, {.matter = 1});
    }
}

void PrismMaker::write_simplified(const planar::Figure& figure) {
    const double tolerance = tolerance_for(*map_, figure.points.first(figure.contours[0].end));
    overlay_.clear();
    figure.for_each_ring([&](std::span<const Point> ring, u32) {
        if (is_small_hole(ring)) return;
        planar::simplify(ring, tolerance, ring_, stack_);
        overlay_.add_ring(ring_, {.matter = 1});
    });
    overlay_.run(where_positive, simplified_);
    points_.clear();
    polygons_.clear();
    for (u32 index = 0; index < simplified_.size(); ++index) splitter_.split(simplified_[index], points_, polygons_);
    if (polygons_.empty()) splitter_.split(figure, points_, polygons_);
    for (const Range polygon : polygons_) add_prisms(part_of(points_, polygon));
}

bool PrismMaker::is_small_hole(std::span<const Point> ring) const {
    const planar::Bounds bounds = planar::Bounds::of(ring);
    return (bounds.longer_side() * map_->unit < least_hole || is_slit(bounds, map_->unit)) &&
           planar::twice_area(ring) < 0;
}

// One with too many corners becomes a fan of several.
void PrismMaker::add_prisms(std::span<const Point> polygon) {
    Colliders& out = *out_;
    for (u32 start = 1; start + 1 < polygon.size(); start += most_corners - 2) {
        const u32 count = lesser(count_of(polygon) - start + 1, most_corners);
        out.hulls.push_back({{count_of(out.points), 2 * count}, {count_of(out.hull_indices) / 3, 4 * count - 4}});
        Vec3* points = out.points.grow(2 * count);
        for (u32 corner = 0; corner < count; ++corner) {
            const Point point = polygon[corner == 0 ? 0 : start + corner - 1];
            points[corner] = map_->position(point, 0);
            points[count + corner] = map_->position(point, map_->thickness);
        }
        u8* index = out.hull_indices.grow(12 * count - 12);
        const auto add = [&](u32 a, u32 b, u32 c) {
            for (const u32 corner : {a, b, c}) *index++ = static_cast<u8>(corner);
        };
        for (u32 to = 0, from = count - 1; to < count; from = to++) {
            if (map_->is_curved() && is_folded_in(points[from], points[to], points[count + to], points[count + from])) {
                add(from, to, count + from);
                add(to, count + to, count + from);
            } else {
                add(from, to, count + to);
                add(from, count + to, count + from);
            }
            if (to < 2) continue;
            add(0, to, from);
            add(count, count + from, count + to);
        }
    }
}

}  // namespace sunder
