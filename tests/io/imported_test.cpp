#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "support/measure.h"
#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

using Imported = FileTest;
using Numbers = std::vector<double>;

std::string ply_header(const char* format) {
    return fmt::format(
        "ply\nformat {} 1.0\ncomment a cube\nelement vertex 8\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 6\nproperty list uchar int vertex_indices\nend_header\n",
        format);
}

std::string binary_ply(bool is_big_endian, const std::vector<Vec3>& corners = cube_corners) {
    const auto words = [&](std::string bytes) {
        for (auto word = bytes.begin(); is_big_endian && word != bytes.end(); word += 4) std::reverse(word, word + 4);
        return bytes;
    };
    std::string ply =
        ply_header(is_big_endian ? "binary_big_endian" : "binary_little_endian") + words(bytes_of(corners));
    for (const auto& face : cube_faces) ply += '\4' + words(bytes_of(face));
    return ply;
}

std::string stl(bool is_binary) {
    std::string bytes = "solid cube\n";  // Binary files often begin like this too.
    if (is_binary) bytes.append(80 - bytes.size(), ' ').append(bytes_of<std::uint32_t>({12}));
    const std::vector<std::uint32_t> indices = cube_triangles();
    for (std::size_t corner = 0; corner < indices.size(); ++corner) {
        const Vec3 at = cube_corners[indices[corner]];
        if (corner % 3 == 0) bytes += is_binary ? std::string(12, '\0') : "facet normal 0 0 0\nouter loop\n";
        bytes += is_binary ? bytes_of<Vec3>({at}) : fmt::format("vertex {} {} {}\n", at.x, at.y, at.z);
        if (corner % 3 == 2) bytes += is_binary ? std::string(2, '\0') : "endloop\nendfacet\n";
    }
    return is_binary ? bytes : bytes + "endsolid\n";
}

struct FbxRecord {
    std::string name;
    std::vector<std::string> properties{};
    std::vector<FbxRecord> children{};
};

/// `bytes` must hold all that comes before, since a record gives its end as a place in the file.
void append_records(std::string& bytes, const std::vector<FbxRecord>& records) {
    for (const FbxRecord& record : records) {
        const std::size_t start = bytes.size();
        const std::string properties =
            std::accumulate(record.properties.begin(), record.properties.end(), std::string());
        bytes +=
            bytes_of<std::uint32_t>({0, std::uint32_t(record.properties.size()), std::uint32_t(properties.size())});
        bytes += char(record.name.size()) + record.name + properties;
        if (!record.children.empty()) append_records(bytes, record.children);
        bytes.replace(start, 4, bytes_of<std::uint32_t>({std::uint32_t(bytes.size())}));
    }
    bytes.append(13, '\0');
}

/// The unit cube in centimetres, under a node whose parents are the root and, if it is not zero, `second_parent`.
std::string binary_fbx(std::int64_t second_parent = 0) {
    const auto id = [](std::int64_t value) { return 'L' + bytes_of<std::int64_t>({value}); };
    const auto text = [](const std::string& value) { return 'S' + bytes_of<int>({int(value.size())}) + value; };
    const auto array = []<class T>(char type, const std::vector<T>& values) {
        return type + bytes_of<int>({int(values.size()), 0, int(values.size() * sizeof(T))}) + bytes_of(values);
    };
    std::vector<double> vertices;
    for (const Vec3& at : cube_corners) vertices.insert(vertices.end(), {100 * at.x, 100 * at.y, 100 * at.z});
    std::vector<std::uint32_t> corners;
    for (const auto& face : cube_faces) corners.insert(corners.end(), {face[0], face[1], face[2], ~face[3]});
    std::vector<FbxRecord> links{{"C", {text("OO"), id(2), id(0)}}, {"C", {text("OO"), id(1), id(2)}}};
    if (second_parent != 0) links.push_back({"C", {text("OO"), id(2), id(second_parent)}});

    const FbxRecord geometry{"Geometry",
                             {id(1), text("cube"), text("Mesh")},
                             {{"Vertices", {array('d', vertices)}}, {"PolygonVertexIndex", {array('i', corners)}}}};
    const FbxRecord model{"Model", {id(2), text("cube"), text("Mesh")}, {{"Version", {'I' + bytes_of<int>({232})}}}};
    std::string bytes = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + bytes_of<int>({7400});
    append_records(bytes, {{"FBXHeaderExtension", {}, {{"FBXVersion", {'I' + bytes_of<int>({7400})}}}},
                           {"Objects", {}, {geometry, model}},
                           {"Connections", {}, links}});
    return bytes;
}

