#pragma once

#include "geometry/polygon/figure.h"
#include "geometry/polygon/plane_moments.h"

namespace sunder::planar {

/// Of a figure with some area, in grid units.
struct FigureMoments {
    double area;
    DVec2 centroid;
    PlaneMoments means;  ///< Over it, about its centroid.
};

/// By Green's theorem, from its first corner so that nothing large cancels.
inline FigureMoments moments_of(const Figure& figure) {
    const Point reference = figure.points[0];
    double twice_area = 0;
    DVec2 first{};
    DVec2 squares{};
    double product = 0;
    figure.for_each_edge([&](Point from, Point to) {
        const DVec2 a = to_real(from - reference);
        const DVec2 b = to_real(to - reference);
        const DVec2 sum = a + b;
        const double weight = cross(a, b);
        twice_area += weight;
        first = first + sum * weight;
        squares = squares + DVec2{sum.x * sum.x - a.x * b.x, sum.y * sum.y - a.y * b.y} * weight;
        product += (sum.x * sum.y + a.x * a.y + b.x * b.y) * weight;
    });
    const double per_area = 2 / twice_area;
    const DVec2 mean = first * (per_area / 6);
    const double xx = greater(squares.x * per_area / 12 - mean.x * mean.x, 0.0);
    const double yy = greater(squares.y * per_area / 12 - mean.y * mean.y, 0.0);
    return {twice_area / 2, to_real(reference) + mean, {1, 0, 0, xx, product * per_area / 24 - mean.x * mean.y, yy}};
}

}  // namespace sunder::planar
