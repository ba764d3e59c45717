#include "io/files.h"
#include "io/scene/placing.h"
#include "tests/sandbox/yard.h"

namespace sunder::sandbox {
namespace {

using fixtures::contains, fixtures::error_of;

/// Whether nothing that stands is between two points.
bool is_clear(const World& world, glm::vec3 from, glm::vec3 to) {
    return !probe(world, {from, glm::normalize(to - from)}, glm::distance(from, to), {.lighter_than = 1e9});
}

/// The height of the highest piece that was built above 20 m, as only the top of the tower was.
double top_of_tower(const World& world) {
    double top = -1;
    for (const PartId part : std::vector(world.parts().begin(), world.parts().end())) {
        for (const PieceInfo& piece : world.pieces(part)) {
            if (piece.mass.centroid.y < 20) continue;
            const Transform pose = piece.island == ground ? Transform{} : world.island(piece.island)->motion.pose;
            top = std::max(top, io::moved(io::to_matrix(pose), io::to_glm(piece.mass.centroid)).y);
        }
    }
    return top;
}

TEST(Playground, TheTourDigsATunnelDrivesThroughTheWallAndTopplesTheTower) {
    SessionDef def{{SUNDER_SCENES "/playground.json"}};
    def.playback.threads = 1;
    Session session(def);
    const World& world = session.world();
    const std::uint64_t as_built = world.hash();
    for (int tick = 0; tick < 60; ++tick) session.advance({});
    EXPECT_EQ(world.hash(), as_built);
    EXPECT_FALSE(is_clear(world, {29, 2.5, 8}, {29, 2.5, -12}));
    EXPECT_FALSE(is_clear(world, {0, 1.2, 3}, {0, 1.2, -3}));
    EXPECT_GT(top_of_tower(world), 22);
    EXPECT_GT(session.bot()->route().length, 17);

    // Of the player's head, on its first way past the hill.
    std::optional<glm::vec3> entry, exit;
    for (InputScript script(io::read_file(SUNDER_SCENES "/playground/tour.json")); !script.is_done();) {
        session.advance(script.next());
        const glm::vec3 head = session.player().head();
        if (!entry && head.x > 28 && head.z < 3) entry = head;
        if (!exit && head.x > 28 && head.z < -9) exit = head;
    }
    ASSERT_TRUE(entry && exit);
    EXPECT_LT(std::max(entry->y, exit->y), 2.5);
    EXPECT_TRUE(is_clear(world, *entry, *exit));
    EXPECT_FALSE(is_clear(world, {29, 4, 8}, {29, 4, -12}));
    EXPECT_TRUE(is_clear(world, {0, 1.2, 3}, {0, 1.2, -3}));
    EXPECT_TRUE(session.player().is_driving());
    EXPECT_LT(session.player().feet().z, -2);
    EXPECT_LT(session.bot()->route().length, 9);
    EXPECT_GT(top_of_tower(world), 0);
    EXPECT_LT(top_of_tower(world), 16);
}

TEST(Playground, AChargeLeavesNoPlugInTheBrickWall) {
    Session session(SessionDef{{SUNDER_SCENES "/playground.json"}});
    InputScript script(R"({"sunder_input": 1, "steps": [{"board": true},
        {"place": [-1.5, 0, 2], "look_at": [-1.5, 1.1, 0], "tool": "charge", "fire": true}, {"second": true, "ticks": 90}]})");
    while (!script.is_done()) session.advance(script.next());
    EXPECT_TRUE(session.world().has_line_of_sight({-1.5, 1.3, 1}, {-1.5, 1.3, -1}));
}

TEST_F(Yard, AfterABreachTheBotSeesThePlayerAndWalksThroughIt) {
    Session& session = open(scene_with(R"("patrol": [[0, 0, -3], [0, 0, 4]])"));
    const Bot& bot = *session.bot();
    play("{}");
    EXPECT_GT(bot.route().length, std::hypot(8, 3) + std::hypot(8, 4));
    EXPECT_FALSE(bot.sees_player());
    breach();
    EXPECT_NEAR(bot.route().length, 7, 0.5);
    EXPECT_TRUE(bot.sees_player());
    for (int tick = 0; tick < 120 && bot.feet().z < 0.05f; ++tick) play("{}");
    EXPECT_NEAR(bot.feet().z, 0.05, 0.1);
    EXPECT_NEAR(bot.feet().x, 0, 0.8);
}

TEST_F(Yard, AWallStopsThePlayerUntilItIsBreached) {
    Session& session = open(scene());
    play(R"({"move": [0, 1], "ticks": 60})");
    EXPECT_NEAR(session.player().feet().z, 0.45, 0.1);
    play(R"({"place": [0, 0, 2]})");
    breach();
    play(R"({"look_at": [0, 1.6, -9], "move": [0, 1], "ticks": 60})");
    EXPECT_NEAR(session.player().feet().z, -2, 0.2);
}

TEST_F(Yard, EachToolDoesItsOwnDamage) {
    const auto removed_by = [&](const std::string& tool) {
        const World& world = open(scene("drywall")).world();
        play(R"({"fire": true, "tool": ")" + tool + R"("})");
        return std::pair(world.removed_volume(), world.bodies().size());
    };
    const double hole = removed_by("rifle").first;
    EXPECT_GT(hole, 0);
    EXPECT_GT(removed_by("shotgun").first, 8 * hole);
    EXPECT_GT(removed_by("sledgehammer").second, 3U);
    EXPECT_EQ(removed_by("spade").first, 0);
}

