#include "graph/stress/six.h"

namespace sunder::stress {
namespace {

/// A Gauss-Jordan sweep of the lower half. All six leave the negated inverse.
template <u32 Pivot>
void sweep(Matrix6& m, double least) {
    auto& a = m.columns;
    const auto beside = [&](u32 index) -> double& { return a[lesser(index, Pivot)][greater(index, Pivot)]; };
    const double inverse = least > 0 ? 1 / greater(a[Pivot][Pivot], least) : 0;
    double scaled[6];
    for (u32 row = 0; row < 6; ++row) scaled[row] = beside(row) * inverse;
    for (u32 column = 0; column < 6; ++column) {
        for (u32 row = 0; row < 6; ++row) {
            if (row >= column && row != Pivot && column != Pivot) a[column][row] -= beside(column) * scaled[row];
        }
    }
    for (u32 row = 0; row < 6; ++row) beside(row) = scaled[row];
    a[Pivot][Pivot] = -inverse;
}

}  // namespace

Matrix6 operator*(const Matrix6& a, const Matrix6& b) {
    Matrix6 product;
    for (u32 index = 0; index < 6; ++index) product.set_column(index, a * b.column(index));
    return product;
}

Matrix6& operator+=(Matrix6& a, const Matrix6& b) {
    for (u32 column = 0; column < 6; ++column) {
        for (u32 row = 0; row < 6; ++row) a.columns[column][row] += b.columns[column][row];
    }
    return a;
}

void add_product(Matrix6& __restrict sum, const Matrix6& __restrict a, const Matrix6& __restrict b) {
    const auto& m = a.columns;
    for (u32 column = 0; column < 6; ++column) {
        const double* v = b.columns[column];
        for (u32 row = 0; row < 6; ++row) {
            sum.columns[column][row] += (m[0][row] * v[0] + m[1][row] * v[1] + m[2][row] * v[2]) +
                                        (m[3][row] * v[3] + m[4][row] * v[4] + m[5][row] * v[5]);
        }
    }
}

Matrix6 transposed(const Matrix6& m) {
    Matrix6 turned;
    for (u32 column = 0; column < 6; ++column) {
        for (u32 row = 0; row < 6; ++row) turned.columns[column][row] = m.columns[row][column];
    }
    return turned;
}

Matrix6 after_arm(const Matrix6& m, DVec3 arm) {
    Matrix6 moved = m;
    for (u32 row = 0; row < 6; ++row) {
        const DVec3 turn = cross(arm, DVec3{m.columns[0][row], m.columns[1][row], m.columns[2][row]});
        moved.columns[3][row] += turn.x;
        moved.columns[4][row] += turn.y;
        moved.columns[5][row] += turn.z;
    }
    return moved;
}

void invert(Matrix6& m) {
    constexpr double rounding = 1e-14;
    Matrix6 own = m;
    const auto& a = m.columns;
    sweep<0>(own, a[0][0] * rounding), sweep<1>(own, a[1][1] * rounding), sweep<2>(own, a[2][2] * rounding);
    sweep<3>(own, a[3][3] * rounding), sweep<4>(own, a[4][4] * rounding), sweep<5>(own, a[5][5] * rounding);
    for (u32 column = 0; column < 6; ++column) {
        for (u32 row = column; row < 6; ++row)
            m.columns[column][row] = m.columns[row][column] = -own.columns[column][row];
    }
}

void invert(Packed6& m) {
    const auto &l = m.linear, &a = m.angular;
    const auto& c = m.coupling;
    Matrix6 whole{{{l[0].x, l[1].x, l[1].z, c[0].x, c[2].y, c[1].z},
                   {0, l[0].y, l[1].y, c[1].x, c[0].y, c[2].z},
                   {0, 0, l[0].z, c[2].x, c[1].y, c[0].z},
                   {0, 0, 0, a[0].x, a[1].x, a[1].z},
                   {0, 0, 0, 0, a[0].y, a[1].y},
                   {0, 0, 0, 0, 0, a[0].z}}};
    invert(whole);
    const auto& w = whole.columns;
    m = {{{w[0][0], w[1][1], w[2][2]}, {w[0][1], w[1][2], w[0][2]}},
         {{w[3][3], w[4][4], w[5][5]}, {w[3][4], w[4][5], w[3][5]}},
         {{w[0][3], w[1][4], w[2][5]}, {w[1][3], w[2][4], w[0][5]}, {w[2][3], w[0][4], w[1][5]}}};
}

}  // namespace sunder::stress
