#include "io/files.h"
#include "io/gltf/json.h"
#include "io/motif.h"
#include "sunder/client.h"
#include "sunder/server.h"
#include "sunder/set_piece.h"
#include "support/invariants.h"
#include "tests/apps/program.h"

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

    static World world_of_the_asset() {
        Asset asset;
        EXPECT_TRUE(read_asset(bytes("kinds.sunder"), "kinds", asset));
        EXPECT_EQ(asset.parts.size(), 8U);
        World world;
        for (const PartDef& part : asset.parts) world.add_shape(part.shape);
        return world;
    }

    static void expect_the_end(const World& world) {
        EXPECT_EQ(world.hash(), 0x50a6baf756a2c85fU);
        EXPECT_EQ(world.bodies().size(), 9U);
        EXPECT_NEAR(world.island(ground)->mass.volume, 3.08507813, 1e-6);
        EXPECT_EQ(invariants::check_meshes(world), "");
    }
};

TEST_F(Version1, ASnapshotLoads) {
    World world = world_of_the_asset();
    Buffer<PartId> reset;
    ASSERT_TRUE(world.load(bytes("kinds.snapshot"), &reset));
    EXPECT_TRUE(reset.empty());
    expect_the_end(world);
}

TEST_F(Version1, ALogReplays) {
    World world = world_of_the_asset();
    ASSERT_TRUE(world.replay(bytes("kinds.log")));
    while (!world.is_idle()) world.step();
    expect_the_end(world);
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
