#include "breaking.h"

namespace sunder::testing {
namespace {

/// How far `point` is outside the hull; negative inside.
double height_above(const HullView& hull, DVec3 point) {
    double height = -1e30;
    for (std::size_t i = 0; i < hull.indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return to_double(hull.points[hull.indices[i + k]]); };
        const DVec3 normal = normalized(cross(corner(1) - corner(0), corner(2) - corner(0)));
        height = greater(height, dot(normal, point - corner(0)));
    }
    return height;
}

double closed_volume_of(const HullView& hull) {
    const std::vector<u32> indices(hull.indices.begin(), hull.indices.end());
    const MeshView mesh{hull.points, indices};
    EXPECT_EQ(measure::open_edges(mesh), 0U);
    return measure::volume(mesh);
}

double hull_volume(const Pieces& pieces) {
    double volume = 0;
    for (u32 hull = 0; hull < pieces.hulls.size(); ++hull) volume += closed_volume_of(pieces.hull(hull));
    return volume;
}

void expect_no_overlap(const Pieces& pieces) {
    std::vector<u32> owners;
    for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
        owners.insert(owners.end(), pieces.pieces[piece].hulls.count, piece);
    }
    Random random(1);
    for (u32 own = 0; own < owners.size(); ++own) {
        const std::span<const Vec3> points = pieces.hull(own).points;
        for (const Vec3 point : points) {
            const Vec3 toward = points[random.below(count_of(points))];
            const DVec3 sample = to_double(point + (toward - point) * static_cast<float>(random.unit()));
            for (u32 other = 0; other < owners.size(); ++other) {
                if (owners[other] == owners[own]) continue;
                ASSERT_GT(height_above(pieces.hull(other), sample), -2e-3) << "hulls " << own << " and " << other;
            }
        }
    }
}

TEST(Colliders, AreConvexAndWithinTheLimits) {
    for (const u32 max_vertices : {8U, 20U, 64U, 256U}) {
        for (const Mesh& mesh : {shapes::box(), shapes::creature(14)}) {
            const Pieces pieces =
                broken(mesh, {.pieces = 12, .colliders = {.max_vertices = max_vertices, .max_hulls = 3}});
            for (const Piece& piece : pieces.pieces) EXPECT_TRUE(piece.hulls.count >= 1 && piece.hulls.count <= 3);
            for (u32 index = 0; index < pieces.hulls.size(); ++index) {
                const HullView hull = pieces.hull(index);
                EXPECT_LE(hull.points.size(), max_vertices);
                EXPECT_GT(closed_volume_of(hull), 0);
                for (const Vec3 point : hull.points) EXPECT_LT(height_above(hull, to_double(point)), 1e-3);
            }
        }
    }
}

TEST(Colliders, OfConvexPiecesFillThem) {
    EXPECT_NEAR(hull_volume(broken(shapes::box(), {})), 1, 1e-3);
    const Mesh ball = shapes::sphere(12);
    const Pieces pieces = broken(ball, {.sliver = 0});
    EXPECT_EQ(pieces.hulls.size(), pieces.pieces.size());
    EXPECT_NEAR(hull_volume(pieces) / measure::volume(ball.view()), 0.99, 0.01);
}

TEST(Colliders, FollowAConcavePiece) {
    const Pieces pieces = broken(horseshoe(), {.pieces = 1, .colliders = {.concavity = 0.05f}});
    EXPECT_EQ(pieces.hulls.size(), 3U);
    EXPECT_NEAR(hull_volume(pieces), 7, 0.1);
}

TEST(Colliders, LeaveRoomForAPegInARing) {
    Mesh mesh = shapes::blocks(3, 3, 1, [](int x, int y, int) { return x != 1 || y != 1; });
    shapes::append(mesh, shapes::box({1.1f, 1.1f, 0.1f}, {1.9f, 1.9f, 0.9f}));
    for (const u32 max_hulls : {1U, 8U}) {
        const Pieces pieces = broken(mesh, {.pieces = 1, .colliders = {.max_hulls = max_hulls}});
        ASSERT_EQ(pieces.pieces.size(), 2U);
        expect_no_overlap(pieces);
        if (max_hulls == 8) {
            EXPECT_NEAR(hull_volume(pieces), 8.512, 0.5);
        }
    }
}

TEST(Colliders, OfDifferentPiecesDoNotOverlap) {
    for (u32 seed = 0; seed < 6; ++seed) {
        Random random(seed);
        int count = 0;
        const Pieces pieces = broken(shapes::random_blocks(5, 0.35, random, count), {.pieces = 4, .seed = seed});
        expect_no_overlap(pieces);
        EXPECT_GT(hull_volume(pieces), 0.8 * count);
    }
}

TEST(Colliders, OfAFoilAreNotFlat) {
    const Pieces pieces = broken(shapes::box({0, 0, 0}, {1, 1e-5f, 1}), {.pieces = 4});
    for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
        ASSERT_EQ(pieces.pieces[piece].hulls.count, 1U);
        EXPECT_GT(closed_volume_of(pieces.hull(piece)), 10 * pieces.pieces[piece].mass.volume);
    }
}

TEST(Colliders, CanBeTurnedOff) {
    Workspace workspace;
    Pieces pieces;
    const PreparedMesh box = prepared(shapes::box().view());
    ASSERT_TRUE(fracture(box, {}, workspace, pieces));
    ASSERT_TRUE(fracture(box, {.colliders = {.enabled = false}}, workspace, pieces));
    EXPECT_TRUE(pieces.hulls.empty() && pieces.hull_points.empty());
    EXPECT_EQ(pieces.pieces.back().hulls.count, 0U);
}

}  // namespace
}  // namespace sunder::testing
