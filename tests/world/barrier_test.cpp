#include <cmath>
#include <random>

#include "base/transform.h"
#include "sunder/surface.h"
#include "worlds.h"

namespace sunder::testing {
namespace {

using Kind = OpeningChanged::Kind;

constexpr Box around_wall{{0, 0, -0.1f}, {4, 3, 0.4f}};
constexpr Transform turned{{3, 0, -2}, {0, 0.28, 0, 0.96}};

/// 4 m by 3 m, of blocks of 25 cm.
PartDef block_wall(const Transform& placement = {}) {
    return {.shape = sites::structure(sites::grid_blocks(16, 12, 1, 0.25f), "wall"), .placement = placement};
}

Carve doorway(double left, double right, double top) {
    return {.at = {(left + right) / 2, top / 2, 0}, .half_size = {(right - left) / 2, top / 2, 1}};
}

double area_of(const BarrierRectangle& rectangle) {
    return (rectangle.place.max.x - rectangle.place.min.x) * (rectangle.place.max.y - rectangle.place.min.y);
}

void expect_place(const BarrierRectangle& rectangle, const Rectangle& place) {
    EXPECT_NEAR(rectangle.place.min.x, place.min.x, 1e-5);
    EXPECT_NEAR(rectangle.place.min.y, place.min.y, 1e-5);
    EXPECT_NEAR(rectangle.place.max.x, place.max.x, 1e-5);
    EXPECT_NEAR(rectangle.place.max.y, place.max.y, 1e-5);
}

OpeningChanged only_change(const World& world, Kind kind) {
    const Buffer<OpeningChanged>& changes = world.events().openings_changed;
    EXPECT_EQ(changes.size(), 1U);
    if (changes.empty()) return {};
    EXPECT_EQ(changes[0].kind, kind);
    return changes[0];
}

TEST(Barrier, AnIntactWallIsOneOccluderAndObeysTheMassLaw) {
    World world = world_with(block_wall(turned));
    const BarrierId id = world.add_barrier({.box = around_wall, .placement = turned});
    EXPECT_EQ(world.barrier(id)->see_through_area, 0);
    EXPECT_NEAR(world.barrier(id)->areal_mass, 600, 0.01);
    EXPECT_NEAR(-10 * std::log10(world.sound_transmission(id, 1000)), 20 * std::log10(600 * 1000.0) - 47, 0.05);
    ASSERT_EQ(world.occluders(id).size(), 1U);
    expect_place(world.occluders(id)[0], {{0, 0}, {4, 3}});
    EXPECT_LT(length(world.occluders(id)[0].corners[2] - Frame(turned).apply(DVec3{4, 3, 0.15})), 1e-6);
}

TEST(Barrier, SheetsThatAbutLeaveNoCrackAndHolesAreOpenOnlyWhereTheyOverlap) {
    World world;
    world.add_anchor(sites::floor);
    const auto add_sheet = [&](const std::vector<Vec2>& ring, const std::vector<Vec2>& hole, const Transform& place) {
        const std::array<Ring, 2> outline{ring, hole};
        const Shape shape = sites::surface({.outline = outline});
        world.add_part({.shape = shape, .placement = {Frame(turned).apply(place.position), place.rotation}});
    };
    add_sheet({{0, 0}, {1.3f, 0}, {2.9f, 3}, {0, 3}}, {}, {{}, turned.rotation});
    add_sheet({{1.3f, 0}, {4, 0}, {4, 3}, {2.9f, 3}}, {}, {{}, turned.rotation});
    world.step();
    const BarrierId id = world.add_barrier({.box = around_wall, .placement = turned});
    EXPECT_EQ(world.barrier(id)->see_through_area, 0);

    // Two diamonds, of which one is in a sheet that faces the other way, share a diamond half as wide.
    world.remove(PartId{1});
    world.remove(PartId{2});
    const std::vector<Vec2> whole{{0, 0}, {4, 0}, {4, 3}, {0, 3}};
    const std::vector<Vec2> diamond{{1.26f, 1.01f}, {1.76f, 0.51f}, {2.26f, 1.01f}, {1.76f, 1.51f}};
    add_sheet(whole, diamond, {{}, turned.rotation});
    add_sheet(whole, diamond, {{4.02, 0, 0.2}, {0, 0.96, 0, -0.28}});
    world.step();
    EXPECT_NEAR(world.barrier(id)->open_area, 0.125, 1e-4);
}

TEST(Barrier, AnOpeningAppearsOnceTheBodyFitsAndKeepsItsId) {
    World world = world_with(block_wall());
    const BarrierId id = world.add_barrier({.box = around_wall, .body = {0.75f, 1.75f}});
    EXPECT_TRUE(hit(world, doorway(1, 1.5, 2)).openings_changed.empty());
    EXPECT_NEAR(world.barrier(id)->open_area, 1, 1e-3);
    EXPECT_NEAR(world.sound_transmission(id), 1 / 12.0, 1e-4);

    hit(world, doorway(1, 1.75, 2));
    const OpeningChanged first = only_change(world, Kind::appeared);
    expect_place(first, {{1, 0}, {1.75f, 2}});
    EXPECT_EQ(first.barrier, id);

    hit(world, doorway(2.5, 3.75, 2.5));
    EXPECT_NE(only_change(world, Kind::appeared).id, first.id);
    hit(world, doorway(0.5, 1, 2));
    EXPECT_EQ(only_change(world, Kind::resized).id, first.id);
    ASSERT_EQ(world.openings(id).size(), 2U);
    expect_place(world.openings(id)[0], {{0.5f, 0}, {1.75f, 2}});
}

TEST(Barrier, OpeningsFollowNewPartsRemovalsResetsAndLoads) {
    World world = world_with(block_wall());
    world.add_barrier({.box = around_wall});
    hit(world, doorway(1, 2, 2));
    Buffer<u8> breached;
    EXPECT_TRUE(world.save(breached));

    const PartId plank = world.add_part({.shape = sites::solid({{0.8f, 0.9f, 0.25f}, {2.2f, 1.1f, 0.27f}})});
    world.step();
    only_change(world, Kind::closed);
    world.remove(plank);
    world.step();
    only_change(world, Kind::appeared);
    world.reset();
    world.step();
    only_change(world, Kind::closed);
    ASSERT_TRUE(world.load(breached));
    world.step();
    expect_place(only_change(world, Kind::appeared), {{1, 0}, {2, 2}});
}

TEST(Barrier, WhatHasComeLooseDoesNotCount) {
    World world = world_with(block_wall());
    const BarrierId id = world.add_barrier({.box = around_wall});
    hit(world, Slice{.at = {0, 1, 0}, .normal = {0, 1, 0}});
    EXPECT_NEAR(world.barrier(id)->open_area, 8, 1e-3);
    EXPECT_FALSE(world.has_line_of_sight({2, 2.1, 1}, {2, 2.1, -1}));
    world.set_motion(world.bodies()[0], {.pose = {.position = {10, 0, 0}}});
    EXPECT_TRUE(world.has_line_of_sight({2, 2.1, 1}, {2, 2.1, -1}));
    EXPECT_FALSE(world.has_line_of_sight({12, 2.1, 1}, {12, 2.1, -1}));
}

TEST(Barrier, MatterThatRunsThroughTheBoxCountsAndMatterBeyondItDoesNot) {
    World world =
        world_with({.shape = sites::solid({{-1, 0, -5}, {1, 2, 5}}), .placement = {.rotation = turned.rotation}});
    world.add_part({.shape = sites::solid({{-4, 0, -0.3f}, {-3, 3, -0.1f}})});
    world.step();
    const BarrierId id = world.add_barrier({.box = {{-4, 0, -0.1f}, {4, 3, 0.1f}}});
    const double cosine = 0.96 * 0.96 - 0.28 * 0.28;
    const double width = (2 + 0.2 * 2 * 0.28 * 0.96) / cosine;
    EXPECT_NEAR(world.barrier(id)->open_area, 24 - 2 * width, 2e-3);
}

TEST(Barrier, GlassStopsBodiesButNotSight) {
    World world = world_with(block_wall());
    const BarrierId id = world.add_barrier({.box = around_wall});
    hit(world, doorway(1, 2, 2));
    world.add_part({.shape = sites::solid({{1, 0, 0.1f}, {2, 2, 0.11f}}), .material = glass});
    world.step();
    only_change(world, Kind::closed);
    EXPECT_EQ(world.barrier(id)->open_area, 0);
    EXPECT_NEAR(world.barrier(id)->see_through_area, 2, 1e-3);
    double hidden = 0;
    for (const BarrierRectangle& rectangle : world.occluders(id)) hidden += area_of(rectangle);
    EXPECT_NEAR(hidden, 10, 1e-4);
    EXPECT_TRUE(world.has_line_of_sight({1.5, 1, 1}, {1.5, 1, -1}));
    EXPECT_FALSE(world.has_line_of_sight({1.5, 1, 1}, {3.5, 1, -1}));
    EXPECT_TRUE(world.has_line_of_sight({3, 1, 1}, {3, 1, 0.25}));
}

TEST(Barrier, NoOccluderCoversAPinholeUnlessAskedTo) {
    const float near = 1.012f;
    const float far = 1.013f;
    World world = world_with({.shape = sites::structure({{{0, 0, 0}, {4, near, 0.1f}},
                                                         {{0, near, 0}, {near, far, 0.1f}},
                                                         {{far, near, 0}, {4, far, 0.1f}},
                                                         {{0, far, 0}, {4, 3, 0.1f}}})});
    const BarrierId id = world.add_barrier({.box = around_wall});
    EXPECT_NEAR(world.barrier(id)->open_area, 1e-6, 1e-7);
    EXPECT_GT(world.occluders(id).size(), 1U);
    for (const BarrierRectangle& rectangle : world.occluders(id))
        EXPECT_TRUE(rectangle.place.min.x > far || rectangle.place.max.x < near || rectangle.place.min.y > far ||
                    rectangle.place.max.y < near);
    EXPECT_GT(world.occluders(id, {.ignored_hole = 0.5e-6f}).size(), 1U);
    EXPECT_EQ(world.occluders(id, {.ignored_hole = 2e-6f}).size(), 1U);
}

TEST(Barrier, ABrokenSolidAgreesWithRaysAndWithAFreshBarrier) {
    World world = world_with({.shape = sites::solid({{0, 0, 0}, {4, 3, 0.1f}}), .placement = turned});
    const BarrierDef def{.box = around_wall, .placement = turned};
    const BarrierId id = world.add_barrier(def);
    const Frame frame(turned);
    for (const double x : {0.7, 1.9, 3.1}) hit(world, Blast{frame.apply(DVec3{x, 0.6 + x / 2, 0}), 0.6f, 2e6f});
    for (const IslandId body : world.bodies()) world.remove(body);
    world.step();

    const std::span<const BarrierRectangle> occluders = world.occluders(id, {.count = 64, .least_area = 0});
    std::mt19937 random(1);
    constexpr int rays = 20000;
    int through = 0;
    for (int i = 0; i < rays; ++i) {
        const double x = 4 * 0x1p-32 * random();
        const double y = 3 * 0x1p-32 * random();
        if (!world.has_line_of_sight(frame.apply(DVec3{x, y, 1}), frame.apply(DVec3{x, y, -1}))) continue;
        ++through;
        for (const BarrierRectangle& rectangle : occluders)
            ASSERT_TRUE(x < rectangle.place.min.x || x > rectangle.place.max.x || y < rectangle.place.min.y ||
                        y > rectangle.place.max.y);
    }
    EXPECT_GT(through, rays / 20);
    EXPECT_NEAR(world.barrier(id)->open_area / 12, static_cast<double>(through) / rays, 0.01);
    EXPECT_NEAR(world.barrier(id)->open_area, world.barrier(world.add_barrier(def))->open_area, 1e-6);
}

PartId add_sheet(World& world, double z, const Material& material) {
    const Vec2 corners[] = {{0, 0}, {4, 0}, {4, 3}, {0, 3}};
    const Ring outline[] = {corners};
    return create_surface(world,
                          {.outline = outline, .thickness = 0.01f, .material = material, .placement = {{0, 0, z}}});
}

TEST(Barrier, BulletHolesAddUpToTheMatterThatASheetHasLost) {
    World world;
    world.add_anchor(sites::floor);
    add_sheet(world, 0, drywall);
    const BarrierId id = world.add_barrier({.box = around_wall});
    std::mt19937 random(2);
    for (int shot = 0; shot < 300; ++shot) {
        const double x = 0.1 + 3.8 * 0x1p-32 * random();
        const double y = 0.1 + 2.8 * 0x1p-32 * random();
        EXPECT_TRUE(hit(world, Bullet{{x, y, 1}, {0, 0, -1}, 1800}).openings_changed.empty());
        EXPECT_TRUE(world.has_line_of_sight({x, y, 1}, {x, y, -1}));
    }
    const double lost = 12 - standing_volume(world) / 0.01f;
    EXPECT_NEAR(world.barrier(id)->open_area, lost, 0.01 * lost);
    EXPECT_NEAR(world.barrier(id)->areal_mass, 7, 0.01);
    ASSERT_EQ(world.occluders(id, {.ignored_hole = 0.01f}).size(), 1U);
}

TEST(Barrier, AnOpeningIsWhatTheHolesOfAllLayersShare) {
    World world;
    world.add_anchor(sites::floor);
    add_sheet(world, 0, drywall);
    add_sheet(world, 0.2, wood);
    const BarrierId id = world.add_barrier({.box = around_wall});
    hit(world, Carve{.at = {1.5, 1, 0}, .half_size = {0.5, 0.75, 0.1}});
    EXPECT_EQ(world.barrier(id)->open_area, 0);
    hit(world, Carve{.at = {1.75, 1.25, 0.2}, .half_size = {0.5, 0.75, 0.1}});
    expect_place(only_change(world, Kind::appeared), {{1.25f, 0.5f}, {2, 1.75f}});
    EXPECT_NEAR(world.barrier(id)->open_area, 0.75 * 1.25, 1e-3);
}

TEST(Barrier, RefusesNonsenseAndForgetsWhatIsRemoved) {
    World world;
    EXPECT_EQ(world.add_barrier({}), BarrierId{});
    EXPECT_EQ(world.add_barrier({.box = around_wall, .cell = 0.001f}), BarrierId{});
    EXPECT_EQ(world.add_barrier({.box = around_wall, .cell = NAN}), BarrierId{});
    EXPECT_EQ(world.add_barrier({.box = around_wall, .body = {-1, 1}}), BarrierId{});
    const BarrierId id = world.add_barrier({.box = around_wall});
    EXPECT_EQ(world.sound_transmission(id), 1);
    world.remove(id);
    EXPECT_FALSE(world.barrier(id));
    EXPECT_TRUE(world.openings(id).empty());
    EXPECT_TRUE(world.occluders(id).empty());
}

}  // namespace
}  // namespace sunder::testing
