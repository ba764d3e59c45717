#include "breaking.h"

namespace sunder::testing {
namespace {

TEST(Cutting, APlaneThroughEdgesHalvesACube) {
    expect_volumes(cut(shapes::box(), {{{1, -1, 0}, 0}}), {0.5, 0.5});
    expect_volumes(cut(tiled_cube(), {{{1, -1, 0}, 0}}), {4, 4});
}

TEST(Cutting, APlaneInAFaceOrPastTheMeshChangesNothing) {
    for (const Mesh& mesh : {shapes::box({0, 0, 0}, {2, 2, 2}), tiled_cube()}) {
        const Pieces pieces = cut(mesh, {{{0, 1, 0}, 2}, {{0, -1, 0}, 0}, {{0, 1, 0}, 1e30}});
        expect_volumes(pieces, {8});
        EXPECT_EQ(area_with(pieces, 1), 0);
    }
}

TEST(Cutting, ARepeatedPlaneCutsOnce) {
    const Pieces pieces = cut(tiled_cube(), {{{0, 1, 0}, 0.5}, {{0, -2, 0}, -1}, {{0, 1, 0}, 0.5}});
    expect_volumes(pieces, {2, 6});
    EXPECT_EQ(pieces.bonds.size(), 1U);
}

TEST(Cutting, FragmentsOfOneCellThatDoNotTouchAreSeparatePieces) {
    expect_volumes(cut(horseshoe(), {{{0, 1, 0}, 2}}), {1, 1, 5});
}

TEST(Cutting, ACutAlongAnInnerFaceLeavesNoFilmAndTheFaceKeepsItsLook) {
    const Pieces pieces = cut(horseshoe(), {{{0, 1, 0}, 1}});
    expect_volumes(pieces, {2, 2, 3});
    EXPECT_NEAR(area_with(pieces, 0), measure::area(horseshoe().view()), 1e-4);
    EXPECT_NEAR(area_with(pieces, 1), 4, 1e-4);
}

TEST(Cutting, ACapGoesAroundItsHoles) {
    const Mesh slab = shapes::blocks(5, 3, 1, [](int x, int y, int) { return y != 1 || x % 2 == 0; });
    const Pieces pieces = cut(slab, {{{0, 0, 1}, 0.5}});
    expect_volumes(pieces, {6.5, 6.5});
    EXPECT_NEAR(area_with(pieces, 1), 26, 1e-4);
}

TEST(Cutting, ACavityStaysInThePieceAroundIt) {
    const Mesh hollow = shapes::blocks(5, 3, 3, [](int x, int y, int z) { return x != 1 || y != 1 || z != 1; });
    expect_volumes(cut(hollow, {{{1, 0, 0}, 4}}), {9, 35});
    EXPECT_NEAR(closed_volume(broken(hollow, {.pieces = 300})), 44, 1e-4);
}

TEST(Cutting, ShellsThatOverlapOrTouchBreakAsOne) {
    for (const Vec3 offset : {Vec3{0.5f, 0.5f, 0.5f}, Vec3{1, 0.25f, 0.25f}}) {
        Mesh mesh = shapes::box();
        shapes::append(mesh, shapes::transformed(shapes::box(), 1, offset));
        EXPECT_EQ(closed_volumes(cut(mesh, {{{0, 0, 1}, 0.75}})).size(), 2U);
    }
}

TEST(Cutting, ShellsThatAreApartAreSeparatePieces) {
    Mesh mesh = shapes::box();
    shapes::append(mesh, shapes::box({1.01f, 0, 0}, {2.01f, 1, 1}));
    expect_volumes(cut(mesh, {{{0, 0, 1}, 0.75}}), {0.25, 0.25, 0.75, 0.75});
}

TEST(Cutting, ACellDeepInTwoShellsIsOnePiece) {
    Mesh mesh = shapes::box();
    shapes::append(mesh, shapes::box({0.1f, 0.1f, 0.1f}, {1.1f, 1.1f, 1.1f}));
    const Pieces pieces = broken(mesh, {.pieces = 200});
    EXPECT_NEAR(closed_volume(pieces), 2, 1e-5);
    EXPECT_LE(pieces.pieces.size(), 205U);
}

TEST(Cutting, SitesOnALatticeGiveEqualBoxesInTheOrderGiven) {
    std::vector<DVec3> sites;
    sites.reserve(64);
    for (int i = 0; i < 64; ++i)
        sites.push_back(to_double(Vector3<int>{i % 4, i / 4 % 4, i / 16}) * 0.5 + DVec3{0.25, 0.25, 0.25});
    for (const Mesh& mesh : {shapes::box({0, 0, 0}, {2, 2, 2}), tiled_cube()}) {
        const Pieces pieces = broken(mesh, {.sites = sites});
        expect_volumes(pieces, std::vector<double>(64, 0.125));
        EXPECT_EQ(pieces.bonds.size(), 3U * 3 * 16);
        for (const Piece& piece : pieces.pieces) EXPECT_LT(length(piece.mass.centroid - sites[piece.cell]), 1e-5);
    }
}

TEST(Cutting, RepeatedAndFarSitesDoNoHarm) {
    const std::vector<DVec3> sites{{1e12, 0, 0}, {0.125, 0.5, 0.5}, {0.125, 0.5, 0.5}, {0.375, 0.5, 0.5}};
    const Pieces pieces = broken(shapes::box(), {.sites = sites});
    expect_volumes(pieces, {0.25, 0.75});
    EXPECT_EQ(pieces.bonds.size(), 1U);

    const std::vector<DVec3> outside{{-99.75, 0, 0}, {100.25, 0, 0}};
    expect_volumes(broken(shapes::box(), {.sites = outside}), {0.25, 0.75});
}

TEST(Cutting, ASliverJoinsItsNeighbourWithNoFaceBetweenThem) {
    const std::vector<Plane> plane{{{0, 1, 0}, 2.96875}};
    EXPECT_EQ(broken(horseshoe(), {.planes = plane}).pieces.size(), 3U);

    const Pieces joined = broken(horseshoe(), {.planes = plane, .sliver = 0.05f});
    expect_volumes(joined, {7});
    EXPECT_EQ(measure::components(joined.mesh(0)), 1U);
    EXPECT_EQ(area_with(joined, 1), 0);
    EXPECT_TRUE(joined.bonds.empty());
}

TEST(Cutting, AWindingWireGivesAboutThePiecesAskedFor) {
    const Mesh wire =
        shapes::blocks(25, 25, 1, [](int x, int y, int) { return y % 2 == 0 || x == (y % 4 == 1 ? 0 : 24); });
    EXPECT_GT(broken(wire, {.pieces = 12, .sliver = 0.05f}).pieces.size(), 36U);
    const Pieces pieces = broken(wire, {.pieces = 12});
    EXPECT_LE(pieces.pieces.size(), 24U);
    EXPECT_NEAR(closed_volume(pieces), 13 * 25 + 12, 1e-3);
}

TEST(Cutting, VolumeIsKeptAtAnyScaleAndFarFromTheOrigin) {
    for (const Mesh& mesh : {shapes::box(), shapes::creature(6)}) {
        for (const float scale : {1e-12f, 1e-3f, 1.0f, 3e4f, 1e10f}) {
            for (const float distance : {0.0f, 3.0f, 1e4f}) {
                const Mesh moved = shapes::transformed(mesh, scale, Vec3{1, -0.7f, 0.3f} * (scale * distance));
                const Pieces pieces = broken(moved, {.pieces = 40});
                EXPECT_NEAR(closed_volume(pieces) / measure::volume(moved.view()), 1, 1e-5) << scale << ' ' << distance;
                EXPECT_GE(pieces.pieces.size(), 38U);
            }
        }
    }
}

TEST(Cutting, GivenPlanesAreInTheFrameOfTheInputWhereverTheOriginIs) {
    const Pieces pieces = cut(shapes::transformed(horseshoe(), 1, {0, 1e6f, 0}), {{{0, 1, 0}, 1e6 + 2}});
    EXPECT_GT(pieces.origin.y, 9e5f);
    expect_volumes(pieces, {1, 1, 5});
}

TEST(Cutting, VolumeIsKeptInAVeryThinPlate) {
    const Mesh plate = shapes::box({0, 0, 0}, {100, 0.002f, 100});
    EXPECT_NEAR(closed_volume(broken(plate, {.pieces = 30})) / measure::volume(plate.view()), 1, 1e-5);
}

TEST(Cutting, PiecesBreakAgainForManyGenerations) {
    for (const Mesh& mesh : {shapes::box(), shapes::creature(8)}) {
        Pieces pieces = broken(mesh, {.pieces = 3});
        PreparedMesh solid;
        Workspace workspace;
        for (u32 generation = 0; generation < 50; ++generation) {
            const auto by_volume = [](const Piece& a, const Piece& b) { return a.mass.volume < b.mass.volume; };
            const Piece* parent = std::max_element(pieces.pieces.begin(), pieces.pieces.end(), by_volume);
            const double volume = parent->mass.volume;
            ASSERT_TRUE(prepare(pieces.mesh(u32(parent - pieces.pieces.begin())), {.keep_closed = true}, solid));
            ASSERT_TRUE(fracture(solid, {.pieces = 3, .seed = generation}, workspace, pieces));
            ASSERT_NEAR(closed_volume(pieces) / volume, 1, 1e-5) << "generation " << generation;
        }
    }
}

}  // namespace
}  // namespace sunder::testing