TEST(Arsenal, ARocketFliesTwoKilometresFromWhereverItIsFired) {
    const World world;
    Arsenal arsenal;
    Deeds deeds;
    arsenal.fire(Tool::rocket, {{5000, 1, 0}, {0, 0, -1}}, world, deeds);
    for (int tick = 0; tick < 4000; ++tick) arsenal.advance(world, {}, deeds);
    EXPECT_TRUE(arsenal.rockets().empty());
    EXPECT_NEAR(deeds.cues.back().at.z, -2000, 1);
}

TEST_F(Yard, ADriverIsSeenFromBehindBeforeTheFirstTick) {
    const Session& session =
        open(R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "sandbox": {"start": [3, 0, 0], "bulldozer": "cab"},
        "parts": [{"name": "cab", "kind": "solid", "loose": true, "box": [-1, 0, -2, 1, 2, 2]}]})");
    ASSERT_TRUE(session.player().is_driving());
    EXPECT_NEAR(session.player().view().from.x, 0, 0.01);
    EXPECT_GT(session.player().view().from.z, 5);
}

TEST_F(Yard, TheSpadeBuildsAsWellAsDigs) {
    const World& world = open(R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "sandbox": {"start": [0, 0, 3]},
        "parts": [{"kind": "terrain", "material": "dirt", "box": [-3, 0, -3, 3, 3, 0]}]})")
                             .world();
    play(R"({"tool": "spade", "second": true}, {"ticks": 20})");
    EXPECT_LT(world.removed_volume(), -0.2);
    play(R"({"fire": true})");
    EXPECT_GT(world.removed_volume(), 0.5);
}

TEST_F(Yard, ADroppedModelIsStoodThereAndBreaks) {
    Session& session = open(scene());
    session.add_model({write("cube.obj", fixtures::cube_obj()), {5, 0, 5}});
    const World& world = session.world();
    const std::optional<RayHit> hit = world.cast_ray({5, 9, 5}, {0, -1, 0});
    ASSERT_TRUE(hit);
    EXPECT_NEAR(hit->at.y, 1, 0.02);
    session.add(Blast{.at = {5, 1, 5}, .radius = 1, .energy = 1e6f});
    play("{}");
    EXPECT_GT(world.pieces(hit->piece.part).size(), 5U);

    EXPECT_TRUE(contains(error_of([&] { session.add_model({write("bad.glb", "nonsense"), {}}); }), "bad.glb"));
    session.restart();
    EXPECT_EQ(session.world().parts().size(), 2U);
}

/// As a game would write them, with nothing but the library.
class GameLog : public Yard, public testing::WithParamInterface<bool> {};

TEST_P(GameLog, IsScrubbedToEachOfItsStates) {
    const bool has_snapshot = GetParam();
    const Box blocks[] = {{{0, 0, 0}, {1, 1, 1}}, {{0, 1, 0}, {1, 2, 1}}, {{0, 2, 0}, {1, 3, 1}}};
    Asset asset{.parts = {{}}};
    ASSERT_TRUE(make_shape(StructureDef{.name = "the game's pillar", .blocks = blocks}, asset.parts[0].shape));
    Buffer<std::uint8_t> bytes;
    const auto keep = [&](const std::string& name) { return write(name, std::string(bytes.begin(), bytes.end())); };
    ASSERT_TRUE(write_asset(asset, bytes));
    SessionDef def{{keep("level.sunder")}, still()};
    def.playback.stress = StressDef{};

    World game;
    if (!has_snapshot) game.start_log();
    game.add_anchor({{-5, -1, -5}, {5, 0, 5}});
    add_instance(game, asset, {{2, 0, 0}});
    if (has_snapshot) {
        EXPECT_TRUE(game.save(bytes));
        def.playback.snapshot = keep("start.save");
        game.start_log();
    }
    std::vector<std::uint64_t> hashes{0};
    for (int tick = 1; tick <= 9; ++tick) {
        if (tick % 3 == 0) {
            ASSERT_TRUE(game.submit(Carve{.at = {2.5, 3.5 - tick / 3.0, 0.5}, .radius = 0.2f}));
        }
        game.step();
        hashes.push_back(game.hash());
    }
    game.write_log(bytes);
    def.playback.log = keep("match.log");

    Session session(def);
    EXPECT_EQ(session.log_end(), 9U);
    EXPECT_EQ(std::set(hashes.begin() + 1, hashes.end()).size(), 4U);
    for (const std::uint64_t tick : {7, 2, 9, 3, 4}) {
        session.seek(tick);
        EXPECT_EQ(session.world().hash(), hashes[tick]) << tick;
    }
}

INSTANTIATE_TEST_SUITE_P(WithOrWithoutASnapshot, GameLog, testing::Bool());

TEST_F(Yard, BadLevelsAndScriptsAreRefusedByPlace) {
    EXPECT_TRUE(contains(error_of([&] { open(scene_with(R"("bulldozer": "none")")); }), "sandbox.bulldozer"));
    EXPECT_TRUE(contains(error_of([&] { play(R"({}, {"tool": "wand"})"); }), "steps[1].tool"));
}

TEST(Version1Input, IsCarriedOut) {
    InputScript script(io::read_file(SUNDER_SAMPLES "/1/input.json"));
    for (int tick = 0; tick < 2; ++tick) EXPECT_EQ(script.next().move.y, 1);
    const Controls last = script.next();
    EXPECT_TRUE(last.fires && last.tool == Tool::shotgun && last.look_at == (DVec3{3, 2, -24}));
    EXPECT_TRUE(script.is_done());
}

}  // namespace
}  // namespace sunder::sandbox
