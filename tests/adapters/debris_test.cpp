#include "playground.h"

namespace sunder::physics {
namespace {

class DebrisRule : public Playground {
protected:
    DebrisRule() { def.contacts.enabled = false; }

    /// Mesh 0 is a cube, and mesh 1 a rod along Z.
    void stock_concrete() { def.debris.stocks = {{concrete.id, {{1, 1, 1}, {1, 1, 4}}, 0.3f}}; }
};
WITH_EACH_ENGINE(DebrisRule);

TEST_P(DebrisRule, TheCapRecyclesTheSmallest) {
    def.debris.max_bodies = 2;
    const PartId large = add_debris({0, 1, 0}, 0.4f);
    const PartId small = add_debris({1, 1, 0}, 0.2f);
    const PartId middling = add_debris({2, 1, 0}, 0.3f);
    run(1);
    EXPECT_EQ(stats.bodies, 2u);
    run(1);
    EXPECT_TRUE(exists(large) && exists(middling));
    EXPECT_FALSE(exists(small));
}

TEST_P(DebrisRule, TheCapCanRecycleTheOldest) {
    def.debris.max_bodies = 1;
    def.debris.recycle = Recycle::oldest;
    const PartId old = add_debris({0, 1, 0}, 0.4f);
    run(5);
    const PartId young = add_debris({1, 1, 0}, 0.2f);
    run(2);
    EXPECT_FALSE(exists(old));
    EXPECT_TRUE(exists(young));
}

TEST_P(DebrisRule, WholePropsAndLargeBodiesAreSpared) {
    def.debris.max_bodies = 0;
    def.debris.spare_above = 1;
    const PartId prop = add_solid(cube({0, 1, 0}, 0.2f));
    const PartId large = add_debris({3, 1, 0}, 1.1f);
    const PartId rubble = add_debris({6, 1, 0}, 0.9f);
    run(2);
    EXPECT_TRUE(exists(prop) && exists(large));
    EXPECT_FALSE(exists(rubble));
}

TEST_P(DebrisRule, WhatIsTooSmallGoesAtOnce) {
    def.debris.least_size = 0.1f;
    const PartId crumb = add_debris({0, 1, 0}, 0.09f);
    const PartId lump = add_debris({1, 1, 0}, 0.11f);
    run(2);
    EXPECT_FALSE(exists(crumb));
    EXPECT_TRUE(exists(lump));
    EXPECT_EQ(stats.removed, 1u);
}

TEST_P(DebrisRule, WhatIsTooOldGoes) {
    def.debris.max_age = 1;
    const PartId lump = add_debris({0, 1, 0}, 0.2f);
    run(58);
    EXPECT_TRUE(exists(lump));
    run(6);
    EXPECT_FALSE(exists(lump));
}

TEST_P(DebrisRule, WhatHasSleptTooLongGoes) {
    def.debris.max_sleep = 0.5f;
    const PartId resting = add_debris({0, 0.11f, 0}, 0.2f);
    const PartId falling = add_debris({1, 200, 0}, 0.2f);
    run(240);
    EXPECT_FALSE(exists(resting));
    EXPECT_TRUE(exists(falling));
}

TEST_P(DebrisRule, EvenAPropGoesWhenItFallsOutOfTheWorld) {
    def.debris.lowest = -5;
    const PartId prop = add_solid(cube({60, 0, 0}, 0.2f));
    run(55);
    EXPECT_TRUE(exists(prop));
    run(15);
    EXPECT_FALSE(exists(prop));
}

TEST_P(DebrisRule, ABlastVaporisesOldAndNewDebrisNearIt) {
    def.debris.vaporise_within = 0.5f;
    def.debris.vaporise_below = 0.3f;
    const PartId loose = add_debris({0.5f, 0.11f, 0}, 0.2f);
    const PartId standing = add_blocks({cube({-0.5f, 0.1f, 0}, 0.2f)});
    const PartId large = add_debris({0, 0.21f, 0.6f}, 0.4f);
    const PartId distant = add_debris({1.5f, 0.11f, 0}, 0.2f);
    run(10);
    const Blast blast{.at = {0, 0.1, 0}, .radius = 2, .energy = 1e6f};
    ASSERT_TRUE(world.submit(blast));
    simulation->notice(blast);
    run(2);
    EXPECT_FALSE(exists(loose));
    EXPECT_FALSE(exists(standing));
    EXPECT_TRUE(exists(large) && exists(distant));

    const PartId later = add_debris({0.5f, 0.5f, -0.3f}, 0.2f);
    run(2);
    EXPECT_TRUE(exists(later));
}

TEST_P(DebrisRule, SmallDebrisPassesThroughItsLikeButNotThroughLargerBodies) {
    def.debris.small_below = 0.25f;
    add_debris({0, 0.11f, 0}, 0.2f);
    add_debris({2, 0.16f, 0}, 0.3f);
    const PartId over_small = add_debris({0, 0.5f, 0}, 0.2f);
    const PartId over_large = add_debris({2, 0.5f, 0}, 0.2f);
    run(90);
    EXPECT_NEAR(height(over_small), 0.1, 0.01);
    EXPECT_NEAR(height(over_large), 0.4, 0.01);
}

TEST_P(DebrisRule, SmallDebrisCollidesAsABox) {
    def.debris.box_below = 1;
    // A table top on two legs. As a box it has no room under it for the post, which its hulls clear.
    const auto drop_table_over_post = [&](float x, float scale) {
        const auto box = [&](float left, float bottom, float right, float top) {
            return Box{{x + left * scale, bottom * scale, -0.2f * scale},
                       {x + right * scale, top * scale, 0.2f * scale}};
        };
        world.add_anchor(box(-0.15f, 0, 0.15f, 0.15f));
        return add_blocks({box(-0.3f, 0.4f, 0.3f, 0.5f), box(-0.3f, 0.2f, -0.2f, 0.4f), box(0.2f, 0.2f, 0.3f, 0.4f)});
    };
    const PartId small = drop_table_over_post(0, 1);
    const PartId large = drop_table_over_post(5, 2);
    run(90);
    EXPECT_NEAR(height(large), 2 * 0.19, 0.01);
    EXPECT_GT(height(small), 0.19 + 0.08);
}

TEST_P(DebrisRule, AStandInTakesTheShapeAndPlaceOfWhatItReplaces) {
    stock_concrete();
    const PartId rod = add_blocks({{{2.9f, 1, 0}, {3.1f, 1.05f, 0.05f}}});
    const PartId wooden = add_blocks({cube({0, 1, 0}, 0.1f)}, {.material = wood});
    const PartId large = add_debris({5, 1, 0}, 0.4f);
    run(1);
    EXPECT_TRUE(simulation->stand_ins().empty()) << "The real piece is still drawn";
    run(1);
    EXPECT_FALSE(exists(rod));
    EXPECT_TRUE(exists(wooden) && exists(large));
    ASSERT_EQ(simulation->stand_ins().size(), 1u);
    const StandIn stand_in = simulation->stand_ins()[0];
    EXPECT_EQ(stand_in.mesh, 1u);
    EXPECT_LT(glm::distance(to_glm(stand_in.scale), glm::dvec3(0.025)), 1e-4);
    EXPECT_LT(glm::distance(to_glm(stand_in.pose.position), {3, 1.025, 0.025}), 0.02);
    EXPECT_NEAR(std::abs((to_glm(stand_in.pose.rotation) * glm::dvec3(0, 0, 1)).x), 1, 1e-4);

    run(120);
    EXPECT_NEAR(simulation->stand_ins()[0].pose.position.y, 0.025, 0.005);
    simulation->restart();
    EXPECT_TRUE(simulation->stand_ins().empty());
}

TEST_P(DebrisRule, AStandInAppearsWhereAPieceWasDestroyed) {
    stock_concrete();
    add_blocks({cube({0, 0.1f, 0}, 0.2f), cube({0, 0.3f, 0}, 0.2f)});
    run(1);
    ASSERT_TRUE(world.submit(Carve{.at = {0, 0.3, 0}, .radius = 0.05f}));
    run(1);
    ASSERT_EQ(simulation->stand_ins().size(), 1u);
    EXPECT_EQ(simulation->stand_ins()[0].mesh, 0u);
    EXPECT_NEAR(simulation->stand_ins()[0].scale.x, 0.1, 1e-4);
    EXPECT_NEAR(simulation->stand_ins()[0].pose.position.y, 0.3, 0.01);
}

TEST_P(DebrisRule, TheOldestStandInMakesRoom) {
    stock_concrete();
    def.debris.max_stand_ins = 2;
    for (const float x : {0.0f, 1.0f, 2.0f}) {
        add_debris({x, 1, 0}, 0.1f);
        run(2);
    }
    ASSERT_EQ(simulation->stand_ins().size(), 2u);
    for (const StandIn& stand_in : simulation->stand_ins()) EXPECT_GT(stand_in.pose.position.x, 0.5);
}

}  // namespace
}  // namespace sunder::physics
