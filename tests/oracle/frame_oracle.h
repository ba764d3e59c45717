#pragma once

#include <memory>
#include <vector>

#include "sunder/world.h"

namespace sunder {

/// The equations of docs/stress.md for the standing blocks of a world under their weight, assembled from the public API
/// and solved by Eigen.
class FrameOracle {
public:
    explicit FrameOracle(const World& world);
    ~FrameOracle();

    void solve_directly();

    /// By conjugate gradients with a diagonal preconditioner, from nothing, to this relative residual.
    void solve_iteratively(double tolerance);

    /// The root mean square of the difference of these forces from its own, over that of its own.
    double force_error(std::span<const BondStress> given) const;
    double moment_error(std::span<const BondStress> given) const;

    /// Its own answer.
    std::vector<BondStress> stresses() const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace sunder
