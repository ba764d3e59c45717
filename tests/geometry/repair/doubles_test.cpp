#include "repairing.h"

namespace sunder::repairing {
namespace {

TEST(RepairDoubles, DropsRepeatedFaces) {
    const Mesh box = shapes::box();
    for (const Mesh& extra : {box, without_side(box, {1, 0, 0}), shapes::inverted(box)}) {
        const Result result = repaired(joined(box, extra));
        EXPECT_EQ(result.report.doubled_faces, triangle_count(extra));
        EXPECT_NEAR(result.volume, 1, 1e-9);
    }
}

TEST(RepairDoubles, FindsQuadsThatAreSplitTheOtherWayOnTheirBack) {
    Mesh mesh;
    const Mesh box = shapes::box();
    for (u32 side = 0; side < 6; ++side) {
        const Corners first = corners_of(box, 2 * side);
        const Vec3 fourth = first[0] + first[2] - first[1];
        add_polygon(mesh, {first[0], first[1], first[2], fourth});
        add_polygon(mesh, {fourth, first[2], first[1], first[0]});
    }
    const Result result = repaired(mesh);
    EXPECT_EQ(result.report.doubled_faces, 12U);
    EXPECT_NEAR(result.volume, 1, 1e-9);
}

TEST(RepairDoubles, ATwoSidedSolidShowsTheSideThatFacesOut) {
    Mesh mesh = joined(shapes::inverted(shapes::box()), shapes::box());
    mesh.materials.assign(24, 7);
    std::fill_n(mesh.materials.begin(), 12, 3);
    for (const MaterialId material : repaired(mesh).mesh.materials) EXPECT_EQ(material, 7);
}

TEST(RepairDoubles, ATwoSidedCardKeepsBothLooks) {
    Mesh mesh = card();
    add_polygon(mesh, {{0, 1, 0}, {1, 1, 0}, {1, 0, 0}, {0, 0, 0}});
    for (u32 vertex = 0; vertex < 8; ++vertex) mesh.uvs[0].push_back({vertex < 4 ? 0.25f : 0.75f, 0});
    const Result result = repaired(mesh);
    EXPECT_NEAR(result.volume, 2e-3 * std::sqrt(2), 1e-6);
    for (u32 vertex = 0; vertex < result.mesh.positions.size(); ++vertex) {
        const float facing = result.mesh.normals[vertex].z;
        if (facing == 0) continue;
        EXPECT_EQ(result.mesh.uvs[0][vertex].x, facing > 0 ? 0.25f : 0.75f);
    }
}

TEST(RepairDoubles, LeavesSolidsThatShareAFace) {
    const Result result = repaired(joined(shapes::box(), shapes::box({1, 0, 0}, {2, 1, 1})));
    EXPECT_EQ(result.report.doubled_faces, 0U);
    EXPECT_NEAR(result.volume, 2, 1e-9);
}

TEST(RepairDoubles, ThickensATwoSidedFinOnASolid) {
    const Mesh fin = shapes::transformed(card(), 1, {1, 0, 0});
    const Result result = repaired(joined(positions_only(shapes::box()), joined(fin, shapes::inverted(fin))));
    EXPECT_EQ(result.report.thickened_sheets, 1U);
    EXPECT_NEAR(result.volume, 1 + 2e-3 * std::sqrt(6), 1e-6);
}

TEST(RepairDoubles, KeepClosedKeepsTheVolumeOfAnyClosedMesh) {
    Mesh mesh = positions_only(joined(shapes::box(), shapes::box()));
    shapes::append(mesh, positions_only(shapes::inverted(shapes::box({3, 0, 0}, {3.5f, 1, 1}))));
    shapes::append(mesh, shapes::transformed(joined(card(), shapes::inverted(card())), 1, {0, 0, 5}));
    const Result result = repaired(mesh, {.keep_closed = true});
    EXPECT_EQ(triangle_count(result.mesh), triangle_count(mesh));
    EXPECT_NEAR(result.volume, 1.5, 1e-9);
}

}  // namespace
}  // namespace sunder::repairing
