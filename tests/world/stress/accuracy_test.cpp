#include "base/random.h"
#include "oracle/frame_oracle.h"
#include "world/stress/frames.h"

namespace sunder::testing {
namespace {

struct Jumble {
    int width, height, depth;
    double stiffness_ratio;
    double least_side;
    u32 missing_in_ten;
};

/// Courses of blocks of random sizes, each of one of four materials, with some left out.
World build(const Jumble& jumble, u64 seed) {
    Random random(seed);
    const auto cuts = [&](int count) {
        std::vector<float> places{0};
        for (int index = 0; index < count; ++index)
            places.push_back(places.back() +
                             static_cast<float>(random.below(8) == 0 ? jumble.least_side : random.between(0.2, 0.8)));
        return places;
    };
    std::array<std::vector<Box>, 4> blocks;
    const std::vector<float> ys = cuts(jumble.height);
    for (int y = 0; y < jumble.height; ++y) {
        const std::vector<float> xs = cuts(jumble.width);
        const std::vector<float> zs = cuts(jumble.depth);
        for (int index = 0; index < jumble.width * jumble.depth; ++index) {
            const int x = index % jumble.width;
            const int z = index / jumble.width;
            if (random.below(10) >= jumble.missing_in_ten)
                blocks[random.below(4)].push_back({{xs[x], ys[y], zs[z]}, {xs[x + 1], ys[y + 1], zs[z + 1]}});
        }
    }
    World world({.stress = {.mode = StressMode::physical}});
    world.add_anchor(sites::floor);
    for (u32 index = 0; index < 4; ++index) {
        Material material = test_material(1e19f, 1e19f, 1e19f);
        material.youngs_modulus = static_cast<float>(2e11 / std::pow(jumble.stiffness_ratio, index / 3.0));
        material.density = static_cast<float>(random.between(400, 8000));
        world.add_part({.shape = sites::structure(blocks[index]), .material = material});
    }
    return world;
}

void expect_exact(const World& world) {
    FrameOracle oracle(world);
    oracle.solve_directly();
    EXPECT_LT(oracle.force_error(world.stresses()), 0.01);
    EXPECT_LT(oracle.moment_error(world.stresses()), 0.02);
}

class Accuracy : public ::testing::TestWithParam<Jumble> {};

TEST_P(Accuracy, ForcesAreWithinOnePerCentOfADirectSolve) {
    for (u64 seed = 1; seed <= 2; ++seed) {
        SCOPED_TRACE(seed);
        World world = build(GetParam(), seed);
        settle(world);
        expect_exact(world);

        ASSERT_TRUE(world.submit(Carve{.at = {1, 1.5, 0.5}, .radius = 0.6f}));
        settle(world);
        expect_exact(world);
    }
}

INSTANTIATE_TEST_SUITE_P(Jumbles, Accuracy,
                         ::testing::Values(Jumble{6, 16, 6, 100, 0.2, 1},      // Ordinary.
                                           Jumble{6, 14, 6, 1e6, 0.2, 1},      // Rubber and steel.
                                           Jumble{6, 14, 6, 100, 0.004, 1},    // Slivers.
                                           Jumble{7, 14, 7, 1e3, 0.02, 6},     // Barely connected.
                                           Jumble{40, 24, 1, 1e3, 0.05, 1}));  // A wall.

TEST(Accuracy, SomethingStiffOnSomethingSoftIsStillInBalance) {
    World world({.stress = {.mode = StressMode::physical}});
    Material soft = test_material();
    soft.youngs_modulus = 3e4f;
    world.add_anchor(left_wall);
    world.add_part({.shape = sites::structure({{{0, 0.1f, 0.1f}, {0.25f, 0.11f, 0.11f}}}), .material = soft});
    PartDef stiff = beam(200, test_material());
    stiff.placement.position = {0.25, 0, 0};
    world.add_part(stiff);
    settle(world);
    const double weight = 200 * 0.25 * 0.25 * 0.25 * 2000 * gravity;
    EXPECT_NEAR(world.reactions()[0].force.y, weight, 0.005 * weight);
    EXPECT_NEAR(world.reactions()[0].moment.z, weight * 25.25, 0.005 * weight * 25.25);
}

}  // namespace
}  // namespace sunder::testing
