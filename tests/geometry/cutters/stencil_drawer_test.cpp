#include <algorithm>
#include <array>

#include "base/memory.h"
#include "geometry/cutters/motif.h"
#include "geometry/cutters/stencils.h"
#include "sunder/material.h"

namespace sunder::testing {
namespace {

constexpr std::array kinds{Kind::ellipse, Kind::spline, Kind::polygon, Kind::voronoi,
                           Kind::glass,   Kind::grain,  Kind::bricks,  Kind::custom};

TEST(Cutters, DrawSoundStencilsWithAnySettings) {
    StencilDrawer drawer;
    Random random(11);
    for (u32 seed = 0; seed < 1600; ++seed) {
        Cutter cutter{.kind = kinds[seed % kinds.size()]};
        cutter.roughness = static_cast<float>(random.below(5)) / 4;
        cutter.corners = 3 + random.below(seed % 5 == 0 ? 254 : 12);
        cutter.fragments = random.below(seed % 3 == 0 ? 40 : 6);
        const DVec3 at = random.in_box({-30, -30, -6}, {30, 30, 0});
        CutSite site = site_at({at.x, at.y}, std::exp(at.z), seed);
        site.per_u = on_circle(random.unit());
        site.per_v = to_the_left(site.per_u) * (seed % 7 < 3 ? 1.5 : -1) + site.per_u * 0.2;

        Stencil stencil;
        drawer.draw(cutter, site, nullptr, stencil);
        ASSERT_TRUE(is_sound(stencil, site)) << "seed " << seed;
        ASSERT_GE(depth_at(stencil, site.at + DVec2{1e-7, 2e-7} * site.radius), 1U) << "seed " << seed;
        for (const Stencil::Cell& cell : stencil.cells) ASSERT_EQ(cell.fate == Fate::removed, cutter.fragments == 0);
    }
}

TEST(Cutters, FreeAboutAsManyFragmentsAsAskedAndCoverAboutTheDisc) {
    for (const Kind kind : kinds) {
        for (const u32 fragments : {12U, 60U, 1000U}) {
            SCOPED_TRACE(::testing::Message() << "kind " << static_cast<int>(kind) << ", " << fragments);
            const CutSite site = site_at({1, 2}, 3, fragments);
            const Stencil stencil = drawn({.kind = kind, .fragments = fragments}, site);
            EXPECT_NEAR(count_of(stencil.cells), fragments, 0.4 * fragments);
            EXPECT_NEAR(area_of(stencil) / (pi * 9), 1, 0.5);
        }
    }
}

TEST(Cutters, DependOnTheSeedAndNotOnWhatWasDrawnBefore) {
    StencilDrawer used;
    for (u32 seed = 0; seed < 32; ++seed) {
        const Cutter cutter{.kind = kinds[seed % kinds.size()], .fragments = 40 - seed};
        Stencil stencil;
        used.draw(cutter, site_at({1, 2}, 0.8, seed), nullptr, stencil);
        const auto is_same = [&](const Stencil& other) {
            return std::equal(stencil.points.begin(), stencil.points.end(), other.points.begin(), other.points.end());
        };
        EXPECT_TRUE(is_same(drawn(cutter, site_at({1, 2}, 0.8, seed))));
        EXPECT_FALSE(is_same(drawn(cutter, site_at({1, 2}, 0.8, seed + 100))));
    }
}

TEST(Cutters, AllocateNothingOnceWarm) {
    struct Counter : Allocator {
        void* allocate(std::size_t size) override {
            ++count;
            return ::operator new(size);
        }
        void release(void* block, std::size_t) override { ::operator delete(block); }
        u32 count = 0;
    } counter;
    const AllocatorScope scope(&counter);
    const Motif own = stock_grain();
    StencilDrawer drawer;
    Stencil stencil;
    for (u32 round = 0; round < 2; ++round) {
        counter.count = 0;
        for (const Kind kind : kinds) {
            stencil.points.clear();
            stencil.cells.clear();
            drawer.draw({.kind = kind}, site_at({}, 0.5, 1), kind == Kind::bricks ? &own : nullptr, stencil);
        }
        EXPECT_EQ(counter.count > 0, round == 0);
    }
}

TEST(Cutters, ThePresetsUseFewCorners) {
    for (const Material& material : {concrete, brick, wood, drywall, glass, steel}) {
        const Cutting& cutting = material.cutting;
        for (u32 seed = 0; seed < 20; ++seed) {
            const DVec2 at{0.137 * seed, 0.071 * seed};
            EXPECT_LE(drawn(cutting.bullet, site_at(at, 0.004 * cutting.bullet.size, seed)).points.size(), 40U);
            EXPECT_LE(drawn(cutting.blast, site_at(at, 0.6, seed)).points.size(), 40 + 10 * cutting.blast.fragments);
        }
    }
}

TEST(Cutters, DrawNothingWithoutARadius) {
    for (const double radius : {0.0, -1.0, std::nan(""), HUGE_VAL}) {
        EXPECT_TRUE(drawn({}, site_at({}, radius, 1)).cells.empty());
    }
}

TEST(PolygonCutter, IsRegularAndItsFragmentsFillIt) {
    const CutSite site = site_at({3, -1}, 0.5, 7);
    const Stencil hole = drawn({.kind = Kind::polygon, .corners = 6, .fragments = 0}, site);
    ASSERT_EQ(hole.points.size(), 6U);
    for (u32 i = 0; i < 6; ++i) {
        EXPECT_NEAR(distance(hole.points[i], site.at), 0.5, 1e-12);
        EXPECT_NEAR(distance(hole.points[i], hole.points[(i + 1) % 6]), 0.5, 1e-12);
    }
    const Stencil broken = drawn({.kind = Kind::polygon, .corners = 6, .fragments = 25}, site);
    EXPECT_EQ(broken.cells.size(), 25U);
    EXPECT_NEAR(area_of(broken), 1.5 * std::sqrt(3.0) * 0.25, 1e-12);
}

TEST(EllipseCutter, KeepsTheAreaOfTheCircle) {
    const Stencil stencil = drawn({.kind = Kind::ellipse, .roughness = 1, .corners = 256}, site_at({}, 2, 3));
    EXPECT_NEAR(area_of(stencil), 4 * pi, 0.002);
}

TEST(SplineCutter, IsACircleWithoutRoughness) {
    for (const DVec2 point : drawn({.roughness = 0, .fragments = 0}, site_at({}, 2, 3)).points) {
        EXPECT_NEAR(distance(point, {}), 2, 1e-12);
    }
}

TEST(VoronoiCutter, FragmentsAreSmallestInTheMiddle) {
    const Stencil stencil = drawn({.kind = Kind::voronoi, .fragments = 200}, site_at({}, 1, 2));
    u32 inner = 0;
    for (const Stencil::Cell& cell : stencil.cells) {
        DVec2 sum{};
        for (const DVec2 point : part_of(stencil.points, cell.points)) sum = sum + point;
        inner += distance(sum, {}) < 0.5 * cell.points.count;
    }
    EXPECT_GT(inner, 70U) << "an even spread puts 50 there";
    EXPECT_NEAR(area_of(stencil), pi, 1e-9);
}

TEST(GlassCutter, ShardsAreLooseInsideAndLongAndCrackedOutside) {
    for (u32 seed = 0; seed < 20; ++seed) {
        const Stencil stencil = drawn(glass.cutting.impact, site_at({}, 1, seed));
        u32 free = 0;
        u32 daggers = 0;
        for (const Stencil::Cell& cell : stencil.cells) {
            double nearest = 9;
            double farthest = 0;
            for (const DVec2 point : part_of(stencil.points, cell.points)) {
                nearest = lesser(nearest, distance(point, {}));
                farthest = greater(farthest, distance(point, {}));
            }
            EXPECT_TRUE(cell.fate == Fate::cracked || farthest < 0.6);
            free += farthest < 1;
            daggers += (farthest - nearest) * (farthest - nearest) > 2 * area_of(stencil, cell);
        }
        EXPECT_GT(free, 30U);
        EXPECT_GT(daggers, 35U);
    }
}

TEST(GlassCutter, NoToothReachesTheImpact) {
    for (u32 seed = 0; seed < 3000; ++seed) {
        const Stencil stencil = drawn({.kind = Kind::glass, .roughness = 1, .fragments = 2}, site_at({}, 1, seed));
        for (u32 way = 0; way < 8; ++way) ASSERT_EQ(depth_at(stencil, on_circle(0.01 + way / 8.0) * 1e-4), 1U) << seed;
    }
}

TEST(GlassCutter, ABulletLeavesASmallHoleAndCracksThatFreeNothing) {
    for (u32 seed = 0; seed < 200; ++seed) {
        const Stencil stencil = drawn(glass.cutting.bullet, site_at({}, 0.04, seed));
        EXPECT_NEAR(std::sqrt(area_of(stencil) / pi), 0.0055, 0.0015);

        // An arc that met the star twice would close a loop. It must cross no more than the two sides of one ray.
        const auto star = part_of(stencil.points, stencil.cells[0].points);
        for (u32 arc = 1; arc < stencil.cells.size(); ++arc) {
            const auto ring = part_of(stencil.points, stencil.cells[arc].points);
            for (u32 i = 0; i < 4 * star.size(); ++i) {
                const DVec2 a = ring[i % 4], b = ring[(i + 1) % 4];
                const DVec2 c = star[i / 4], d = star[(i / 4 + 1) % star.size()];
                if (cross(b - a, c - a) * cross(b - a, d - a) > 0) continue;
                const double share = cross(d - c, c - a) / cross(d - c, b - a);
                if (share < 0 || share > 1) continue;
                ASSERT_LT(distance(part_way(a, b, share), ring[0]), 0.0005) << "seed " << seed;
            }
        }
    }
}

}  // namespace
}  // namespace sunder::testing
