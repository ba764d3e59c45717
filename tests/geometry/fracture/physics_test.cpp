#include "breaking.h"

namespace sunder::testing {
namespace {

TEST(Mass, ABoxHasTheTextbookInertia) {
    const Mesh tiled = shapes::blocks(4, 2, 3, [](int, int, int) { return true; });
    for (const Mesh& mesh : {shapes::box({0, 0, 0}, {4, 2, 3}), tiled}) {
        const Pieces pieces = cut(mesh, {{{1, 0, 0}, 1}});
        const MassProperties& mass = pieces.pieces[0].mass;
        EXPECT_NEAR(mass.volume, 6, 1e-5);
        EXPECT_LT(length(mass.centroid - DVec3{0.5, 1, 1.5}), 1e-5);
        EXPECT_NEAR(mass.inertia.xx, 6.0 * (4 + 9) / 12, 1e-4);
        EXPECT_NEAR(mass.inertia.yy, 6.0 * (1 + 9) / 12, 1e-4);
        EXPECT_NEAR(mass.inertia.zz, 6.0 * (1 + 4) / 12, 1e-4);
        EXPECT_NEAR(mass.inertia.xy, 0, 1e-4);
    }
}

TEST(Mass, ThePiecesAddUpToTheWhole) {
    // An L of three unit cubes, about the origin: ∫xy = (1/4 + 3/4 + 3/4), ∫x² = ∫y² = 1/3 + 7/3 + 1/3, ∫z² = 1.
    const Mesh ell = shapes::blocks(2, 2, 1, [](int x, int y, int) { return x + y < 2; });
    double xy = 0;
    double xx = 0;
    for (const Piece& piece : broken(ell, {.pieces = 30, .sliver = 0.4f}).pieces) {
        const auto& [volume, c, inertia] = piece.mass;
        xy += inertia.xy - volume * c.x * c.y;
        xx += inertia.xx + volume * (c.y * c.y + c.z * c.z);
    }
    EXPECT_NEAR(xy, -1.75, 1e-5);
    EXPECT_NEAR(xx, 4, 1e-5);
}

void expect_rectangular_bond(const Pieces& pieces) {
    ASSERT_EQ(pieces.bonds.size(), 1U);
    const Bond& bond = pieces.bonds[0];
    EXPECT_NEAR(bond.area, 6, 1e-5);
    EXPECT_LT(length(bond.centroid - DVec3{1, 1, 1.5}), 1e-5);
    EXPECT_EQ(bond.normal.x, pieces.pieces[bond.a].mass.centroid.x < 1 ? 1 : -1);
    EXPECT_NEAR(bond.section.yy, 3.0 * 8 / 12, 1e-4);
    EXPECT_NEAR(bond.section.zz, 2.0 * 27 / 12, 1e-4);
    EXPECT_NEAR(bond.section.xx, 0, 1e-4);
}

TEST(Bonds, HaveTheAreaCentroidNormalAndSectionOfTheirFace) {
    const std::vector<DVec3> sites{{1.5, 1, 1}, {0.5, 1, 1}};
    const Mesh tiled = shapes::blocks(4, 2, 3, [](int, int, int) { return true; });
    for (const Mesh& mesh : {shapes::box({0, 0, 0}, {4, 2, 3}), tiled}) {
        expect_rectangular_bond(cut(mesh, {{{1, 0, 0}, 1}}));
        expect_rectangular_bond(broken(mesh, {.sites = sites}));
    }
}

TEST(Bonds, JoinEachArmToItsOwnStump) {
    const std::vector<DVec3> sites{{1.5, 1, 0.5}, {1.5, 2, 0.5}, {1.5, 3, 0.5}};
    for (const Pieces& pieces :
         {broken(horseshoe(), {.sites = sites}), cut(horseshoe(), {{{0, 1, 0}, 1.5}, {{0, 1, 0}, 2.5}})}) {
        ASSERT_EQ(pieces.bonds.size(), 4U);
        for (const Bond& bond : pieces.bonds) {
            EXPECT_NEAR(bond.area, 1, 1e-5);
            if (bond.centroid.y < 2) continue;
            EXPECT_NEAR(pieces.pieces[bond.a].mass.centroid.x, bond.centroid.x, 1e-5);
            EXPECT_NEAR(pieces.pieces[bond.b].mass.centroid.x, bond.centroid.x, 1e-5);
        }
    }
}

TEST(Bonds, AccountForEveryCutFaceOfEveryPiece) {
    for (const Pattern pattern : {Pattern::voronoi, Pattern::slice}) {
        const Pieces pieces = broken(shapes::creature(10), {.pattern = pattern, .pieces = 80, .sliver = 0});
        std::vector<double> bonded(pieces.pieces.size());
        for (u32 i = 0; i < pieces.bonds.size(); ++i) {
            const Bond& bond = pieces.bonds[i];
            ASSERT_LT(bond.a, bond.b);
            ASSERT_TRUE(i == 0 || std::pair(pieces.bonds[i - 1].a, pieces.bonds[i - 1].b) < std::pair(bond.a, bond.b));
            bonded[bond.a] += bond.area;
            bonded[bond.b] += bond.area;
        }
        for (u32 piece = 0; piece < bonded.size(); ++piece) {
            const MeshView mesh = pieces.mesh(piece);
            double cut_area = 0;
            for (std::size_t t = 0; t < mesh.materials.size(); ++t) {
                if (mesh.materials[t] == 1) cut_area += length(area_vector(mesh, mesh.indices.subspan(3 * t, 3)));
            }
            EXPECT_NEAR(bonded[piece], cut_area, 1e-5) << "piece " << piece;
        }
    }
}

}  // namespace
}  // namespace sunder::testing
