#include "io/scene/scene.h"

#include "io/scene/islands.h"
#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

const std::string block = R"({"name": "block", "kind": "solid", "box": [0, 0, 0, 1, 1, 1]})";

const std::string sheet =
    R"({"name": "sheet", "kind": "surface", "thickness": 0.25, "outline": [[[0, 0], [4, 0], [4, 3], [0, 3]]]})";

std::string scene_of(const std::string& parts, const std::string& more = "") {
    return R"({"parts": [)" + parts + "]" + more + "}";
}

std::string with_events(const std::string& events) {
    return scene_of(block, R"(, "events": [)" + events + "]");
}

std::string refusal(const std::string& text) {
    return error_of([&] { io::parse_script(text); });
}

TEST(Script, AByteOrderMarkAndCrlfAreFine) {
    EXPECT_EQ(io::parse_script("\xEF\xBB\xBF\r\n" + scene_of(block) + "\r\n").parts.size(), 1u);
}

TEST(Script, AMaterialOverridesOnlyWhatItSets) {
    const std::string materials = R"(, "materials": {"oak": {"preset": "wood", "density": 750}})";
    const io::Script script = io::parse_script(scene_of(replaced(block, "{", R"({"material": "oak",)"), materials));
    EXPECT_EQ(script.parts[0].def.material.density, 750);
    EXPECT_EQ(script.parts[0].def.material.toughness, wood.toughness);
}

TEST(Script, EventsGoByTickAndAPlaneNeedNotHaveAUnitNormal) {
    const io::Script script = io::parse_script(with_events(
        R"({"tick": 9, "carve": {"box": [0, 0, 0, 2, 4, 6]}}, {"tick": 2, "slice": {"plane": [0, 2, 0, 3]}})"));
    EXPECT_EQ(std::get<Slice>(script.events[0].action).at, (DVec3{0, 1.5, 0}));
    EXPECT_EQ(std::get<Carve>(script.events[1].action).half_size, (DVec3{1, 2, 3}));
}

TEST(Script, MistakesAreRefusedByNameAndPlace) {
    const auto with = [](const std::string& member) { return scene_of(replaced(block, "{", "{" + member + ",")); };
    const std::pair<std::string, std::string> cases[] = {
        {"{\n\"parts\": ]", "line 2"},
        {"[]", "expected an object"},
        {with(R"("positon": [1, 0, 0])"), R"(parts[0]: the key "positon" is unknown)"},
        {with(R"("material": "cheese")"), R"(parts[0].material: the value "cheese" is unknown)"},
        {with(R"("position": [1, "2", 3])"), "parts[0].position[1]: expected a number"},
        {with(R"("rotation": [0, 90, 0, 1])"), "parts[0].rotation: expected a unit quaternion"},
        {with(R"("model": "a.glb")"), "parts[0]: it needs exactly one of model, box"},
        {scene_of(replaced(block, "1, 1, 1", "1, 0, 1")), "parts[0].box: a box is"},
        {scene_of(block + "," + block), "parts[1]: an earlier part is also named"},
        {with_events(R"({"tick": 1.5, "slice": {}})"), "events[0].tick: expected a whole number"},
        {with_events(R"({"tick": 1, "hit": {"type": "blast", "at": [0, 0, 0]}})"), R"("radius" is missing)"}};
    for (const auto& [text, cause] : cases) EXPECT_TRUE(contains(refusal(text), cause));
}

