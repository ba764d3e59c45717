#include <fmt/core.h>

#include "io/files.h"
#include "io/gltf/json.h"
#include "tests/apps/program.h"

namespace sunder::fixtures {
namespace {

/// Unit cubes on top of each other, a millimetre apart, with these names.
std::string stack_obj(const std::vector<std::string>& names) {
    std::string text;
    for (std::uint32_t index = 0; index < names.size(); ++index) {
        text += "o " + names[index] + "\n";
        for (const Vec3 corner : cube_corners)
            text += fmt::format("v {} {} {}\n", corner.x, corner.y + 1.001 * index, corner.z);
        text += cube_face_lines("f", 1 + 8 * index);
    }
    return text;
}

/// Named boxes, each from its low corner with its size.
std::string boxes_obj(const std::vector<std::tuple<std::string, Vec3, Vec3>>& boxes) {
    std::string text;
    std::uint32_t first = 1;
    for (const auto& [name, low, size] : boxes) {
        text += "o " + name + "\n";
        for (const Vec3 at : cube_corners)
            text += fmt::format("v {} {} {}\n", low.x + at.x * size.x, low.y + at.y * size.y, low.z + at.z * size.z);
        text += cube_face_lines("f", std::exchange(first, first + 8));
    }
    return text;
}

std::vector<std::string> each(const io::Json& list, const char* key) {
    std::vector<std::string> values;
    for (const io::Json& item : list)
        values.push_back(item[key].is_string() ? item[key].get<std::string>() : item[key].dump());
    return values;
}

using Texts = std::vector<std::string>;

class Bake : public ProgramTest {
protected:
    Outcome attempt(const std::string& arguments) const { return run(SUNDER_CLI, arguments); }

    io::Json report(const std::string& arguments) const {
        const Outcome outcome = attempt(arguments + " --json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return io::Json::parse(outcome.out);
    }
};

TEST_F(Bake, WritesLevelsThatInspectDescribesAndASceneBreaks) {
    const io::Json baked =
        report("bake cube.obj -o cube.sunder --levels 4,3 --pattern slice,voronoi --material stone")[0];
    EXPECT_EQ(baked["parts"][0]["chunks"], io::Json::parse("[1, 4, 12]"));
    EXPECT_EQ(report("inspect cube.sunder"), baked);
    const std::string bytes = io::read_file(path("cube.sunder"));
    report("bake cube.obj -o cube.sunder --levels 4,3 --pattern slice,voronoi --material stone --threads 1");
    EXPECT_EQ(io::read_file(path("cube.sunder")), bytes);

    write("scene.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]],
        "parts": [{"name": "a", "kind": "structure", "asset": "cube.sunder"},
                  {"name": "b", "kind": "structure", "asset": "cube.sunder", "position": [3, 0, 0]}],
        "events": [{"tick": 1, "hit": {"type": "blast", "at": [0.5, 1, 0.5], "radius": 0.9, "energy": 1e7}},
                   {"tick": 5, "remove": "b"}]})");
    report("run scene.json --no-physics --ticks 2 --save half.bin");
    const io::Json end = report("run scene.json --no-physics --load half.bin --export out.glb");
    EXPECT_EQ(end["hash"], report("run scene.json --no-physics")["hash"]);
    EXPECT_GE(end["islands"].size(), 6U);
    double volume = 0;
    for (const io::Json& island : end["islands"]) volume += island["volume"].get<double>();
    EXPECT_NEAR(volume, 1, 1e-5);
    EXPECT_TRUE(contains(io::read_file(path("out.glb")), "stone interior"));
}

TEST_F(Bake, TakesAnArtistsNodesAsTheyAreWithWhatARecipeSaysOfThem) {
    write("stack.obj", stack_obj({"Base", "Beam.001", "Beam.002"}));
    write("recipe.json", R"({"sunder_recipe": 1, "materials": {"oak": {"preset": "wood"}},
        "rules": [{"node": "base", "anchored": true}, {"node": "Beam.*", "material": "oak"}, {"node": "*2", "levels": [5]}]})");
    const io::Json baked = report("bake stack.obj -o stack.sunder --recipe recipe.json")[0];
    ASSERT_EQ(baked["parts"].size(), 2U);
    EXPECT_EQ(baked["parts"][0]["chunks"], io::Json::parse("[1]"));
    EXPECT_EQ(baked["parts"][1]["chunks"], io::Json::parse("[2, 5]"));
    EXPECT_EQ(baked["parts"][1]["material"], 4);
    EXPECT_EQ(baked["loose_bodies"], 0);
    EXPECT_EQ(report("bake stack.obj -o stack.sunder --tolerance 0.0005")[0]["loose_bodies"], 3);

