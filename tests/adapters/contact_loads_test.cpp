#include "playground.h"

namespace sunder::physics {
namespace {

/// Contacts do no damage of their own here, so whatever breaks is broken by stress.
class Bearing : public Playground {
protected:
    Bearing() {
        world = World({.stress = {.mode = StressMode::physical}});
        floor = world.add_anchor({{-50, -1, -50}, {50, 0, 50}});
        def.contacts.enabled = false;
    }

    /// 4 m long, 1 m wide and 0.1 m thick, between two anchors.
    void add_deck(float tensile_strength) {
        world.add_anchor({{-3, 0, -1}, {-2, 3, 1}});
        world.add_anchor({{2, 0, -1}, {3, 3, 1}});
        std::vector<Box> blocks;
        for (int index = -4; index < 4; ++index)
            blocks.push_back({{0.5f * float(index), 2, -0.5f}, {0.5f * float(index + 1), 2.1f, 0.5f}});
        Material material = wood;
        material.tensile_strength = tensile_strength;
        deck = add_blocks(blocks, {.material = material});
    }

    double borne() const {
        double newtons = 0;
        for (const Reaction& reaction : world.reactions()) newtons += reaction.force.y;
        return newtons;
    }

    PartId deck{};
    static constexpr double deck_weight = 0.4 * wood.density * 9.81;
    static constexpr double cube_weight = 0.125 * steel.density * 9.81;
    const PartDef weight{.material = steel, .loose = true};
};
WITH_EACH_ENGINE(Bearing);

TEST_P(Bearing, AFloorCarriesAStackUntilItIsTakenAway) {
    add_deck(1e9f);
    const PartId lower = add_solid(cube({0, 2.35f, 0}, 0.5f), weight);
    const PartId upper = add_solid(cube({0, 2.85f, 0}, 0.5f), weight);
    run(240);
    EXPECT_TRUE(simulation->is_at_rest());
    EXPECT_NEAR(borne(), deck_weight + 2 * cube_weight, 0.1 * cube_weight);
    world.remove(upper);
    run(120);
    EXPECT_NEAR(borne(), deck_weight + cube_weight, 0.1 * cube_weight);
    world.remove(lower);
    run(5);
    EXPECT_NEAR(borne(), deck_weight, 0.01 * deck_weight);
}

// The deck's own weight stresses it to 0.35 MPa, and the cube adds 2.9 MPa.
TEST_P(Bearing, RubbleBreaksAFloorThatStandsWithoutIt) {
    add_deck(1.5e6f);
    run(60);
    EXPECT_TRUE(world.bodies().empty());
    const PartId rubble = add_solid(cube({0, 2.35f, 0}, 0.5f), weight);
    run(240);
    EXPECT_LT(height(rubble), 1);
}

TEST_P(Bearing, AChimneyFallsWholeAndBreaksWhenItLands) {
    std::vector<Box> blocks;
    blocks.reserve(8);
    for (int index = 0; index < 8; ++index) blocks.push_back(cube({0, 0.26f + 0.5f * float(index), 0}, 0.5f));
    const PartId chimney = add_blocks(blocks, {.material = brick, .loose = true});
    run(10);
    launch(chimney, {1, 0, 0}, {0, 0, -0.5});
    for (int tick = 0; tick < 300 && world.bodies().size() == 1; ++tick) run(1);
    ASSERT_GT(world.bodies().size(), 1u);
    for (const IslandId body : world.bodies()) EXPECT_LT(centroid(body).y, 1);
}

}  // namespace
}  // namespace sunder::physics
