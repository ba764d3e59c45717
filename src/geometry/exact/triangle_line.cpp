#include "geometry/exact/triangle_line.h"

namespace sunder {

i32 exact_orientation(const TriangleLine& a, const TriangleLine& b, const TriangleLine& c) {
    const i32 sign = exact_determinant(a.heights, b.heights, c.heights).sign();
    if (sign != 0) return sign;

    // Moving a plane inward adds the same amount to its three heights.
    const std::array<const TriangleLine*, 3> lines{&a, &b, &c};
    i32 decided = 0;
    u32 decided_by = none;
    for (u32 i = 0; i < 3; ++i) {
        if (lines[i]->face >= decided_by) continue;
        const i32 term = exact_determinant(lines[(i + 1) % 3]->heights, lines[(i + 2) % 3]->heights, {1, 1, 1}).sign();
        if (term == 0) continue;
        decided = term;
        decided_by = lines[i]->face;
    }
    return decided;
}

DVec3 crossing_weights(const Meeting& meeting, const TriangleLine& a, const TriangleLine& b) {
    DVec3 weights = meeting.weights;
    if (std::abs(sum_of(weights)) <= sum_of(meeting.magnitude) * 0x1p-12) {
        const Vector3<WideInt> exact = exact_cross(a.heights, b.heights);
        weights = {exact.x.to_double(), exact.y.to_double(), exact.z.to_double()};
    }
    return weights * (1 / sum_of(weights));
}

}  // namespace sunder
