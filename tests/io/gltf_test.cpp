#include <cmath>

#include "io/gltf/json.h"
#include "support/measure.h"
#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

using io::Json;
using Numbers = std::vector<double>;

constexpr int signed_byte = 5120, unsigned_byte = 5121, unsigned_short = 5123, unsigned_int = 5125, real = 5126;

/// Starts as the unit cube on node 0.
class Gltf : public FileTest {
protected:
    Gltf() {
        primitive() = {{"attributes", {{"POSITION", add(bytes_of(cube_corners), real, "VEC3", 8)}}},
                       {"indices", add(bytes_of(cube_triangles()), unsigned_int, "SCALAR", 36)}};
    }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }
    Json& node(int index) { return json["nodes"][index]; }

    int add_view(const std::string& bytes) {
        json["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", data_.size()}, {"byteLength", bytes.size()}});
        data_ += bytes;
        return static_cast<int>(json["bufferViews"].size()) - 1;
    }

    int add(const std::string& bytes, int component, const char* type, int count, bool normalized = false) {
        const int view = add_view(bytes);
        json["accessors"].push_back({{"bufferView", view},
                                     {"componentType", component},
                                     {"type", type},
                                     {"count", count},
                                     {"normalized", normalized}});
        return static_cast<int>(json["accessors"].size()) - 1;
    }

    /// Gives all eight corners the same value.
    template <class T>
    int add_to_all(const std::vector<T>& value, int component, const char* type) {
        std::string bytes;
        for (int corner = 0; corner < 8; ++corner) bytes += bytes_of(value);
        return add(bytes, component, type, 8, component != real);
    }

    std::string text() {
        write("data é.bin", data_);
        json["buffers"] = {{{"uri", "data%20%C3%A9.bin"}, {"byteLength", data_.size()}}};
        return json.dump();
    }

    io::Model load() { return read("model.gltf", text()); }
    testing::AssertionResult is_refused(const std::string& cause) { return refuses("model.gltf", text(), cause); }

    Json json = Json::parse(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}]})");

private:
    std::string data_;
};

TEST_F(Gltf, TransformsComposeFromTheLeafToTheRoot) {
    node(0) = {{"children", {1}}, {"translation", {10, 0, 0}}, {"rotation", {0, 0, 1, 0}}};
    node(1) = {{"mesh", 0}, {"matrix", {1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 3, 0, 1, 0, 0, 1}}};
    EXPECT_EQ(bounds_of(load()), (Numbers{8, -2, 0, 9, 0, 3}));
}

TEST_F(Gltf, OnlyTheDefaultSceneIsReadAndEveryInstanceInItCounts) {
    node(1) = node(2) = {{"mesh", 0}, {"translation", {2, 0, 0}}};
    json["scenes"][1]["nodes"] = {0, 1};
    json["scene"] = 1;
    const io::Model model = load();
    EXPECT_DOUBLE_EQ(measure::volume(model.mesh.view()), 2);
    EXPECT_EQ(model.nodes.size(), 2u);
}

