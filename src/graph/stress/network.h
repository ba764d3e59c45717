#pragma once

#include "graph/stress/six.h"

namespace sunder::stress {

/// A symmetric matrix, packed.
struct Stiffness {
    Vec3 diagonal;
    Vec3 mixed;  ///< xy, yz and zx.

    /// Stiffened by as much as rounding could soften it, so that it stays positive.
    static Stiffness of(const Symmetric3& m) {
        const double slack = 1.2e-7 * (std::abs(m.xy) + std::abs(m.yz) + std::abs(m.xz));
        return {to_float(DVec3{m.xx + slack, m.yy + slack, m.zz + slack}), to_float(DVec3{m.xy, m.yz, m.xz})};
    }

    Symmetric3 unpacked() const { return {diagonal.x, diagonal.y, diagonal.z, mixed.x, mixed.z, mixed.y}; }
    double trace() const { return sum_of(to_double(diagonal)); }
};

/// An elastic joint at one point between two rigid nodes.
struct Spring {
    Vec3 arm_a, arm_b;  ///< From each node's centre to the joint.
    Stiffness linear;   ///< N/m.
    Stiffness angular;  ///< N m/rad.
    u32 a, b;           ///< With a < b. The ground is the node after the last.

    Six resist(const Six& gap) const {
        return {applied(linear.unpacked(), gap.linear), applied(angular.unpacked(), gap.angular)};
    }

    /// How far b's side of the joint has moved from a's.
    Six gap(const Six* motions) const {
        return motion_at(motions[b], to_double(arm_b)) - motion_at(motions[a], to_double(arm_a));
    }

    /// What b puts on a, about the joint.
    Six load(const Six* motions) const { return resist(gap(motions)); }

    bool is_released() const { return linear.diagonal.x == 0; }
    void release() { linear = angular = {}; }
};

/// Rigid nodes on springs (Kawai, "New discrete models and their application to seismic response analysis of
/// structures", 1978). Every node must be held by the ground through springs, or have none that is not released.
struct Network {
    Buffer<DVec3> centers;
    Buffer<Spring> springs;  ///< By rising `a`.
    Buffer<u32> rows;        ///< The first spring of each node, and then their number.

    u32 size() const { return count_of(centers); }
    std::span<const Spring> row(u32 node) const { return {springs.data() + rows[node], rows[node + 1] - rows[node]}; }
};

/// Adds the stiffness that a spring gives a node whose centre is `to_joint` from the joint.
inline void add_stiffness(const Spring& spring, Vec3 to_joint, Packed6& m) {
    const DVec3 arm = to_double(to_joint);
    const Symmetric3 k = spring.linear.unpacked();
    const DVec3 coupling[3] = {cross(arm, DVec3{k.xx, k.xy, k.xz}), cross(arm, DVec3{k.xy, k.yy, k.yz}),
                               cross(arm, DVec3{k.xz, k.yz, k.zz})};
    const Symmetric3 r = spring.angular.unpacked() + levered(k, arm);
    m.linear[0] += DVec3{k.xx, k.yy, k.zz}, m.linear[1] += DVec3{k.xy, k.yz, k.xz};
    m.angular[0] += DVec3{r.xx, r.yy, r.zz}, m.angular[1] += DVec3{r.xy, r.yz, r.xz};
    for (u32 d = 0; d < 3; ++d) m.coupling[d] += DVec3{coupling[d].x, coupling[(d + 1) % 3].y, coupling[(d + 2) % 3].z};
}

}  // namespace sunder::stress
