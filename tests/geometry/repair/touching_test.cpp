#include "repairing.h"
#include "sunder/fracture.h"

namespace sunder::repairing {
namespace {

/// A rotation about no axis of the frame, so that faces which coincided do so only to within rounding.
Mesh tilted(Mesh mesh) {
    for (Vec3& p : mesh.positions)
        p = Vec3{2 * p.x + 3 * p.y + 6 * p.z, 6 * p.x + 2 * p.y - 3 * p.z, -3 * p.x + 6 * p.y - 2 * p.z} * (1.0f / 7);
    return mesh;
}

Mesh two_steps(float second_height) {
    return positions_only(joined(shapes::box({0, 0, 0}, {1, 2, 2}), shapes::box({1, 0, 0}, {2, second_height, 2})));
}

TEST(RepairTouching, SolidsThatStandFaceToFaceAreBodiesOfTheirOwn) {
    for (const float height : {2.0f, 3.0f}) {
        for (const Mesh& mesh : {two_steps(height), tilted(two_steps(height))}) {
            for (const bool keep_closed : {false, true}) {
                const Result result = repaired(mesh, {.keep_closed = keep_closed});
                EXPECT_EQ(result.body_count, 2U);
                EXPECT_EQ(result.report.overlapping_shells, 0U);
                EXPECT_NEAR(result.volume, 4 + 2 * height, 1e-5);
            }
        }
    }
}

TEST(RepairTouching, SolidsThatShareOnlyAnEdgeStayOneBody) {
    EXPECT_EQ(repaired(joined(shapes::box(), shapes::box({1, 1, 0}, {2, 2, 1}))).body_count, 1U);
}

TEST(RepairTouching, ACellAcrossTheSharedFaceIsOnePiece) {
    PreparedMesh prepared;
    ASSERT_TRUE(prepare(two_steps(2).view(), {}, prepared));
    Workspace workspace;
    Pieces pieces;
    ASSERT_TRUE(fracture(prepared, {.pieces = 200}, workspace, pieces));
    EXPECT_EQ(pieces.pieces.size(), 200U);
}

}  // namespace
}  // namespace sunder::repairing
