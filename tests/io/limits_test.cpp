// The stated limits of files that the tests of their own format do not reach.

#include "io/error.h"
#include "io/files.h"
#include "io/gltf/glb_format.h"
#include "io/model_builder.h"
#include "io/motif.h"
#include "io/scene/scene.h"
#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

namespace most = io::scene_limits;

constexpr const char* block = R"({"kind": "solid", "box": [0, 0, 0, 1, 1, 1]})";

std::string list_of(std::size_t count, const std::string& item = "0") {
    std::string text = "[" + item;
    while (--count > 0) text.append(",").append(item);
    return text + "]";
}

std::string scene_of(const std::string& part, const std::string& more = "") {
    return R"({"parts": [)" + part + "]" + more + "}";
}

std::string with(const std::string& key, const std::string& value) {
    return scene_of(block, ", \"" + key + "\": " + value);
}

std::string with_event(const std::string& keys) {
    return with("events", R"([{"tick": 1, )" + keys + "}]");
}

std::string with_sheet(const std::string& keys) {
    return scene_of(R"({"kind": "surface", "thickness": 1, "outline": [[[0, 0], [1, 0], [0, 1]]], )" + keys + "}");
}

std::string prefab_of(const std::string& file) {
    return R"({"kind": "prefab", "asset": ")" + file + "\"}";
}

// The headers of the file and of its two chunks take 28 bytes.
TEST(Limits, OfAGlbThatIsWritten) {
    constexpr std::uint64_t half = std::uint64_t{1} << 31;
    EXPECT_EQ(io::glb::file_header(half, half - 32), std::string("glTF\2\0\0\0\xFC\xFF\xFF\xFF", 12));
    EXPECT_THROW(io::glb::file_header(half, half - 28), io::BadInput);
}

TEST(Limits, OfAScript) {
    std::string materials = R"({"0": {})";
    for (std::uint32_t name = 1; name <= most::materials; ++name) materials += ", \"" + std::to_string(name) + "\": {}";
    const std::string blast = R"("hit": {"type": "blast", "at": [0, 0, 0], "radius": 1, "energy": 1, )";
    const std::pair<std::string, std::string> cases[] = {
        {with("materials", materials + "}"), "materials: it has more than 1000 entries"},
        {with("materials", R"({"a": {"density": 2e19}})"), "density: expected a number from 1e-05 to 1e+19"},
        {with("materials", R"({"a": {"toughness": 9e-6}})"), "toughness: expected a number from 1e-05"},
        {with("materials", R"({"a": {"max_depth": 17}})"), "to 16"},
        {with("contact_gap", "1.1"), "contact_gap: expected a number from 1e-06 to 1"},
        {with_sheet(R"("uv_density": 1001)"), "uv_density: expected a number from 0.001 to 1000"},
        {with("anchors", list_of(most::anchors + 1)), "anchors: expected a list of 0 to 10000 entries"},
        {with("anchors", "[[0, 0, 0, 1, 1, 1000001]]"), "from -1e+06 to 1e+06"},
        {with("set_pieces", list_of(most::set_pieces + 1)), "set_pieces: expected a list of 0 to 1000 entries"},
        {with("parts", list_of(most::parts + 1)), "parts: expected a list of 1 to 100000 entries"},
        {with("events", list_of(most::events + 1)), "events: expected a list of 0 to 1000000 entries"},
        {scene_of(R"({"kind": "structure", "blocks": )" + list_of(limits::blocks + 1) + "}"), "to 2000000 entries"},
        {with_sheet(R"("decals": )" + list_of(limits::decorations + 1)), "decals: expected a list of 0 to 1000"},
        {with_sheet(R"("outline": )" + list_of(2, list_of(50'001, "[0,0]"))), "more than 100,000 corners"},
        {with_event(R"("tick": 1000001)"), "tick: expected a whole number from 1 to 1000000"},
        {with_event(blast + R"("energy": 2e18})"), "energy: expected a number from 0 to 1e+18"},
        {with_event(blast + R"("chunks": 1001})"), "chunks: expected a whole number from 0 to 1000"},
        {with_event(R"("carve": {"planes": )" + list_of(limits::planes + 1) + "}"), "1 to 1024 entries"},
        {with_event(R"("carve": {"points": )" + list_of(limits::hull_vertices + 1) + "}"), "4 to 256 entries"},
        {with_event(R"("load": {"at": [0, 0, 0], "force": [0, 2e15, 0]})"), "to 1e+15"}};
    for (const auto& each : cases) EXPECT_TRUE(contains(error_of([&] { io::parse_script(each.first); }), each.second));

    // Its size must be refused before it is read.
    EXPECT_TRUE(contains(error_of([] { io::parse_script({block, most::bytes + 1}); }), "256 MiB"));
}

TEST(Limits, OfTheRenderMaterialsOfAScene) {
    io::Wardrobe scene{.finishes = std::vector<io::Finish>(65'534)};
    const io::Wardrobe one{.finishes = std::vector<io::Finish>(1)};
    EXPECT_EQ(scene.append(one), 65'534);
    EXPECT_TRUE(contains(error_of([&] { scene.append(one); }), "65,535 render materials"));
}

TEST(Limits, OfTheCountsOfAModel) {
    EXPECT_NO_THROW(io::check_triangle_count(10'000'000));
    EXPECT_THROW(io::check_triangle_count(10'000'001), io::BadInput);
    EXPECT_NO_THROW(io::check_vertex_count(30'000'000));
    EXPECT_THROW(io::check_vertex_count(30'000'001), io::BadInput);
}

class FileLimits : public FileTest {
protected:
    std::string refusal(const std::string& scene) const {
        return error_of([&] { io::read_scene(write("scene.json", scene)); });
    }

    /// It takes no room on a disk.
    std::filesystem::path sparse(std::uintmax_t size) const {
        std::filesystem::resize_file(write("sparse", ""), size);
        return path("sparse");
    }
};

TEST_F(FileLimits, OfNestedScenes) {
    write("1.json", scene_of(block));
    for (std::uint32_t depth = 1; depth <= most::nesting; ++depth)
        write(std::to_string(depth + 1) + ".json", scene_of(prefab_of(std::to_string(depth) + ".json")));
    EXPECT_EQ(refusal(scene_of(prefab_of("16.json"))), "");
    EXPECT_TRUE(contains(refusal(scene_of(prefab_of("17.json"))), "scenes nest at most 16 deep"));
}

TEST_F(FileLimits, OfWhatPrefabsBring) {
    write("ground.json", with("anchors", list_of(most::anchors, "[0,-1,0,1,0,1]")));
    EXPECT_TRUE(contains(refusal(with("parts", list_of(11, prefab_of("ground.json")))), "more than 100,000 anchors"));
    write("block.json", scene_of(block));
    write("heap.json", with("parts", list_of(317, prefab_of("block.json"))));
    EXPECT_TRUE(contains(refusal(with("parts", list_of(316, prefab_of("heap.json")))), "more than 100,000 parts"));
}

TEST_F(FileLimits, OfSizes) {
    EXPECT_TRUE(contains(error_of([&] { io::read_file(sparse((1ULL << 31) + 1)); }), "2 GiB"));
    EXPECT_TRUE(contains(error_of([&] { io::read_motif(sparse(16'000'001)); }), "16 MB"));
    EXPECT_TRUE(contains(error_of([] { io::decode_image("P5 16385 16384 255 ..."); }), "16384 x 16384"));
    EXPECT_TRUE(refuses("a.off", "OFF\n30000001 1 0\n0 0 0\n", "limit of 30000000"));
}

}  // namespace
}  // namespace sunder::fixtures
