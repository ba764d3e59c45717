#include "breaking.h"

namespace sunder::testing {
namespace {

const Piece& rest_of(const Pieces& pieces) {
    const auto by_volume = [](const Piece& a, const Piece& b) { return a.mass.volume < b.mass.volume; };
    return *std::max_element(pieces.pieces.begin(), pieces.pieces.end(), by_volume);
}

TEST(Reach, OnlyWhatIsNearTheImpactBreaks) {
    const DVec3 impact{6, 1, 0.3};
    const Pieces pieces = broken(shapes::box({0, 0, 0}, {8, 2, 0.3f}), {.pieces = 30, .impact = impact, .reach = 0.5f});
    EXPECT_NEAR(closed_volume(pieces), 4.8, 1e-5);
    EXPECT_GE(pieces.pieces.size(), 31U);
    EXPECT_TRUE(rest_of(pieces).is_rest);
    EXPECT_NEAR(4.8 - rest_of(pieces).mass.volume, 0.22, 0.1);
    EXPECT_NEAR(area_with(pieces, 0), 38, 1e-4);
    for (const Piece& piece : pieces.pieces) EXPECT_TRUE(piece.is_rest || length(piece.mass.centroid - impact) < 0.7);

    double bonded = 0;
    for (const Bond& bond : pieces.bonds) bonded += 2 * bond.area;
    EXPECT_NEAR(bonded, area_with(pieces, 1), 1e-4);
}

TEST(Reach, TheRestGainsTrianglesOnlyAroundTheHole) {
    const Mesh ball = shapes::sphere(30);
    const Pieces pieces = broken(ball, {.pieces = 10, .impact = DVec3{1, 0, 0}, .reach = 0.1f});
    EXPECT_LT(rest_of(pieces).triangles.count, ball.indices.size() / 3 + 200);
}

TEST(Reach, TheLeastSizeLimitsTheNumberOfPieces) {
    const FractureDef def{.pieces = 500, .impact = DVec3{0.5, 0.5, 0.5}, .reach = 0.4f, .least_size = 0.2f};
    // A ball of radius 0.34 holds about 20 cubes of that side.
    EXPECT_NEAR(double(broken(shapes::box(), def).pieces.size()), 22, 4);
}

TEST(Reach, AHoleThroughAnArmFreesItsEnd) {
    const Pieces pieces =
        broken(shapes::box({0, 0, 0}, {1, 6, 1}), {.pieces = 20, .impact = DVec3{0.5, 3, 0.5}, .reach = 1.3f});
    EXPECT_EQ(std::count_if(pieces.pieces.begin(), pieces.pieces.end(), [](const Piece& p) { return p.is_rest; }), 2);
}

TEST(Reach, TheRestStaysClosedHitAfterHit) {
    for (u32 seed = 0; seed < 20 && !HasFailure(); ++seed) {
        SCOPED_TRACE(::testing::Message() << "seed " << seed);
        Random random(seed);
        int count = 0;
        PreparedMesh solid =
            prepared((seed % 4 == 0 ? shapes::creature(6) : shapes::random_blocks(3, 0.7, random, count)).view());
        Workspace workspace;
        Pieces pieces;
        for (u32 hit = 0; hit < 12; ++hit) {
            const DVec3 impact = to_double(solid.mesh().positions[random.below(count_of(solid.mesh().positions))]);
            ASSERT_TRUE(
                fracture(solid, {.pieces = 8, .seed = hit, .impact = impact, .reach = 0.3f}, workspace, pieces));
            ASSERT_NEAR(closed_volume(pieces) / solid.volume(), 1, 1e-5);
            ASSERT_TRUE(
                prepare(pieces.mesh(u32(&rest_of(pieces) - pieces.pieces.begin())), {.keep_closed = true}, solid));
        }
    }
}

}  // namespace
}  // namespace sunder::testing