    write("states.json", R"({"sunder_recipe": 1, "rules": [{"node": "Base", "state": 1, "threshold": 9}]})");
    EXPECT_EQ(report("bake stack.obj -o stack.sunder --recipe states.json")[0]["parts"][0]["states"], 1);
}

TEST_F(Bake, ReadsTheExtrasOfANode) {
    const std::string corners = bytes_of(cube_corners);
    const std::string indices = bytes_of(cube_triangles());
    write("cube.bin", corners + indices);
    const std::string gltf = R"({"asset": {"version": "2.0"}, "nodes": [{"name": "crate", "mesh": 0, "extras": EXTRAS}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 8, "type": "VEC3"},
                      {"bufferView": 0, "byteOffset": 96, "componentType": 5125, "count": 36, "type": "SCALAR"}],
        "bufferViews": [{"buffer": 0, "byteLength": 240}], "buffers": [{"uri": "cube.bin", "byteLength": 240}]})";
    write("crate.gltf",
          replaced(gltf, "EXTRAS",
                   R"({"sunder_material": "wood", "sunder_levels": [3], "sunder_anchored": 1, "other": 1})"));
    const io::Json baked = report("bake crate.gltf -o crate.sunder --material glass")[0];
    EXPECT_EQ(baked["parts"][0]["material"], 4);
    EXPECT_EQ(baked["parts"][0]["leaves"], 3);
    EXPECT_EQ(baked["anchors"], 1);
    write("crate.gltf", replaced(gltf, "EXTRAS", R"({"sunder_material": "cheese"})"));
    EXPECT_TRUE(failed(attempt("bake crate.gltf -o crate.sunder"), 1, "\"crate\": sunder_material"));
}

TEST_F(Bake, MakesLayersOfAWallAndASurfaceOfAThinPaneThatStaysInPlace) {
    write("wall.obj", boxes_obj({{"Wall", {0, 0, 0}, {2, 1, 0.125f}},
                                 {"Sill", {0, 1, 0}, {2, 0.1f, 0.125f}},
                                 {"Pane", {0.5f, 1.1f, 0.06f}, {1, 1, 0.004f}}}));
    write("recipe.json", R"({"sunder_recipe": 1,
        "layers": {"armoured": [{"material": "steel", "thickness": 0.025}, {"material": "wood", "stud_spacing": 0.5}]},
        "rules": [{"node": "wall", "layers": "armoured", "layers_reversed": true, "anchored": true},
                  {"node": "pane", "leaves": "surface", "material": "glass"}]})");
    const io::Json baked = report("bake wall.obj -o wall.sunder --recipe recipe.json")[0];
    EXPECT_EQ(each(baked["parts"], "name"), (Texts{"Sill", "Wall/0", "Wall/1", "Pane"}));
    EXPECT_EQ(each(baked["parts"], "kind"), (Texts{"structure", "surface", "surface", "surface"}));
    EXPECT_EQ(each(baked["parts"], "material"), (Texts{"1", "4", "7", "6"}));
    EXPECT_NEAR(baked["parts"][2]["volume"].get<double>(), 0.05, 1e-6);
    EXPECT_EQ(baked["floating"].size(), 0U);
    EXPECT_EQ(report("inspect wall.sunder"), baked);

    EXPECT_TRUE(failed(attempt("bake wall.obj -o a.sunder --layers stud_wall"), 1, "\"Pane\": the wall is too thin"));
    EXPECT_TRUE(failed(attempt("bake wall.obj -o a.sunder --layers cheese"), 2, "cheese"));
    EXPECT_TRUE(failed(attempt("bake '" SUNDER_VASE "' -o a.sunder --leaves surface"), 1, "is not flat"));
    EXPECT_EQ(report("bake cube.obj -o a.sunder --leaves solid --levels 2")[0]["parts"][0]["leaves_break"], true);
}

