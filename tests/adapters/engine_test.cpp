#include <algorithm>
#include <cmath>

#include "adapters/physics/rigid.h"
#include "playground.h"

namespace sunder::physics {
namespace {

class Backend : public EachEngine {
protected:
    Handle add_cube(float side, const Motion& motion, std::size_t hulls = 1) {
        return add_block({side / 2, side / 2, side / 2}, motion, hulls);
    }

    /// Of water's density, as `hulls` copies of its hull, or as a box.
    Handle add_block(Vec3 half, const Motion& motion, std::size_t hulls = 1) {
        const auto [x, y, z] = half;
        std::vector<Vec3> points(8);
        for (std::size_t corner = 0; corner < 8; ++corner) {
            points[corner] = {corner & 1 ? x : -x, corner & 2 ? y : -y, corner & 4 ? z : -z};
        }
        const std::vector<Range> ranges(hulls, {0, 8});
        const float kilograms = 8000 * x * y * z;
        const float third = kilograms / 3;
        const auto body =
            engine->add_body({.label = {Label::Kind::body, 1},
                              .points = points,
                              .hulls = ranges,
                              .half_size = half,
                              .kilograms = kilograms,
                              .moments = {third * (y * y + z * z), third * (x * x + z * z), third * (x * x + y * y)},
                              .motion = motion});
        EXPECT_TRUE(body);
        return body.value_or(Handle{});
    }

    void add_sheet() {
        const std::vector<Vec3> corners{{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}};
        const std::vector<std::uint32_t> indices{0, 1, 2, 0, 2, 3};
        EXPECT_TRUE(engine->add_static_mesh({Label::Kind::standing_part, 1}, {corners, indices}));
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) engine->step(1.0f / 60, contacts);
    }

