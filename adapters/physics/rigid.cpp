#include "adapters/physics/rigid.h"

#include <algorithm>
#include <cmath>

namespace sunder::physics {
namespace {

/// Makes a symmetric matrix diagonal by Jacobi rotations, and returns its eigenvectors as the columns of a rotation.
glm::dmat3 diagonalise(glm::dmat3& matrix) {
    // Any axes are principal for a cube. Ignoring noise keeps its own, so that its box fits it.
    const double noise = 1e-5 * (matrix[0][0] + matrix[1][1] + matrix[2][2]);
    constexpr int sweeps = 8;
    glm::dmat3 axes(1);
    for (int turn = 0, settled = 0; turn < 3 * sweeps && settled < 3; ++turn) {
        const int p = turn % 3;
        const int q = (turn + 1) % 3;
        settled = std::abs(matrix[p][q]) <= noise ? settled + 1 : 0;
        if (settled > 0) continue;
        const double cotangent_of_twice = (matrix[p][p] - matrix[q][q]) / (2 * matrix[p][q]);
        const double root = std::sqrt(cotangent_of_twice * cotangent_of_twice + 1);
        const double tangent = 1 / (cotangent_of_twice + std::copysign(root, cotangent_of_twice));
        glm::dmat3 rotation(1);
        rotation[p][p] = rotation[q][q] = 1 / std::sqrt(tangent * tangent + 1);
        rotation[p][q] = tangent * rotation[p][p];
        rotation[q][p] = -rotation[p][q];
        matrix = glm::transpose(rotation) * matrix * rotation;
        axes = axes * rotation;
    }
    return axes;
}

void fit_box(Rigid& rigid, const glm::dvec3& half_size_squared) {
    constexpr double thinnest = 0.001;
    const glm::dvec3 squares = glm::max(half_size_squared, thinnest * thinnest);
    rigid.half_size = glm::sqrt(squares);
    rigid.moments = (squares.x + squares.y + squares.z - squares) * rigid.kilograms / 3.0;
}

}  // namespace

State to_state(const Motion& motion) {
    return {to_glm(motion.pose.position), glm::normalize(to_glm(motion.pose.rotation)), to_glm(motion.velocity),
            to_glm(motion.spin)};
}

Motion to_motion(const State& state) {
    return {{from_glm(state.position), from_glm(state.rotation)}, from_glm(state.velocity), from_glm(state.spin)};
}

State Rigid::state_of(const Motion& island) const {
    State state = to_state(island);
    state.position += state.rotation * centroid;
    state.rotation = state.rotation * axes;
    return state;
}

Motion Rigid::island_motion(const State& state) const {
    State island = state;
    island.rotation = state.rotation * glm::conjugate(axes);
    island.position -= island.rotation * centroid;
    return to_motion(island);
}

double Rigid::mobility(const State& state, const glm::dvec3& point, const glm::dvec3& normal) const {
    const glm::dvec3 lever = glm::conjugate(state.rotation) * glm::cross(point - state.position, normal);
    return 1 / kilograms + glm::dot(lever, lever / moments);
}

Rigid make_rigid(const Mass& mass) {
    const Symmetric3& given = mass.inertia;
    glm::dmat3 inertia(given.xx, given.xy, given.xz, given.xy, given.yy, given.yz, given.xz, given.yz, given.zz);
    Rigid rigid{.kilograms = mass.kilograms, .centroid = to_glm(mass.centroid)};
    rigid.axes = glm::normalize(glm::quat_cast(diagonalise(inertia)));
    const glm::dvec3 moments(inertia[0][0], inertia[1][1], inertia[2][2]);
    fit_box(rigid, (moments.x + moments.y + moments.z - 2.0 * moments) * 1.5 / mass.kilograms);
    return rigid;
}

Rigid make_cube(double side, double density) {
    Rigid rigid{.kilograms = side * side * side * density};
    fit_box(rigid, glm::dvec3(side * side / 4));
    return rigid;
}

}  // namespace sunder::physics
