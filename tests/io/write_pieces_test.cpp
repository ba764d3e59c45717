#include "io/write_pieces.h"

#include <numeric>

#include "io/gltf/document.h"
#include "io/gltf/json.h"
#include "io/vectors.h"
#include "support/measure.h"
#include "support/shapes.h"
#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

using io::Json;

std::string joined(const io::FileParts& parts) {
    return std::accumulate(parts.begin(), parts.end(), std::string());
}

class WritePieces : public FileTest {
protected:
    void break_model(FractureDef def) {
        def.interior.material = io::add_interior(model, {.name = "interior"});
        PreparedMesh prepared;
        Workspace workspace;
        ASSERT_TRUE(prepare(model.mesh.view(), {}, prepared));
        ASSERT_TRUE(fracture(prepared, def, workspace, pieces));
        glb = joined(io::pieces_as_glb(model, pieces));
        json = Json::parse(io::json_of(glb));
    }

    void halve() {
        const Plane plane[] = {{{1, 0, 0}, 0.25}};
        break_model({.planes = plane});
    }

    io::Model model = read("cube.obj", cube_obj());
    Pieces pieces;
    std::string glb;
    Json json;
};

TEST_F(WritePieces, ANodeStandsAtItsCentroidAndCarriesItsMass) {
    halve();
    const Json& nodes = json["nodes"];
    const int thin = nodes[0]["translation"][0] < 0.25 ? 0 : 1;
    EXPECT_EQ(nodes[thin]["translation"], Json({0.125, 0.5, 0.5}));
    EXPECT_EQ(nodes[1 - thin]["translation"], Json({0.625, 0.5, 0.5}));
    const Json& extras = nodes[thin]["extras"];
    EXPECT_EQ(extras["piece"], thin);
    EXPECT_EQ(extras["volume"], 0.25);
    EXPECT_NEAR(extras["inertia"][0], 0.25 * (1 + 1) / 12, 1e-8);
    EXPECT_NEAR(extras["inertia"][1], 0.25 * (1 + 0.25 * 0.25) / 12, 1e-8);
}

TEST_F(WritePieces, TheRootCarriesTheBonds) {
    halve();
    const Json& bonds = json["nodes"][2]["extras"]["bonds"];
    ASSERT_EQ(bonds.size(), 1u);
    EXPECT_EQ(bonds[0]["pieces"], Json({0, 1}));
    EXPECT_EQ(bonds[0]["area"], 1);
    EXPECT_EQ(bonds[0]["centroid"], Json({0.25, 0.5, 0.5}));
    EXPECT_EQ(bonds[0]["normal"][0], json["nodes"][0]["translation"][0] < 0.25 ? 1 : -1);
    EXPECT_NEAR(bonds[0]["section"][1], 1.0 / 12, 1e-8);
}

TEST_F(WritePieces, TheOutsideGainsNoAttributesAndCutFacesHaveThemAll) {
    halve();
    const Json& primitives = json["meshes"][0]["primitives"];
    ASSERT_EQ(primitives.size(), 2u);
    EXPECT_EQ(primitives[0]["attributes"].size(), 1u);
    for (const char* name : {"POSITION", "NORMAL", "TANGENT", "TEXCOORD_0"}) {
        EXPECT_TRUE(primitives[1]["attributes"].contains(name)) << name;
    }
    EXPECT_EQ(json["materials"][primitives[1]["material"].get<int>()]["name"], "interior");
}

TEST_F(WritePieces, ReadingTheFileBackGivesTheModelWithItsImages) {
    model.origin = {4096, 0, 0};
    io::add_image(model.look, io::make_image("odd length", png(1, 2, 3) + "x"));
    model.finishes[0].material = io::add_material(model.look, {.color_map = {.image = 0}});
    model.finishes[0].uv_sets = 1;
    break_model({.pieces = 20});

    const io::Model again = read("pieces.glb", glb);
    EXPECT_EQ(again.nodes.size(), pieces.pieces.size());
    EXPECT_EQ(again.look.images.at(0).bytes, model.look.images[0].bytes);
    EXPECT_NEAR(measure::volume(again.mesh.view()), 1, 1e-5);
    EXPECT_NEAR(bounds_of(again)[0], 4096, 1e-6);
    for (const std::size_t size : {glb.size() - 1, glb.size() / 2, std::size_t{10}}) {
        EXPECT_TRUE(refuses("cut.glb", glb.substr(0, size), "truncated"));
    }
}

TEST_F(WritePieces, SubtractingThePivotMovesNoPointOfAConcavePiecesHulls) {
    model.mesh = shapes::transformed(shapes::creature(6), 1.7f, {0.3f, -0.1f, 0.9f});
    for (const std::uint32_t count : {1, 3, 8}) {
        break_model({.pieces = count});
        for (const Piece& piece : pieces.pieces) {
            const glm::vec3 pivot = io::to_glm(io::pivot_of(piece));
            EXPECT_LT(glm::distance(glm::dvec3(pivot), io::to_glm(piece.mass.centroid)), 1e-6);
            for (std::uint32_t hull = piece.hulls.first; hull < piece.hulls.first + piece.hulls.count; ++hull) {
                for (const Vec3& point : pieces.hull(hull).points) {
                    ASSERT_EQ(glm::dvec3(io::to_glm(point) - pivot) + glm::dvec3(pivot), glm::dvec3(io::to_glm(point)));
                }
            }
        }
    }
}

TEST_F(WritePieces, AMeshPastSixteenBitIndicesSurvives) {
    const Mesh sphere = shapes::sphere(105);  // 6 × 105² + 2 points.
    io::GlbWriter writer;
    const io::Finish bare[1]{};
    writer.add_node("sphere", {sphere.positions, sphere.indices}, bare, {}, {});
    const io::Model again = read("sphere.glb", joined(writer.close("root", {}, {}, {})));
    EXPECT_EQ(again.mesh.positions.size(), 66152u);
    EXPECT_EQ(measure::open_edges(again.mesh.view()), 0u);
}

}  // namespace
}  // namespace sunder::fixtures
