#include "adapters/box2d/simulation.h"

#include <box2d/box2d.h>
#include <gtest/gtest.h>

#include <array>

namespace sunder::box2d {
namespace {

/// A bank of 8 × 2 m on a floor whose top is at y = 0. The simulation starts with the first `run`.
class Box2D : public testing::Test {
protected:
    Box2D() { build(); }

    void build() {
        flat::add_anchor(world, {{-50, -1}, {50, 0}});
        flat::create_sprite(world, {.size = {256, 64}, .cell = 1.0f / 32}, stone);
        world.step();
    }

    void run(int ticks) {
        if (!simulation) simulation.emplace(world, physics, def);
        for (int tick = 0; tick < ticks; ++tick) {
            world.step();
            for (const Effect& effect : world.events().effects) {
                if (effect.kind == Effect::Kind::hit && (effect.cause.tags & tags::contact) != 0)
                    hits.push_back(effect);
            }
            simulation->step();
        }
    }

    /// It is a body, unless it touches something.
    PartId add_plank(DVec2 corner, Vec2 size, const Material& material = wood) {
        const std::array<Vec2, 4> ring{{{0, 0}, {size.x, 0}, size, {0, size.y}}};
        const std::array<Ring, 1> outline{ring};
        return flat::create_polygon(world, {.outline = outline}, material, {corner});
    }

    /// One of the game's own, half a metre across.
    b2Body* add_ball(b2Vec2 at, float kilograms) {
        b2BodyDef ball;
        ball.type = b2_dynamicBody;
        ball.position = at;
        b2CircleShape circle;
        circle.m_radius = 0.25f;
        b2Body* body = physics.CreateBody(&ball);
        body->CreateFixture(&circle, kilograms / (b2_pi / 16));
        return body;
    }

    /// Where the world has a body's centroid.
    DVec2 centroid(IslandId id) const {
        const flat::Body body = flat::body_of(world.island(id).value_or(IslandInfo{}));
        const auto [position, angle] = body.motion.pose;
        return {position.x + body.centroid.x * std::cos(angle) - body.centroid.y * std::sin(angle),
                position.y + body.centroid.x * std::sin(angle) + body.centroid.y * std::cos(angle)};
    }

    Simulation& running() {
        run(0);
        return simulation.value();  // NOLINT(bugprone-unchecked-optional-access)
    }