/// The cube under a node that scales it by 1, 2, 3.
std::string fbx(const std::string& settings = "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n") {
    return R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
    FBXVersion: 7400
}
GlobalSettings:  {
    Properties70:  {
)" + settings +
           R"(    }
}
Objects:  {
    Geometry: 1, "Geometry::cube", "Mesh" {
        Vertices: *24 {
            a: 0,0,0,1,0,0,1,1,0,0,1,0,0,0,1,1,0,1,1,1,1,0,1,1
        }
        PolygonVertexIndex: *24 {
            a: 3,2,1,-1,4,5,6,-8,0,1,5,-5,1,2,6,-6,2,3,7,-7,3,0,4,-8
        }
    }
    Model: 2, "Model::cube", "Mesh" {
        Properties70:  {
            P: "Lcl Scaling", "Lcl Scaling", "", "A",1,2,3
        }
    }
}
Connections:  {
    C: "OO",2,0
    C: "OO",1,2
}
)";
}

std::map<std::string, std::string> text_cubes() {
    return {{"cube.obj", cube_obj()},
            {"cube.off", "OFF\n# a cube\n8 6 0\n" + cube_vertex_lines("") + cube_face_lines("4", 0)},
            {"text.ply", ply_header("ascii") + cube_vertex_lines("") + cube_face_lines("4", 0)},
            {"text.stl", stl(false)},
            {"cube.fbx", replaced(fbx(), "\"A\",1,2,3", "\"A\",1,1,1")}};
}

std::map<std::string, std::string> all_cubes() {
    std::map<std::string, std::string> cubes = text_cubes();
    cubes.insert({{"little.ply", binary_ply(false)},
                  {"big.ply", binary_ply(true)},
                  {"BINARY.STL", stl(true)},
                  {"binary.fbx", binary_fbx()}});
    return cubes;
}

/// A triangle with UVs, whose material is in "my looks.mtl".
std::string painted_obj() {
    return "mtllib my looks.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0.25\nf 1/1 2/1 3/1\n";
}

TEST_F(Imported, EveryFormatGivesTheSameCube) {
    for (const auto& [name, bytes] : all_cubes()) {
        const io::Model model = read(name, bytes);
        EXPECT_DOUBLE_EQ(measure::volume(model.mesh.view()), 1) << name;
        EXPECT_EQ(measure::open_edges(model.mesh.view()), 0u) << name;
        EXPECT_EQ(model.mesh.positions.size(), 8u) << name;
        EXPECT_EQ(model.finishes, std::vector{io::Finish{.material = 0}}) << name;
        EXPECT_EQ(model.warnings.size(), 0u) << name;
    }
}

TEST_F(Imported, AByteOrderMarkLineEndsAndIndentsChangeNothing) {
    for (const auto& [name, text] : text_cubes()) {
        const io::Model plain = read(name, text);
        for (const std::string& variant : {"\xEF\xBB\xBF" + replaced(text, "\n", "\r\n"), replaced(text, "\n", "\n  "),
                                           text.substr(0, text.size() - 1)}) {
            const io::Model model = read(name, variant);
            EXPECT_TRUE(std::ranges::equal(model.mesh.positions, plain.mesh.positions)) << name;
            EXPECT_TRUE(std::ranges::equal(model.mesh.indices, plain.mesh.indices)) << name;
        }
    }
}

TEST_F(Imported, AFileCutAtAnyByteIsRefused) {
    for (const auto& [name, bytes] : all_cubes()) {
        if (name == "cube.obj") continue;  // It has no counts and no end mark.
        const std::size_t needed = bytes.size() - (bytes.ends_with('\n') ? 1 : 0);
        for (std::size_t size = 0; size < needed; ++size) {
            ASSERT_TRUE(refuses(name, bytes.substr(0, size), "")) << size << " of " << bytes.size() << " bytes";
        }
    }
}

TEST_F(Imported, AnObjCutWithinAFaceIsRefused) {
    EXPECT_TRUE(refuses("cut.obj", cube_obj() + "f 1 2", "truncated"));
    EXPECT_TRUE(refuses("cut.obj", cube_obj() + "vt 0 0\nf 1/1 2/1 3", "truncated"));
}

