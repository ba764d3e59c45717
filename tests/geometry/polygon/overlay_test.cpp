#include "geometry/polygon/overlay.h"

#include <gtest/gtest.h>

#include <polyclipping/clipper.hpp>
#include <vector>

#include "base/random.h"
#include "geometry/polygon/clip_ring.h"
#include "geometry/polygon/common_part.h"
#include "geometry/polygon/convex_parts.h"
#include "geometry/polygon/simplify.h"

namespace sunder::planar {
namespace {

using Path = std::vector<Point>;

Path rectangle(i32 x0, i32 y0, i32 x1, i32 y1) {
    return {{x0, y0}, {x1, y0}, {x1, y1}, {x0, y1}};
}

Path random_ring(Random& random, u32 corners, u32 size) {
    Path ring(corners);
    for (Point& point : ring) {
        point.x = static_cast<i32>(random.below(size + 1));
        point.y = static_cast<i32>(random.below(size + 1));
    }
    return ring;
}

Figures difference(const Path& matter, const std::vector<Path>& holes) {
    Overlay overlay;
    overlay.add_ring(matter, {.matter = 1});
    for (u32 index = 0; index < holes.size(); ++index) overlay.add_ring(holes[index], {.holes = weight_of_ring(index)});
    Figures out;
    EXPECT_TRUE(overlay.run([](Winding w) { return Fill{w.matter != 0 && w.holes == 0, 0}; }, out));
    return out;
}

double area_of(const Figures& figures) {
    i64 sum = 0;
    for (u32 index = 0; index < figures.size(); ++index) sum += figures[index].twice_area();
    return static_cast<double>(sum) / 2;
}

/// In Clipper's own, finer units its rounding does not count.
double clipper_difference(const Path& matter, const std::vector<Path>& holes) {
    constexpr i64 finer = 1024;
    const auto path_of = [](const Path& ring) {
        ClipperLib::Path path;
        for (const Point point : ring) path.emplace_back(point.x * finer, point.y * finer);
        return path;
    };
    ClipperLib::Paths left{path_of(matter)};
    for (const Path& hole : holes) {
        ClipperLib::Clipper clipper;
        clipper.AddPaths(left, ClipperLib::ptSubject, true);
        clipper.AddPath(path_of(hole), ClipperLib::ptClip, true);
        clipper.Execute(ClipperLib::ctDifference, left, ClipperLib::pftNonZero, ClipperLib::pftNonZero);
    }
    double area = 0;
    for (const ClipperLib::Path& path : left) area += ClipperLib::Area(path);
    return area / (finer * finer);
}

/// No two edges cross, no corner lies inside an edge, and the triangles and convex parts of each figure cover it
/// exactly.
void expect_sound(const Figures& figures) {
    std::vector<std::pair<Point, Point>> edges;
    FigureFiller filler;
    for (u32 index = 0; index < figures.size(); ++index) {
        const Figure figure = figures[index];
        figure.for_each_edge([&](Point from, Point to) { edges.emplace_back(from, to); });
        i64 filled = 0;
        for (const Triangle& t : filler.fill(figure)) {
            filled += std::abs(turn(figure.points[t[0]], figure.points[t[1]], figure.points[t[2]]));
        }
        EXPECT_GT(figure.twice_area(), 0);
        EXPECT_EQ(filled, figure.twice_area());

        Buffer<Point> points;
        Buffer<Range> polygons;
        ConvexSplitter().split(figure, points, polygons);
        i64 covered = 0;
        for (const Range range : polygons) {
            const std::span<const Point> p = part_of(points, range);
            for (u32 k = 0; k < p.size(); ++k) EXPECT_GT(turn(p[k], p[(k + 1) % p.size()], p[(k + 2) % p.size()]), 0);
            covered += twice_area(p);
        }
        EXPECT_EQ(covered, figure.twice_area());
    }
    const auto sign = [](i64 value) { return int{value > 0} - int{value < 0}; };
    u32 faults = 0;
    for (const auto& [a, b] : edges) {
        for (const auto& [c, d] : edges) {
            faults += sign(turn(a, b, c)) * sign(turn(a, b, d)) < 0 && sign(turn(c, d, a)) * sign(turn(c, d, b)) < 0;
            faults += turn(a, b, c) == 0 && dot(to_real(a - c), to_real(b - c)) < 0;
        }
    }
    EXPECT_EQ(faults, 0U);
}

TEST(Overlay, MatchesClipperOnRandomRingsThatCrossThemselves) {
    for (u64 seed = 0; seed < 200 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const Path matter = random_ring(random, 3 + random.below(12), extent);
        std::vector<Path> holes(1 + random.below(3));
        for (Path& hole : holes) hole = random_ring(random, 3 + random.below(6), extent);
        const Figures figures = difference(matter, holes);
        expect_sound(figures);
        EXPECT_NEAR(area_of(figures), clipper_difference(matter, holes), 4.0 * extent);
    }
}

TEST(Overlay, StaysSoundWhereEverythingTouchesAndCrossingsShareSquares) {
    for (u64 seed = 0; seed < 1500 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        const u32 size = 3 + random.below(40);
        const Path matter = random_ring(random, 3 + random.below(20), size);
        std::vector<Path> holes(random.below(4));
        for (Path& hole : holes) hole = random_ring(random, 3 + random.below(10), size);
        expect_sound(difference(matter, holes));
    }
}

TEST(Overlay, CutsItsOwnResultAgainAndAgainAsClipperCutsTheWhole) {
    Random random(1);
    const Path pane = rectangle(0, 0, 100'000, 100'000);
    Figures figures = difference(pane, {});
    std::vector<Path> holes;
    Overlay overlay;
    for (u32 cut = 0; cut < 40; ++cut) {
        Path needle = random_ring(random, 3, 100'000);
        needle[2] = needle[1] + Point{needle[2].x / 500, needle[2].y / 500};
        holes.push_back(needle);
        overlay.clear();
        for (u32 index = 0; index < figures.size(); ++index) overlay.add_figure(figures[index]);
        overlay.add_ring(needle, {.holes = 1});
        ASSERT_TRUE(overlay.run([](Winding w) { return Fill{w.holes == 0 ? w.matter : 0, 0}; }, figures));
    }
    expect_sound(figures);
    EXPECT_NEAR(area_of(figures) / clipper_difference(pane, holes), 1, 1e-5);
}

TEST(Overlay, PartsWhatTouchesOnlyAtACornerAndKeepsAnIslandInAHole) {
    EXPECT_EQ(difference(rectangle(0, 0, 2, 2), {rectangle(0, 0, 1, 1), rectangle(1, 1, 2, 2)}).size(), 2U);
    const Figures nested = difference(rectangle(0, 0, 9, 9), {rectangle(1, 1, 8, 2), rectangle(1, 7, 8, 8),
                                                              rectangle(1, 1, 2, 8), rectangle(7, 1, 8, 8)});
    ASSERT_EQ(nested.size(), 2U);
    EXPECT_EQ(nested[0].twice_area(), 2 * (81 - 49));
    EXPECT_EQ(nested[1].twice_area(), 2 * 25);
    EXPECT_EQ(nested.points.size(), 12U);
}

TEST(Overlay, IgnoresAnEdgeThatIsRetraced) {
    const Figures figures = difference({{0, 0}, {4, 0}, {9, 7}, {4, 0}, {4, 4}, {0, 4}}, {{{1, 1}, {3, 3}, {1, 1}}});
    ASSERT_EQ(figures.size(), 1U);
    EXPECT_EQ(figures.points.size(), 4U);
}

TEST(Overlay, JoinsLabelsAndPartsGroups) {
    Overlay overlay;
    overlay.add_ring(rectangle(0, 0, 4, 4), {.matter = 1});
    overlay.add_ring(rectangle(4, 0, 8, 4), {.matter = 2});
    overlay.add_ring(rectangle(6, -1, 9, 5), {.cell = 7});
    Figures out;
    ASSERT_TRUE(overlay.run([](Winding w) { return Fill{w.matter, w.cell}; }, out));
    ASSERT_EQ(out.size(), 2U);
    EXPECT_EQ(out[0].contours.size(), 2U);
    EXPECT_EQ(out[0].twice_area(), 2 * 24);
    EXPECT_EQ(out.entries[1].group, 7U);
}

TEST(Overlay, RefusesRingsThatCrossMillionsOfTimes) {
    Random random(1);
    Overlay overlay;
    overlay.add_ring(random_ring(random, 20'000, extent), {.matter = 1});
    Figures out;
    EXPECT_FALSE(overlay.run([](Winding w) { return Fill{w.matter, 0}; }, out));
}

TEST(ClipRing, DroppingFarCornersChangesNothingWithin) {
    for (u64 seed = 0; seed < 100; ++seed) {
        Random random(seed);
        const Path tile = rectangle(400'000, 400'000, 600'000, 600'000);
        const Path hole = random_ring(random, 20, extent);
        Buffer<Point> near;
        drop_far_corners(hole, Bounds::of(tile), near);
        EXPECT_NEAR(area_of(difference(tile, {{near.begin(), near.end()}})), area_of(difference(tile, {hole})), 1e5);
    }
}

TEST(Simplify, KeepsTheCornersOfANoisySquare) {
    Random random(1);
    Path ring;
    Point at{0, 0};
    for (const Point step : {Point{10, 0}, Point{0, 10}, Point{-10, 0}, Point{0, -10}}) {
        for (u32 index = 0; index < 100; ++index, at = at + step) {
            const auto dent = static_cast<i32>(index == 0 ? 0 : random.below(2));
            ring.push_back(at + Point{-step.y, step.x} * dent);
        }
    }
    Buffer<Point> out;
    Buffer<u32> stack;
    simplify(ring, 15, out, stack);
    EXPECT_EQ(Path(out.begin(), out.end()), rectangle(0, 0, 1000, 1000));
    find_hull(ring, out);
    EXPECT_EQ(Path(out.begin(), out.end()), rectangle(0, 0, 1000, 1000));
}

// On a grid this coarse, corners and edges coincide all the time.
TEST(CommonPart, ClosesAndHasTheAreaThatClipperFinds) {
    Random random(5);
    CommonPart common;
    for (u32 round = 0; round < 2000; ++round) {
        const u32 size = round % 2 == 0 ? 8 : 1000;
        const auto side = static_cast<i32>(size);
        const Figures figures =
            difference(rectangle(1, 1, side, side - 1), {random_ring(random, 3, size), random_ring(random, 4, size)});
        const Path ring = random_ring(random, 3, size);
        for (u32 index = 0; index < figures.size(); ++index) {
            common.find(ring, figures[index]);
            std::vector<i32> balance(common.points().size());
            double area = 0;
            for (const DirectedEdge edge : common.edges()) {
                ++balance[edge.from];
                --balance[edge.to];
                area += cross(common.points()[edge.from], common.points()[edge.to]) / 2;
            }
            EXPECT_EQ(std::count(balance.begin(), balance.end(), 0), std::ssize(balance)) << round;

            double expected = 0;
            figures[index].for_each_ring([&](std::span<const Point> contour, u32) {
                const double whole = static_cast<double>(twice_area(contour)) / 2;
                expected += whole - std::copysign(clipper_difference({contour.begin(), contour.end()}, {ring}), whole);
            });
            EXPECT_NEAR(twice_area(ring) < 0 ? -area : area, expected, 0.004 * size) << round;
        }
    }
}

}  // namespace
}  // namespace sunder::planar
