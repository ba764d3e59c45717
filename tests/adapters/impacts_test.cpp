#include "playground.h"

namespace sunder::physics {
namespace {

class Landing : public Playground {
protected:
    /// 20 kg of glass, whose underside falls `drop` metres.
    PartId drop_vase(float drop, PartDef part = {.material = glass, .loose = true}) {
        return add_solid(cube({4, drop + 0.1f, 0}, 0.2f), std::move(part));
    }

    void run_until_hit() {
        for (int tick = 0; tick < 300 && hits.empty(); ++tick) run(1);
    }

    double mean_fall_speed() const {
        double momentum = 0;
        double kilograms = 0;
        for (const IslandId body : world.bodies()) {
            const IslandInfo island = world.island(body).value_or(IslandInfo{});
            momentum -= island.mass.kilograms * island.motion.velocity.y;
            kilograms += island.mass.kilograms;
        }
        return momentum / kilograms;
    }
};
WITH_EACH_ENGINE(Landing);

TEST_P(Landing, ADroppedSolidShattersWhereItLands) {
    const PartId vase = drop_vase(2);
    run(30);
    EXPECT_EQ(world.pieces(vase).size(), 1u);
    run_until_hit();
    ASSERT_EQ(hits.size(), 1u);
    EXPECT_LT(glm::distance(to_glm(hits[0].at), {4, 0, 0}), 0.2);
    EXPECT_TRUE(hits[0].cause.tags & tags::contact);

    run(600);
    EXPECT_GT(world.bodies().size(), 4u);
    for (const IslandId body : world.bodies()) {
        EXPECT_GT(centroid(body).y, 0);
        EXPECT_LT(glm::distance(centroid(body), {4, 0, 0}), 4);
    }
    EXPECT_TRUE(simulation->is_at_rest());
}

TEST_P(Landing, ABodyTakesHalfTheEnergyOfItsFall) {
    drop_vase(2);
    run_until_hit();
    ASSERT_EQ(hits.size(), 1u);
    const double half = 20 * 9.81 * 2 / 2;
    EXPECT_NEAR(hits[0].energy, half, 0.1 * half);
}

TEST_P(Landing, TwoBodiesShareTheEnergyOfTheirReducedMass) {
    engine_def.gravity = {0, 0, 0};
    const PartId light = add_solid(cube({0, 5, 0}, 0.2f), {.material = glass, .loose = true});
    add_solid(cube({1, 5, 0}, 0.4f), {.material = glass, .loose = true});
    run(10);
    launch(light, {5, 0, 0});
    run_until_hit();
    ASSERT_EQ(hits.size(), 2u);
    const double half = (20.0 * 160 / 180) * 5 * 5 / 2 / 2;
    for (const Effect& hit : hits) EXPECT_NEAR(hit.energy, half, 0.1 * half);
}

TEST_P(Landing, ABodyThatLandsOnTwoThingsIsStruckOnce) {
    world.add_anchor(cube({3.7f, 0.25f, 0}, 0.5f));
    world.add_anchor(cube({4.3f, 0.25f, 0}, 0.5f));
    drop_vase(2);
    for (int tick = 0; tick < 100 && stats.impacts == 0; ++tick) run(1);
    EXPECT_EQ(stats.impacts, 1u);
}

TEST_P(Landing, AGentleLandingDoesNoHarm) {
    drop_vase(0.1f);
    run(120);
    EXPECT_EQ(stats.impacts, 0u);
}

TEST_P(Landing, APartThatIsImmuneToContactsStaysWhole) {
    const PartId vase = drop_vase(2, {.material = glass, .loose = true, .immune_to = tags::contact});
    run(120);
    EXPECT_GT(stats.impacts, 0u);
    EXPECT_EQ(world.pieces(vase).size(), 1u);
}

TEST_P(Landing, ContactDamageCanBeTurnedOff) {
    def.contacts.enabled = false;
    drop_vase(2);
    run(120);
    EXPECT_TRUE(hits.empty());
}

TEST_P(Landing, ARockCarriesOnThroughThePaneThatItBreaks) {
    world.add_anchor({{-1.5f, 2, -1}, {-1, 3, 1}});
    const PartId pane = add_blocks({{{-1, 2.5f, -1}, {1, 2.51f, 1}}}, {.material = glass});
    add_solid(cube({0, 5, 0}, 0.4f), {.loose = true, .damage_scale = 0});
    run_until_hit();
    EXPECT_NE(body_of(pane), ground);
    const double arrival = std::sqrt(2 * 9.81 * 2.29);
    EXPECT_GT(mean_fall_speed(), 0.3 * arrival);
    EXPECT_LT(mean_fall_speed(), arrival);
}

TEST_P(Landing, DebrisNeedNotBreakAgain) {
    def.debris.breaks_again = false;
    const PartId vase = drop_vase(2);
    const PartId rubble = add_solid(cube({0, 2, 0}, 0.2f), {.material = glass});
    run(120);
    EXPECT_GT(world.pieces(vase).size(), 1u);
    EXPECT_EQ(world.pieces(rubble).size(), 1u);
}

TEST_P(Landing, AReplayEndsInTheSameState) {
    def.debris.max_bodies = 5;
    drop_vase(2);
    world.step();
    Buffer<std::uint8_t> start;
    Buffer<std::uint8_t> log;
    EXPECT_TRUE(world.save(start));
    world.start_log();
    run(120);
    world.step();
    world.write_log(log);
    const std::uint64_t recorded = world.hash();
    ASSERT_GT(stats.removed, 0u);

    simulation.reset();
    stats = {};
    def.replaying = true;
    ASSERT_TRUE(world.load(start));
    ASSERT_TRUE(world.replay(log));
    run(130);
    EXPECT_EQ(stats.impacts, 0u);
    EXPECT_EQ(world.hash(), recorded);
}

}  // namespace
}  // namespace sunder::physics
