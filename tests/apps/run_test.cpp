#include <cstring>

#include "adapters/physics/engine.h"
#include "io/files.h"
#include "io/gltf/json.h"
#include "tests/apps/program.h"

namespace sunder::fixtures {
namespace {

/// A slab of 4 m³ on a pillar of three cubes. The middle cube is carved away, and later the slab is halved.
const std::string tower = R"({
    "anchors": [[-50, -1, -50, 50, 0, 50]],
    "parts": [
        {"name": "pillar", "kind": "structure", "blocks": [[0,0,0, 1,1,1], [0,1,0, 1,2,1], [0,2,0, 1,3,1]]},
        {"name": "slab", "kind": "solid", "box": [-1, 0, -1, 1, 1, 1], "position": [0.5, 3, 0.5]}],
    "events": [{"tick": 2, "carve": {"sphere": [0.5, 1.5, 0.5, 0.3]}}, {"tick": 5, "slice": {"plane": [1, 0, 0, 1.25]}}]
})";

std::string json_chunk_of(const std::string& glb) {
    std::uint32_t size = 0;
    std::memcpy(&size, &glb[12], sizeof size);
    return glb.substr(20, size);
}

class Run : public ProgramTest {
protected:
    Run() { write("tower.json", tower); }

    Outcome attempt(const std::string& arguments) const { return run(SUNDER_CLI, "run " + arguments); }

