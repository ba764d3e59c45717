#pragma once

#include "base/symmetric.h"
#include "sunder/pieces.h"

namespace sunder {

/// The integrals of 1, r and r rᵀ over an area or a volume, with r measured from some reference point.
struct Moments {
    double measure = 0;
    DVec3 first{};
    Symmetric3 second{};

    Moments& operator+=(const Moments& other) {
        measure += other.measure;
        first += other.first;
        second = second + other.second;
        return *this;
    }

    DVec3 centroid() const { return first * (1 / measure); }

    /// `second`, taken about the centroid instead.
    Symmetric3 central() const { return second + outer(first) * (-1 / measure); }

    /// The same moments with `shift` added to every r.
    Moments shifted(DVec3 shift) const {
        const DVec3 mean = first + shift * (measure / 2);
        const Symmetric3 gain{2 * mean.x * shift.x,
                              2 * mean.y * shift.y,
                              2 * mean.z * shift.z,
                              mean.x * shift.y + mean.y * shift.x,
                              mean.x * shift.z + mean.z * shift.x,
                              mean.y * shift.z + mean.z * shift.y};
        return {measure, first + shift * measure, second + gain};
    }
};

/// Sums the moments of triangles, or of the tetrahedra that they span with the reference point.
class MomentSum {
public:
    /// `weight` is twice the triangle's signed area, or six times the tetrahedron's signed volume.
    void add(DVec3 a, DVec3 b, DVec3 c, double weight) {
        const DVec3 sum = a + b + c;

        // The weight times a aᵀ + b bᵀ + c cᵀ + sum sumᵀ.
        const DVec3 p = (a + sum) * weight;
        const DVec3 q = (b + sum) * weight;
        const DVec3 r = (c + sum) * weight;
        const DVec3 diagonal = times(a, p) + times(b, q) + times(c, r);
        raw_ += {weight,
                 sum * weight,
                 {diagonal.x, diagonal.y, diagonal.z, a.x * p.y + b.x * q.y + c.x * r.y,
                  a.x * p.z + b.x * q.z + c.x * r.z, a.y * p.z + b.y * q.z + c.y * r.z}};
    }

    Moments of_area() const { return {raw_.measure * 0.5, raw_.first * (1.0 / 6), raw_.second * (1.0 / 24)}; }
    Moments of_volume() const { return {raw_.measure * (1.0 / 6), raw_.first * (1.0 / 24), raw_.second * (1.0 / 120)}; }

private:
    Moments raw_;
};

/// Whether an area is nothing, or a strip narrower than `width`. A strip w wide and l long has an area of w l and a
/// polar moment of w l³ / 12.
inline bool is_narrower(const Moments& face, double width) {
    const double area = face.measure;
    if (area <= width * width) return true;
    const Symmetric3 section = face.central();
    return area * area * area <= 12 * width * width * (section.xx + section.yy + section.zz);
}

/// The cone from the reference point to a flat face that lies `height` along its own normal from it.
inline Moments cone_over(const Moments& face, double height) {
    return {face.measure * (height * (1.0 / 3)), face.first * (height * 0.25), face.second * (height * 0.2)};
}

inline MassProperties mass_properties(const Moments& volume, DVec3 reference) {
    const Symmetric3 c = volume.central();
    return {
        volume.measure, reference + volume.centroid(), {c.yy + c.zz, c.xx + c.zz, c.xx + c.yy, -c.xy, -c.xz, -c.yz}};
}

}  // namespace sunder