TEST_F(Imported, BinaryPlyDataMayBeginWithALineFeed) {
    std::vector<Vec3> corners = cube_corners;
    corners[0].x = 10 * std::numeric_limits<float>::denorm_min();
    EXPECT_DOUBLE_EQ(measure::volume(read("cube.ply", binary_ply(false, corners)).mesh.view()), 1);
}

TEST_F(Imported, NonsenseIsRefusedWithItsCause) {
    EXPECT_TRUE(refuses("nan.obj", replaced(cube_obj(), "v 1 1 1", "v 1 nan 1"), "not finite"));
    EXPECT_TRUE(refuses("inf.ply", replaced(text_cubes()["text.ply"], "1 1 1", "1 inf 1"), "not a finite number"));
    EXPECT_TRUE(refuses("far.obj", replaced(cube_obj(), "v 1 1 1", "v 1 1e20 1"), "limit"));
    EXPECT_TRUE(refuses("index.off", replaced(text_cubes()["cube.off"], "4 3 2 1 0", "4 3 2 1 8"), "vertex 8"));
    EXPECT_TRUE(refuses("huge.off", "OFF\n3 2000000000 0\n0 0 0\n", "limit"));
    EXPECT_TRUE(refuses("prose.stl", "not a mesh\n", "not an STL"));
    EXPECT_TRUE(refuses("points.obj", cube_vertex_lines("v "), "no triangles"));
    EXPECT_TRUE(refuses("cube.blend", cube_obj(), ".obj"));
}

TEST_F(Imported, AConcaveFaceWithManyCornersInLineIsFilledExactly) {
    // Columns of heights 2, 1, 3, 1 and 2, in every rotation of the outline.
    const std::string corners =
        "0 0 0\n1 0 0\n2 0 0\n3 0 0\n4 0 0\n5 0 0\n5 2 0\n4 2 0\n4 1 0\n3 1 0\n3 3 0\n2 3 0\n2 1 0\n1 1 0\n1 2 0\n0 2 "
        "0\n";
    for (int first = 0; first < 16; ++first) {
        std::string off = "OFF 16 1 0\n" + corners + "16";
        for (int corner = 0; corner < 16; ++corner) off += fmt::format(" {}", (first + corner) % 16);
        EXPECT_DOUBLE_EQ(measure::area(read("comb.off", off).mesh.view()), 9) << first;
    }
}

TEST_F(Imported, AConcaveQuadIsSplitAtItsDent) {
    EXPECT_DOUBLE_EQ(measure::area(read("dart.obj", "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 2 3 4\n").mesh.view()), 4);
}

TEST_F(Imported, WarpedAndFlatPolygonsOfOneMeshAreAllKept) {
    const io::Model model = read("cage.obj",
                                 "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 3 0 1\nv 4 1 0\nv 3 2 1\n"
                                 "f 1 2 3 4\nf 2 5 6 7 3\nf 1 4 2\n");
    EXPECT_EQ(model.mesh.indices.size(), 3U * (2 + 3 + 1));
}

TEST_F(Imported, VertexColoursBecomeLinear) {
    const io::Model model =
        read("red.off", "COFF\n3 1 0\n0 0 0 255 188 0\n1 0 0 255 188 0\n0 1 0 255 188 0\n3 0 1 2\n");
    ASSERT_TRUE(model.finishes[0].colors);
    EXPECT_EQ(model.mesh.colors[0].x, 1);
    EXPECT_NEAR(model.mesh.colors[0].y, 0.5, 0.005);
    EXPECT_EQ(io::material_at(model.look, 0).color, (Vec4{1, 1, 1, 1}));
}

