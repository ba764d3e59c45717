#include "adapters/recast/nav_mesh.h"

#include <gtest/gtest.h>

#include <cmath>

#include "sunder/surface.h"

namespace sunder::recast {
namespace {

/// A wall 16 m long across the middle of a yard.
class Navigation : public testing::Test {
protected:
    static constexpr Vec3 south{0, 0, 3}, north{0, 0, -3};

    Navigation() {
        world.add_anchor({{-20, -1, -20}, {20, 0, 20}});
        wall = add_sheet({{-8, 0}, {8, 3}}, {});
        world.add_barrier({.box = {{-8, 0, -0.1f}, {8, 3, 0.2f}}, .cell = 0.05f});
        mesh.emplace(world, NavDef{.bounds = {{-14, -1, -14}, {14, 6, 14}}});
        step();
    }

    PartId add_sheet(Rectangle place, const Transform& placement) {
        const Vec2 corners[] = {place.min, {place.max.x, place.min.y}, place.max, {place.min.x, place.max.y}};
        const Ring rings[] = {corners};
        Shape shape;
        EXPECT_TRUE(make_shape(SurfaceDef{.outline = rings, .thickness = 0.1f}, shape));
        return world.add_part({.shape = shape, .placement = placement});
    }

    /// Returns the tiles that were rebuilt.
    std::uint32_t step(std::uint32_t most_tiles = UINT32_MAX) {
        world.step();
        return mesh->update(most_tiles);
    }

    void carve(DVec3 at, DVec3 half_size) { ASSERT_TRUE(world.submit(Carve{at, half_size})); }
    float length() const { return mesh->find_path(south, north).length; }

    /// Past an end of the wall, less the agent's radius.
    const float detour = 2 * std::hypot(8.0f, 3.0f);

    World world;
    PartId wall;
    std::optional<NavMesh> mesh;
};

TEST_F(Navigation, APathShortensThroughABreachAndOnlyTheTilesThereAreRebuilt) {
    EXPECT_NEAR(length(), detour + 0.7, 0.7);
    carve({0, 1, 0}, {0.8, 1.2, 1});
    const std::uint32_t rebuilt = step();
    EXPECT_NEAR(length(), 6, 0.3);
    EXPECT_EQ(mesh->tile_count(), 36U);
    EXPECT_GE(rebuilt, 1U);
    EXPECT_LE(rebuilt, 4U);
    EXPECT_EQ(step(), 0U);
}

TEST_F(Navigation, ABulletHoleRebuildsNothing) {
    ASSERT_TRUE(world.submit(Bullet{.at = {0, 1, 1}, .direction = {0, 0, -1}, .energy = 9000}));
    EXPECT_EQ(step(), 0U);
    EXPECT_GT(world.removed_volume(), 0);
}

TEST_F(Navigation, AWindowIsCrossedByALinkUntilItIsBoardedUp) {
    carve({0, 1.6, 0}, {0.4, 0.7, 1});
    step();
    ASSERT_EQ(mesh->links().size(), 1U);
    EXPECT_FALSE(mesh->links()[0].is_one_way);
    EXPECT_NEAR(length(), 6, 0.3);

    add_sheet({{-1, 0.5f}, {1, 2.5f}}, {{0, 0, 0.1}});
    step();
    EXPECT_TRUE(mesh->links().empty());
    EXPECT_GT(length(), detour);
}

TEST_F(Navigation, AHatchLeadsDownButNotUp) {
    const Transform roof{{0, 3, 0.1}, {-std::sqrt(0.5), 0, 0, std::sqrt(0.5)}};
    add_sheet({{-3, 0}, {3, 6}}, roof);
    world.add_barrier({.box = {{-3, 0, -0.05f}, {3, 6, 0.15f}}, .placement = roof, .body = {0.6f, 0.6f}});
    step();
    const Vec3 above{2, 3.1f, -3};
    EXPECT_FALSE(mesh->find_path(above, north).is_complete);
    carve({0, 3, -3}, {0.5, 0.5, 0.5});
    step();
    EXPECT_TRUE(mesh->find_path(above, north).is_complete);
    EXPECT_FALSE(mesh->find_path(north, above).is_complete);
}

TEST_F(Navigation, WorkCanBeSpreadAndAMissedStepIsMadeUpFor) {
    world.remove(wall);
    world.step();
    EXPECT_EQ(step(5), 5U);
    EXPECT_EQ(mesh->stale_tiles(), 31U);
    EXPECT_EQ(step(), 31U);
    EXPECT_NEAR(length(), 6, 0.3);
}

}  // namespace
}  // namespace sunder::recast
