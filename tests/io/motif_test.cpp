#include "io/motif.h"

#include <algorithm>
#include <functional>

#include "base/random.h"
#include "base/range.h"
#include "geometry/cutters/motif.h"
#include "io/error.h"
#include "io/motif_tracing/trace.h"
#include "tests/io/fixtures.h"

namespace sunder::fixtures {
namespace {

template <class Work>
std::string refusal_of(const Work& work) {
    try {
        work();
    } catch (const io::BadInput& error) {
        return error.what();
    }
    return "";
}

io::Pixels image_of(int width, int height, const std::function<bool(int, int)>& is_line) {
    io::Pixels pixels{width, height, {}};
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const u8 level = is_line(x, y) ? 40 : 200;
            pixels.rgba.insert(pixels.rgba.end(), {level, level, level, 255});
        }
    }
    return pixels;
}

double area_of(const Motif& motif, Range cell) {
    double area = 0;
    Vec2 last = motif.points[end_of(cell) - 1];
    for (const Vec2 point : part_of(motif.points, cell)) {
        area += (double{point.x} + last.x) * (double{point.y} - last.y) / 2;
        last = point;
    }
    return area;
}

/// How many cells, in all their repeats, hold `at`.
u32 depth_at(const Motif& motif, DVec2 at) {
    u32 depth = 0;
    for (const Range cell : motif.cells) {
        for (int repeat = 0; repeat < 9; ++repeat) {
            const int row = repeat / 3;
            const DVec2 place = at + DVec2{repeat % 3 - 1.0, row - 1.0};
            u32 crossings = 0;
            Vec2 a = motif.points[end_of(cell) - 1];
            for (const Vec2 b : part_of(motif.points, cell)) {
                const bool spans = (a.y > place.y) != (b.y > place.y);
                crossings += spans && a.x + (place.y - a.y) * (b.x - a.x) / (b.y - a.y) > place.x;
                a = b;
            }
            depth += crossings % 2;
        }
    }
    return depth;
}

/// Also expects the cells to cover the plane once.
Motif traced(const io::Pixels& pixels, const io::TraceDef& def = {}) {
    Motif motif = io::trace_motif(pixels, def).motif;
    EXPECT_TRUE(check(motif));
    double area = 0;
    for (const Range cell : motif.cells) {
        EXPECT_GT(area_of(motif, cell), 0);
        area += area_of(motif, cell);
    }
    EXPECT_NEAR(area, 1, 1e-5);
    Random random(1);
    for (u32 i = 0; i < 200; ++i) {
        const DVec3 at = random.in_box({}, {1, 1, 1});
        EXPECT_EQ(depth_at(motif, {at.x, at.y}), 1U);
    }
    return motif;
}

TEST(MotifFile, GivesBackTheSameBits) {
    const Motif motif = stock_grain();
    const Motif read = io::parse_motif(io::motif_text(motif));
    EXPECT_TRUE(std::equal(motif.points.begin(), motif.points.end(), read.points.begin(), read.points.end()));
    ASSERT_EQ(read.cells.size(), motif.cells.size());
    for (u32 cell = 0; cell < read.cells.size(); ++cell) EXPECT_EQ(read.cells[cell].count, motif.cells[cell].count);
}