TEST_F(Imported, FbxUnitsBecomeMetres) {
    EXPECT_EQ(bounds_of(read("a.fbx", fbx("P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",25\n"))),
              (Numbers{0, 0, 0, 0.25, 0.5, 0.75}));
}

TEST_F(Imported, FbxWithZUpIsStoodUpright) {
    std::string settings = "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",100\n";
    for (const auto& [name, value] : {std::pair{"UpAxis", 2}, {"FrontAxis", 1}, {"FrontAxisSign", -1}}) {
        settings += fmt::format("P: \"{}\", \"int\", \"Integer\", \"\",{}\n", name, value);
    }
    const io::Model model = read("a.fbx", fbx(settings));
    EXPECT_EQ(bounds_of(model), (Numbers{0, 0, -2, 1, 3, 0}));
    EXPECT_DOUBLE_EQ(measure::volume(model.mesh.view()), 6);
}

TEST_F(Imported, FbxOfMoreThanAThousandNodesDeepIsRefused) {
    std::string nodes, links;
    for (int node = 10; node < 1010; ++node) {
        nodes += "Model: " + std::to_string(node) + ", \"Model::link\", \"Null\" {\n}\n";
        links += "C: \"OO\"," + std::to_string(node) + "," + std::to_string(node == 10 ? 2 : node - 1) + "\n";
    }
    const std::string deep = replaced(fbx(), "Model: 2,", nodes + "Model: 2,");
    EXPECT_TRUE(refuses("deep.fbx", replaced(deep, "C: \"OO\",1,2", links + "C: \"OO\",1,2"), "too many"));
}

// Each of 21 nodes is twice under the one before it.
TEST_F(Imported, FbxOfMoreThanAMillionNodesIsRefused) {
    std::string nodes, links;
    for (int id = 100; id <= 120; ++id) {
        nodes += "Model: " + std::to_string(id) + ", \"Model::n\", \"Null\" {\n}\n";
        const std::string link = "C: \"OO\"," + std::to_string(id) + "," + std::to_string(id > 100 ? id - 1 : 0) + "\n";
        links += link + link;
    }
    const std::string wide = replaced(fbx(), "Model: 2,", nodes + "Model: 2,");
    EXPECT_TRUE(refuses("wide.fbx", replaced(wide, "C: \"OO\",1,2", links + "C: \"OO\",1,2"), "too many"));
}

TEST_F(Imported, FbxThatWouldRecurseWithoutEndIsRefused) {
    EXPECT_TRUE(refuses("loop.fbx", replaced(fbx(), "C: \"OO\",1,2", "C: \"OO\",2,2"), "ancestor"));
    EXPECT_TRUE(refuses("loop.fbx", binary_fbx(2), "ancestor"));
    std::string nested = fbx();
    for (int depth = 0; depth < 100'000; ++depth) nested += "A: {\n";
    EXPECT_TRUE(refuses("deep.fbx", nested + std::string(100'000, '}'), "nested"));
}

TEST_F(Imported, AnObjTextureIsFoundBesideTheModelAndItsUvsAreTurnedOver) {
    write("my looks.mtl", "\xEF\xBB\xBFnewmtl paint\r\nKd 0 0 0\r\nmap_Kd C:\\art\\é.png\r\n");
    write("é.png", png(1, 2, 3));
    const io::Model model = read("painted.obj", painted_obj());
    const io::Material material = io::material_at(model.look, 0);
    EXPECT_EQ(material.name, "paint");
    EXPECT_EQ(material.color, (Vec4{1, 1, 1, 1}));
    EXPECT_EQ(model.look.images.at(material.color_map.image).bytes, png(1, 2, 3));
    EXPECT_EQ(model.mesh.uvs[0][0], (Vec2{0, 0.75f}));
}

TEST_F(Imported, AnOpacityMapJoinsTheColourMap) {
    write("my looks.mtl", "newmtl paint\nmap_Kd color.ppm\nmap_d mask.png\n");
    write("color.ppm", "P6 1 1 255\n\1\2\3");
    write("mask.png", png(77, 77, 77));
    const io::Model model = read("painted.obj", painted_obj());
    const io::Material material = io::material_at(model.look, 0);
    EXPECT_EQ(material.alpha, io::Alpha::mask);
    EXPECT_EQ(io::decode_image(model.look.images.at(material.color_map.image).bytes).rgba,
              (std::vector<std::uint8_t>{1, 2, 3, 77}));
}

TEST_F(Imported, AMissingLibraryOrTextureIsAWarning) {
    EXPECT_TRUE(contains(read("painted.obj", painted_obj()).warnings.at(0), "my looks.mtl"));
    write("my looks.mtl", "newmtl paint\nKd 1 0.5 0\nmap_Kd gone.png\n");
    const io::Model model = read("painted.obj", painted_obj());
    EXPECT_TRUE(contains(model.warnings.at(0), "gone.png"));
    EXPECT_EQ(io::material_at(model.look, 0).color, (Vec4{1, 0.5f, 0, 1}));
}

}  // namespace
}  // namespace sunder::fixtures