TEST(Script, MistakesAboutSurfacesAreRefusedByPlace) {
    const auto with = [](const std::string& member) { return scene_of(replaced(sheet, "{", "{" + member + ",")); };
    const auto cutting = [](const std::string& text) {
        return scene_of(sheet, R"(, "materials": {"a": {"cutting": )" + text + "}}");
    };
    const std::pair<std::string, std::string> cases[] = {
        {scene_of(replaced(sheet, "[4, 3]", "[4, 3, 0]")), "parts[0].outline[0][2]: expected a list of 2"},
        {scene_of(replaced(sheet, "0.25", "0")), "parts[0].thickness: expected a number from"},
        {with(R"("u_direction": [0, 0])"), "parts[0].u_direction: a direction cannot be zero"},
        {with(R"("decals": [{"place": [1, 1, 0, 2], "color": "#fff"}])"), "parts[0].decals[0].place: a rectangle is"},
        {with(R"("fittings": [{"at": [1, 1]}])"), "parts[0].fittings[0]: it needs exactly one of model, box"},
        {cutting(R"({"blast": {"kind": "saw"}})"), R"(materials.a.cutting.blast.kind: the value "saw" is unknown)"},
        {cutting(R"({"scars": {"rebar": 0.001}})"), "materials.a.cutting.scars.rebar: expected 0, or"},
        {with_events(R"({"tick": 1, "carve": {"planes": [[1, 0, 0, 1], [-1, 0, 0, -2]]}})"), "enclose nothing"},
        {with_events(R"({"tick": 1, "carve": {"sphere": [0, 0, 0, 1], "depth": 1}})"), R"("depth" is unknown)"},
        {with_events(R"({"tick": 1, "add": )" + block + "}"), "events[0].add: an earlier part is also named"},
        {with_events(R"({"tick": 2, "add": )" + sheet + R"(}, {"tick": 1, "remove": "sheet"})"),
         R"(events[1].remove: there is no part named "sheet")"}};
    for (const auto& [text, cause] : cases) EXPECT_TRUE(contains(refusal(text), cause));
}

TEST(Script, BreakingOverridesOnlyWhatItSets) {
    const std::string materials = R"(, "materials": {"wood": {"breaking": {"noise": 0.25, "axis": [0, 1, 0]}}})";
    const Breaking breaking = io::parse_script(scene_of(block, materials)).materials.at("wood").physical.breaking;
    EXPECT_EQ(breaking, (Breaking{Pattern::splinter, 0.25f, {0, 1, 0}}));
    EXPECT_TRUE(contains(refusal(scene_of(block, replaced(materials, "0.25", "2"))), "breaking.noise"));
}

TEST(Script, ACutterOverridesOnlyWhatItSets) {
    const std::string materials = R"(, "materials": {"wood": {"cutting": {"bullet": {"kind": "bricks"}}}})";
    const Cutting cutting = io::parse_script(scene_of(sheet, materials)).materials.at("wood").physical.cutting;
    EXPECT_EQ(cutting.bullet.kind, Cutter::Kind::bricks);
    EXPECT_EQ(cutting.bullet.motif_size, wood.cutting.bullet.motif_size);
    EXPECT_EQ(cutting.scars.splinters, wood.cutting.scars.splinters);
}

using SceneFile = FileTest;

TEST_F(SceneFile, AModelIsFoundBesideTheSceneOrRefusedByName) {
    const auto file = write("scene.json", scene_of(R"({"kind": "solid", "model": "cube.obj"})"));
    EXPECT_TRUE(
        contains(error_of([&] { io::read_scene(file); }), "scene.json: parts[0]: " + path("cube.obj").string()));
    write("cube.obj", cube_obj());
    EXPECT_EQ(io::read_scene(file).script.parts[0].def.shape.bounds().max, (Vec3{1, 1, 1}));
}

TEST_F(SceneFile, EachModelKeepsItsOwnTexture) {
    const std::string paints[] = {png(255, 0, 0), png(0, 255, 0)};
    for (const int index : {0, 1}) {
        const std::string name = std::to_string(index);
        write(name + ".png", paints[index]);
        write(name + ".mtl", "newmtl paint\nmap_Kd " + name + ".png\n");
        write(name + ".obj", "mtllib " + name + ".mtl\nusemtl paint\n" + cube_obj());
    }
    const io::Scene scene = io::read_scene(write("scene.json", scene_of(R"(
        {"name": "0", "kind": "solid", "model": "0.obj"}, {"name": "1", "kind": "solid", "model": "1.obj"})")));
    for (const int index : {0, 1}) {
        const io::Finish& finish = scene.finishes.at(scene.first_finishes.at(std::to_string(index)));
        const int image = io::material_at(scene.look, finish.material).color_map.image;
        EXPECT_EQ(scene.look.images.at(image).bytes, paints[index]);
    }
}

TEST_F(SceneFile, AnOutlineWithNoAreaIsRefusedByTheNameOfItsPart) {
    for (const std::string outline : {"[]", "[[]]", "[[[0, 0], [1, 1]]]", "[[[0, 0], [1, 1], [2, 2]]]"}) {
        const auto file = write("scene.json", scene_of(replaced(sheet, "[[[0, 0], [4, 0], [4, 3], [0, 3]]]", outline)));
        EXPECT_TRUE(contains(error_of([&] { io::read_scene(file); }), R"(parts[0] "sheet": )")) << outline;
    }
}

TEST_F(SceneFile, AFlatModelKeepsItsTextureAndTheRimIsTheMaterials) {
    write("paint.png", png(255, 0, 0));
    write("flat.mtl", "newmtl paint\nmap_Kd paint.png\n");
    write("flat.obj",
          "mtllib flat.mtl\nusemtl paint\nv 0 0 0\nv 2 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
    const io::Scene scene = io::read_scene(write("scene.json", scene_of(R"(
        {"kind": "surface", "model": "flat.obj", "thickness": 0.5, "material": "wood"})")));
    World world;
    world.add_part(scene.script.parts[0].def);
    world.step();
    EXPECT_NEAR(world.island(world.bodies()[0])->mass.volume, 0.5, 1e-3);
    const Mesh mesh = io::island_mesh(scene, world, world.bodies()[0]);
    std::set<std::string> names;
    for (const MaterialId id : mesh.materials)
        names.insert(io::material_at(scene.look, scene.finishes[id].material).name);
    EXPECT_EQ(names, (std::set<std::string>{"paint", "wood rim"}));
}

TEST_F(SceneFile, AFittingStandsOnTheFrontOfABentSheet) {
    const io::Scene scene = io::read_scene(write("scene.json", scene_of(replaced(sheet, "{", R"({"bend_radius": 2,
        "fittings": [{"at": [3.14159, 1], "box": [-0.01, -0.01, 0, 0.01, 0.01, 0.5]}],)"))));
    World world;
    world.add_part(scene.script.parts[0].def);
    world.step();
    const MeshId id{PartId{1}, world.bodies()[0]};
    const MeshView fitting = world.decorations(id);
    ASSERT_FALSE(fitting.positions.empty());
    for (const Vec3 point : fitting.positions) {
        EXPECT_NEAR(std::abs(point.x - 2.5), 0.25, 1e-3);
        EXPECT_NEAR(point.z, -2, 0.011);
    }
    EXPECT_NEAR(world.cast_ray({3, 1, -2}, {-1, 0, 0}).value_or(RayHit{}).at.x, 2.25, 0.01);
}

TEST_F(SceneFile, AMissingImageOrMotifIsRefusedByName) {
    for (const std::string& text :
         {scene_of(replaced(sheet, "{", R"({"motif": "absent",)")),
          scene_of(replaced(sheet, "{", R"({"decals": [{"place": [0, 0, 1, 1], "image": "absent"}],)")),
          scene_of(sheet, R"(, "materials": {"concrete": {"texture": "absent"}})")}) {
        EXPECT_TRUE(contains(error_of([&] { io::read_scene(write("scene.json", text)); }), path("absent").string()));
    }
}

}  // namespace
}  // namespace sunder::fixtures
