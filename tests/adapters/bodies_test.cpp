#include "playground.h"

namespace sunder::physics {
namespace {

class Moving : public Playground {
protected:
    Moving() { def.contacts.enabled = false; }
};
WITH_EACH_ENGINE(Moving);

TEST_P(Moving, ABodyComesToRestOnAnAnchor) {
    const PartId crate = add_solid(cube({3, 1, -2}, 0.4f));
    run(300);
    EXPECT_LT(glm::distance(centroid(body_of(crate)), {3, 0.2, -2}), 0.03);
    EXPECT_NEAR(height(crate), 0.2, 0.004);
    EXPECT_TRUE(simulation->is_at_rest());
}

TEST_P(Moving, APlacedPlankLandsAsItWasTurned) {
    const glm::dquat turn = glm::angleAxis(0.6, glm::dvec3(0, 1, 0));
    const PartId plank =
        add_solid({{0, 0, 0}, {2, 0.1f, 0.4f}}, {.placement = {{5, 0.1, 5}, from_glm(turn)}, .loose = true});
    run(120);
    EXPECT_LT(glm::distance(centroid(body_of(plank)), turn * glm::dvec3(1, 0.05, 0.2) + glm::dvec3(5, 0, 5)), 0.01);
    EXPECT_NEAR(std::abs(motion(body_of(plank)).pose.rotation.w), 1, 1e-4);
}

TEST_P(Moving, ABodyFallsAsGravitySays) {
    const PartId crate = add_solid(cube({0, 20, 0}, 0.4f));
    run(60);
    EXPECT_NEAR(height(crate), 20 - 9.81 / 2, 0.1);
    EXPECT_NEAR(motion(body_of(crate)).velocity.y, -9.81, 0.01);
}

TEST_P(Moving, HalvesInheritTheVelocityOfWhereTheyWere) {
    engine_def.gravity = {0, 0, 0};
    const PartId bar = add_blocks({cube({-0.5f, 9, 0}, 1), cube({0.5f, 9, 0}, 1)}, {.loose = true});
    run(1);
    launch(bar, {2, 0, 0}, {0, 0, 3});
    world.break_bond(world.pieces(bar)[0].id, world.pieces(bar)[1].id);
    run(1);
    ASSERT_EQ(stats.bodies, 2u);
    for (const PieceInfo& piece : world.pieces(bar)) {
        const glm::dvec3 expected(2, 3 * piece.mass.centroid.x, 0);
        EXPECT_LT(glm::distance(to_glm(motion(piece.island).velocity), expected), 0.2);
    }
}

TEST_P(Moving, RemovingAPillarDropsWhatItHeld) {
    const PartId pillar = add_blocks({{{-0.2f, 0, -0.2f}, {0.2f, 2, 0.2f}}});
    const PartId roof = add_blocks({{{-1, 2, -1}, {1, 2.2f, 1}}});
    const PartId vase = add_solid(cube({0, 2.3f, 0}, 0.2f));
    run(240);
    ASSERT_EQ(body_of(roof), ground);
    ASSERT_TRUE(simulation->is_at_rest());
    EXPECT_NEAR(height(vase), 2.3, 0.005);

    world.remove(pillar);
    run(180);
    EXPECT_NEAR(height(roof), 0.1, 0.01);
    EXPECT_NEAR(height(vase), 0.3, 0.01);
}

TEST_P(Moving, ASleeperFallsWhenTheAnchorOrBodyUnderItGoes) {
    const AnchorId shelf = world.add_anchor(cube({5, 0.5f, 0}, 1));
    const PartId on_shelf = add_solid(cube({5, 1.1f, 0}, 0.2f));
    const PartId crate = add_solid(cube({0, 0.5f, 0}, 1));
    const PartId on_crate = add_solid(cube({0, 1.1f, 0}, 0.2f));
    run(240);
    ASSERT_TRUE(simulation->is_at_rest());
    world.remove(shelf);
    world.remove(crate);
    run(120);
    EXPECT_NEAR(height(on_shelf), 0.1, 0.01);
    EXPECT_NEAR(height(on_crate), 0.1, 0.01);
    EXPECT_EQ(stats.bodies, 2u);
}

TEST_P(Moving, BodiesFromStepsThatWereMissedAreTakenOn) {
    const PartId before = add_solid(cube({0, 1, 0}, 0.2f));
    world.step();
    run(1);
    const PartId unseen = add_solid(cube({2, 1, 0}, 0.2f));
    world.step();
    run(90);
    EXPECT_NEAR(height(before), 0.1, 0.01);
    EXPECT_NEAR(height(unseen), 0.1, 0.01);
}

TEST_P(Moving, APauseMovesNothing) {
    const PartId crate = add_solid(cube({0, 5, 0}, 0.2f));
    run(10);
    const double paused_at = height(crate);
    simulation->step(0);
    EXPECT_EQ(height(crate), paused_at);
    run(10);
    EXPECT_NEAR(motion(body_of(crate)).velocity.y, -9.81 / 3, 0.01);
}

TEST_P(Moving, ALoadPutsBodiesBackWhereTheyWere) {
    const PartId crate = add_solid(cube({0, 20, 0}, 0.2f));
    run(10);
    Buffer<std::uint8_t> snapshot;
    EXPECT_TRUE(world.save(snapshot));
    run(1);
    const double next_height = height(crate);
    for (const int ticks_later : {0, 30}) {
        run(ticks_later);
        ASSERT_TRUE(world.load(snapshot));
        simulation->restart();
        run(1);
        EXPECT_NEAR(height(crate), next_height, 0.005);
        EXPECT_EQ(stats.bodies, 1u);
    }
}

TEST_P(Moving, ABlastPushesAwayOnlyWhatIsInItsRadius) {
    const PartId inside = add_solid(cube({1, 0.1f, 0}, 0.2f));
    const PartId outside = add_solid(cube({4, 0.1f, 0}, 0.2f));
    run(200);
    simulation->notice({.at = {0, 0.1, 0}, .radius = 3, .energy = 4e6f});
    run(60);
    EXPECT_GT(centroid(body_of(inside)).x, 1.2);
    EXPECT_NEAR(centroid(body_of(outside)).x, 4, 0.005);
}

}  // namespace
}  // namespace sunder::physics
