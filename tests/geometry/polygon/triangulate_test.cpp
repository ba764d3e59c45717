#include "geometry/polygon/triangulate.h"

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "base/random.h"

namespace sunder {
namespace {

struct Outline {
    std::vector<DVec2> points;
    std::vector<DirectedEdge> edges;

    void add_ring(const std::vector<DVec2>& ring) {
        const u32 first = count_of(points);
        for (u32 i = 0; i < ring.size(); ++i) edges.push_back({first + i, first + (i + 1) % count_of(ring)});
        points.insert(points.end(), ring.begin(), ring.end());
    }
};

/// Expects the triangles to have exactly the outline as their boundary, and returns the sum of their unsigned areas.
double fill(const Outline& outline) {
    Buffer<Triangle> triangles;
    Triangulator().fill(outline.points, outline.edges, triangles);
    std::map<std::pair<u32, u32>, int> balance;
    const auto count = [&](u32 from, u32 to) { balance[std::minmax(from, to)] += (from < to) - (to < from); };
    for (const DirectedEdge edge : outline.edges) count(edge.to, edge.from);
    double area = 0;
    for (const Triangle& t : triangles) {
        for (u32 k = 0; k < 3; ++k) count(t[k], t[(k + 1) % 3]);
        const DVec2 a = outline.points[t[0]];
        area += std::abs(cross(outline.points[t[1]] - a, outline.points[t[2]] - a)) / 2;
    }
    for (const auto& [edge, sum] : balance) EXPECT_EQ(sum, 0) << edge.first << ' ' << edge.second;
    return area;
}

TEST(Triangulator, FillsAroundHolesAndIslandsInThem) {
    Outline outline;
    outline.add_ring({{0, 0}, {9, 0}, {9, 9}, {0, 9}});
    outline.add_ring({{1, 1}, {1, 8}, {8, 8}, {8, 1}});
    outline.add_ring({{3, 3}, {5, 3}, {4, 6}});
    EXPECT_EQ(fill(outline), 81 - 49 + 3);
}

TEST(Triangulator, FillsAroundHolesThatTouchTheOutlineAndEachOther) {
    Outline outline;
    outline.add_ring({{0, 0}, {8, 0}, {8, 8}, {0, 8}});
    outline.add_ring({{0, 0}, {1, 3}, {3, 1}});
    outline.add_ring({{5, 0}, {3, 1}, {5, 3}});
    outline.add_ring({{5, 3}, {5, 8}, {7, 5}});
    EXPECT_EQ(fill(outline), 64 - 4 - 3 - 5);
}

TEST(Triangulator, IgnoresRepeatedPointsAndLoopsOfNoArea) {
    Outline outline;
    outline.add_ring({{0, 0}, {0, 0}, {2, 0}, {4, 0}, {4, 4}, {4, 4}, {0, 4}});
    outline.add_ring({{1, 1}, {1, 1}, {1, 1}});
    outline.add_ring({{2, 1}, {3, 3}});
    EXPECT_EQ(fill(outline), 16);
}

TEST(Triangulator, CoversTheCellsOfAGridExactly) {
    constexpr u32 size = 8;
    for (u32 seed = 0; seed < 300 && !HasFailure(); ++seed) {
        Random random(seed);
        const DVec2 right = seed % 2 == 0 ? DVec2{1, 0} : DVec2{3, 1};
        Outline outline;
        for (u32 y = 0; y <= size; ++y) {
            for (u32 x = 0; x <= size; ++x) outline.points.push_back(right * x + DVec2{-right.y, right.x} * y);
        }
        std::map<std::pair<u32, u32>, bool> edges;
        u32 cells = 0;
        for (u32 cell = 0; cell < size * size; ++cell) {
            if (random.below(5) < 2) continue;
            const u32 low = cell / size * (size + 1) + cell % size;
            const std::array<u32, 5> ring{low, low + 1, low + size + 2, low + size + 1, low};
            for (u32 k = 0; k < 4; ++k) {
                if (edges.erase({ring[k + 1], ring[k]}) == 0) edges[{ring[k], ring[k + 1]}] = true;
            }
            ++cells;
        }
        for (const auto& [edge, used] : edges) outline.edges.push_back({edge.first, edge.second});
        EXPECT_EQ(fill(outline), cells * dot(right, right)) << "seed " << seed;
    }
}

TEST(Triangulator, ClosesAnyTangle) {
    for (u32 seed = 0; seed < 2000 && !HasFailure(); ++seed) {
        SCOPED_TRACE(::testing::Message() << "seed " << seed);
        Random random(seed);
        Outline outline;
        outline.points.resize(3 + random.below(20));
        for (DVec2& point : outline.points) {
            point.x = random.below(4);
            point.y = random.below(4);
        }
        for (u32 loop = random.below(3); loop < 3; ++loop) {
            std::vector<u32> walk(1 + random.below(12));
            for (u32& point : walk) point = random.below(count_of(outline.points));
            for (u32 i = 0; i < walk.size(); ++i) outline.edges.push_back({walk[i], walk[(i + 1) % walk.size()]});
        }
        fill(outline);
    }
}

}  // namespace
}  // namespace sunder
