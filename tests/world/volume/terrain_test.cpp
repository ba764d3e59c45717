#include <map>

#include "volumes.h"

namespace sunder::testing {
namespace {

constexpr Box plot{{0, 0, 0}, {10, 6, 10}};

double height_at(const World& world, double x, double z) {
    return world.cast_ray({x, 100, z}, {0, -1, 0}).value().at.y;
}

TEST(Terrain, CarvesAndFillsSpheresCapsulesAndBoxes) {
    const DVec3 at{4, 3, 4};
    const std::array<std::pair<Carve, double>, 3> tools{
        {{{.at = at, .radius = 2}, ball_volume(2)},
         {{.at = at, .radius = 1.5f, .to = at + DVec3{2, 1, 2}}, ball_volume(1.5) + pi * 2.25 * 3},
         {{.at = at, .half_size = {2, 1.5, 1.5}, .rotation = {0, 0.6, 0, 0.8}}, 36}}};
    for (const auto& [tool, volume] : tools) {
        World world = world_of_dirt(plot);
        const double whole = standing_volume(world);
        EXPECT_NEAR(whole, 600, 1);
        hit(world, tool);
        EXPECT_NEAR(world.removed_volume() / volume, 1, 0.03);
        EXPECT_NEAR(measure::volume(joined_tiles(world).view()), whole - world.removed_volume(), 1e-3);

        hit(world, Fill{.at = tool.at,
                        .half_size = tool.half_size,
                        .radius = tool.radius + 0.01f,
                        .to = tool.to,
                        .rotation = tool.rotation});
        EXPECT_NEAR(standing_volume(world), whole, 1e-3);
    }
}

TEST(Terrain, ACutoutDigsAPrism) {
    World world = world_of_dirt(plot);
    const std::array<Vec2, 3> outer{{{1, 1}, {9, 1}, {5, 5}}};
    const std::array<Vec2, 4> core = sites::rectangle(4.1f, 1.6f, 6.1f, 3.1f);
    const std::array<Ring, 2> rings{outer, core};
    hit(world, Cutout{rings});
    EXPECT_NEAR(world.removed_volume(), 130, 4);
    ASSERT_EQ(free_volumes(world).size(), 1U);
    EXPECT_NEAR(free_volumes(world)[0], 30, 1);
}

// Caps inside the matter would keep the mesh closed, but show as area that no ray can reach.
TEST(Terrain, BricksMeetWithoutSeamsAfterAnyEdits) {
    World world = world_of_dirt({{0, 0, 0}, {9, 5, 9}});
    Random random(3);
    for (u32 edit = 0; edit < 120; ++edit) {
        const DVec3 at = random.in_box({1, 2, 1}, {8, 6, 8});
        const auto radius = static_cast<float>(random.between(0.3, 1.5));
        if (edit % 3 == 0) hit(world, Fill{.at = at, .radius = radius, .island = ground});
        if (edit % 3 == 1) hit(world, Carve{.at = at, .radius = radius});
        if (edit % 3 == 2) hit(world, Blast{at, radius, 1e5f});
    }
    const Mesh tiles = joined_tiles(world);
    EXPECT_EQ(measure::open_edges(tiles.view()), 0U);
    u32 caps = 0;
    for (u32 first = 0; first < tiles.indices.size(); first += 3) {
        const auto corner = [&](u32 k) { return tiles.positions[tiles.indices[first + k]]; };
        const Box box = bounds_of(corner(0), corner(1), corner(2));
        ASSERT_NE(cross(corner(1) - corner(0), corner(2) - corner(0)), Vec3{});
        for (const auto& [low, high] : {std::pair{box.min.x + 0.25f, box.max.x + 0.25f},
                                        {box.min.y, box.max.y},
                                        {box.min.z + 0.25f, box.max.z + 0.25f}})
            caps += low == high && (low == 4 || low == 8) ? 1 : 0;
    }
    EXPECT_EQ(caps, 0U);
}

TEST(Terrain, AFilledHoleLeavesNoTraceInTheNextCrater) {
    World world = world_of_dirt(plot);
    hit(world, Carve{.at = {4, 3, 4}, .radius = 1.3f});
    hit(world, Fill{.at = {4, 3, 4}, .radius = 1.31f});
    const DVec3 at{5.1, 3, 4.3};
    hit(world, Carve{.at = at, .radius = 1.5f});
    for (const Vec3 point : joined_tiles(world).positions) {
        const double distance = length(to_double(point) - at);
        EXPECT_TRUE(distance > 2 || std::abs(distance - 1.5) < 0.02) << distance;
    }
}

TEST(Terrain, WhatIsCutLooseFallsWithHullsAndCanBeDugAndFilled) {
    World world = world_of_dirt(plot);
    const Events& events = hit(world, Carve{.at = {5, 1.6, 5}, .half_size = {6, 0.5, 6}});
    ASSERT_EQ(events.islands_freed.size(), 1U);
    const IslandId top = events.islands_freed[0].id;
    EXPECT_NEAR(events.islands_freed[0].mass.kilograms / (390 * dirt.density), 1, 0.01);
    EXPECT_NEAR(events.islands_freed[0].mass.inertia.yy / (390 * dirt.density * 200 / 12), 1, 0.01);

    const double standing = standing_volume(world);
    world.set_motion(top, {{{100, 0, 0}}});
    hit(world, Carve{.at = {105, 6, 5}, .radius = 3});
    hit(world, Fill{.at = {110, 4, 5}, .radius = 1.5f});
    hit(world, Fill{.at = {5, 4, 5}, .radius = 1});
    const double volume = world.island(top)->mass.volume;
    EXPECT_NEAR(volume, 390 - ball_volume(3) / 2 + ball_volume(1.5) / 2, 2);
    EXPECT_NEAR(standing_volume(world), standing, 1e-9);
    EXPECT_NEAR(free_volumes(world).at(0), ball_volume(1), 0.2);
    EXPECT_NEAR(hull_volume(world.colliders(top)) / volume, 1, 0.04);
    EXPECT_LT(world.colliders(top).hulls.size(), 120U);
}

TEST(Terrain, ASliceLosesNextToNothing) {
    World world = world_of_dirt(plot);
    hit(world, Slice{{5, 3.1, 5}, {0.2, 1, 0.1}});
    ASSERT_EQ(free_volumes(world).size(), 1U);
    EXPECT_NEAR(free_volumes(world)[0], 290, 2);
    EXPECT_LT(world.removed_volume(), 1.5);
}

TEST(Terrain, DiggingUnderABuildingBringsItDown) {
    for (const double sunk : {0.0, 0.3}) {
        World world = world_of_dirt({{0, 0, 0}, {10, 4.1f, 10}});
        const PartId house = world.add_part({.shape = sites::structure(sites::grid_blocks(2, 2, 2)),
                                             .placement = {{3, 4.1 - sunk, 3}},
                                             .immune_to = tags::carve});
        world.step();
        double footing = 0;
        for (const BondInfo& bond : world.bonds(house)) footing += bond.a.part == first_part ? bond.area : 0;
        EXPECT_NEAR(footing, 4 + 16 * sunk, sunk == 0 ? 0.01 : 0.6);

        hit(world, Carve{.at = {3, 4, 4}, .half_size = {1.3, 1, 2}});
        EXPECT_TRUE(world.bodies().empty());
        hit(world, Carve{.at = {5, 4, 4}, .half_size = {1.3, 1, 2}});
        EXPECT_EQ(free_volumes(world), std::vector<double>{8});
    }
}

TEST(Terrain, AFillHoldsWhatItReaches) {
    World world = world_of_dirt({{0, 0, 0}, {4, 2, 4}});
    world.add_part({.shape = sites::structure(sites::grid_blocks(1, 3, 1)), .placement = {{5, 0, 1}}});
    world.step();
    hit(world, Fill{.at = {3, 2, 1.5}, .radius = 0.4f, .to = DVec3{5.2, 2.5, 1.5}});
    world.remove(PieceId{PartId{2}, 0});
    world.step();
    EXPECT_TRUE(world.bodies().empty());
    hit(world, Carve{.at = {4.5, 2.3, 1.5}, .half_size = {0.3, 1, 1}});
    EXPECT_EQ(world.bodies().size(), 1U);
    EXPECT_EQ(world.submit(Fill{.at = {}, .radius = 1000}).error, Error::over_limit);
}

TEST(Terrain, RockOutlastsDirtAndWearsDown) {
    const std::array<Substance, 2> palette{{{.material = 3}, {.material = 5, .health = 20}}};
    const std::array<Stratum, 1> strata{{{0.9f, 1}}};
    World world =
        world_with({.shape = grounds::terrain({.box = plot, .palette = palette, .strata = strata}), .material = dirt});
    const Blast blast{{5, 6, 5}, 2, 2.5e5f};
    hit(world, blast);
    EXPECT_NEAR(height_at(world, 5, 5), 5.1, 0.2);
    EXPECT_LT(height_at(world, 6.5, 5), 5.3);
    const MeshView mesh = world.mesh({first_part, ground});
    EXPECT_EQ(mesh.materials.front(), 3);
    EXPECT_EQ(mesh.materials.back(), 5);
    for (u32 again = 0; again < 7; ++again) hit(world, blast);

    // Eight blasts of 9.95 in the core add up to 20 at three quarters of the radius.
    EXPECT_NEAR(height_at(world, 5, 5), 4.5, 0.05);
}

TEST(Terrain, AShelterKeepsWhatIsInIt) {
    World world = world_of_dirt(plot);
    world.add_zone({{5, 0, 0}, {10, 10, 10}}, 0);
    hit(world, Carve{.at = {5, 6, 5}, .radius = 2});
    EXPECT_NEAR(height_at(world, 5.5, 5), 6, 0.01);
    EXPECT_LT(height_at(world, 4.5, 5), 4.2);
}

TEST(Terrain, SightSoundAndOpeningsFollowATunnel) {
    World world = world_of_dirt({{0, 0, 0}, {6, 6, 2}}, 0.125f);
    const BarrierId bank = world.add_barrier({.box = {{1, 1, -1}, {5, 5, 3}}, .cell = 0.05f});
    world.step();
    EXPECT_FALSE(world.has_line_of_sight({3, 3, -1}, {3, 3, 3}));
    EXPECT_LT(world.barrier(bank)->open_area, 1e-3);
    EXPECT_LT(world.sound_transmission(bank), 1e-4f);

    EXPECT_EQ(hit(world, Carve{.at = {3, 3, -1}, .radius = 1, .to = DVec3{3, 3, 3}}).openings_changed.size(), 1U);
    EXPECT_TRUE(world.has_line_of_sight({3, 3, -1}, {3.5, 3, 3}));
    EXPECT_FALSE(world.has_line_of_sight({3, 3, -1}, {5, 3, 3}));
    EXPECT_NEAR(world.barrier(bank)->open_area, pi, 0.03);
    EXPECT_NEAR(world.sound_transmission(bank), pi / 16, 0.003);

    hit(world, Fill{.at = {3, 3, 1}, .radius = 1.2f});
    EXPECT_TRUE(world.openings(bank).empty());
}

class Dome final : public TerrainGenerator {
public:
    double depth(DVec3 point) const override { return 4 - length(point); }
    u8 substance(DVec3 point) const override { return point.y > 3 ? 1 : 0; }
};

TEST(Terrain, ComesFromAHeightmapAGeneratorOrAMesh) {
    const std::array<u8, 4> bytes{0, 255, 0, 255};
    const std::array<u16, 4> words{0, 0xffff, 0, 0xffff};
    const Shape ramp = grounds::terrain({.box = plot, .heightmap = {.bytes = bytes, .size = {2, 2}}});
    EXPECT_EQ(grounds::terrain({.box = plot, .heightmap = {.words = words, .size = {2, 2}}}).hash(), ramp.hash());
    const World sloped = world_with({.shape = ramp});
    EXPECT_NEAR(standing_volume(sloped), 300, 2);
    EXPECT_NEAR(height_at(sloped, 7.3, 2), 4.38, 0.01);

    const Dome dome;
    const std::array<Substance, 2> palette{{{}, {.material = 9}}};
    const World generated =
        world_with({.shape = grounds::terrain(
                        {.box = {{-20, 0, -20}, {20, 9, 20}}, .generator = &dome, .cell = 0.4f, .palette = palette})});
    EXPECT_NEAR(standing_volume(generated) / ball_volume(4), 0.5, 0.005);
    EXPECT_EQ(generated.mesh({first_part, ground}).materials.back(), 9);

    const Mesh creature = shapes::creature(12);
    const World meshed = world_with({.shape = grounds::terrain({.mesh = creature.view(), .cell = 0.04f})});
    EXPECT_NEAR(standing_volume(meshed) / measure::volume(creature.view()), 1, 0.02);
}

TEST(Terrain, RefusesWhatIsPastItsLimits) {
    Shape shape;
    const std::array<u8, 3> bytes{};
    const std::array<Substance, 1> soft{{{.health = 0}}};
    EXPECT_EQ(make_shape(TerrainDef{.box = plot, .cell = 0}, shape).error, Error::malformed);
    EXPECT_EQ(make_shape(TerrainDef{.box = plot, .cell = 0.001f}, shape).error, Error::over_limit);
    EXPECT_EQ(make_shape(TerrainDef{.box = plot, .cell = 0.002f}, shape).error, Error::over_limit);
    EXPECT_EQ(make_shape(TerrainDef{.box = plot, .heightmap = {.bytes = bytes, .size = {2, 2}}}, shape).error,
              Error::malformed);
    EXPECT_EQ(make_shape(TerrainDef{.box = plot, .heightmap = {.bytes = bytes, .size = {3, 1}}}, shape).error,
              Error::empty);
    EXPECT_EQ(make_shape(TerrainDef{.box = plot, .palette = soft}, shape).error, Error::malformed);
    EXPECT_TRUE(shape.empty());
}

// The half at x < 32 cells is drawn at level 0, with one block of level 1 and one of level 2 beyond it.
TEST(Terrain, LevelsOfDetailAreClosedTogetherAndShowTheEdits) {
    World world = world_with({.shape = grounds::hillside({126, 14, 30}, 1, 20), .material = dirt});
    for (const double x : {31.0, 63.0}) hit(world, Carve{.at = {x, 9, 15}, .radius = 7});
    Mesh all;
    for (i32 block = 0; block < 4; ++block)
        append(all, world.terrain_mesh(first_part, {{block % 2, 0, block / 2}, 0, block % 2 == 1 ? 2U : 0U}));
    const std::size_t fine = all.indices.size();
    append(all, world.terrain_mesh(first_part, {{1, 0, 0}, 1, 3}));
    EXPECT_LT(all.indices.size() - fine, fine / 2);
    append(all, world.terrain_mesh(first_part, {{1, 0, 0}, 2, 1}));
    EXPECT_EQ(measure::open_edges(all.view()), 0U);
    EXPECT_NEAR(measure::volume(all.view()) / standing_volume(world), 1, 0.05);

    all.clear();
    for (i32 x = 0; x < 4; ++x) append(all, world.terrain_mesh(first_part, {{x, 0, 0}, 1}));
    EXPECT_EQ(measure::open_edges(all.view()), 0U);
    EXPECT_NEAR(measure::volume(all.view()), standing_volume(world), world.removed_volume() / 3);
    EXPECT_TRUE(world.terrain_mesh(first_part, {{}, 9}).indices.empty());
}

// Each eighth of the cube has a level of its own, so that levels meet across every axis, through caves.
TEST(Terrain, AnyLevelsOfDetailMeetWithoutAGapOnEverySide) {
    World world = world_of_dirt({{0, 0, 0}, {124, 100, 124}}, 1);
    Random random(5);
    for (u32 cave = 0; cave < 12; ++cave)
        hit(world, Carve{.at = random.in_box({44, 44, 44}, {84, 84, 84}), .radius = 14});
    for (u32 round = 0; round < 3; ++round) {
        std::array<u32, 8> levels{};
        for (u32& level : levels) level = random.below(3);
        const auto level_at = [&](Int3 cell) {
            return levels[(cell.x >= 64 ? 1 : 0) + (cell.y >= 64 ? 2 : 0) + (cell.z >= 64 ? 4 : 0)];
        };
        Mesh all;
        for (u32 level = 0; level < 3; ++level) {
            const i32 size = 16 << level;
            contour::for_each_in({{}, Int3{1, 1, 1} * (128 / size)}, [&](Int3 place) {
                TerrainBlock block{place, level};
                for (u32 side = 0; side < 6; ++side) {
                    const Int3 other = place + unit_axis<i32>(side / 2) * (side % 2 == 0 ? -1 : 1);
                    block.stitched_sides |= (level_at(other * size) != level ? 1U : 0U) << side;
                }
                if (level_at(place * size) == level) append(all, world.terrain_mesh(first_part, block));
            });
        }
        EXPECT_EQ(measure::open_edges(all.view()), 0U);
        EXPECT_NEAR(measure::volume(all.view()), standing_volume(world), world.removed_volume() / 2);
    }
}

}  // namespace
}  // namespace sunder::testing
