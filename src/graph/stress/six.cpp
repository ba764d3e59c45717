#include "graph/stress/six.h"

namespace sunder::stress {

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

// Gauss-Jordan sweeps, which leave the negated inverse.
void invert(Matrix6& m) {
    constexpr double rounding = 1e-14;
    auto& a = m.columns;
    double least[6];
    for (u32 column = 0; column < 6; ++column) {
        least[column] = a[column][column] * rounding;
        for (u32 row = 0; row < column; ++row) a[column][row] = a[row][column];
    }
    for (u32 pivot = 0; pivot < 6; ++pivot) {
        const double inverse = least[pivot] > 0 ? 1 / greater(a[pivot][pivot], least[pivot]) : 0;
        double own[6];
        double scaled[6];
        for (u32 row = 0; row < 6; ++row) {
            own[row] = a[pivot][row];
            scaled[row] = own[row] * inverse;
        }
        for (u32 column = 0; column < 6; ++column) {
            for (u32 row = 0; row < 6; ++row) a[column][row] -= own[column] * scaled[row];
        }
        for (u32 row = 0; row < 6; ++row) a[pivot][row] = a[row][pivot] = scaled[row];
        a[pivot][pivot] = -inverse;
    }
    for (auto& column : a) {
        for (double& value : column) value = -value;
    }
}

}  // namespace sunder::stress
