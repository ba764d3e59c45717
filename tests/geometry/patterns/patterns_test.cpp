#include "geometry/fracture/breaking.h"
#include "geometry/patterns/matter_sampler.h"

namespace sunder::testing {
namespace {

/// Every vertex of a Voronoi cell is at least as near to its own site as to any other.
void expect_voronoi_cells(const std::vector<DVec3>& sites) {
    const Pieces pieces = broken(shapes::box(), {.sites = sites, .sliver = 0, .colliders = {.enabled = false}});
    EXPECT_NEAR(closed_volume(pieces), 1, 1e-6);
    for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
        const DVec3 own = sites[pieces.pieces[piece].cell];
        for (const Vec3 position : pieces.mesh(piece).positions) {
            double nearest = 1e30;
            for (const DVec3 site : sites) nearest = lesser(nearest, length_squared(site - to_double(position)));
            ASSERT_LT(length(own - to_double(position)), std::sqrt(nearest) + 1e-6) << "piece " << piece;
        }
    }
}

TEST(Voronoi, CellsAreRightHoweverTheSitesLie) {
    Random random(3);
    std::vector<DVec3> even;
    std::vector<DVec3> clustered;
    std::vector<DVec3> on_a_sphere{{0.5, 0.5, 0.5}};
    std::vector<DVec3> on_a_line;
    for (u32 i = 0; i < 300; ++i) {
        even.push_back(random.in_box({0, 0, 0}, {1, 1, 1}));
        clustered.push_back(DVec3{0.2, 0.2, 0.2} + even.back() * (i % 20 == 0 ? 0.8 : 0.02));
        on_a_sphere.push_back(on_a_sphere[0] + random.direction() * 0.4);
        on_a_line.push_back(DVec3{1, 1, 1} * (i / 300.0));
    }
    for (const std::vector<DVec3>& sites : {even, clustered, on_a_sphere, on_a_line}) expect_voronoi_cells(sites);
}

TEST(Sites, AreEvenInThickAndThinMatterAlike) {
    // A block of volume 1, and far from it a plate of volume 1 with 17 times its area.
    Mesh mesh = shapes::box();
    shapes::append(mesh, shapes::box({10, 0, 0}, {20, 0.02f, 5}));
    const PreparedMesh solid = prepared(mesh.view());
    Random random(1);
    Buffer<DVec3> sites;
    MatterSampler().uniform(kernels_for(Simd::best), solid.data(), 2000, random, sites);

    ASSERT_EQ(sites.size(), 2000U);
    int in_block = 0;
    int in_core = 0;
    for (const DVec3 site : sites) {
        const DVec3 p = solid.data().grid.to_metres(site);
        const double from_middle = largest(abs(p - DVec3{0.5, 0.5, 0.5}));
        in_block += from_middle < 0.5 ? 1 : 0;
        in_core += from_middle < 0.25 ? 1 : 0;
        EXPECT_TRUE(from_middle < 0.5 || (p.x > 10 && p.y > 0 && p.y < 0.02));
    }
    EXPECT_NEAR(in_block, 1000, 100);
    EXPECT_NEAR(in_core, 125, 40);
}

TEST(Sites, AroundAnImpactMakeSmallPiecesNearIt) {
    for (const Pattern pattern : {Pattern::voronoi, Pattern::slice}) {
        const DVec3 impact{0.1, 0.1, 0};
        Pieces pieces = broken(shapes::box(), {.pattern = pattern, .pieces = 100, .impact = impact});
        ASSERT_GE(pieces.pieces.size(), 90U);
        std::sort(pieces.pieces.begin(), pieces.pieces.end(), [&](const Piece& a, const Piece& b) {
            return length(a.mass.centroid - impact) < length(b.mass.centroid - impact);
        });
        double near = 0;
        double far = 0;
        for (u32 i = 0; i < 20; ++i) {
            near += pieces.pieces[i].mass.volume;
            far += pieces.pieces[pieces.pieces.size() - 1 - i].mass.volume;
        }
        EXPECT_LT(near, far / 10);
    }
}

TEST(Slices, CutOnlyAcrossTheChosenAxes) {
    const SliceDef planks{.x = false, .y = true, .z = true, .tilt = 0};
    const Pieces pieces = broken(shapes::box(), {.pattern = Pattern::slice, .pieces = 25, .slice = planks});
    EXPECT_NEAR(closed_volume(pieces), 1, 1e-6);
    EXPECT_GE(pieces.pieces.size(), 24U);
    for (const Piece& piece : pieces.pieces) {
        const DVec3 size = size_of(piece.bounds);
        EXPECT_EQ(size.x, 1);
        EXPECT_LT(size.y * size.z, 0.25);
    }
}

}  // namespace
}  // namespace sunder::testing
