#include "oracle/frame_oracle.h"

#include <Eigen/IterativeLinearSolvers>
#include <Eigen/SparseCholesky>
#include <array>
#include <map>

#include "base/vector.h"

namespace sunder {
namespace {

using Six = std::array<double, 6>;

/// One of the six ways in which a bond can give: a linear function of the motions of its two ends.
struct Mode {
    std::array<Six, 2> weights;
    DVec3 axis;
    double stiffness;
};

struct Joint {
    BondInfo bond;
    std::array<int, 2> ends;  ///< -1 for the ground.
    std::array<Mode, 6> modes;
};

/// The principal axis of a section with the larger second moment, by power iteration.
DVec3 longer_axis(const BondInfo& bond) {
    const Symmetric3& m = bond.section;
    const DVec3 normal = to_double(bond.normal);
    DVec3 axis = perpendicular(normal) + cross(normal, perpendicular(normal)) * 0.618;
    for (int step = 0; step < 200; ++step) {
        axis = {dot({m.xx, m.xy, m.xz}, axis), dot({m.xy, m.yy, m.yz}, axis), dot({m.xz, m.yz, m.zz}, axis)};
        axis = normalized(axis - normal * dot(normal, axis));
    }
    return axis;
}

std::array<Mode, 6> modes_of(const BondInfo& bond, const std::array<DVec3, 2>& arms, double give) {
    const Symmetric3& m = bond.section;
    const DVec3 n = to_double(bond.normal);
    const DVec3 u = longer_axis(bond);
    const DVec3 v = cross(n, u);
    const double longer = dot(u, {dot({m.xx, m.xy, m.xz}, u), dot({m.xy, m.yy, m.yz}, u), dot({m.xz, m.yz, m.zz}, u)});
    const double shorter = m.xx + m.yy + m.zz - longer;
    const auto slide = [&](DVec3 axis, double rigidity) {
        const DVec3 a = cross(arms[0], axis);
        const DVec3 b = cross(arms[1], axis);
        return Mode{{Six{-axis.x, -axis.y, -axis.z, -a.x, -a.y, -a.z}, Six{axis.x, axis.y, axis.z, b.x, b.y, b.z}},
                    axis,
                    rigidity / give};
    };
    const auto turn = [&](DVec3 axis, double rigidity) {
        return Mode{
            {Six{0, 0, 0, -axis.x, -axis.y, -axis.z}, Six{0, 0, 0, axis.x, axis.y, axis.z}}, axis, rigidity / give};
    };
    return {slide(n, bond.area), slide(u, 0.4 * bond.area), slide(v, 0.4 * bond.area),
            turn(v, longer),     turn(u, shorter),          turn(n, 0.4 * 4 * longer * shorter / (longer + shorter))};
}

double error_of(std::span<const BondStress> given, const std::vector<BondStress>& exact, DVec3 BondStress::*field) {
    std::map<std::pair<PieceId, PieceId>, DVec3> differences;
    double whole = 0;
    for (const BondStress& own : exact) {
        differences[{own.a, own.b}] = own.*field;
        whole += length_squared(own.*field);
    }
    for (const BondStress& own : given) differences[{own.a, own.b}] -= own.*field;
    double sum = 0;
    for (const auto& entry : differences) sum += length_squared(entry.second);
    return std::sqrt(sum / whole);
}

}  // namespace

struct FrameOracle::Data {
    std::vector<Joint> joints;
    Eigen::SparseMatrix<double> stiffness;
    Eigen::VectorXd loads, motions;

    void assemble() {
        std::vector<Eigen::Triplet<double>> entries;
        for (const Joint& joint : joints) {
            for (int row = 0; row < 12; ++row) {
                for (int column = 0; column < 12; ++column) {
                    if (joint.ends[row / 6] < 0 || joint.ends[column / 6] < 0) continue;
                    double sum = 0;
                    for (const Mode& mode : joint.modes)
                        sum += mode.stiffness * mode.weights[row / 6][row % 6] * mode.weights[column / 6][column % 6];
                    if (sum != 0)
                        entries.emplace_back(6 * joint.ends[row / 6] + row % 6, 6 * joint.ends[column / 6] + column % 6,
                                             sum);
                }
            }
        }
        stiffness.resize(loads.size(), loads.size());
        stiffness.setFromTriplets(entries.begin(), entries.end());
    }
};

FrameOracle::FrameOracle(const World& world) : data_(std::make_unique<Data>()) {
    struct Node {
        int number;
        Mass mass;
        double modulus;
    };
    std::map<PieceId, Node> nodes;
    const std::vector<PartId> parts(world.parts().begin(), world.parts().end());
    for (const PartId part : parts) {
        const double modulus = world.part(part).value_or(PartInfo{}).def.material.youngs_modulus;
        for (const PieceInfo& piece : world.pieces(part)) {
            if (piece.island == ground)
                nodes.emplace(piece.id, Node{static_cast<int>(nodes.size()), piece.mass, modulus});
        }
    }
    data_->loads.setZero(6 * static_cast<Eigen::Index>(nodes.size()));
    for (const auto& [id, node] : nodes)
        data_->loads[6 * node.number + 1] = node.mass.kilograms * world.stress().gravity.y;

    for (const PartId part : parts) {
        for (const BondInfo& bond : world.bonds(part)) {
            if (bond.a.part != part || !nodes.contains(bond.a)) continue;
            Joint joint{bond, {-1, -1}, {}};
            std::array<DVec3, 2> arms{};
            double give = 0;
            for (const int end : {0, 1}) {
                const auto node = nodes.find(end == 0 ? bond.a : bond.b);
                if (node == nodes.end()) continue;
                joint.ends[end] = node->second.number;
                arms[end] = to_double(bond.centroid) - node->second.mass.centroid;
                give += greater(std::abs(dot(arms[end], to_double(bond.normal))), 0.02 * largest(abs(arms[end]))) /
                        node->second.modulus;
            }
            joint.modes = modes_of(bond, arms, give);
            data_->joints.push_back(joint);
        }
    }
    data_->assemble();
}

FrameOracle::~FrameOracle() = default;

void FrameOracle::solve_directly() {
    data_->motions = Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>>(data_->stiffness).solve(data_->loads);
}

void FrameOracle::solve_iteratively(double tolerance) {
    Eigen::ConjugateGradient<Eigen::SparseMatrix<double>, Eigen::Lower | Eigen::Upper> solver(data_->stiffness);
    data_->motions = solver.setTolerance(tolerance).solve(data_->loads);
}

std::vector<BondStress> FrameOracle::stresses() const {
    std::vector<BondStress> all;
    for (const Joint& joint : data_->joints) {
        BondStress stress{};
        stress.a = joint.bond.a;
        stress.b = joint.bond.b;
        for (std::size_t index = 0; index < 6; ++index) {
            const Mode& mode = joint.modes[index];
            double gap = 0;
            for (int place = 0; place < 12; ++place) {
                if (joint.ends[place / 6] >= 0)
                    gap += mode.weights[place / 6][place % 6] * data_->motions[6 * joint.ends[place / 6] + place % 6];
            }
            (index < 3 ? stress.force : stress.moment) += mode.axis * (gap * mode.stiffness);
        }
        all.push_back(stress);
    }
    return all;
}

double FrameOracle::force_error(std::span<const BondStress> given) const {
    return error_of(given, stresses(), &BondStress::force);
}

double FrameOracle::moment_error(std::span<const BondStress> given) const {
    return error_of(given, stresses(), &BondStress::moment);
}

}  // namespace sunder