TEST_F(Bake, NestsScaledScenesOnAGroundMeshAndListsWhatFloats) {
    report("bake cube.obj -o cube.sunder --levels 2");
    write("module.json", R"({"parts": [{"name": "base", "kind": "prefab", "asset": "cube.sunder", "scale": [2, 1, 1]},
        {"name": "sign", "kind": "surface", "thickness": 0.1, "outline": [[[0, 1.004], [2, 1.004], [0, 2]]]}]})");
    write("hill.obj", "v -9 -0.8 -9\nv -9 -0.8 9\nv 9 1 9\nv 9 1 -9\nf 1 2 3 4\n");
    write("street.json", R"({"ground": {"model": "hill.obj"}, "parts": [
        {"name": "a", "kind": "prefab", "asset": "module.json", "contact_gap": 0.005},
        {"name": "b", "kind": "prefab", "asset": "module.json", "position": [5, 0, 0], "scale": [-1, 1, 1]},
        {"name": "c", "kind": "prefab", "asset": "module.json", "position": [0, 0, -3], "scale": [1, 1, -1], "contact_gap": 0.005}],
        "events": [{"tick": 3, "remove": "c"}]})");
    EXPECT_EQ(each(report("inspect module.json")["floating"], "name"), Texts{"sign"});
    const io::Json street = report("inspect street.json");
    EXPECT_EQ(street["shapes"], 4);
    EXPECT_EQ(each(street["floating"], "name"), Texts{"b/sign"});
    EXPECT_NEAR(street["floating"][0]["centroid"][0].get<double>(), 5 - 2.0 / 3, 1e-4);
    EXPECT_EQ(report("bake street.json -o street.sunder")[0]["floating"], street["floating"]);

    report("run street.json --no-physics --ticks 2 --save half.bin");
    EXPECT_EQ(report("run street.json --no-physics --load half.bin --export out.glb")["hash"],
              report("run street.json --no-physics")["hash"]);

    write("drop.json",
          R"({"ground": {"model": "hill.obj"}, "parts": [{"kind": "solid", "box": [0, 0.3, 0, 1, 1.3, 1]}]})");
    EXPECT_NEAR(report("run drop.json")["islands"][0]["centroid"][1].get<double>(), 0.65, 0.03);

    write("module.json", R"({"parts": [{"kind": "prefab", "asset": "street.json"}]})");
    EXPECT_TRUE(failed(attempt("inspect street.json"), 1, "street.json: it is placed in itself"));
}

