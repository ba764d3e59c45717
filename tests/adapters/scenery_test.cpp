#include "playground.h"
#include "sunder/surface.h"
#include "sunder/volume.h"

namespace sunder::physics {
namespace {

class StandingSurface : public Playground {
protected:
    /// 8 m square, with its top at y = 1.1, on an anchor along one edge.
    StandingSurface() {
        const Vec2 corners[] = {{-4, -4}, {4, -4}, {4, 4}, {-4, 4}};
        const Ring outline[] = {corners};
        world.add_anchor({{-5, 0, -4}, {-4, 2, 4}});
        const double half = std::sqrt(0.5);
        create_surface(world, {.outline = outline, .thickness = 0.1f, .placement = {{0, 1, 0}, {-half, 0, 0, half}}});
        def.contacts.enabled = false;
    }
};

TEST_P(StandingSurface, HoldsABoxOverBulletHolesAndDropsItThroughAHatch) {
    const PartId box = add_solid(cube({0, 1.4f, 0}, 0.4f), {.immune_to = tags::carve});
    for (int shot = 0; shot < 20; ++shot) {
        EXPECT_TRUE(world.submit(
            Bullet{.at = {0.3 * shot - 3, 0.5, 0}, .direction = {0, 1, 0}, .energy = 1800, .range = 0.65f}));
    }
    run(60);
    EXPECT_NEAR(height(box), 1.3, 0.03);
    EXPECT_TRUE(world.submit(Carve{.at = {0, 1, 0}, .half_size = {0.5, 0.5, 0.5}}));
    run(90);
    EXPECT_NEAR(height(box), 0.2, 0.03);
}

TEST_P(StandingSurface, APlugThatIsThrownDoesNotJamInItsHole) {
    const Vec2 corners[] = {{-0.2f, -0.2f}, {0.2f, -0.2f}, {0.2f, 0.2f}, {-0.2f, 0.2f}};
    const Ring rings[] = {corners};
    const double half = std::sqrt(0.5);
    run(1);
    EXPECT_TRUE(world.submit(Cutout{.rings = rings, .placement = {{0, 1, 0}, {-half, 0, 0, half}}, .energy = 5000}));
    run(90);
    ASSERT_EQ(world.bodies().size(), 1U);
    EXPECT_NEAR(centroid(world.bodies()[0]).y, 0.05, 0.02);
}

WITH_EACH_ENGINE(StandingSurface);

using StandingCells = Playground;

TEST_P(StandingCells, HoldABoxUntilTheyAreDugAwayOrRemoved) {
    def.contacts.enabled = false;
    std::array<Shape, 2> shapes;
    ASSERT_TRUE(make_shape(TerrainDef{.box = {{-6, 0, -6}, {6, 2, 6}}}, shapes[0]));
    ASSERT_TRUE(make_shape(VoxelDef{.box = {{-6, 0, -6}, {6, 2, 6}}, .cell = 0.25f}, shapes[1]));
    for (const Shape& shape : shapes) {
        const PartId land = world.add_part({.shape = shape});
        const PartId box = add_solid(cube({0, 2.3f, 0}, 0.4f), {.immune_to = tags::carve});
        run(60);
        EXPECT_NEAR(height(box), 2.2, 0.03);
        EXPECT_TRUE(world.submit(Carve{.at = {0, 2, 0}, .half_size = {1, 1, 1}}));
        run(60);
        EXPECT_NEAR(height(box), 1.2, 0.03);
        world.remove(land);
        run(60);
        EXPECT_NEAR(height(box), 0.2, 0.03);
        world.remove(box);
    }
}

WITH_EACH_ENGINE(StandingCells);

using StandingSolid = Playground;

TEST_P(StandingSolid, HoldsABoxOnEachOfItsTilesAndInAPit) {
    def.contacts.enabled = false;
    Shape slab;
    ASSERT_TRUE(make_shape(SolidDef{.box = {{-6, 0, -6}, {6, 2, 6}}}, slab));
    const PartId part = world.add_part({.shape = slab});
    const PartId sinking = add_solid(cube({0, 2.3f, 0}, 0.4f), {.immune_to = tags::carve});
    const PartId staying = add_solid(cube({-4, 2.3f, 4}, 0.4f));
    run(30);
    for (int pit = 0; pit < 8; ++pit) EXPECT_TRUE(world.submit(Carve{.at = {pit - 4.0, 2, -4}, .radius = 0.4f}));
    EXPECT_TRUE(world.submit(Carve{.at = {0, 2, 0}, .half_size = {1, 1, 1}}));
    run(60);
    EXPECT_GT(world.meshes(ground).size(), 4U);
    EXPECT_NEAR(height(sinking), 1.2, 0.03);
    EXPECT_NEAR(height(staying), 2.2, 0.03);
    world.remove(part);
    run(90);
    EXPECT_NEAR(height(sinking), 0.2, 0.03);
    EXPECT_NEAR(height(staying), 0.2, 0.03);
}

WITH_EACH_ENGINE(StandingSolid);

}  // namespace
}  // namespace sunder::physics
