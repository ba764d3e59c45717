#include "geometry/cutters/motif.h"

#include "geometry/cutters/stencils.h"
#include "sunder/limits.h"
#include "sunder/material.h"

namespace sunder::testing {
namespace {

Motif motif_of(const std::vector<std::vector<Vec2>>& cells) {
    Motif motif;
    for (const std::vector<Vec2>& cell : cells) {
        motif.cells.push_back({count_of(motif.points), count_of(cell)});
        motif.points.append(cell);
    }
    return motif;
}

/// A plank that wraps, and under it two blocks, one of them clockwise, whose corners lie on its edges.
Motif plank_and_blocks() {
    return motif_of({{{0.1f, 0}, {1.1f, 0}, {1.1f, 0.3f}, {0.1f, 0.3f}},
                     {{0.3f, 0.3f}, {0.7f, 0.3f}, {0.7f, 1}, {0.3f, 1}},
                     {{-0.3f, 0.3f}, {-0.3f, 1}, {0.3f, 1}, {0.3f, 0.3f}}});
}

double off_whole(double value) {
    return std::abs(value - std::round(value));
}

TEST(Motif, TheStockOnesCoverThePlaneOnce) {
    for (const Motif& motif : {stock_bricks(), stock_grain()}) {
        ASSERT_TRUE(check(motif));
        Stencil cells;
        for (const Vec2 point : motif.points) cells.points.push_back({point.x, point.y});
        for (const Range cell : motif.cells) cells.cells.push_back({cell, Fate::loose, 0});
        EXPECT_NEAR(area_of(cells), 1, 1e-6);
        Random random(4);
        for (u32 i = 0; i < 2000; ++i) {
            const DVec3 at = random.in_box({}, {1, 1, 1});
            u32 depth = 0;
            for (const double shift : {-1, 0, 1}) depth += depth_at(cells, {at.x + shift, at.y});
            ASSERT_EQ(depth, 1U);
        }
    }
}

TEST(Motif, BadOnesAreRefused) {
    const auto error_with = [](Vec2 point) { return check(motif_of({{{0, 0}, {1, 0}, point}})).error; };
    EXPECT_EQ(error_with({2, -1}), Error::ok);
    EXPECT_EQ(error_with({0, NAN}), Error::not_finite);
    EXPECT_EQ(error_with({2.01f, 0}), Error::over_limit);
    EXPECT_EQ(check(Motif{}).error, Error::empty);
    EXPECT_EQ(check(motif_of({{{0, 0}, {1, 0}}})).error, Error::malformed);

    Motif motif = plank_and_blocks();
    motif.cells[1].first = none;
    EXPECT_EQ(check(motif).error, Error::malformed);
    motif.cells.assign(limits::corners / 4 + 1, {0, 4});
    EXPECT_EQ(check(motif).error, Error::over_limit);
}

TEST(MotifCutter, BrickBreaksAtTheMortar) {
    for (u32 seed = 0; seed < 20; ++seed) {
        const CutSite site = site_at({-3 + 0.37 * seed, 2 - 0.29 * seed}, 0.5, seed);
        const Stencil stencil = drawn({.kind = Kind::bricks}, site);
        for (const Stencil::Cell& cell : stencil.cells) {
            EXPECT_LT(off_whole(area_of(stencil, cell) * 48), 1e-4);
            const auto ring = part_of(stencil.points, cell.points);
            for (u32 i = 0; i < ring.size(); ++i) {
                const DVec2 next = ring[(i + 1) % ring.size()];
                EXPECT_LT(off_whole(next.y * 12), 1e-5);
                if (std::abs(next.y - ring[i].y) < 1e-6) continue;
                const double course = std::floor(-(next.y + ring[i].y) * 6);
                EXPECT_LT(off_whole(next.x * 4 + course / 2), 1e-5);
            }
        }
    }
}

TEST(MotifCutter, ASmallHitTakesTheCellUnderItAsFarAsItReaches) {
    const Cutter cutter{.kind = Kind::bricks, .fragments = 0, .motif_size = 2};
    EXPECT_NEAR(area_of(drawn(cutter, site_at({0.25, -0.08}, 0.1, 1))), 0.5 / 6, 1e-6);
    EXPECT_NEAR(area_of(drawn(cutter, site_at({0.01, -0.01}, 0.01, 1))), 0.04 * 0.04, 1e-9);
}

TEST(MotifCutter, ABulletSplintersWoodAlongTheGrain) {
    DVec2 mean{};
    for (u32 seed = 0; seed < 50; ++seed) {
        CutSite site = site_at({0.0137 * seed, 0.0071 * seed}, 0.006, seed);
        std::swap(site.per_u, site.per_v);
        mean = mean + size_of(drawn(wood.cutting.bullet, site).points) * (1.0 / 50);
    }
    EXPECT_NEAR(mean.x, 0.012, 0.003);
    EXPECT_NEAR(mean.y, 0.035, 0.005);
}

TEST(MotifCutter, MendsTJunctionsAndSeams) {
    const Motif motif = plank_and_blocks();
    for (u32 seed = 0; seed < 100; ++seed) {
        const CutSite site = site_at({0.37 * seed, 0.291 * seed}, 0.05 + 0.03 * seed, seed);
        const Stencil stencil = drawn({.kind = Kind::bricks, .fragments = seed % 20}, site, &motif);
        ASSERT_TRUE(is_sound(stencil, site)) << "seed " << seed;
    }
    EXPECT_EQ(drawn({.kind = Kind::bricks, .fragments = 0}, site_at({}, 2, 1), &motif).cells.size(), 1U);
}

TEST(MotifCutter, SeesThatAMotifAtTheSameAddressHasChanged) {
    StencilDrawer drawer;
    Motif motif;
    for (u32 round = 0; round < 24; ++round) {
        const float width = 0.3f + 0.02f * static_cast<float>(round % 12);
        motif = motif_of({{{0, 0}, {width, 0}, {width, 0.5f}, {0, 0.5f}}});
        Stencil stencil;
        drawer.draw({.kind = Kind::grain}, site_at({0.2, -0.25}, 0.2, 1), &motif, stencil);
        EXPECT_NEAR(area_of(stencil), 0.5 * width, 1e-7);
    }
}

TEST(MotifCutter, CoarsensForAHugeHitAndSurvivesAnyUVs) {
    for (const Kind kind : {Kind::grain, Kind::bricks}) {
        for (const double stretch : {1.0, 1e-5, 1e5, 1e-300, 0.0, HUGE_VAL, std::nan("")}) {
            CutSite site = site_at({1, 2}, 30, 1);
            site.per_v = site.per_v * stretch;
            site.uv.x /= stretch;
            const Stencil stencil = drawn({.kind = kind, .motif_size = 0.001f}, site);
            EXPECT_LT(stencil.points.size(), 8U * MotifCutter::most_cells) << stretch;
            EXPECT_GT(area_of(stencil), 0) << stretch;
            EXPECT_LE(area_of(stencil), 180.1 * 180) << stretch;
        }
    }
}

TEST(MotifCutter, EndsOnCellsThatOverlapAndCross) {
    Random random(8);
    for (u32 seed = 0; seed < 300; ++seed) {
        std::vector<std::vector<Vec2>> cells(1 + seed % 9, std::vector<Vec2>(3 + seed % 5));
        for (std::vector<Vec2>& cell : cells) {
            for (Vec2& corner : cell) {
                corner.x = 0.5f * static_cast<float>(random.below(7)) - 1;
                corner.y = 0.5f * static_cast<float>(random.below(7)) - 1;
            }
        }
        const Motif motif = motif_of(cells);
        const Stencil stencil = drawn({.kind = Kind::bricks, .fragments = seed % 4}, site_at({}, 1.5, seed), &motif);
        ASSERT_FALSE(stencil.cells.empty());
        for (const DVec2 point : stencil.points) ASSERT_LE(greater(std::abs(point.x), std::abs(point.y)), 4.5 + 1e-9);
    }
}

TEST(Mosaic, AGroupAroundAnotherIsWrittenCellByCell) {
    Mosaic mosaic;
    for (const double y : {0, 1, 2, 3}) {
        for (const double x : {0, 1, 2, 3}) mosaic.add_point({x, y});
    }
    for (const u32 first : {0, 1, 2, 4, 5, 6, 8, 9, 10}) {
        for (const u32 offset : {0, 1, 5, 4}) mosaic.add_corner(first + offset);
        mosaic.close_cell(first == 5 ? 1 : 0, Fate::loose);
    }
    Stencil stencil;
    mosaic.write(stencil);
    ASSERT_EQ(stencil.cells.size(), 9U);
    EXPECT_EQ(area_of(stencil), 9);
    for (u32 cell = 0; cell < 9; ++cell) EXPECT_EQ(stencil.cells[cell].fragment, cell == 4 ? 1U : 0U);
}

}  // namespace
}  // namespace sunder::testing