TEST_F(Bake, RecordsASetPieceThatASceneTriggersSavesAndReplays) {
    write("fall.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]],
        "parts": [{"kind": "structure", "blocks": [[0, 0, 0, 1, 0.5, 1], [0, 0.5, 0, 1, 1, 1], [0, 1, 0, 1, 2, 1]]}],
        "events": [{"tick": 2, "carve": {"sphere": [0.5, 0.75, 0.5, 0.1]}}]})");
    const io::Json recorded = report("run fall.json --set-piece fall.setpiece");
    EXPECT_EQ(report("inspect fall.setpiece")["frames"], recorded["tick"]);
    write("level.json", R"({"anchors": [[-9, -1, -9, 9, 0, 9]],
        "set_pieces": [{"name": "tower", "file": "fall.setpiece", "position": [4, 0, 0]}],
        "events": [{"tick": 5, "trigger": "tower"}]})");
    const auto volume_of = [](const io::Json& run) { return run["islands"][0]["volume"].get<double>(); };
    EXPECT_NEAR(volume_of(report("run level.json --ticks 4")), 2, 1e-6);
    EXPECT_NEAR(volume_of(report("run level.json --ticks 15 --save half.bin")), 0.5, 1e-6);
    const io::Json end = report("run level.json --record log.bin --export end.glb");
    ASSERT_EQ(end["islands"].size(), 1U);
    EXPECT_NEAR(volume_of(end), 1.5, 1e-5);
    EXPECT_NEAR(end["islands"][0]["centroid"][1].get<double>(), 0.75, 0.03);
    EXPECT_EQ(report("run level.json --load half.bin")["hash"], end["hash"]);
    EXPECT_EQ(report("run level.json --replay log.bin")["hash"], end["hash"]);

    EXPECT_TRUE(failed(attempt("run fall.json --set-piece fall.glb"), 2, ".setpiece"));
    write("level.json",
          R"({"parts": [{"kind": "solid", "model": "cube.obj"}], "events": [{"tick": 1, "trigger": "x"}]})");
    EXPECT_TRUE(failed(attempt("run level.json"), 1, "events[0].trigger: there is no set piece"));
}

TEST_F(Bake, GoesOnPastAModelThatFails) {
    write("broken.obj", "v 0 0 0\n");
    write("stack.obj", stack_obj({"a", "b"}));
    const Outcome outcome = attempt("bake cube.obj broken.obj stack.obj -o . --levels 2");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_TRUE(contains(outcome.err, "broken.obj: "));
    EXPECT_TRUE(contains(outcome.err, "1 of 3"));
    EXPECT_TRUE(exists(path("cube.sunder")) && exists(path("stack.sunder")) && !exists(path("broken.sunder")));
}

TEST_F(Bake, RefusesWhatIsWrongByName) {
    EXPECT_TRUE(failed(attempt("bake cube.obj -o cube.glb"), 2, ".sunder"));
    EXPECT_TRUE(failed(attempt("bake cube.obj -o a.sunder --levels 8,x"), 2, "--levels"));
    EXPECT_TRUE(failed(attempt("bake cube.obj -o a.sunder --material cheese"), 2, "cheese"));
    EXPECT_TRUE(failed(attempt("bake cube.obj -o a.sunder --levels 1000,1000"), 1, "100,000"));
    write("recipe.json", R"({"sunder_recipe": 2})");
    EXPECT_TRUE(failed(attempt("bake cube.obj -o a.sunder --recipe recipe.json"), 1, "later version"));
    std::string rules = R"({"sunder_recipe": 1, "rules": [0)", layers = R"({"sunder_recipe": 1, "layers": {"a": 0)";
    for (int count = 0; count < 10'000; ++count) rules += ",0";
    for (int count = 0; count < 1000; ++count) layers += fmt::format(R"(, "{}": 0)", count);
    write("recipe.json", rules + "]}");
    EXPECT_TRUE(failed(attempt("bake cube.obj -o a.sunder --recipe recipe.json"), 1, "0 to 10000 entries"));
    write("recipe.json", layers + "}}");
    EXPECT_TRUE(failed(attempt("bake cube.obj -o a.sunder --recipe recipe.json"), 1, "more than 1000 entries"));
    std::filesystem::resize_file(path("recipe.json"), (16 << 20) + 1);
    EXPECT_TRUE(failed(attempt("bake cube.obj -o a.sunder --recipe recipe.json"), 1, "16 MiB"));
    write("cut.sunder", "SNDA\1");
    EXPECT_TRUE(failed(attempt("inspect cut.sunder"), 1, "cut.sunder: "));
}

}  // namespace
}  // namespace sunder::fixtures
