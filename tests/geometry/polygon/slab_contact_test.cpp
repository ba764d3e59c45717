#include "geometry/query/slab_contact.h"

#include <gtest/gtest.h>

#include <numbers>
#include <vector>

#include "base/random.h"

namespace sunder {
namespace {

/// A metre square and 0.125 thick.
struct Square {
    static constexpr i32 side = planar::extent;
    std::array<planar::Point, 4> points{{{0, 0}, {side, 0}, {side, side}, {0, side}}};
    std::array<planar::Contour, 1> contours{{{4, 1}}};

    Slab at(const Transform& placement = {}) const {
        return {{points, contours}, planar::Bounds::of(points), Frame(placement), 1.0 / side, 0.125};
    }
};

TEST(SlabContact, AgreesWithTheTrianglesOnABoxThatLeansOnEitherFace) {
    const Square square;
    const Slab slab = square.at();
    std::array<Vec3, 8> slab_corners;
    std::array<Vec3, 8> box_corners;
    const PlacedSurface triangles{surface_of({{0, 0, 0}, {1, 1, 0.125f}}, slab_corners), slab.frame};
    Random random(1);
    for (u32 round = 0; round < 40; ++round) {
        const bool is_front = round % 2 == 0;
        const double lean = (round % 4 < 2 ? 0 : 0.01) * (is_front ? 1 : -1);
        const DVec3 at = random.in_box({0.1, 0.1, 0}, {0.9, 0.9, 0}) + DVec3{0, 0, is_front ? 0.125 : 0};
        const double turn = random.between(-1, 1);
        const Frame frame = Frame(Transform{at, {0, 0, turn, 1}}).after(Frame(Transform{{}, {lean, 0, 0, 1}}));
        const Box box{{-0.2f, 0, is_front ? 0.0f : -1.0f}, {0.3f, 0.5f, is_front ? 1.0f : 0.0f}};
        const PlacedSurface other{surface_of(box, box_corners), frame};

        std::optional<ContactPatch> patch;
        ASSERT_TRUE(SlabContact().with_surface(slab, other, 0.002, patch));
        const std::optional<ContactPatch> expected = PatchFinder().between(triangles, other, 0.002);
        if (!patch || !expected) FAIL() << round;
        EXPECT_NEAR(patch->area / expected->area, 1, 2e-3);
        EXPECT_NEAR(length(patch->centroid - expected->centroid), 0, 1e-3);
        EXPECT_NEAR(dot(patch->normal, expected->normal), 1, 1e-9);
        EXPECT_NEAR(patch->section.xy, expected->section.xy, 1e-5);
    }
}

TEST(SlabContact, FindsABoxAtTheRimAndLeavesOneThatMayTouchAFaceToo) {
    const Square square;
    std::array<Vec3, 8> corners;
    const Frame frame;
    std::optional<ContactPatch> patch;
    const auto is_found = [&](const Box& box) {
        return SlabContact().with_surface(square.at(), {surface_of(box, corners), frame}, 0.002, patch);
    };
    ASSERT_TRUE(is_found({{1, 0.5f, -1}, {2, 3, 0.1f}}));
    if (!patch) FAIL();
    EXPECT_NEAR(patch->area, 0.05, 1e-6);
    EXPECT_NEAR(length(patch->centroid - DVec3{1, 0.75, 0.05}), 0, 1e-6);
    EXPECT_NEAR(patch->normal.x, 1, 1e-9);

    // One surface with a face on the slab's front, and another beside its rim.
    std::array<Vec3, 16> points;
    std::vector<Triangle> triangles;
    for (const u32 index : {0U, 8U}) {
        const BoundedSurface own =
            surface_of(index == 0 ? Box{{0, 0, 0.125f}, {1, 1, 1}} : Box{{1, 0, 0}, {2, 1, 1}}, corners);
        std::copy(corners.begin(), corners.end(), points.begin() + index);
        for (const auto [a, b, c] : own.triangles) triangles.push_back({a + index, b + index, c + index});
    }
    const BoundedSurface both{{points, triangles, {{0, 0, 0}, {2, 1, 1}}}, {}};
    EXPECT_FALSE(SlabContact().with_surface(square.at(), {both, frame}, 0.002, patch));
}

TEST(SlabContact, FindsASlabThatStandsOnAnotherFromEitherSide) {
    const Square square;
    const Slab floor = square.at();
    const Slab upright = square.at({{0.25, 0.5, 0.125}, {1, 0, 0, 1}});
    for (const double way : {1.0, -1.0}) {
        std::optional<ContactPatch> patch;
        ASSERT_TRUE(SlabContact().with_slab(way > 0 ? floor : upright, way > 0 ? upright : floor, 0.002, patch));
        if (!patch) FAIL();
        EXPECT_NEAR(patch->area, 0.75 * 0.125, 1e-5);
        EXPECT_NEAR(length(patch->centroid - DVec3{0.625, 0.4375, 0.125}), 0, 1e-5);
        EXPECT_NEAR(patch->normal.z, way, 1e-9);
    }
}

TEST(PatchFinder, MeasuresTheLensBetweenTwoFansOfSlivers) {
    constexpr u32 corners = 3000;
    std::vector<Vec3> points;
    std::vector<Triangle> up, down;
    for (u32 corner = 0; corner < corners; ++corner) {
        const double angle = 2 * std::numbers::pi * corner / corners;
        points.push_back(to_float(DVec3{std::cos(angle), std::sin(angle), 0}));
        if (corner < 2) continue;
        up.push_back({0, corner - 1, corner});
        down.push_back({0, corner, corner - 1});
    }
    const Box bounds{{-1, -1, 0}, {1, 1, 0}};
    const Frame first(Transform{{5, 6, 7}, {0.3, 0.2, 0.1, 1}});
    const Frame second = first.after(Frame(Transform{{1, 0, 5e-4}, {0, 0, 1, 1}}));
    const std::optional<ContactPatch> patch =
        PatchFinder().between({{{points, up, bounds}, {}}, first}, {{{points, down, bounds}, {}}, second}, 1e-3);
    if (!patch) FAIL();
    const double area = 2 * std::numbers::pi / 3 - std::sqrt(0.75);
    EXPECT_NEAR(patch->area, area, 1e-4);
    EXPECT_NEAR(length(patch->centroid - first.apply(DVec3{0.5, 0, 0})), 0, 1e-4);
    EXPECT_NEAR(dot(patch->normal, first.z), 1, 1e-9);

    // The polar moment of two segments of a circle, each of 120°, about the middle of their chord.
    const double polar = std::numbers::pi / 2 - 1.5 * std::sqrt(0.75);
    EXPECT_NEAR(patch->section.xx + patch->section.yy + patch->section.zz, polar, 1e-4);
}

}  // namespace
}  // namespace sunder