    World world;
    b2World physics{{0, -9.81f}};
    SimulationDef def{.least_speed = 100};
    std::optional<Simulation> simulation;
    std::vector<Effect> hits;
};

TEST_F(Box2D, WhatIsCutLooseFallsWithItsMassAndComesToRest) {
    ASSERT_TRUE(flat::carve(world, {.pose = {{4, 0.75}}, .half_size = {5, 0.25}}));
    run(90);
    ASSERT_EQ(world.bodies().size(), 1U);
    const IslandId top = world.bodies()[0];
    const b2Body& body = *running().body(top);
    EXPECT_NEAR(body.GetMass(), 0.8 * stone.density, 0.01);
    EXPECT_NEAR(body.GetInertia() / body.GetMass(), 65.0 / 12, 1e-3);
    EXPECT_NEAR(centroid(top).y, 1, 0.03);
    EXPECT_EQ(running().island_of(&body), top);
    EXPECT_TRUE(running().is_at_rest());
}

TEST_F(Box2D, ABodyOfTheGamesWakesAndDropsIntoACraterAndIsLiftedByAFill) {
    b2Body* ball = add_ball({4, 2.3f}, 10);
    run(60);
    ASSERT_FALSE(ball->IsAwake());
    EXPECT_FALSE(running().island_of(ball));
    ASSERT_TRUE(flat::carve(world, {.pose = {{4, 2}}, .half_size = {1, 1}}));
    run(90);
    EXPECT_NEAR(ball->GetPosition().y, 1.25, 0.02);
    ASSERT_FALSE(ball->IsAwake());
    ASSERT_TRUE(flat::fill(world, {.pose = {{4, 1}}, .half_size = {1, 0.125}}));
    run(30);
    EXPECT_NEAR(ball->GetPosition().y, 1.375, 0.02);
}

TEST_F(Box2D, ATurnedBodyIsCutWhereItIsAndKeepsItsB2BodyAndItsMotion) {
    physics.SetGravity({0, 0});
    def.spin_damping = 0;
    add_plank({20, 10}, {4, 0.5f});
    run(1);
    const IslandId id = world.bodies()[0];
    b2Body* body = running().body(id);
    body->SetAngularVelocity(b2_pi / 2);
    run(60);
    ASSERT_TRUE(flat::slice(world, {0, 11.25}, {1, 11.25}));
    world.step();
    running().step(0);
    ASSERT_EQ(world.bodies().size(), 2U);
    ASSERT_EQ(running().body(id), body);
    EXPECT_NEAR(body->GetWorldCenter().y, 9.75, 1e-3);
    EXPECT_NEAR(body->GetLinearVelocity().x, 0.5 * b2_pi / 2, 0.01);
    const b2Body& tip = *running().body(world.bodies()[1]);
    EXPECT_NEAR(tip.GetWorldCenter().y, 11.75, 1e-3);
    EXPECT_NEAR(tip.GetLinearVelocity().x, -1.5 * b2_pi / 2, 0.01);
    EXPECT_TRUE(tip.GetFixtureList()->TestPoint({22.2f, 12.2f}));
    EXPECT_FALSE(tip.GetFixtureList()->TestPoint({22.3f, 12.2f}));
}

TEST_F(Box2D, AHardLandingStrikesWithHalfItsEnergyUnlessItIsAReplay) {
    def.least_speed = 2;
    add_ball({4, 5.25f}, 100);
    run(50);
    ASSERT_EQ(hits.size(), 1U);
    EXPECT_NEAR(hits[0].energy / (100 * 9.81 * 3 / 2), 1, 0.06);
    EXPECT_NEAR(hits[0].at.x, 4, 0.01);

    def.replaying = true;
    simulation.reset();
    add_ball({6, 5.25f}, 100);
    run(50);
    EXPECT_EQ(hits.size(), 1U);
}

TEST_F(Box2D, ARestingBodyIsALoadForTheStressSolver) {
    world = World({.stress = {.mode = StressMode::physical}});
    build();
    add_ball({2, 2.26f}, 500);
    run(90);
    ASSERT_EQ(world.reactions().size(), 1U);
    EXPECT_NEAR(world.reactions()[0].force.y / 9.81, 1.6 * stone.density + 500, 25);
}

TEST_F(Box2D, ABlastPushesWhatIsLooseAndDebrisIsLimited) {
    def.max_bodies = 2;
    add_plank({20, 0.5}, {0.2f, 0.2f});
    const PartId small = add_plank({30, 0.5}, {0.1f, 0.1f});
    const PartId lost = add_plank({60, -499}, {1, 1});
    run(60);
    EXPECT_TRUE(world.pieces(small).empty());
    EXPECT_TRUE(world.pieces(lost).empty());
    ASSERT_EQ(world.bodies().size(), 1U);
    running().notice({.at = {19.1, 0.1}, .radius = 2, .energy = 1e6f});
    const double share = 0.2 * 0.1 / (4 * b2_pi);
    EXPECT_NEAR(running().body(world.bodies()[0])->GetLinearVelocity().x, std::sqrt(1e4 * share / 1.8), 0.05);
}

TEST_F(Box2D, ShatteredPixelsMakeSoundFixturesAndALoadRebuildsEverything) {
    def = {.tolerance = 0, .least_size = 0};
    run(1);
    const int intact = physics.GetProxyCount();
    Buffer<std::uint8_t> snapshot;
    EXPECT_TRUE(world.save(snapshot));
    ASSERT_TRUE(flat::submit(world, {.at = {4, 2}, .radius = 1.5f, .energy = 1e7f, .chunks = 30}));
    run(30);
    EXPECT_GT(world.bodies().size(), 10U);
    for (const IslandId id : world.bodies()) EXPECT_GT(centroid(id).y, 0.4);
    ASSERT_TRUE(world.load(snapshot));
    running().restart();
    run(2);
    EXPECT_EQ(physics.GetProxyCount(), intact);
    simulation.reset();
    EXPECT_EQ(physics.GetBodyCount(), 0);
}

}  // namespace
}  // namespace sunder::box2d