TEST(MotifFile, AMistakeIsRefusedByItsPlace) {
    const auto refusal = [](const std::string& rest) {
        return refusal_of([&] { io::parse_motif(R"({"sunder_motif": )" + rest + "}"); });
    };
    EXPECT_EQ(refusal(R"(1, "cells": [[[0, 0], [2, 0], [0, -1]]])"), "");
    EXPECT_EQ(refusal(R"(1, "cells": [[[0, 0], [3, 0], [0, 1]]])"), "cells[0][1][0]: expected a number from -1 to 2");
    EXPECT_EQ(refusal(R"(1, "cells": [[[0, 0], [1, 0]]])"), "cells[0]: expected a list of 3 to 100000 entries");
    EXPECT_EQ(refusal(R"(1, "cells": [[[0, 0], [1, 0], [1]]])"), "cells[0][2]: expected a list of 2 entries");
    EXPECT_EQ(refusal(R"(1, "cells": [])"), "cells: expected a list of 1 to 33333 entries");
    EXPECT_EQ(refusal(R"(2, "tiles": [])"), "sunder_motif: the motif is from a later version of Sunder");

    Motif large = stock_bricks();
    large.cells.assign(25'001, {0, 4});
    EXPECT_EQ(refusal_of([&] { io::parse_motif(io::motif_text(large)); }),
              "cells[25000]: the motif has more than 100000 corners");
    EXPECT_THROW(io::read_motif("no such motif.json"), io::FileError);
}

TEST(MotifTracing, BricksMeetInTheMiddleOfTheMortarWhateverTheSpecks) {
    Random random(2);
    const Motif motif = traced(image_of(128, 96, [&](int x, int y) {
        const bool is_mortar = (y + 2) % 16 < 4 || (x + 2 + (y / 16) % 2 * 16) % 32 < 4;
        const bool is_grit = y % 16 == 0 && x % 5 == 0;
        const bool is_pit = y % 16 == 8 && random.below(9) == 0;
        return (is_mortar && !is_grit) || is_pit;
    }));
    ASSERT_EQ(motif.cells.size(), 24U);
    for (const Range cell : motif.cells) {
        EXPECT_EQ(cell.count, 6U);
        EXPECT_NEAR(area_of(motif, cell), 1.0 / 24, 1e-6);
    }
    for (const Vec2 point : motif.points) {
        EXPECT_NEAR(std::remainder(point.x * 128, 16), 0, 1e-4);
        EXPECT_NEAR(std::remainder(point.y * 96, 16), 0, 1e-4);
    }
}

TEST(MotifTracing, ACellMayBorderOnItsOwnRepeatOrHaveNoEnd) {
    EXPECT_EQ(traced(image_of(40, 30, [](int x, int y) { return x == 7 || y == 9; })).points.size(), 4U);
    EXPECT_EQ(traced(image_of(40, 30, [](int, int y) { return y % 10 == 4; })).cells.size(), 3U);
    EXPECT_EQ(traced(image_of(40, 30, [](int x, int) { return x == 4; })).cells.size(), 1U);
    traced(image_of(60, 60, [](int x, int y) { return (x + y) % 20 < 3; }));
    traced(image_of(60, 60, [](int x, int y) { return (5 * x + y) % 60 < 12; }));
}

TEST(MotifTracing, ACellAroundAnotherIsCutInTwo) {
    const Motif motif = traced(image_of(64, 64, [](int x, int y) {
        const int ring = greater(std::abs(2 * x - 63), std::abs(2 * y - 63)) / 2;
        return ring == 31 || ring == 7 || ring == 8;
    }));
    std::vector<double> areas;
    for (const Range cell : motif.cells) areas.push_back(area_of(motif, cell) * 64 * 64);
    std::sort(areas.begin(), areas.end());
    EXPECT_EQ(areas, (std::vector<double>{16 * 16, 64 * 24, 64 * 40 - 16 * 16}));
}

TEST(MotifTracing, NoiseStillTilesAtAnyTolerance) {
    Random random(3);
    for (u32 round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        const auto width = static_cast<int>(16 + random.below(30));
        const auto height = static_cast<int>(16 + random.below(30));
        traced(image_of(width, height, [&](int, int) { return random.below(100) < 46 + round % 15; }),
               {.tolerance = static_cast<float>(round % 4 * (round % 7))});
    }
}

TEST(MotifTracing, AnImageWithoutCellsIsRefused) {
    const auto refusal = [](const io::Pixels& pixels) { return refusal_of([&] { io::trace_motif(pixels, {}); }); };
    const io::Pixels light_mortar = image_of(32, 32, [](int x, int y) { return x % 8 > 1 && y % 8 > 1; });
    EXPECT_TRUE(refusal(light_mortar).starts_with("no dark lines divide it into cells at a threshold of 0.47"));
    EXPECT_EQ(traced(light_mortar, {.invert = true}).cells.size(), 16U);
    EXPECT_TRUE(refusal(image_of(8, 8, [](int, int) { return true; })).starts_with("no dark lines"));
    EXPECT_TRUE(refusal(image_of(4097, 8, [](int, int) { return true; })).starts_with("the image is 4097 x 8"));
    EXPECT_TRUE(refusal(image_of(8, 7, [](int, int) { return true; })).starts_with("the image is 8 x 7"));
    EXPECT_EQ(refusal(image_of(600, 600, [](int x, int y) { return x % 3 == 0 || y % 3 == 0; })),
              "it has more than 33333 cells");
}

}  // namespace
}  // namespace sunder::fixtures
