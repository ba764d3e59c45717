#include "base/random.h"
#include "frames.h"

namespace sunder::testing {
namespace {

void cut_square(World& world, float x, float y, float side) {
    const std::array<Vec2, 4> ring = sites::rectangle(x - side / 2, y - side / 2, x + side / 2, y + side / 2);
    const std::array<Ring, 1> rings{ring};
    ASSERT_TRUE(world.submit(Cutout{.rings = rings}));
}

TEST(Holes, ScatteredOnesLeaveAFewJointsATileAndTheWeightExact) {
    for (const Material& material : {drywall, wood}) {
        World world = stressed({.shape = sites::panel(4, 3, 0.02f), .material = material}, {sites::floor});
        Random random(1);
        for (u32 shot = 0; shot < 200; ++shot)
            ASSERT_TRUE(world.submit(Bullet{random.in_box({0, 0, 1}, {4, 3, 1}), {0, 0, -1}, 1800}));
        settle(world);
        EXPECT_LT(world.stresses(ground).size(), 4 * world.part(PartId{1})->pieces);
        const Mass mass = world.island(ground)->mass;
        const Reaction floor = world.reactions()[0];
        EXPECT_NEAR(floor.force.y / (mass.kilograms * gravity), 1, 1e-3);
        EXPECT_NEAR(floor.at.x + floor.moment.z / floor.force.y, mass.centroid.x, 2e-3);
    }
}

// A strip hangs by what a row of holes leaves of its width, which is 10%, or by what one hole leaves of a thread.
TEST(Holes, ThoseThatTakeMostOfASectionAreNotFilledIn) {
    constexpr Box ceiling{{-1, 2, -1}, {2, 3, 1}};
    for (const float y : {0.93f, 1.17f, 1.51f}) {
        World row = stressed({.shape = sites::panel(0.5f, 2, 0.01f), .material = test_material(1e6f)}, {ceiling});
        for (u32 hole = 0; hole < 10; ++hole) cut_square(row, 0.025f + 0.05f * hole, y, 0.045f);
        settle(row);
        EXPECT_GT(worst_usage(row), 0.9 * 2000 * gravity * y / 0.1 / 1e6);

        World thread = stressed({.shape = sites::panel(2, 2, 0.01f), .material = test_material(1e9f)}, {ceiling});
        for (const float side : {-1.0f, 1.0f}) {
            const std::array<Vec2, 4> slit = sites::rectangle(1 + 0.025f * side, y - 0.03f, 1 + 2 * side, y + 0.03f);
            const std::array<Ring, 1> rings{slit};
            ASSERT_TRUE(thread.submit(Cutout{.rings = rings}));
        }
        cut_square(thread, 1, y, 0.045f);
        settle(thread);
        EXPECT_GT(worst_usage(thread), 0.9 * 2000 * gravity * (y - 0.03) * 2 / 0.005 / 1e9);
    }
}

// What hangs below the diagonal weighs 98 N, and 14% of that line is left.
TEST(Holes, ADiagonalRowIsNotFilledIn) {
    World world =
        stressed({.shape = sites::panel(1, 1, 0.01f), .material = test_material(1e9f)}, {{{-1, 1, -1}, {0.8f, 2, 1}}});
    for (u32 hole = 0; hole < 5; ++hole) cut_square(world, 0.1f + 0.2f * hole, 0.1f + 0.2f * hole, 0.172f);
    settle(world);
    EXPECT_GT(worst_usage(world) * 1e9, 0.8 * 98 / (0.14 * 1.41 * 0.01));
}

}  // namespace
}  // namespace sunder::testing
