#include "io/files.h"
#include "io/gltf/json.h"
#include "io/motif.h"
#include "sunder/client.h"
#include "sunder/server.h"
#include "sunder/set_piece.h"
#include "support/invariants.h"
#include "tests/apps/program.h"
#include "world/saving/repair.h"

// Every release must open what earlier ones have written. Neither the samples nor these expectations may change.

namespace sunder::fixtures {
namespace {

class Version1 : public ProgramTest {
protected:
    static std::string sample(const std::string& name) { return SUNDER_SAMPLES "/1/" + name; }

    static std::vector<std::uint8_t> bytes(const std::string& name) {
        const std::string text = io::read_file(sample(name));
        return {text.begin(), text.end()};
    }

    static World world_for(const std::string& name, const WorldDef& def = {}) {
        Asset asset;
        EXPECT_TRUE(read_asset(bytes(name + ".sunder"), name, asset));
        World world(def);
        for (const PartDef& part : asset.parts) world.add_shape(part.shape);
        return world;
    }

    static void replay(World& world, const std::string& name) {
        ASSERT_TRUE(world.replay(bytes(name)));
        while (!world.is_idle()) world.step();
    }

    static constexpr std::uint64_t hash_of_kinds = 0xd66a63b150b04d01U, hash_of_beams = 0x53efb44a9c5aa0fbU;
};

TEST_F(Version1, ASnapshotLoads) {
    World world = world_for("kinds");
    Buffer<PartId> reset;
    ASSERT_TRUE(world.load(bytes("kinds.snapshot"), &reset));
    EXPECT_TRUE(reset.empty());
    EXPECT_EQ(world.hash(), hash_of_kinds);
    EXPECT_EQ(world.bodies().size(), 9U);
    EXPECT_EQ(invariants::check_meshes(world), "");

    World beams = world_for("beams");
    ASSERT_TRUE(beams.load(bytes("beams.snapshot")));
    EXPECT_EQ(beams.hash(), hash_of_beams);
}

// A later release may cut a little differently.
TEST_F(Version1, ALogReplays) {
    World world = world_for("kinds");
    replay(world, "kinds.log");
    EXPECT_EQ(world.parts().size(), 8U);
    EXPECT_NEAR(world.island(ground)->mass.volume, 3.085, 0.02);
    EXPECT_EQ(invariants::check_meshes(world), "");

    World beams = world_for("beams", {.stress = {.mode = StressMode::as_authored, .role = StressRole::follow}});
    replay(beams, "beams.log");
    EXPECT_EQ(beams.bodies().size(), 1U);
}

TEST_F(Version1, ARepairMendsItsParts) {
    World world = world_for("kinds");
    ASSERT_TRUE(world.load(bytes("kinds.snapshot")));
    world.break_bond({PartId{2}, 0}, {PartId{2}, 1});
    world.step();
    ASSERT_NE(world.hash(), hash_of_kinds);
    Buffer<PartId> parts;
    ASSERT_TRUE(apply_repair(world.data(), bytes("kinds.repair"), parts));
    EXPECT_EQ(parts.size(), 2U);
    EXPECT_EQ(world.hash(), hash_of_kinds);
}

// Peers of different protocols refuse each other, so this one holds only until the protocol gets a new version.
TEST_F(Version1, AClientFollowsAServersPackets) {
    World world = world_for("kinds");
    Client client(world);
    const std::vector<std::uint8_t> file = bytes("join.packets");
    for (ByteReader reader(file); !reader.at_end();) {
        client.send();
        for (auto count = reader.get_count(); count > 0; --count) client.receive(reader.get_bytes());
        for (auto steps = client.steps_due(); steps > 0; --steps) client.step();
    }
    EXPECT_EQ(client.phase(), Client::Phase::playing);
    ASSERT_EQ(world.bodies().size(), 1U);
    EXPECT_NEAR(world.island(world.bodies()[0])->motion.pose.position.z, 5, 0.01);
}

TEST_F(Version1, ASetPieceAndAMotifOpen) {
    SetPiece set_piece;
    ASSERT_TRUE(read_set_piece(bytes("lift.setpiece"), "lift", set_piece));
    EXPECT_EQ(set_piece.frames, 3U);
    EXPECT_EQ(set_piece.clips.at(0).pose(1).position.y, 1);
    EXPECT_EQ(io::motif_text(io::read_motif(sample("grid.motif.json"))), io::read_file(sample("grid.motif.json")));
}

TEST_F(Version1, ASceneAndARecipeAreCarriedOut) {
    const Outcome scene = run(SUNDER_CLI, "run --no-physics --json '" + sample("scene.json") + "'");
    ASSERT_EQ(scene.status, 0) << scene.err;
    const io::Json islands = io::Json::parse(scene.out)["islands"];
    ASSERT_EQ(islands.size(), 3U);
    EXPECT_NEAR(islands[1]["volume"].get<double>(), 0.25, 1e-6);
    EXPECT_NEAR(islands[2]["volume"].get<double>(), 0.75, 1e-6);

    const Outcome bake = run(SUNDER_CLI, "bake cube.obj -o cube.sunder --recipe '" + sample("recipe.json") + "'");
    ASSERT_EQ(bake.status, 0) << bake.err;
    const std::string file = io::read_file(path("cube.sunder"));
    Asset asset;
    ASSERT_TRUE(read_asset(std::vector<std::uint8_t>(file.begin(), file.end()), "cube", asset));
    EXPECT_EQ(asset.parts.at(0).material.density, 750);
    EXPECT_EQ(asset.anchors.size(), 1U);
}

TEST_F(Version1, AGreetingIsAnsweredAndARefusalIsUnderstood) {
    World world, other;
    Server server(world, {.game_version = 1});
    Client client(other);
    const Packet greeting = client.send()[0];
    const std::vector<std::uint8_t> frozen{'G', 'S', 'N', 'D', 'N', 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0};
    EXPECT_EQ(std::vector<std::uint8_t>(greeting.bytes.begin(), greeting.bytes.end()), frozen);
    server.receive(PeerId{1}, frozen);
    const Packet answer = server.send()[0];
    const std::vector<std::uint8_t> refusal{'F', 0, 0, 6};
    EXPECT_EQ(std::vector<std::uint8_t>(answer.bytes.begin(), answer.bytes.end()), refusal);
    client.receive(refusal);
    EXPECT_EQ(client.parting(), Parting::other_game);
}

TEST_F(Version1, ASceneOfALaterVersionIsRefused) {
    write("later.json", R"({"sunder_scene": 2, "moons": []})");
    EXPECT_TRUE(failed(run(SUNDER_CLI, "run later.json"), 1, "later version"));
}

}  // namespace
}  // namespace sunder::fixtures
