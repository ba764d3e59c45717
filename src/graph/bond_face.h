#pragma once

#include <array>

#include "base/bytes.h"
#include "base/vector.h"

namespace sunder {

/// The contact that a bond stands for, packed, since a large world has millions.
struct BondFace {
    float area;
    Vec3 centroid;
    std::array<std::int16_t, 3> direction;  ///< The normal, with its largest component at full scale.
    std::array<u16, 3> spread;  ///< The section over the area, in the plane's own axes, as the top halves of floats.

    /// `section` is ∫ r rᵀ dA about the centroid.
    static BondFace of(double area, DVec3 centroid, DVec3 normal, const Symmetric3& section);

    /// Its own axes, and the section over the area in them.
    struct Axes {
        DVec3 normal, u, v;
        double uu, vv, uv;
    };

    Axes axes() const;
    DVec3 normal() const;
    Symmetric3 section() const;     ///< To within 0.4%.
    double spread_squared() const;  ///< The mean squared distance of its points from its centroid.
    BondFace reversed() const;
    friend bool operator==(const BondFace&, const BondFace&) = default;
};

template <class Archive, Is<BondFace> T>
void fields(Archive& archive, T& face) {
    archive(face.area, face.centroid);
    for (auto& value : face.direction) archive(value);
    for (auto& value : face.spread) archive(value);
}

}  // namespace sunder
