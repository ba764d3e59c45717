#include "sunder/flat.h"

#include "volumes.h"

namespace sunder::testing {
namespace {

/// A sprite of 200 × 100 pixels of 0.125 m that stands on an anchor.
World world_of_pixels() {
    World world;
    flat::add_anchor(world, {{-100, -1}, {100, 0}});
    EXPECT_EQ(flat::create_sprite(world, {.size = {200, 100}, .cell = 0.125f, .thickness = 1}), first_part);
    world.step();
    return world;
}

double area_of(const Polygons& polygons) {
    double area = 0;
    for (const Range ring : polygons.rings) {
        for (u32 k = 0; k < ring.count; ++k)
            area += cross(polygons.points[ring.first + k], polygons.points[ring.first + (k + 1) % ring.count]) / 2;
    }
    return area;
}

bool are_convex(const Polygons& polygons, u32 max_corners) {
    for (const Range ring : polygons.rings) {
        const auto corner = [&](u32 k) { return polygons.points[ring.first + k % ring.count]; };
        for (u32 k = 0; k < ring.count; ++k) {
            if (ring.count > max_corners || cross(corner(k + 1) - corner(k), corner(k + 2) - corner(k)) <= 0)
                return false;
        }
    }
    return true;
}

TEST(Answers, LastUntilTheNextCallOfTheSameName) {
    const World sprite = world_of_pixels();
    const Polygons& outlines = sprite.outlines({first_part, ground});
    EXPECT_TRUE(sprite.convex_polygons({}).rings.empty());
    EXPECT_NEAR(area_of(outlines), 25 * 12.5, 1e-3);

    const World hill = world_of_dirt({{}, {2, 1, 2}}, 0.25f);
    const MeshView mesh = hill.mesh({first_part, ground});
    const std::vector<Vec3> positions(mesh.positions.begin(), mesh.positions.end());
    EXPECT_FALSE(hill.terrain_mesh(first_part, {.level = 1}).positions.empty());
    EXPECT_TRUE(std::equal(positions.begin(), positions.end(), mesh.positions.begin()));
}

TEST(Flat, DirtyRectanglesKeepATextureUpToDate) {
    World world = world_of_pixels();
    constexpr flat::PixelRectangle whole{{-32, -32}, {264, 164}};
    Buffer<u8> texture, patch;
    Buffer<flat::PixelRectangle> dirty;
    flat::read_pixels(world, first_part, ground, whole, texture);
    Random random(8);
    for (u32 edit = 0; edit < 40; ++edit) {
        const DVec3 at = random.in_box({0, 0, 0}, {25, 12.5, 7});
        const flat::Stamp stamp{.pose = {{at.x, at.y}, at.z}, .half_size = {edit % 2 * 2.0, 0}, .radius = 1.5f};
        ASSERT_TRUE(edit % 4 == 3 ? flat::fill(world, stamp, 7, first_part, ground) : flat::carve(world, stamp));
        world.step();
        flat::find_dirty_rectangles(world, first_part, dirty);
        for (const flat::PixelRectangle& rectangle : dirty) {
            EXPECT_TRUE(!world.events().islands_freed.empty() || rectangle.size.x <= 60);
            flat::read_pixels(world, first_part, ground, rectangle, patch);
            const Int2 first = rectangle.first - whole.first;
            for (i32 row = 0; row < rectangle.size.y; ++row)
                std::copy_n(&patch[row * rectangle.size.x], rectangle.size.x,
                            &texture[(first.y + row) * whole.size.x + first.x]);
        }
    }
    flat::read_pixels(world, first_part, ground, whole, patch);
    EXPECT_TRUE(std::equal(texture.begin(), texture.end(), patch.begin()));
    EXPECT_GT(std::count(patch.begin(), patch.end(), 7), 100);

    const auto pixels = static_cast<double>(patch.size() - std::count(patch.begin(), patch.end(), 0));
    EXPECT_NEAR(area_of(world.outlines({first_part, ground})), pixels / 64, 1e-3);
    EXPECT_NEAR(measure::volume(joined_tiles(world).view()), pixels / 64, 1e-3);
    EXPECT_EQ(measure::open_edges(joined_tiles(world).view()), 0U);
}

TEST(Flat, StampsTakeAPolygonOrAMaskPixelForPixel) {
    World world = world_of_pixels();
    Random random(9);
    std::vector<u8> alpha(70 * 30);
    for (u8& value : alpha) value = static_cast<u8>(random.below(150));
    ASSERT_TRUE(flat::carve(world, {.pose = {{10, 5}}, .mask = {alpha, {70, 30}, 0.125f}}));
    world.step();
    for (i32 pixel = 0; pixel < 70 * 30; ++pixel) {
        const Int2 place{pixel % 70 - 35, 14 - pixel / 70};
        ASSERT_EQ(flat::is_solid(world, {10.0625 + place.x * 0.125, 5.0625 + place.y * 0.125}), alpha[pixel] < 128);
    }

    const double before = world.removed_volume();
    const std::array<Vec2, 3> triangle{{{0, 0}, {4, 0}, {0, 3}}};
    const std::array<Ring, 1> rings{triangle};
    ASSERT_TRUE(flat::carve(world, {.pose = {{22, 6}, pi / 2}, .rings = rings}));
    world.step();
    EXPECT_NEAR(world.removed_volume() - before, 6, 0.1);
    EXPECT_FALSE(flat::is_solid(world, {21.5, 9}));
    ASSERT_TRUE(flat::fill(world, {.pose = {{22, 6}, pi / 2}, .rings = rings}));
    world.step();
    EXPECT_NEAR(world.removed_volume(), before, 1e-9);
    EXPECT_FALSE(flat::carve(world, {.mask = {alpha, {70, 31}}}));
}

TEST(Flat, ASlicedBodyHasItsMassItsCollidersAndItsPose) {
    World world = world_of_pixels();
    ASSERT_TRUE(flat::slice(world, {0, 10}, {1, 10}));
    ASSERT_TRUE(flat::carve(world, {.pose = {{12.5, 12.5}}, .radius = 1.5f}));
    world.step();
    ASSERT_EQ(world.bodies().size(), 1U);
    const MeshId top{first_part, world.bodies()[0]};
    const double area = 62.5 - pi * 1.125;
    EXPECT_NEAR(flat::body_of(*world.island(top.island)).kilograms / dirt.density, area, 0.05);
    EXPECT_EQ(world.outlines(top).rings.size(), 1U);
    EXPECT_LT(world.outlines(top, 0.2f).points.size(), 14U);
    for (const float tolerance : {0.0f, 0.2f}) {
        EXPECT_TRUE(are_convex(world.convex_polygons(top, tolerance, 5), 5));
        EXPECT_NEAR(area_of(world.convex_polygons(top, tolerance)), area, 0.05 + 3 * tolerance);
    }
    EXPECT_NEAR(hull_volume(world.colliders(top.island)), area, 0.05);

    flat::set_motion(world, top.island, {{{50, 0}, pi / 2}, {1, 2}, 3});
    EXPECT_NEAR(flat::body_of(*world.island(top.island)).motion.pose.angle, pi / 2, 1e-9);
    const flat::RayHit side = flat::cast_ray(world, {45, 3}, {-1, 0}).value();
    EXPECT_EQ(side.island, top.island);
    EXPECT_NEAR(side.at.x, 40, 1e-9);
    EXPECT_NEAR(side.normal.x, 1, 1e-9);
    EXPECT_FALSE(flat::overlap_circle(world, {40.5, 3}, 0.51).empty());
    EXPECT_TRUE(flat::overlap_circle(world, {40.5, 3}, 0.49).empty());
    EXPECT_FALSE(flat::overlap_rectangle(world, {{39.9f, 2}, {41, 3}}).empty());
    EXPECT_TRUE(flat::overlap_rectangle(world, {{40.1f, 2}, {41, 3}}).empty());
}

TEST(Flat, ABlastShattersPixels) {
    World world = world_of_pixels();
    ASSERT_TRUE(flat::submit(world, {.at = {8, 8}, .radius = 3, .energy = 1e8f, .core = 1, .chunks = 7}));
    world.step();
    const std::vector<double> areas = free_volumes(world);
    EXPECT_EQ(std::count_if(areas.begin(), areas.end(), [](double area) { return area > 0.1; }), 7);
    EXPECT_NEAR(standing_volume(world), 312.5 - 9 * pi, 0.3);
    EXPECT_NEAR(world.removed_volume(), 0, 1e-9);
}

TEST(Flat, SightSoundAndOpeningsFollowAHoleInASprite) {
    World world = world_of_pixels();
    const BarrierId wall = world.add_barrier({.box = {{4, 2, -1}, {8, 6, 1}}});
    ASSERT_TRUE(flat::carve(world, {.pose = {{6, 4}}, .half_size = {0.5, 1}}));
    world.step();
    EXPECT_EQ(world.openings(wall).size(), 1U);
    EXPECT_NEAR(world.sound_transmission(wall), 2.0 / 16, 1e-3);
    EXPECT_TRUE(world.has_line_of_sight({5.6, 3.1, 0}, {6.4, 4.9, 0}));
    EXPECT_FALSE(world.has_line_of_sight({5.6, 3.1, 0}, {6.6, 4.9, 0}));
}

TEST(Flat, APolygonStandsOnASpriteAndIsCutExactly) {
    World world = world_of_pixels();
    const std::array<Vec2, 4> post = sites::rectangle(0, 0, 1, 4);
    const std::array<Ring, 1> outline{post};
    const PartId id = flat::create_polygon(world, {.outline = outline}, wood, {{5, 12.5}});
    ASSERT_TRUE(flat::carve(world, {.pose = {{5, 15}}, .half_size = {0.5, 0.5}}));
    world.step();
    EXPECT_TRUE(world.bodies().empty());
    EXPECT_NEAR(area_of(world.outlines({id, ground})), 3.5, 1e-3);

    ASSERT_TRUE(flat::carve(world, {.pose = {{5.5, 12}}, .half_size = {1, 0.5}}));
    world.step();
    ASSERT_EQ(world.bodies().size(), 1U);
    EXPECT_TRUE(are_convex(world.convex_polygons({id, world.bodies()[0]}), 8));
    EXPECT_NEAR(area_of(world.convex_polygons({id, world.bodies()[0]})), 3.5, 1e-3);
}

}  // namespace
}  // namespace sunder::testing
