#include "geometry/polygon/figure_union.h"

#include <algorithm>

#include "geometry/polygon/simplify.h"

namespace sunder::planar {

void FigureUnion::add(const Figure& figure) {
    parts_.entries.push_back({{count_of(parts_.points), count_of(figure.points)},
                              {count_of(parts_.contours), count_of(figure.contours)},
                              0});
    parts_.points.append(figure.points);
    parts_.contours.append(figure.contours);
}

const Figures& FigureUnion::finish(double tolerance) {
    const bool is_plain = parts_.size() == 1 && std::all_of(parts_.contours.begin(), parts_.contours.end(),
                                                            [](Contour contour) { return contour.label == 1; });
    const Figures& whole = is_plain ? parts_ : overlay(parts_, 0, united_);
    return tolerance > 0 ? overlay(whole, tolerance, simplified_) : whole;
}

void FigureUnion::split(const Figures& figures) {
    points_.clear();
    polygons_.clear();
    for (u32 index = 0; index < figures.size(); ++index) splitter_.split(figures[index], points_, polygons_);
}

// Simplified rings may cross, which the overlay sorts out. If they are too tangled for it, the input will do.
const Figures& FigureUnion::overlay(const Figures& figures, double tolerance, Figures& out) {
    overlay_.clear();
    for (u32 index = 0; index < figures.size(); ++index) {
        figures[index].for_each_ring([&](std::span<const Point> ring, u32) {
            if (tolerance == 0) return overlay_.add_ring(ring, {.matter = 1});
            simplify(ring, tolerance, ring_, stack_);
            const bool has_shrunk = 4 * std::abs(twice_area(ring_)) < 3 * std::abs(twice_area(ring));
            overlay_.add_ring(has_shrunk ? ring : std::span<const Point>(ring_), {.matter = 1});
        });
    }
    const Rule rule = [](Winding winding) { return Fill{static_cast<i32>(winding.matter) > 0 ? 1U : 0U, 0}; };
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is always a member.
    return overlay_.run(rule, out) ? out : figures;
}

}  // namespace sunder::planar
