#include "matter/surface/flaw_filler.h"

#include <algorithm>
#include <array>

namespace sunder {
namespace {

using planar::Bounds;
using planar::Point;

/// Metres across, and m².
constexpr double largest_flaw = 0.3;
constexpr double largest_splinter = 0.002;

/// Of the matter on a line, from one edge of the plate to the next.
constexpr double most_lost = 2.0 / 3;

constexpr std::array<DVec2, 4> ways{{{1, 0}, {0, 1}, {1, 1}, {1, -1}}};

/// Calls `visit(place, leaves)` where a line enters or leaves the matter, with places counted from `start`.
template <class Visit>
void for_each_crossing(const planar::Figure& figure, DVec2 start, DVec2 way, Visit visit) {
    figure.for_each_edge([&](Point from, Point to) {
        const DVec2 a = planar::to_real(from) - start, b = planar::to_real(to) - start;
        const double first = cross(way, a), last = cross(way, b);
        if ((first < 0) != (last < 0)) visit(dot(way, a + (b - a) * (first / (first - last))), first < 0);
    });
}

}  // namespace

planar::Figure FlawFiller::filled(const SheetMap& map, const Plate& plate) {
    // Where charts meet, a hole in one may be the matter of another.
    const u32 label = plate.contours[0].label;
    const auto is_other = [&](planar::Contour contour) { return contour.label != label; };
    if (std::any_of(plate.contours.begin(), plate.contours.end(), is_other)) return plate.figure();

    unit_ = map.unit;
    fill(plate);
    const auto weakens = [&](const Bounds& flaw) {
        return std::any_of(ways.begin(), ways.end(), [&](DVec2 way) { return is_weak_along(way, flaw, plate); });
    };
    if (std::any_of(flaws_.begin(), flaws_.end(), weakens)) {
        points_.assign(plate.points);
        contours_.assign(plate.contours);
    }
    shave(plate);
    return {points_, contours_};
}

void FlawFiller::fill(const Plate& plate) {
    points_.clear();
    contours_.clear();
    flaws_.clear();
    plate.figure().for_each_ring([&](std::span<const Point> ring, u32 label) {
        const Bounds bounds = Bounds::of(ring);
        if (bounds.longer_side() * unit_ <= largest_flaw && planar::twice_area(ring) < 0)
            return flaws_.push_back(bounds);
        add_ring(ring, plate.cell);
        contours_.push_back({count_of(points_), label});
    });
}

// A notch leaves a side of the cell, and comes back further along it.
void FlawFiller::add_ring(std::span<const Point> ring, const Bounds& cell) {
    const u32 count = count_of(ring);
    const auto corner = [&](u32 index) { return ring[index < count ? index : index - count]; };
    const auto border = [&](u32 index) { return border_of(corner(index), corner(index + 1), cell); };
    u32 start = 0;
    while (start < count && !border(start)) ++start;
    if (start == count) return points_.append(ring);

    points_.push_back(ring[start]);
    for (u32 last = start, index = start + 1; index <= start + count; ++index) {
        points_.push_back(corner(index));
        const std::optional<Border> own = border(index % count);
        if (!own) continue;
        const std::span<const Point> rim = std::span<const Point>(points_).last(index - last);
        const DVec2 way = planar::to_real(corner(last + 1) - corner(last));
        const bool is_notch = own->side == border(last)->side && dot(planar::to_real(rim.back() - rim[0]), way) > 0;
        last = index;
        if (!is_notch || Bounds::of(rim).longer_side() * unit_ > largest_flaw) continue;
        flaws_.push_back(Bounds::of(rim));
        points_.resize(points_.size() - rim.size() + 1);
        points_.push_back(corner(index));
    }
    points_.pop_back();
}

// It compares the matter on a line through the flaw with the stretch of that line that lies in the filled figure.
bool FlawFiller::is_weak_along(DVec2 way, const Bounds& flaw, const Plate& plate) const {
    const DVec2 middle = planar::to_real(flaw.min + flaw.max) * 0.5;
    double low = -4.0 * planar::extent;
    double high = -low;
    for_each_crossing({points_, contours_}, middle, way, [&](double place, bool) {
        if (place < 0) low = greater(low, place);
        if (place >= 0) high = lesser(high, place);
    });
    double matter = 0;
    for_each_crossing(plate.figure(), middle, way,
                      [&](double place, bool leaves) { matter += std::clamp(place, low, high) * (leaves ? 1 : -1); });
    return matter < (1 - most_lost) * (high - low);
}

void FlawFiller::shave(const Plate& plate) {
    u32 kept = 0;
    for (u32 first = 0; planar::Contour & contour : contours_) {
        const u32 start = kept;
        for (u32 index = first; index < contour.end; ++index) {
            const Point from = points_[kept > start ? kept - 1 : contour.end - 1];
            const Point to = points_[index + 1 < contour.end ? index + 1 : start];
            const u32 corners = kept - start + contour.end - index;
            if (corners <= 4 || !is_splinter(from, points_[index], to, plate)) points_[kept++] = points_[index];
        }
        first = std::exchange(contour.end, kept);
    }
    points_.resize(kept);
}

bool FlawFiller::is_splinter(Point from, Point tip, Point to, const Plate& plate) const {
    const auto twice_area = static_cast<double>(planar::turn(from, tip, to));
    const bool is_sharp = dot(planar::to_real(from - tip), planar::to_real(to - tip)) > twice_area;
    if (twice_area <= 0 || !is_sharp || twice_area * unit_ * unit_ > 2 * largest_splinter) return false;
    const auto is_inside = [&](Point p) {
        return planar::turn(from, tip, p) > 0 && planar::turn(tip, to, p) > 0 && planar::turn(to, from, p) >= 0;
    };
    return !border_of(from, tip, plate.cell) && !border_of(tip, to, plate.cell) &&
           std::none_of(plate.points.begin(), plate.points.end(), is_inside);
}

}  // namespace sunder
