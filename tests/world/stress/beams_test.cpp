#include <cstdio>

#include "world/stress/frames.h"

// The table in docs/stress.md is what these tests print.

namespace sunder::testing {
namespace {

constexpr int links = 100;
constexpr double span = links * 0.25;
constexpr double weight = links * 0.25 * 0.25 * 0.25 * 2000 * gravity;

void compare(const char* what, double ours, double formula, double tolerance) {
    std::printf("| %s | %.1f | %.1f |\n", what, formula, ours);
    EXPECT_NEAR(ours, formula, tolerance * formula) << what;
}

BondStress stress_at(const World& world, double x) {
    const std::span<const BondStress> all = world.stresses();
    return *std::min_element(all.begin(), all.end(), [&](const BondStress& a, const BondStress& b) {
        return std::abs(a.at.x - x) < std::abs(b.at.x - x);
    });
}

/// A support on the middle of an end, too small to hold a moment.
Box hinge(float from, float to) {
    return {{from, 0.12f, 0.12f}, {to, 0.13f, 0.13f}};
}

TEST(Beams, ACantileverHoldsItsWeightAtItsRoot) {
    World world = stressed(beam(links, test_material(1e9f)), {left_wall});
    settle(world);
    compare("cantilever, root moment", world.reactions()[0].moment.z, weight * span / 2, 1e-4);
    compare("cantilever, root force", world.reactions()[0].force.y, weight, 1e-4);
    compare("cantilever, root stress", stress_at(world, 0).usage * 1e6,
            weight * span / 2 / (0.25 * 0.25 * 0.25 / 6) / 1e3, 0.005);
}

TEST(Beams, AFixedBeamHasATwelfthAtItsEndsAndHalfOfThatInTheMiddle) {
    World world = stressed(beam(links, test_material()), {left_wall, right_wall(span)});
    settle(world);
    compare("fixed, end moment", world.reactions()[0].moment.z, weight * span / 12, 0.001);
    compare("fixed, middle moment", std::abs(stress_at(world, span / 2).moment.z), weight * span / 24, 0.001);
}

TEST(Beams, APointLoadOnAFixedBeamGoesMostlyToTheNearerEnd) {
    World world = stressed(beam(links, test_material()), {left_wall, right_wall(span)});
    settle(world);
    const Reaction before = world.reactions()[0];
    const double a = 6.125;
    const double b = span - a;
    const Load load{{a, 0.25, 0.125}, {0, -10'000, 0}};
    ASSERT_TRUE(world.set_loads(1, {&load, 1}));
    settle(world);
    compare("point load, near moment", world.reactions()[0].moment.z - before.moment.z, 1e4 * a * b * b / (span * span),
            0.002);
    compare("point load, near force", world.reactions()[0].force.y - before.force.y,
            1e4 * b * b * (3 * a + b) / (span * span * span), 0.002);

    ASSERT_TRUE(world.set_loads(1, {}));
    settle(world);
    EXPECT_NEAR(world.reactions()[0].force.y, before.force.y, 1);
}

TEST(Beams, APropTakesThreeEighths) {
    World world = stressed(beam(links, test_material()), {left_wall, hinge(span, span + 1)});
    settle(world);
    compare("propped, prop force", world.reactions()[1].force.y, weight * 3 / 8, 0.01);
}

TEST(Beams, TheMiddleOfThreeSupportsTakesFiveEighths) {
    World world = stressed(beam(links, test_material()), {hinge(-1, 0), hinge(-9, -8), hinge(span, span + 1)});
    ASSERT_TRUE(world.add_bond(block(links / 2), {{}, 2}, {span / 2, 0.125, 0.125}, 1e-4f));
    settle(world);
    compare("two spans, middle force", world.reactions()[1].force.y, weight * 5 / 8, 0.01);
}

TEST(Beams, ASolidAndASheetBendAsBlocksDo) {
    World solid = stressed({.shape = sites::solid({{0, 0, 0}, {span, 0.25f, 0.25f}}), .material = test_material()},
                           {left_wall, right_wall(span)});
    settle(solid);
    compare("fixed solid, end moment", solid.reactions()[0].moment.z, weight * span / 12, 0.01);

    World sheet = stressed({.shape = sites::panel(span, 0.25f, 0.25f), .material = test_material()},
                           {left_wall, right_wall(span)});
    settle(sheet);
    compare("fixed sheet, end moment", sheet.reactions()[0].moment.z, weight * span / 12, 0.01);
}

TEST(Beams, TwistIsJudgedAsInARectangularBar) {
    World world = stressed(beam(8, test_material(1e15f, 1e15f, 1e9f)), {left_wall});
    const Load couple[] = {{{1.9, 0.125, 0}, {0, 4e6, 0}}, {{1.9, 0.125, 0.25}, {0, -4e6, 0}}};
    ASSERT_TRUE(world.set_loads(1, couple));
    settle(world);
    EXPECT_EQ(stress_at(world, 1).mode, Failure::shear);
    compare("square bar, shear of twist", stress_at(world, 1).usage * 1e6, 1e6 / (0.208 * 0.25 * 0.25 * 0.25) / 1e3,
            0.01);
}

TEST(Beams, AJoistIsStrongerOnEdgeThanFlat) {
    const auto usage_of = [](float height, float width) {
        const std::vector<Box> blocks{{{0, 0, 0}, {2, height, width}}};
        World world = stressed({.shape = sites::structure(blocks), .material = test_material(1e9f)}, {left_wall});
        settle(world);
        return worst_usage(world);
    };
    EXPECT_NEAR(usage_of(0.05f, 0.2f) / usage_of(0.2f, 0.05f), 4, 0.04);
}

}  // namespace
}  // namespace sunder::testing
