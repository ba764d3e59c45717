#pragma once

#include "base/symmetric.h"

// The six degrees of freedom of a rigid body.

namespace sunder::stress {

/// A small movement and turn, or a force and a moment, about some point.
struct Six {
    DVec3 linear;
    double linear_spare = 0;  ///< These two let four lanes be loaded and stored at once. They hold anything.
    DVec3 angular;
    double angular_spare = 0;

    Six() : linear{}, angular{} {}
    Six(DVec3 along, DVec3 about) : linear(along), angular(about) {}
};

// clang-format off
inline Six operator+(const Six& a, const Six& b) { return {a.linear + b.linear, a.angular + b.angular}; }
inline Six operator-(const Six& a, const Six& b) { return {a.linear - b.linear, a.angular - b.angular}; }
inline Six operator*(const Six& a, double s) { return {a.linear * s, a.angular * s}; }
inline Six& operator+=(Six& a, const Six& b) { return a = a + b; }
inline Six& operator-=(Six& a, const Six& b) { return a = a - b; }
inline double inner(const Six& a, const Six& b) { return dot(a.linear, b.linear) + dot(a.angular, b.angular); }
inline double trace(const Symmetric3& m) { return m.xx + m.yy + m.zz; }
// clang-format on

/// The same rigid motion, about a point `arm` further on.
inline Six motion_at(const Six& motion, DVec3 arm) {
    return {motion.linear + cross(motion.angular, arm), motion.angular};
}

/// A load that acts at the end of `arm`, about its start.
inline Six load_from(const Six& load, DVec3 arm) {
    return {load.linear, load.angular + cross(arm, load.linear)};
}

/// The stiffness against turning that `m` gives at the end of `arm`: [arm]ₓᵀ m [arm]ₓ.
inline Symmetric3 levered(const Symmetric3& m, DVec3 arm) {
    const DVec3 x = cross(arm, DVec3{m.xx, m.xy, m.xz});
    const DVec3 y = cross(arm, DVec3{m.xy, m.yy, m.yz});
    const DVec3 z = cross(arm, DVec3{m.xz, m.yz, m.zz});
    const DVec3 row_x = cross(arm, DVec3{x.x, y.x, z.x});
    const DVec3 row_y = cross(arm, DVec3{x.y, y.y, z.y});
    return {row_x.x, row_y.y, arm.x * y.z - arm.y * x.z, row_x.y, row_x.z, row_y.z};
}

/// From motions to loads, or back.
struct Matrix6 {
    double columns[6][6];

    Six column(u32 index) const {
        const double* c = columns[index];
        return {{c[0], c[1], c[2]}, {c[3], c[4], c[5]}};
    }

    void set_column(u32 index, const Six& six) {
        double* c = columns[index];
        c[0] = six.linear.x, c[1] = six.linear.y, c[2] = six.linear.z;
        c[3] = six.angular.x, c[4] = six.angular.y, c[5] = six.angular.z;
    }

    Six operator*(const Six& v) const {
        double sum[6];
        for (u32 i = 0; i < 6; ++i) {
            sum[i] = (columns[0][i] * v.linear.x + columns[1][i] * v.linear.y + columns[2][i] * v.linear.z) +
                     (columns[3][i] * v.angular.x + columns[4][i] * v.angular.y + columns[5][i] * v.angular.z);
        }
        return {{sum[0], sum[1], sum[2]}, {sum[3], sum[4], sum[5]}};
    }

    Six transposed_times(const Six& v) const {
        return {{inner(column(0), v), inner(column(1), v), inner(column(2), v)},
                {inner(column(3), v), inner(column(4), v), inner(column(5), v)}};
    }
};

Matrix6 operator*(const Matrix6& a, const Matrix6& b);
Matrix6& operator+=(Matrix6& a, const Matrix6& b);

/// sum += a * b, with the same bits.
void add_product(Matrix6& sum, const Matrix6& a, const Matrix6& b);

Matrix6 transposed(const Matrix6& m);

/// `m` after `motion_at` with this arm.
Matrix6 after_arm(const Matrix6& m, DVec3 arm);

/// Of a symmetric matrix that rounding may have left not quite positive, of which only the lower half is read. A
/// direction with no stiffness at all gets no motion.
void invert(Matrix6& m);

/// A symmetric Matrix6 in little more than half the memory, whose speed is what bounds a sweep. Each of its 3 × 3
/// blocks is kept by diagonals that wrap around: element k of diagonal d is in row k and column k + d.
struct Packed6 {
    DVec3 linear[2], angular[2];
    DVec3 coupling[3];  ///< From the linear to the angular.
};

void invert(Packed6& m);

}  // namespace sunder::stress
