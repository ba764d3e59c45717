#include "repairing.h"

namespace sunder::repairing {
namespace {

Mesh pipe(int length) {
    return shapes::blocks(3, 3, length, [](int x, int y, int) { return x != 1 || y != 1; });
}

/// A 5 m cube with a hole of 1 m² in the middle of the side z = 5.
Mesh house() {
    return without(positions_only(shapes::blocks(5, 5, 5, [](int, int, int) { return true; })), [](const Corners& c) {
        const Vec3 middle = (c[0] + c[1] + c[2]) * (1.0f / 3);
        return middle.z > 4.99f && std::abs(middle.x - 2.5f) < 0.5f && std::abs(middle.y - 2.5f) < 0.5f;
    });
}

TEST(RepairHoles, FillsAMissingSide) {
    const Mesh open = without_side(shapes::box(), {0, -1, 0});
    for (const Mesh& mesh : {open, shapes::inverted(open)}) {
        const Result result = repaired(mesh);
        EXPECT_EQ(result.report.filled_holes, 1U);
        EXPECT_NEAR(result.volume, 1, 1e-9);
    }
}

TEST(RepairHoles, FillsTheBottomOfAThinTile) {
    EXPECT_NEAR(repaired(without_side(shapes::box({0, 0, 0}, {1, 0.03125f, 1}), {0, -1, 0})).volume, 0.03125, 1e-9);
}

TEST(RepairHoles, FillsAHoleThatGoesRoundACorner) {
    for (const int size : {1, 20}) {
        const Mesh block = shapes::blocks(size, size, size, [](int, int, int) { return true; });
        const Result result = repaired(without_side(without_side(block, {1, 0, 0}), {0, 1, 0}));
        EXPECT_NEAR(result.volume, size * size * size, 1e-6);
    }
}

TEST(RepairHoles, LeavesTheBoreOfAPipeOpen) {
    const Mesh one_end = without_side(pipe(8), {0, 0, 1});
    for (const Mesh& mesh : {one_end, without_side(one_end, {0, 0, -1})}) {
        const Result result = repaired(mesh);
        EXPECT_EQ(result.body_count, 1U);
        EXPECT_NEAR(result.volume, 64, 1e-9);
        EXPECT_NEAR(measure::area(result.mesh.view()), 2 * 8 + 16 * 8, 1e-9);
    }
}

TEST(RepairHoles, SinksAPatchBehindADoorThatShowsThroughIt) {
    const Result result = repaired(joined(house(), shapes::transformed(card(), 1.5f, {1.75f, 1.75f, 4.75f})));
    EXPECT_EQ(result.report.filled_holes, 1U);
    EXPECT_NEAR(result.volume, 125 - 0.25, 0.1);
    for (u32 triangle = 0; triangle < triangle_count(result.mesh); ++triangle) {
        const auto [a, b, c] = corners_of(result.mesh, triangle);
        const Vec3 middle = (a + b + c) * (1.0f / 3);
        if (std::abs(middle.x - 2.5f) > 0.49f || std::abs(middle.y - 2.5f) > 0.49f) continue;
        EXPECT_LT(middle.z, 4.751f);
    }
}

TEST(RepairHoles, APatchTakesOneUvFromBesideIt) {
    Mesh mesh = without_side(shapes::box(), {0, -1, 0});
    mesh.materials.assign(10, 4);
    const Result result = repaired(mesh);
    for (const MaterialId material : result.mesh.materials) EXPECT_EQ(material, 4);
    std::vector<Vec2> uvs;
    for (u32 vertex = 0; vertex < result.mesh.positions.size(); ++vertex) {
        if (result.mesh.normals[vertex].y == -1) uvs.push_back(result.mesh.uvs[0][vertex]);
    }
    EXPECT_EQ(uvs, std::vector<Vec2>(4, uvs.at(0)));
}

TEST(RepairSheets, ThickensBehindTheFront) {
    const Result result = repaired(card(), {.sheet_thickness = 0.01f});
    EXPECT_EQ(result.report.thickened_sheets, 1U);
    EXPECT_NEAR(result.volume, 0.01 * std::sqrt(2), 1e-7);
    for (const Vec3 position : result.mesh.positions) EXPECT_LE(position.z, 0);
}

TEST(RepairSheets, SheetsThatStandBackToBackDoNotCoverEachOther) {
    const Result result = repaired(joined(card(), shapes::inverted(shapes::transformed(card(), 1, {0, 0, -1e-3f}))));
    EXPECT_EQ(result.report.thickened_sheets, 2U);
    for (const Vec3 position : result.mesh.positions) EXPECT_TRUE(position.z <= 0 && position.z >= -1e-3f);
}

TEST(RepairSheets, AStripStaysThinnerThanItIsWide) {
    Mesh strip;
    add_polygon(strip, {{0, 0, 0}, {1, 0, 0}, {1, 1e-3f, 0}, {0, 1e-3f, 0}});
    EXPECT_LT(repaired(strip).volume, 1e-3 * 1e-4);
}

TEST(RepairSheets, MitresAFold) {
    Mesh mesh = card();
    add_polygon(mesh, {{1, 0, 0}, {1, 0, -1}, {1, 1, -1}, {1, 1, 0}});
    const double thickness = 2e-3 * std::sqrt(3);
    EXPECT_NEAR(repaired(mesh).volume, 2 * thickness - thickness * thickness, 0.01 * thickness);
}

TEST(RepairSheets, DoesNotPutALidOnABowl) {
    const Mesh dome = without(shapes::sphere(6), [](const Corners& c) { return c[0].y + c[1].y + c[2].y < 0; });
    EXPECT_EQ(repaired(dome).report.filled_holes, 1U);
    EXPECT_EQ(repaired(shapes::inverted(dome)).report.thickened_sheets, 1U);
}

TEST(RepairSheets, DoesNotCloseARingOrABellyingSail) {
    const Mesh ring = without_side(without_side(shapes::box({0, 0, 0}, {1, 1, 0.6f}), {0, 0, 1}), {0, 0, -1});
    const Mesh sail = without(shapes::sphere(8), [](const Corners& c) { return c[0].y + c[1].y + c[2].y < 2.5f; });
    for (const Mesh& mesh : {ring, sail}) EXPECT_EQ(repaired(mesh).report.thickened_sheets, 1U);
}

TEST(RepairSheets, ThickensASheetThatIsCurledTighterThanItsThickness) {
    Mesh straw = positions_only(shapes::box({0, 0, 0}, {0.01f, 0.01f, 1}));
    straw = without_side(without_side(without_side(straw, {0, 0, 1}), {0, 0, -1}), {1, 0, 0});
    EXPECT_GT(repaired(joined(straw, shapes::inverted(straw)), {.sheet_thickness = 0.5f}).volume, 0);
}

}  // namespace
}  // namespace sunder::repairing
