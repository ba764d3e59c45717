#pragma once

#include "base/box.h"
#include "geometry/mesh/moments.h"

namespace sunder {

/// A linear map with volume. Where it lies along the axes, only its X is ever negative: any other mirror is that one
/// and a turn.
struct Stretch {
    DVec3 x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};  ///< Where the axes go.

    friend bool operator==(const Stretch&, const Stretch&) = default;

    bool is_along_axes() const { return *this == Stretch{{x.x, 0, 0}, {0, y.y, 0}, {0, 0, z.z}}; }
    double determinant() const { return dot(x, cross(y, z)); }
    bool mirrors() const { return determinant() < 0; }

    DVec3 apply(DVec3 v) const { return x * v.x + y * v.y + z * v.z; }
    Vec3 apply(Vec3 v) const { return to_float(apply(to_double(v))); }

    /// What becomes of a face's outward normal times its area.
    DVec3 apply_to_face(DVec3 n) const {
        return (cross(y, z) * n.x + cross(z, x) * n.y + cross(x, y) * n.z) * (mirrors() ? -1.0 : 1.0);
    }

    /// Of second moments, for the same measure.
    Symmetric3 apply(const Symmetric3& m) const;

    /// Around the mapped box.
    Box apply(const Box& box) const;

    MassProperties apply(const MassProperties& mass) const;

    /// Triangles go on facing outward, and normal maps stay right.
    void apply_in_place(Mesh& mesh) const;

    /// Turns triangles over if it mirrors.
    template <class Index>
    void keep_outward(Buffer<Index>& indices) const {
        if (!mirrors()) return;
        for (std::size_t first = 0; first + 2 < indices.size(); first += 3)
            std::swap(indices[first + 1], indices[first + 2]);
    }
};

}  // namespace sunder
