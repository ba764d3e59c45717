#include "io/heightmap.h"
#include "io/scene/islands.h"
#include "tests/io/fixtures.h"

// Terrain, voxels and sprites in scene files.

namespace sunder::fixtures {
namespace {

using namespace std::string_literals;

std::string scene_of(const std::string& part, const std::string& event = "") {
    return R"({"parts": [)" + part + R"(], "events": [)" + (event.empty() ? "" : R"({"tick": 1, )" + event + "}") +
           "]}";
}

class GridScene : public FileTest {
protected:
    /// Returns the volume of the part.
    double build(const std::string& part) {
        scene = io::read_scene(write("scene.json", scene_of(part)));
        world = World();
        world.add_part(scene.script.parts[0].def);
        world.step();
        return world.island(world.bodies()[0]).value_or(IslandInfo{}).mass.volume;
    }

    Mesh mesh() const { return io::island_mesh(scene, world, world.bodies()[0]); }

    io::Scene scene;
    World world;
};

// The PNG's one row is stored without compression, and its checksums are left at 0.
TEST_F(GridScene, AHeightmapKeepsAllOfIts8Or16Bits) {
    const std::string deep =
        "\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR\0\0\0\2\0\0\0\1\x10\0\0\0\0\0\0\0\0"
        "\0\0\0\x10IDAT\x78\1\1\5\0\xfa\xff\0\x12\x34\xff\xfe\0\0\0\0\0\0\0\0"
        "\0\0\0\0IEND\0\0\0\0"s;
    using Heights = std::vector<std::uint16_t>;
    EXPECT_EQ(io::read_heightmap(write("deep.png", deep)).values, (Heights{0x1234, 0xfffe}));
    EXPECT_TRUE(contains(error_of([&] { io::read_heightmap(write("a.pgm", "P5 1 1 65535\nab")); }), "as a PNG"));
    EXPECT_EQ(io::read_heightmap(write("white.png", png(255, 255, 255))).values, Heights{0xffff});
    EXPECT_EQ(io::read_heightmap(write("ramp.R16", "\0\0\xfe\xff\0\0\xfe\xff"s)).values,
              (Heights{0, 0xfffe, 0, 0xfffe}));
    EXPECT_NEAR(build(R"({"kind": "terrain", "heightmap": "ramp.R16", "size": [4, 2, 3], "cell": 0.1})"), 12, 0.1);
    EXPECT_TRUE(contains(error_of([&] { io::read_heightmap(write("odd.raw", "abcdef")); }), "not a square"));
}

TEST_F(GridScene, AModelBecomesTerrainOrVoxelsOfItsColour) {
    write("red.mtl", "newmtl red\nKd 1 0 0\n");
    write("cube.obj", "mtllib red.mtl\nusemtl red\n" + cube_obj());
    EXPECT_NEAR(build(R"({"kind": "terrain", "model": "cube.obj", "cell": 0.05})"), 1, 0.02);
    EXPECT_NEAR(build(R"({"kind": "voxels", "model": "cube.obj", "cell": 0.125})"), 1, 1e-6);
    EXPECT_EQ(mesh().colors[0], (Vec4{1, 0, 0, 1}));
    EXPECT_TRUE(scene.finishes[mesh().materials[0]].colors);
}

TEST_F(GridScene, ASubstanceHasAColourOrTheLookOfAMaterial) {
    build(R"({"kind": "terrain", "box": [0, 0, 0, 2, 2, 2], "strata": [{"depth": 1, "substance": 7}],
              "palette": {"0": {"color": "#00f"}, "7": {"material": "brick"}}})");
    const Mesh own = mesh();
    const io::Finish& top = scene.finishes[own.materials[0]];
    EXPECT_TRUE(top.colors);
    EXPECT_EQ(io::material_at(scene.look, top.material).color, (Vec4{1, 1, 1, 1}));
    EXPECT_NE(std::find(own.colors.begin(), own.colors.end(), Vec4{0, 0, 1, 1}), own.colors.end());
    EXPECT_EQ(io::material_at(scene.look, scene.finishes[own.materials.back()].material).name, "brick");
}

TEST_F(GridScene, ASpriteIsItsOpaquePixelsAndASecondImageGivesTheirSubstances) {
    write("art.png", io::encode_png({3, 1, {9, 9, 9, 255, 9, 9, 9, 128, 9, 9, 9, 127}}));
    write("hard.png", io::encode_png({3, 1, {0, 0, 0, 255, 200, 200, 200, 255, 200, 200, 200, 255}}));
    const std::string part = R"({"kind": "sprite", "image": "art.png", "substances": "hard.png", "cell": 1})";
    EXPECT_NEAR(build(part), 0.2, 1e-6);
    std::array<std::uint8_t, 3> cells{};
    world.read_cells(PartId{1}, world.bodies()[0], {}, {3, 1, 1}, cells);
    EXPECT_EQ(cells, (std::array<std::uint8_t, 3>{1, 200, 0}));
    write("hard.png", png(0, 0, 0));
    EXPECT_TRUE(contains(error_of([&] { build(part); }), "differ in size"));
}

TEST(GridScript, AFillHasTheShapesOfACarveAndMayNameItsPart) {
    const auto fill_of = [](const std::string& text) {
        const std::string part = R"({"name": "a", "kind": "voxels", "box": [0, 0, 0, 1, 1, 1]})";
        return std::get<io::Filling>(io::parse_script(scene_of(part, R"("fill": )" + text)).events[0].action);
    };
    const io::Filling capsule = fill_of(R"({"capsule": [1, 2, 3, 4, 5, 6, 0.5], "substance": 9, "part": "a"})");
    EXPECT_EQ(capsule.fill.to, (DVec3{4, 5, 6}));
    EXPECT_EQ(capsule.fill.radius, 0.5f);
    EXPECT_EQ(capsule.fill.substance, 9);
    EXPECT_EQ(capsule.part, 0U);
    EXPECT_EQ(fill_of(R"({"box": [0, 0, 0, 2, 2, 2], "position": [5, 0, 0], "rotation": [0, 1, 0, 0]})").fill.at,
              (DVec3{4, 1, -1}));
    EXPECT_EQ(fill_of(R"({"prism": [[[0, 0], [1, 0], [0, 1]]], "depth": 2})").fill.half_size.z, 2);
}

TEST(GridScript, MistakesAreRefusedByPlace) {
    const auto land = [](const std::string& more) {
        return scene_of(R"({"kind": "terrain", "box": [0, 0, 0, 1, 1, 1], )" + more + "}");
    };
    const std::pair<std::string, std::string> cases[] = {
        {land(R"("size": [1, 1, 1])"), R"(the key "size" is unknown)"},
        {land(R"("cell": 0)"), "parts[0].cell: expected a number"},
        {land(R"("palette": {"256": {}})"), "parts[0].palette.256: a substance is named by a number"},
        {land(R"("palette": {"1": {"color": "#fff", "material": "wood"}})"), "exactly one of color, material"},
        {land(R"("strata": [{"depth": 2, "substance": 1}, {"depth": 1, "substance": 2}])"), "parts[0].strata[1].depth"},
        {scene_of(R"({"kind": "terrain", "heightmap": "a.png"})"), R"("size" is missing)"},
        {scene_of(R"({"name": "a", "kind": "solid", "box": [0, 0, 0, 1, 1, 1]})",
                  R"("fill": {"sphere": [0, 0, 0, 1], "part": "a"})"),
         "events[0].fill.part: only terrain"}};
    for (const auto& [text, cause] : cases) {
        EXPECT_TRUE(contains(error_of([&own = text] { io::parse_script(own); }), cause));
    }
}

}  // namespace
}  // namespace sunder::fixtures