    std::unique_ptr<Engine> engine = make_engine(GetParam());
    std::vector<Contact> contacts;
};
WITH_EACH_ENGINE(Backend);

TEST(Engines, AreMadeByName) {
    EXPECT_EQ(engine_names().back(), "bullet");
    EXPECT_NE(make_engine(), nullptr);
    EXPECT_EQ(make_engine("abacus"), nullptr);
}

TEST_P(Backend, BoxesHullsAndCompoundsOfAnySizeSleepOnTriangles) {
    add_sheet();
    std::vector<std::pair<Handle, float>> cubes;
    for (const float side : {0.02f, 0.2f, 1.0f}) {
        for (std::size_t hulls = 0; hulls < 3; ++hulls) {
            const DVec3 start{2.0 * static_cast<double>(cubes.size()) - 8, side + 0.1, 3};
            cubes.emplace_back(add_cube(side, {.pose = {start, {0.1, 0, 0, std::sqrt(0.99)}}}, hulls), side);
        }
    }
    run(300);
    for (const auto& [body, side] : cubes) {
        EXPECT_NEAR(engine->motion(body).pose.position.y, side / 2, 0.004);
        EXPECT_TRUE(engine->is_asleep(body)) << side;
    }
}

TEST_P(Backend, AFastShardDoesNotPassThroughASheet) {
    add_sheet();
    for (std::size_t hulls = 0; hulls < 3; ++hulls) {
        const Handle shard = add_cube(0.03f, {.pose = {{1, 1.2, 3}}, .velocity = {0, -30, 0}}, hulls);
        run(30);
        EXPECT_GT(engine->motion(shard).pose.position.y, 0) << hulls;
        engine->remove(shard);
    }
}

TEST_P(Backend, AContactNormalPointsFromTheFirstSideToTheSecond) {
    add_sheet();
    add_cube(0.2f, {.pose = {{1, 0.5, 3}}});
    run(30);
    ASSERT_FALSE(contacts.empty());
    const Contact& first = contacts.front();
    EXPECT_NEAR(first.normal.y, first.a.kind == Label::Kind::body ? -1 : 1, 1e-3);
    EXPECT_NEAR(first.at.y, 0, 0.05);
}

TEST_P(Backend, AChipInsideAHullIsEasedOut) {
    engine = make_engine(GetParam(), {.gravity = {0, 0, 0}});
    const Handle block = add_cube(1, {});
    const Handle chip = add_cube(0.1f, {.pose = {{0.35, 0, 0}}});
    run(1);
    EXPECT_LT(engine->motion(chip).pose.position.x, 0.35 + 4 * EngineDef{}.parting_speed / 60);
    run(60);
    EXPECT_NEAR(engine->motion(chip).pose.position.x - engine->motion(block).pose.position.x, 0.55, 0.03);
    EXPECT_LT(glm::length(to_glm(engine->motion(chip).velocity)), 0.01);
}

TEST_P(Backend, AHeapOfThinShardsSleepsAndStaysAboveTheFloor) {
    if (GetParam() == "jolt") GTEST_SKIP() << "Jolt lets a heap press a thin shard through a mesh";
    add_sheet();
    EXPECT_TRUE(engine->add_static_box({Label::Kind::anchor, 1}, {{10, -1, -30}, {70, 0, 30}}));
    std::vector<Handle> shards;
    for (const double x : {3.0, 15.0}) {
        for (int index = 0; index < 60; ++index) {
            const float size = index % 10 == 9 ? 0.25f : 0.03f + 0.01f * static_cast<float>(index % 7);
            const glm::dquat turn = glm::angleAxis(0.7 * index, glm::normalize(glm::dvec3(index % 3, 2, index % 5)));
            const DVec3 start{x + 0.05 * (index % 4), 0.2 + 0.05 * index, 0.05 * (index % 3)};
            shards.push_back(add_block({size, size / 16, size / 2}, {.pose = {start, from_glm(turn)}}));
        }
    }
    run(420);
    for (const Handle shard : shards) {
        EXPECT_GT(engine->motion(shard).pose.position.y, -0.001);
        EXPECT_TRUE(engine->is_asleep(shard));
    }
}

TEST_P(Backend, ASleepingStackFallsWhenItsBaseIsMovedAway) {
    add_sheet();
    std::vector<Handle> stack;
    for (const double y : {0.1, 0.3, 0.5}) stack.push_back(add_cube(0.2f, {.pose = {{1, y, 3}}}));
    run(120);
    ASSERT_TRUE(engine->is_asleep(stack[2]));
    engine->set_motion(stack[0], {.pose = {{1, 0.1, 3}}, .velocity = {8, 0, 0}});
    run(180);
    EXPECT_LT(engine->motion(stack[1]).pose.position.y, 0.11);
    EXPECT_LT(engine->motion(stack[2]).pose.position.y, 0.31);
}

TEST_P(Backend, ASleeperTakesTheMomentumOfWhatStrikesIt) {
    engine = make_engine(GetParam(), {.gravity = {0, 0, 0}});
    const Handle sleeper = add_cube(0.2f, {});
    run(60);
    ASSERT_TRUE(engine->is_asleep(sleeper));
    const Handle striker = add_cube(0.2f, {.pose = {{-0.5, 0, 0}}, .velocity = {2, 0, 0}});
    run(20);
    EXPECT_GT(engine->motion(sleeper).velocity.x, 0.9);
    EXPECT_NEAR(engine->motion(sleeper).velocity.x + engine->motion(striker).velocity.x, 2, 0.01);
}

TEST_P(Backend, JoltRefusesAnObjectPastItsLimitUntilOneIsRemoved) {
    if (GetParam() != "jolt") GTEST_SKIP() << "it has no such limit";
    const auto add = [&](float x) {
        return engine->add_static_box({Label::Kind::anchor, 1}, {{x, 0, 0}, {x + 1, 1, 1}});
    };
    const std::optional<Handle> first = add(0);
    std::uint32_t count = 1;
    while (count < 70'000 && add(static_cast<float>(count))) ++count;
    EXPECT_EQ(count, 65'536U);
    engine->remove(*first);
    EXPECT_TRUE(add(0));
}

TEST(Rigid, FindsTheSidesAndAxesOfATurnedBox) {
    // A box of 12 kg and 1 × 2 × 3 m has moments of b² + c² and so on.
    const glm::dmat3 turn = glm::mat3_cast(glm::angleAxis(0.7, glm::normalize(glm::dvec3(1, 2, 3))));
    const glm::dmat3 inertia = turn * glm::dmat3(13, 0, 0, 0, 10, 0, 0, 0, 5) * glm::transpose(turn);
    const Rigid rigid = make_rigid(
        {12, 6, {}, {inertia[0][0], inertia[1][1], inertia[2][2], inertia[0][1], inertia[0][2], inertia[1][2]}});

    const glm::dvec3 corner = glm::abs(glm::transpose(turn) * (rigid.axes * rigid.half_size));
    EXPECT_LT(glm::distance(corner, {0.5, 1, 1.5}), 1e-3);
    EXPECT_NEAR(rigid.size(), 3, 1e-6);
}

TEST(Rigid, TheTipOfARodFeelsAQuarterOfItsMass) {
    const Rigid rod = make_rigid({12, 1, {}, {0, 4, 4, 0, 0, 0}});
    EXPECT_NEAR(1 / rod.mobility(rod.state_of({}), {1, 0, 0}, {0, 1, 0}), 3, 1e-3);
}

}  // namespace
}  // namespace sunder::physics