TEST_F(Gltf, GpuInstancesAreEachPlaced) {
    node(0)["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        add(bytes_of<Vec3>({{2, 0, 0}, {4, 0, 0}}), real, "VEC3", 2);
    EXPECT_EQ(bounds_of(load()), (Numbers{2, 0, 0, 5, 1, 1}));
}

TEST_F(Gltf, AMirrorWithUnevenScaleKeepsFacesNormalsAndTangentsRight) {
    primitive()["attributes"]["NORMAL"] = add_to_all<float>({0.6f, 0.8f, 0}, real, "VEC3");
    primitive()["attributes"]["TANGENT"] = add_to_all<float>({0.8f, -0.6f, 0, 1}, real, "VEC4");
    node(0)["scale"] = {-3, 4, 1};
    const io::Model model = load();
    EXPECT_DOUBLE_EQ(measure::volume(model.mesh.view()), 12);
    const float half_root = std::sqrt(0.5f);
    EXPECT_FLOAT_EQ(model.mesh.normals[0].x, -half_root);  // 0.6 / -3 against 0.8 / 4
    EXPECT_FLOAT_EQ(model.mesh.normals[0].y, half_root);
    EXPECT_FLOAT_EQ(model.mesh.tangents[0].x, -half_root);  // 0.8 * -3 against -0.6 * 4
    EXPECT_FLOAT_EQ(model.mesh.tangents[0].y, -half_root);
    EXPECT_EQ(model.mesh.tangents[0].w, -1);
}

TEST_F(Gltf, AModelFarFromTheOriginLosesNothing) {
    node(0)["translation"] = {1e9 + 0.125, 0, -1e12};
    EXPECT_EQ(bounds_of(load()), (Numbers{1e9 + 0.125, 0, -1e12, 1e9 + 1.125, 1, -1e12 + 1}));
}

TEST_F(Gltf, AStripAndAFanWindOneWay) {
    // The cube less the faces at z = 0 and 1 as a strip, and the face at z = 1 as a fan.
    Json fan = primitive();
    fan["mode"] = 6;
    fan["indices"] = add(bytes_of<std::uint8_t>({4, 5, 6, 7}), unsigned_byte, "SCALAR", 4);
    primitive()["mode"] = 5;
    primitive()["indices"] =
        add(bytes_of<std::uint16_t>({4, 0, 5, 1, 6, 2, 7, 3, 4, 0, 0}), unsigned_short, "SCALAR", 11);
    json["meshes"][0]["primitives"].push_back(fan);
    const io::Model model = load();
    EXPECT_EQ(model.mesh.indices.size(), 30u);
    EXPECT_EQ(measure::open_edges(model.mesh.view()), 4u);
}

TEST_F(Gltf, QuantisedInterleavedAndSparseDataAreDecoded) {
    json["extensionsRequired"] = {"KHR_mesh_quantization"};
    std::vector<std::uint8_t> padded;
    for (const Vec3& at : cube_corners) {
        for (const float value : {at.x, at.y, at.z, 9.0f}) padded.push_back(static_cast<std::uint8_t>(2 * value));
    }
    const int positions = primitive()["attributes"]["POSITION"] = add(bytes_of(padded), unsigned_byte, "VEC3", 8);
    json["bufferViews"].back()["byteStride"] = 4;
    const int places = add_view("\6"), values = add_view("\2\2\7");
    json["accessors"][positions]["sparse"] = {{"count", 1},
                                              {"indices", {{"bufferView", places}, {"componentType", unsigned_byte}}},
                                              {"values", {{"bufferView", values}}}};
    primitive()["attributes"]["NORMAL"] = add_to_all<std::int8_t>({0, -128, 0}, signed_byte, "VEC3");
    primitive()["attributes"]["COLOR_0"] = add_to_all<std::uint8_t>({255, 51, 0}, unsigned_byte, "VEC3");
    primitive()["attributes"]["TEXCOORD_0"] = add_to_all<float>({3, 4}, real, "VEC2");
    primitive()["attributes"]["TEXCOORD_1"] = add_to_all<std::uint16_t>({65535, 13107}, unsigned_short, "VEC2");

    const io::Model model = load();
    EXPECT_EQ(bounds_of(model), (Numbers{0, 0, 0, 2, 2, 7}));
    EXPECT_EQ(model.mesh.normals[0], (Vec3{0, -1, 0}));
    EXPECT_EQ(model.mesh.colors[0], (Vec4{1, 0.2f, 0, 1}));
    EXPECT_EQ(model.mesh.uvs[0][0], (Vec2{3, 4}));
    EXPECT_EQ(model.mesh.uvs[1][0], (Vec2{1, 0.2f}));
}

TEST_F(Gltf, ASkinnedMeshIsUnbentAndStandsWhereItsRootJointPutsIt) {
    node(0) = {{"mesh", 0}, {"skin", 0}, {"translation", {100, 0, 0}}};
    node(1) = {{"scale", {2, 2, 2}}, {"children", {2}}};
    node(2) = {{"translation", {0, 1, 0}}, {"children", {3}}};
    node(3) = {{"rotation", {1, 0, 0, 0}}};
    json["scenes"][0]["nodes"] = {0, 1};
    const std::string inverse = bytes_of<float>({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    json["skins"][0] = {{"joints", {3, 2}}, {"inverseBindMatrices", add(inverse + inverse, real, "MAT4", 2)}};
    EXPECT_EQ(bounds_of(load()), (Numbers{0, 0, 0, 2, 2, 2}));
}

TEST_F(Gltf, MorphTargetsApplyAtTheirDefaultWeights) {
    primitive()["targets"][0]["POSITION"] = add_to_all<float>({0, 2, 0}, real, "VEC3");
    json["meshes"][0]["weights"] = {0.25};
    EXPECT_EQ(bounds_of(load()), (Numbers{0, 0.5, 0, 1, 1.5, 1}));
}

TEST_F(Gltf, EachPrimitiveRemembersTheAttributesThatItHad) {
    Json colored = primitive();
    colored["attributes"]["COLOR_0"] = add_to_all<float>({1, 0, 0, 1}, real, "VEC4");
    json["meshes"][0]["primitives"].push_back(colored);
    const io::Model model = load();
    EXPECT_EQ(model.finishes, (std::vector<io::Finish>{{}, {.colors = true}}));
    EXPECT_EQ(model.mesh.colors[0], (Vec4{1, 1, 1, 1}));
    EXPECT_EQ(model.mesh.colors[8], (Vec4{1, 0, 0, 1}));
}

TEST_F(Gltf, MaterialsKeepTheirExtensionsAndLoseOnlyMissingTextures) {
    primitive()["material"] = 1;
    primitive()["attributes"]["TEXCOORD_0"] = add_to_all<float>({0, 0}, real, "VEC2");
    write("there.png", png(9, 9, 9));
    json.update(Json::parse(R"({
        "images": [{"uri": "gone.png"}, {"uri": "there.png"}],
        "textures": [{"source": 0}, {"source": 1}],
        "extensionsRequired": ["KHR_materials_unlit"],
        "materials": [{"name": "unused"}, {"normalTexture": {"index": 0}, "extras": {"id": 12345678901},
            "extensions": {"KHR_materials_unlit": {}, "ACME_fur": {"furTexture": {"index": 1}}}}]})"));

    const io::Model model = load();
    ASSERT_EQ(model.look.materials.size(), 1u);
    EXPECT_EQ(Json::parse(model.look.materials[0]), Json::parse(R"({"extras": {"id": 12345678901},
        "extensions": {"KHR_materials_unlit": {}, "ACME_fur": {"furTexture": {"index": 0}}}})"));
    EXPECT_EQ(model.look.textures, std::vector<std::string>{R"({"source":0})"});
    EXPECT_EQ(model.look.images.at(0).bytes, png(9, 9, 9));
    EXPECT_EQ(model.look.extensions_used, (std::set<std::string>{"ACME_fur", "KHR_materials_unlit"}));
    EXPECT_EQ(model.look.extensions_required, std::set<std::string>{"KHR_materials_unlit"});
    ASSERT_EQ(model.warnings.size(), 1u);
    EXPECT_TRUE(contains(model.warnings[0], "gone.png"));
}

TEST_F(Gltf, AByteOrderMarkIsAllowed) {
    EXPECT_EQ(read("MODEL.GLTF", "\xEF\xBB\xBF" + text()).mesh.indices.size(), 36u);
}

TEST_F(Gltf, CompressionIsRefusedByName) {
    json["accessors"][1].erase("bufferView");
    for (const char* extension : {"KHR_draco_mesh_compression", "EXT_meshopt_compression"}) {
        json["extensionsRequired"] = {extension};
        EXPECT_TRUE(is_refused(extension));
    }
}

TEST_F(Gltf, DamageIsRefusedWithItsCause) {
    struct Damage {
        const char* place;
        Json value;
        const char* cause;
    };
    const Json sound = json;
    for (const Damage& damage : {Damage{"/accessors/0/count", 9, "past the end"},
                                 {"/accessors/0/count", 7, "vertex 7"},
                                 {"/accessors/0/type", "VEC2", "wrong type"},
                                 {"/accessors/1/count", 35, "multiple of three"},
                                 {"/accessors/1/count", 3'000'000'000, "limit"},
                                 {"/accessors/1/componentType", real, "component type"},
                                 {"/bufferViews/0/byteOffset", UINT64_MAX, "past the end"},
                                 {"/nodes/0/children", Json::array({0}), "ancestor"},
                                 {"/nodes/0/mesh", 1, "mesh 1"},
                                 {"/nodes/0/scale", {1e300, 1, 1}, "limit"},
                                 {"/meshes/0/primitives/0/material", 0, "material 0"},
                                 {"/meshes/0/primitives/0/mode", 1, "no triangles"},
                                 {"/asset/version", "1.0", "version"}}) {
        json = sound;
        json[Json::json_pointer(damage.place)] = damage.value;
        EXPECT_TRUE(is_refused(damage.cause)) << damage.place;
    }
}

TEST_F(Gltf, ANinthUvSetIsLeftOutWithAWarning) {
    primitive()["attributes"]["TEXCOORD_8"] = add_to_all<float>({0, 0}, real, "VEC2");
    const io::Model model = read("model.gltf", text());
    ASSERT_EQ(model.warnings.size(), 1u);
    EXPECT_TRUE(contains(model.warnings[0], "only the first 8 UV sets"));
}

TEST_F(Gltf, ANonFinitePositionIsRefused) {
    primitive()["attributes"]["POSITION"] = add_to_all<float>({0, NAN, 0}, real, "VEC3");
    EXPECT_TRUE(is_refused("not finite"));
}

TEST_F(Gltf, CutOrEndlessJsonAndACutBufferAreRefused) {
    const std::string whole = text();
    EXPECT_TRUE(refuses("cut.gltf", whole.substr(0, whole.size() / 2), "truncated"));
    EXPECT_TRUE(refuses("deep.gltf", R"({"extras":)" + std::string(100'000, '['), "nested"));
    write("data é.bin", "cut");
    EXPECT_TRUE(refuses("model.gltf", whole, "data é.bin"));
}

}  // namespace
}  // namespace sunder::fixtures
