#include "repairing.h"

namespace sunder::repairing {
namespace {

TEST(RepairSeams, LeavesACleanSolidAsItIs) {
    const Mesh mesh = shapes::creature(8);
    const Result result = repaired(mesh);
    ASSERT_EQ(triangle_count(result.mesh), triangle_count(mesh));
    for (u32 triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        EXPECT_EQ(corners_of(result.mesh, triangle), corners_of(mesh, triangle));
    }
    EXPECT_EQ(result.body_count, 1U);
}

TEST(RepairSeams, JoinsOpenEdgesWithinTheTolerance) {
    Mesh mesh = unindexed(shapes::box());
    Random random(1);
    for (Vec3& position : mesh.positions) position += to_float(random.direction() * 4e-6);
    const Result result = repaired(mesh);
    EXPECT_EQ(result.report.welded_vertices, 36U - 8U);
    EXPECT_EQ(result.report.filled_holes, 0U);
    EXPECT_NEAR(result.volume, 1, 1e-4);
}

TEST(RepairSeams, KeepsClosedDetailThatIsFinerThanTheTolerance) {
    const Result result = repaired(shapes::box({0, 0, 0}, {1, 1, 0x1p-20f}));
    EXPECT_EQ(result.point_count, 8U);
    EXPECT_DOUBLE_EQ(result.volume, 0x1p-20);
}

TEST(RepairSeams, DoesNotSewAwayTheWholeMesh) {
    const Result result = repaired(without_side(shapes::box(), {0, -1, 0}), {.weld_tolerance = 1});
    EXPECT_GT(result.volume, 0);
}

TEST(RepairSeams, ClosesTJunctionsWithoutPatches) {
    Mesh mesh = positions_only(without_side(shapes::box(), {0, 0, 1}));
    add_polygon(mesh, {{0, 0, 1}, {0.25f, 0, 1}, {0.25f, 1, 1}, {0, 1, 1}});
    add_polygon(mesh, {{0.25f, 0, 1}, {1, 0, 1}, {1, 0.5f, 1}, {0.25f, 0.5f, 1}});
    add_polygon(mesh, {{0.25f, 0.5f, 1}, {1, 0.5f, 1}, {1, 1, 1}, {0.25f, 1, 1}});
    const Result result = repaired(mesh);
    EXPECT_EQ(result.report.t_junctions, 4U);
    EXPECT_EQ(result.report.filled_holes, 0U);
    EXPECT_NEAR(result.volume, 1, 1e-9);
}

TEST(RepairSeams, InterpolatesUvsAtATJunction) {
    Mesh mesh = card();
    for (const float x : {0.0f, 0.25f, 0.5f, 0.75f}) {
        add_polygon(mesh, {{x, 1, 0}, {x + 0.25f, 1, 0}, {x + 0.25f, 2, 0}, {x, 2, 0}});
    }
    for (const Vec3 position : mesh.positions) mesh.uvs[0].push_back({position.x, position.y});
    const Result result = repaired(mesh);
    EXPECT_EQ(result.body_count, 1U);
    for (u32 vertex = 0; vertex < result.mesh.positions.size(); ++vertex) {
        EXPECT_NEAR(result.mesh.uvs[0][vertex].x, result.mesh.positions[vertex].x, 1e-6);
    }
}

TEST(RepairSeams, DropsCollapsedFacesButKeepsFlatOnesThatCloseTheMesh) {
    Mesh mesh = positions_only(without_side(shapes::box(), {0, 0, 1}));
    add_polygon(mesh, {{0.5f, 0, 1}, {1, 0, 1}, {1, 1, 1}, {0, 1, 1}, {0, 0, 1}});
    add_polygon(mesh, {{0, 0, 1}, {1, 0, 1}, {0.5f, 0, 1}});
    add_polygon(mesh, {{0, 0, 0}, {0, 0, 0}, {9, 9, 9}});
    const Result result = repaired(mesh);
    EXPECT_EQ(result.report.degenerate_faces, 1U);
    EXPECT_EQ(triangle_count(result.mesh), 14U);
    EXPECT_NEAR(result.volume, 1, 1e-9);
}

}  // namespace
}  // namespace sunder::repairing
