#include "repairing.h"

namespace sunder::repairing {
namespace {

Mesh cube(float low, float high) {
    return shapes::box({low, low, low}, {high, high, high});
}

TEST(RepairOrientation, TurnsStrayFacesAndWholeModels) {
    Mesh mixed = shapes::box();
    for (const u32 triangle : {0, 5, 6}) flip(mixed, triangle);
    EXPECT_EQ(repaired(mixed).report.flipped_faces, 3U);
    EXPECT_NEAR(repaired(mixed).volume, 1, 1e-9);
    EXPECT_EQ(repaired(shapes::inverted(shapes::box())).report.flipped_faces, 12U);
}

TEST(RepairOrientation, KeepsACavityEvenInAModelThatIsInsideOut) {
    const Mesh hollow = joined(cube(0, 3), shapes::inverted(cube(1, 2)));
    for (const Mesh& mesh : {hollow, shapes::inverted(hollow)}) {
        const Result result = repaired(mesh);
        EXPECT_EQ(result.report.cavities, 1U);
        EXPECT_EQ(result.body_count, 1U);
        EXPECT_NEAR(result.volume, 26, 1e-9);
    }
}

TEST(RepairOrientation, KeepsACavityThatHasAHole) {
    EXPECT_NEAR(repaired(joined(cube(0, 3), shapes::inverted(without_side(cube(1, 2), {1, 0, 0})))).volume, 26, 1e-9);
}

TEST(RepairOrientation, FindsManyCavities) {
    const Result result = repaired(shapes::blocks(9, 9, 9, [](int x, int y, int z) { return x * y * z % 2 == 0; }));
    EXPECT_EQ(result.report.cavities, 64U);
    EXPECT_NEAR(result.volume, 729 - 64, 1e-9);
}

TEST(RepairOrientation, AnIslandInACavityIsABodyOfItsOwn) {
    const Mesh hollow = joined(cube(0, 5), shapes::inverted(cube(1, 4)));
    for (const Mesh& island : {cube(2, 3), shapes::inverted(cube(2, 3))}) {
        const Result result = repaired(joined(hollow, island));
        EXPECT_EQ(result.body_count, 2U);
        EXPECT_EQ(result.report.overlapping_shells, 0U);
        EXPECT_DOUBLE_EQ(result.volume, 125 - 27 + 1);
    }
}

TEST(RepairOrientation, CountsOverlappingBodiesAndKeepsThem) {
    for (const Mesh& other : {cube(1, 2), cube(2.5f, 3.5f), shapes::inverted(cube(2.5f, 3.5f))}) {
        const Result result = repaired(joined(joined(cube(0, 3), other), cube(7, 8)));
        EXPECT_EQ(result.body_count, 3U);
        EXPECT_EQ(result.report.overlapping_shells, 2U);
        EXPECT_NEAR(result.volume, 29, 1e-9);
    }
}

TEST(RepairOrientation, BodiesThatTouchAtAPointGetOneEach) {
    const Result result = repaired(joined(cube(0, 1), cube(1, 2)));
    EXPECT_EQ(result.point_count, 16U);
    EXPECT_EQ(result.report.overlapping_shells, 0U);
}

TEST(RepairOrientation, TurnsAMirroredNeighbourThatSharesAnEdge) {
    EXPECT_NEAR(repaired(joined(cube(0, 1), shapes::inverted(shapes::box({1, 1, 0}, {3, 2, 1})))).volume, 3, 1e-9);
}

TEST(RepairOrientation, AnInnerWallDoesNotChangeTheVolume) {
    const Mesh right = without_side(shapes::box({1, 0, 0}, {2, 1, 1}), {-1, 0, 0});
    EXPECT_NEAR(repaired(joined(shapes::box(), right)).volume, 2, 1e-9);
}

TEST(RepairOrientation, ThickensAMoebiusStrip) {
    const std::array<Vec3, 5> points{{{0, 0, 0}, {2, 0, 1}, {3, 2, 0}, {1, 3, 1}, {-1, 2, -1}}};
    Mesh mesh;
    for (u32 i = 0; i < 5; ++i) add_polygon(mesh, {points[i], points[(i + 1) % 5], points[(i + 2) % 5]});
    const Result result = repaired(mesh);
    EXPECT_EQ(result.report.thickened_sheets, 1U);
    EXPECT_EQ(result.body_count, 1U);
}

}  // namespace
}  // namespace sunder::repairing