    io::Json report(const std::string& arguments) const {
        const Outcome outcome = attempt(arguments + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return io::Json::parse(outcome.out);
    }
};

// The system ends a program that writes past its limit on the size of a file. If that signal is ignored, the write
// fails as it does on a full disk.
TEST_F(Run, NeitherAKillNorAFullDiskInTheMiddleOfAWriteSpoilsAFile) {
    const std::string outputs = " --no-physics --save out.snapshot --export out.glb --record out.log";
    report("tower.json --ticks 1" + outputs);
    const auto contents = [&] {
        return io::read_file(path("out.snapshot")) + io::read_file(path("out.glb")) + io::read_file(path("out.log"));
    };
    const std::string before = contents();
    const std::string command = "ulimit -c 0; ulimit -f 1; exec \"$0\" run tower.json" + outputs + "' '" SUNDER_CLI "'";
    EXPECT_TRUE(failed(run("sh", "-c 'trap \"\" XFSZ; " + command), 1, "cannot write it"));
    EXPECT_EQ(contents(), before);
    EXPECT_NE(run("sh", "-c '" + command).status, 0);
    EXPECT_EQ(contents(), before);
    report("tower.json" + outputs);
    EXPECT_NE(contents(), before);
}

TEST_F(Run, AnAnimationSwapsMeshesWhenTheyChangeAndEndsWhereTheBodiesDo) {
    report("tower.json --ticks 24 --animation run.glb --export end.glb");
    const std::string bytes = io::read_file(path("run.glb"));
    const std::string text = json_chunk_of(bytes);
    const io::Json gltf = io::Json::parse(text);
    const auto floats_of = [&](const io::Json& index, std::size_t width) {
        const io::Json& accessor = gltf["accessors"][index.get<std::size_t>()];
        const std::size_t view = gltf["bufferViews"][accessor["bufferView"].get<std::size_t>()]["byteOffset"];
        std::vector<float> values(width * accessor["count"].get<std::size_t>());
        std::memcpy(values.data(), &bytes[28 + text.size() + view + accessor["byteOffset"].get<std::size_t>()],
                    4 * values.size());
        return values;
    };

    std::map<std::string, std::vector<float>> times, values;
    const io::Json& animation = gltf["animations"][0];
    for (const io::Json& channel : animation["channels"]) {
        const std::string path = channel["target"]["path"];
        const std::string key =
            gltf["nodes"][channel["target"]["node"].get<std::size_t>()]["name"].get<std::string>() + " " + path;
        const io::Json& sampler = animation["samplers"][channel["sampler"].get<std::size_t>()];
        times[key] = floats_of(sampler["input"], 1);
        values[key] = floats_of(sampler["output"], path == "rotation" ? 4 : 3);
    }
    EXPECT_EQ(values["part_2_island_0_frame_0 scale"], (std::vector<float>{1, 1, 1, 0, 0, 0}));
    EXPECT_EQ(times["part_2_island_0_frame_0 scale"][1], times["part_2_island_1_frame_1 scale"][1]);

    const io::Json end = io::Json::parse(json_chunk_of(io::read_file(path("end.glb"))));
    const std::vector<float>& places = values["part_2_island_2_frame_4 translation"];
    ASSERT_EQ(places.size(), 3 * 20U);
    EXPECT_NEAR(places[places.size() - 2], end["nodes"][2]["translation"][1].get<double>(), 1e-5);
    EXPECT_LT(places[places.size() - 2], places[1] - 0.5);
}

TEST_F(Run, ReportsAndExportsTheSameIslands) {
    const io::Json islands = report("tower.json --no-physics --ticks 2 --export out.glb")["islands"];
    ASSERT_EQ(islands.size(), 2u);
    EXPECT_TRUE(islands[0]["anchored"].get<bool>());
    EXPECT_NEAR(islands[0]["volume"].get<double>(), 1, 1e-5);
    EXPECT_NEAR(islands[1]["volume"].get<double>(), 5, 1e-5);
    const io::Model model = io::read_model(path("out.glb"));
    EXPECT_EQ(model.nodes.size(), 2u);
    EXPECT_NEAR(bounds_of(model)[4], 4, 1e-5);
}

TEST_F(Run, ASaveABudgetAndAReplayAllEndInTheSameState) {
    const io::Json hash = report("tower.json --no-physics --record log.bin")["hash"];
    EXPECT_NE(report("tower.json --no-physics --ticks 3 --budget 1 --save save.bin")["hash"], hash);
    for (const std::string flags : {"--load save.bin", "--replay log.bin", "--budget 1 --threads 3"}) {
        EXPECT_EQ(report("tower.json --no-physics " + flags)["hash"], hash) << flags;
    }
}

TEST_F(Run, AConvexBrushCarvesASolidAndIsReplayed) {
    write("block.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]], "parts": [{"kind": "solid", "box": [0, 0, 0, 2, 2, 2]}],
        "events": [{"tick": 1, "carve": {"planes": [[0, -2, 0, -3]]}},
            {"tick": 2, "carve": {"points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]], "position": [0, 0.25, 0]}}]})");
    const io::Json end = report("block.json --no-physics --record log.bin");
    ASSERT_EQ(end["islands"].size(), 1u);
    EXPECT_NEAR(end["islands"][0]["volume"].get<double>(), 6 - 1.0 / 6, 1e-5);
    EXPECT_EQ(report("block.json --no-physics --replay log.bin")["hash"], end["hash"]);
}

TEST_F(Run, PartsThatComeAndGoSurviveSavesAndReplays) {
    write("door.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]],
        "parts": [{"name": "wall", "kind": "surface", "thickness": 0.1, "outline": [[[0, 0], [4, 0], [4, 3], [0, 3]]]}],
        "events": [{"tick": 1, "carve": {"prism": [[[0, 0], [1, 0], [1, 2], [0, 2]]], "position": [1, 0, 0]}},
            {"tick": 2, "add": {"name": "plank", "kind": "solid", "box": [0.5, 1, 0.1, 2.5, 1.5, 0.2]}},
            {"tick": 4, "remove": "plank"},
            {"tick": 5, "add": {"kind": "solid", "box": [0.5, 1, 0.1, 2.5, 2, 0.2]}}]})");
    const std::string door = "door.json --no-physics ";
    const io::Json end = report(door + "--record log.bin --export out.glb");
    ASSERT_EQ(end["islands"].size(), 1u);
    EXPECT_NEAR(end["islands"][0]["volume"].get<double>(), 1.2, 1e-3);
    EXPECT_EQ(io::read_model(path("out.glb")).nodes.size(), 1u);
    EXPECT_EQ(report(door + "--replay log.bin")["hash"], end["hash"]);
    for (const auto& [tick, volume] : {std::pair("1", 1.0), {"3", 1.1}, {"4", 1.0}}) {
        EXPECT_NEAR(report(door + "--save save.bin --ticks " + tick)["islands"][0]["volume"].get<double>(), volume,
                    1e-3);
        const io::Json resumed = report(door + "--load save.bin");
        EXPECT_EQ(resumed["hash"], end["hash"]) << tick;
        EXPECT_TRUE(resumed["warnings"].empty()) << tick;
    }
}

TEST_F(Run, TheHouseStandsAsBuiltAndAfterItsSiege) {
    const std::string siege = "'" SUNDER_SCENES "/siege.json' --no-physics";
    const io::Json built = report(siege + " --ticks 25")["islands"];
    ASSERT_EQ(built.size(), 1u);
    const io::Json after = report(siege)["islands"];
    EXPECT_GT(after.size(), 50u);
    EXPECT_TRUE(after[0]["anchored"].get<bool>());
    EXPECT_GT(after[0]["volume"].get<double>(), 0.9 * built[0]["volume"].get<double>());
}

TEST_F(Run, ALoadActsUntilTheNextOfItsNameAndOutlastsASave) {
    write("post.json", R"({"stress": "physical", "anchors": [[-9, -1, -9, 9, 0, 9]],
        "materials": {"light": {"density": 100}},
        "parts": [{"kind": "structure", "material": "light", "blocks": [[0, 0, 0, 1, 1, 1], [0, 1, 0, 1, 2, 1]]}],
        "events": [{"tick": 1, "load": {"name": "wind", "at": [0, 1.5, 0.5], "force": [1000, 0, 0]}},
                   {"tick": 2, "load": {"name": "snow", "at": [0.5, 2, 0.5], "force": [0, -500, 0]}},
                   {"tick": 5, "load": {"name": "snow"}}]})");
    const io::Json early = report("post.json --no-physics --ticks 3 --save save.bin")["reactions"][0];
    EXPECT_NEAR(early["force"][1].get<double>(), 1962 + 500, 1);
    for (const std::string flags : {"", " --load save.bin"}) {
        const io::Json late = report("post.json --no-physics" + flags)["reactions"][0];
        EXPECT_NEAR(late["force"][0].get<double>(), -1000, 1) << flags;
        EXPECT_NEAR(late["force"][1].get<double>(), 1962, 1) << flags;
        EXPECT_NEAR(late["moment"][2].get<double>(), 1500, 1) << flags;
    }
}

TEST_F(Run, InspectNamesWhatIsOverloadedAsBuilt) {
    write("shelf.json", R"({"anchors": [[-1, -9, -9, 0, 9, 9]],
        "materials": {"weak": {"density": 1000, "tensile_strength": 235440}},
        "parts": [{"name": "short", "kind": "structure", "material": "weak", "blocks": [[0, 5, 0, 1, 6, 1]]},
                  {"name": "long", "kind": "structure", "material": "weak",
                   "blocks": [[0, 0, 0, 2, 1, 1], [2, 0, 0, 4, 1, 1]]}]})");
    const io::Json overloaded = io::Json::parse(run(SUNDER_CLI, "inspect shelf.json --json").out)["overloaded"];
    ASSERT_EQ(overloaded.size(), 1u);
    EXPECT_EQ(overloaded[0]["name"], "long");
    EXPECT_NEAR(overloaded[0]["usage"].get<double>(), 3 * 9810 * 4 * 4 / 235440.0, 0.01);
    EXPECT_TRUE(contains(run(SUNDER_CLI, "inspect shelf.json").out,
                         "long, where it meets an anchor: 200% in tension at 0.000, 0.500, 0.500"));
}

TEST_F(Run, TheTowerAndTheBridgeStandUntilTheirSupportsAreCut) {
    for (const auto& [name, share] : {std::pair("tower", 0.9), {"bridge", 0.05}}) {
        const std::string scene = "'" SUNDER_SCENES "/" + std::string(name) + ".json' --no-physics";
        const auto volume_of = [](const io::Json& islands, bool is_anchored) {
            double volume = 0;
            for (const io::Json& island : islands)
                volume += island["anchored"] == is_anchored ? island["volume"].get<double>() : 0;
            return volume;
        };
        const io::Json built = report(scene + " --ticks 25")["islands"];
        EXPECT_GT(volume_of(built, true), 340) << name;
        EXPECT_GT(volume_of(report(scene)["islands"], false) - volume_of(built, false), share * volume_of(built, true))
            << name;
    }
}

TEST_F(Run, TheHillsTowerAndTheLevelsShardsFallAndComeToRest) {
    for (const std::string name : {"hillside", "artillery"}) {
        const io::Json end = report("'" SUNDER_SCENES "/" + name + ".json'");
        EXPECT_GT(end["islands"].size(), 10u) << name;
        EXPECT_TRUE(end["warnings"].empty()) << name;
    }
}

TEST_F(Run, OnlyAChangedPartIsResetByALoad) {
    report("tower.json --no-physics --save save.bin");
    write("tower.json", replaced(tower, "[-1, 0, -1,", "[-2, 0, -1,"));
    EXPECT_EQ(report("tower.json --no-physics --load save.bin")["reset_parts"], io::Json::array({"slab"}));
}

TEST_F(Run, WithEachEngineWhatIsFreedFallsAndAReplayRepeatsItsDamage) {
    for (const std::string_view engine : physics::engine_names()) {
        const std::string command = "tower.json --physics " + std::string(engine);
        const io::Json first = report(command + " --ticks 90 --record log.bin");
        for (const io::Json& island : first["islands"]) EXPECT_LT(island["centroid"][1].get<double>(), 3.1) << engine;
        EXPECT_EQ(report(command + " --ticks 90 --replay log.bin")["hash"], first["hash"]) << engine;
    }
}

TEST_F(Run, WithEachEngineTheStatueLosesAnArmAndThenShatters) {
    constexpr double forearm = 0.0015, figure = 0.1;  // m³, roughly.
    const auto largest_body = [](const io::Json& state) {
        double largest = 0;
        for (const io::Json& island : state["islands"]) {
            if (!island["anchored"].get<bool>()) largest = std::max(largest, island["volume"].get<double>());
        }
        return largest;
    };
    for (const std::string_view engine : physics::engine_names()) {
        const std::string command = "'" SUNDER_SCENES "/statue.json' --physics " + std::string(engine);
        EXPECT_NEAR(largest_body(report(command + " --ticks 31")), forearm, forearm / 2) << engine;
        EXPECT_GT(largest_body(report(command + " --ticks 121")), 0.8 * figure) << engine;
        EXPECT_LT(largest_body(report(command + " --ticks 400")), 0.7 * figure) << engine;
    }
}

TEST_F(Run, ADamagedFileIsRefusedByNameAndOutputsStayAsTheyWere) {
    report("tower.json --no-physics --save save.bin --record log.bin");
    write("out.glb", "earlier");
    for (const std::string name : {"save.bin", "log.bin"}) {
        const std::string whole = io::read_file(path(name));
        write(name, whole.substr(0, whole.size() / 2));
    }
    EXPECT_TRUE(failed(attempt("tower.json --load save.bin --export out.glb"), 1, "save.bin"));
    EXPECT_TRUE(failed(attempt("tower.json --replay log.bin --export out.glb"), 1, "log.bin"));
    EXPECT_EQ(io::read_file(path("out.glb")), "earlier");
}

TEST_F(Run, RefusesWrongUsageByFlag) {
    EXPECT_TRUE(failed(attempt("tower.json --physics havok"), 2, "--physics"));
    EXPECT_TRUE(failed(attempt("tower.json --save tower.json"), 2, "--save"));
    EXPECT_TRUE(failed(attempt("tower.json --save a.bin --record a.bin"), 2, "--record"));
    EXPECT_TRUE(failed(attempt("tower.json --export out.obj"), 2, "--export"));
}

}  // namespace
}  // namespace sunder::fixtures
