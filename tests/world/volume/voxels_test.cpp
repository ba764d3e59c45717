#include <map>
#include <set>

#include "volumes.h"

namespace sunder::testing {
namespace {

using contour::for_each_in;

World world_of_voxels(Vec3 size, float cell = 1, const Material& material = concrete) {
    return world_with({.shape = grounds::voxels({.box = {{}, size}, .cell = cell}), .material = material});
}

/// The island of each cell of a block that has one.
std::map<std::array<i32, 3>, IslandId> islands_of_cells(const World& world, Int3 first, Int3 size) {
    std::vector<IslandId> islands(world.bodies().begin(), world.bodies().end());
    islands.push_back(ground);
    std::map<std::array<i32, 3>, IslandId> found;
    std::vector<u8> cells(static_cast<std::size_t>(size.x) * size.y * size.z);
    for (const IslandId island : islands) {
        world.read_cells(first_part, island, first, size, cells);
        const u8* next = cells.data();
        for_each_in({first, first + size}, [&](Int3 p) {
            EXPECT_TRUE(*next++ == 0 || found.emplace(std::array{p.x, p.y, p.z}, island).second);
        });
    }
    return found;
}

TEST(Voxels, ASmallBodyCanBeFilledAgainAndAgain) {
    World world;
    world.add_part({.shape = grounds::voxels({.box = {{}, {4, 4, 4}}, .cell = 1})});
    world.step();
    const IslandId body = world.bodies()[0];
    for (const double x : {4.5, 5.5, 6.5}) hit(world, Fill{.at = {x, 0.5, 0.5}, .radius = 0.6f, .island = body});
    ASSERT_EQ(world.bodies().size(), 1U);
    EXPECT_NEAR(free_volumes(world)[0], 67, 1e-6);
}

TEST(Voxels, CarvesAndFillsTakeTheCellsWhoseCentreIsInside) {
    World world = world_of_voxels({20, 20, 20});
    std::set<std::array<i32, 3>> expected;
    for_each_in({{}, {20, 20, 20}}, [&](Int3 p) { expected.insert({p.x, p.y, p.z}); });
    Random random(6);
    for (u32 edit = 0; edit < 30; ++edit) {
        const DVec3 at = to_double(to_float(random.in_box({0, 0, 0}, {20, 20, 20})));
        const auto radius = static_cast<float>(random.between(1, 6));
        const bool adds = edit % 3 == 2;
        adds ? hit(world, Fill{.at = at, .radius = radius, .island = ground})
             : hit(world, Carve{.at = at, .radius = radius});
        for_each_in({{-6, -6, -6}, {26, 26, 26}}, [&](Int3 p) {
            if (length(to_double(p) + DVec3{0.5, 0.5, 0.5} - at) > radius) return;
            adds ? void(expected.insert({p.x, p.y, p.z})) : void(expected.erase({p.x, p.y, p.z}));
        });
        for (const auto& [p, island] : world.bodies().empty() ? decltype(islands_of_cells(world, {}, {})){}
                                                              : islands_of_cells(world, {-6, -6, -6}, {32, 32, 32})) {
            if (island != ground) expected.erase(p);
        }
        for (const IslandId body : world.bodies()) world.remove(body);
    }
    world.step();
    std::set<std::array<i32, 3>> found;
    for (const auto& [p, island] : islands_of_cells(world, {-6, -6, -6}, {32, 32, 32})) found.insert(p);
    EXPECT_TRUE(found == expected);
    EXPECT_NEAR(measure::volume(joined_tiles(world).view()), static_cast<double>(expected.size()), 1e-6);
}

TEST(Voxels, IslandsAreWhatFacesJoin) {
    constexpr Int3 size{36, 18, 5};
    Random random(7);
    std::vector<u8> cells;
    for_each_in({{}, size}, [&](Int3) { cells.push_back(random.unit() < 0.42 ? 1 : 0); });
    const World world = world_with({.shape = grounds::voxels({.cells = cells, .size = size, .cell = 1})});
    auto left = islands_of_cells(world, {}, size);
    std::size_t loose = 0;
    while (!left.empty()) {
        const IslandId island = left.begin()->second;
        std::vector lump{left.extract(left.begin()).key()};
        bool stands = false;
        for (std::size_t next = 0; next < lump.size(); ++next) {
            stands = stands || lump[next][1] == 0;
            for (u32 side = 0; side < 6; ++side) {
                std::array p = lump[next];
                p[side / 2] += side % 2 == 1 ? 1 : -1;
                if (left.erase(p) != 0) lump.push_back(p);
            }
        }
        ASSERT_EQ(island == ground, stands);
        if (stands) continue;
        ++loose;
        EXPECT_NEAR(world.island(island)->mass.volume, static_cast<double>(lump.size()), 1e-9);
        EXPECT_NEAR(hull_volume(world.colliders(island)), static_cast<double>(lump.size()), 1e-6);
    }
    EXPECT_EQ(loose, world.bodies().size());
}

TEST(Voxels, ABondHasTheTrueSectionOfWhatJoinsTwoBricks) {
    World world = world_of_voxels({16, 4, 2}, 0.5f);
    hit(world, Carve{.at = {8, 3, 0}, .half_size = {1, 2, 1}});
    const std::span<const BondInfo> bonds = world.bonds(first_part);
    const auto seam =
        std::find_if(bonds.begin(), bonds.end(), [](const BondInfo& bond) { return bond.b.part == first_part; });
    ASSERT_NE(seam, bonds.end());

    // An L: 1 × 2 m at the bottom, and 3 × 1 m above it.
    EXPECT_FLOAT_EQ(seam->area, 5);
    EXPECT_EQ(seam->centroid, (Vec3{8, 1.7f, 1.3f}));
    EXPECT_EQ(seam->normal, (Vec3{1, 0, 0}));
    EXPECT_NEAR(seam->section.yy, 2.0 / 12 + 2 * 1.44 + 27.0 / 12 + 3 * 0.64, 0.03);
    EXPECT_NEAR(seam->section.zz, 8.0 / 12 + 2 * 0.09 + 3.0 / 12 + 3 * 0.04, 0.01);
    EXPECT_NEAR(seam->section.yz, 2 * 1.2 * 0.3 + 3 * 0.8 * 0.2, 0.01);
}

TEST(Voxels, ASliceRemovesNothingAndBoxesMergeAcrossBricks) {
    World world = world_of_voxels({40, 40, 20});
    hit(world, Slice{{0, 7.2, 0}, {0, 1, 0}});
    EXPECT_EQ(free_volumes(world), std::vector<double>{40 * 33 * 20});
    EXPECT_EQ(world.colliders(world.bodies()[0]).hulls.size(), 1U);
    hit(world, Slice{{16, 0, 0}, {1, 0, 0}});
    EXPECT_EQ(free_volumes(world), (std::vector<double>{16 * 33 * 20, 24 * 33 * 20}));
    EXPECT_EQ(world.removed_volume(), 0);
}

TEST(Voxels, EachSubstanceHasItsHealthAndItsLook) {
    const std::array<Voxel, 2> cells{{{{-1, 0, 0}, 1}, {{1, 0, 0}, 2}}};
    const std::array<Substance, 3> palette{{{}, {.material = 4}, {.material = 6, .health = 3, .color = {0, 1, 0, 1}}}};
    World world = world_with({.shape = grounds::voxels({.voxels = cells, .cell = 0.1f, .palette = palette})});
    const MeshView mesh = world.mesh({first_part, ground});
    EXPECT_EQ(mesh.materials.front(), 4);
    EXPECT_EQ(mesh.materials.back(), 6);
    EXPECT_EQ(mesh.colors[mesh.indices.back()], (Vec4{0, 1, 0, 1}));

    // A bullet takes π × 0.04² / 0.1² of the usual health: just over half.
    for (const auto& [x, shots] : {std::pair{-0.05, 2}, {0.15, 6}}) {
        const double before = standing_volume(world);
        for (i32 shot = 0; shot < shots; ++shot) {
            EXPECT_EQ(standing_volume(world), before);
            hit(world, Bullet{{x, 0.05, 1}, {0, 0, -1}, 1800});
        }
        EXPECT_NEAR(standing_volume(world), before - 0.001, 1e-9);
    }
}

TEST(Voxels, ABlastShattersIntoChunksByEachNorm) {
    std::set<std::vector<double>> outcomes;
    for (const Norm norm : {Norm::euclidean, Norm::manhattan, Norm::chebyshev}) {
        World world = world_of_voxels({32, 32, 32});
        const Events& events =
            hit(world, Blast{.at = {16, 16, 16}, .radius = 10, .energy = 1e9f, .core = 1, .chunks = 9, .norm = norm});
        EXPECT_EQ(events.effects.back().kind, Effect::Kind::shattered);
        EXPECT_NEAR(world.removed_volume(), 0, 1e-6);
        EXPECT_NEAR((32 * 32 * 32 - standing_volume(world)) / ball_volume(10), 1, 0.02);
        const std::vector<double> volumes = free_volumes(world);
        EXPECT_EQ(std::count_if(volumes.begin(), volumes.end(), [](double volume) { return volume > 20; }), 9);
        outcomes.insert(volumes);
    }
    EXPECT_EQ(outcomes.size(), 3U);
}

TEST(Voxels, ChunksAreThrownOutOfTheirCrater) {
    World world = world_of_voxels({32, 32, 32});
    const Events& events = hit(world, Blast{.at = {32, 16, 16}, .radius = 8, .energy = 1e9f, .core = 1, .chunks = 12});
    EXPECT_GT(events.islands_freed.size(), 4U);
    for (const IslandFreed& freed : events.islands_freed) EXPECT_GT(normalized(freed.kick).x, 0.9);
}

TEST(Voxels, AMeshIsVoxelisedWithItsThinParts) {
    const Mesh creature = shapes::creature(12);
    const World world =
        world_with({.shape = grounds::voxels({.mesh = creature.view(), .keeps_thin_parts = false, .cell = 0.03f})});
    EXPECT_NEAR(standing_volume(world) / measure::volume(creature.view()), 1, 0.02);

    const Mesh sheet = shapes::box({0, 0, 0}, {2, 1, 0.01f});
    Shape shape;
    EXPECT_EQ(make_shape(VoxelDef{.mesh = sheet.view(), .keeps_thin_parts = false}, shape).error, Error::empty);
    EXPECT_NEAR(standing_volume(world_with({.shape = grounds::voxels({.mesh = sheet.view()})})), 0.2, 1e-6);
}

TEST(Voxels, RaysAndBarriersSeeEachCell) {
    World world = world_of_voxels({4, 4, 0.5f}, 0.125f);
    const BarrierId wall = world.add_barrier({.box = {{0, 0, -1}, {4, 4, 1}}});
    hit(world, Carve{.at = {2, 2, 0}, .half_size = {0.5, 1, 1}});
    EXPECT_NEAR(world.barrier(wall)->open_area, 2, 0.01);
    EXPECT_EQ(world.openings(wall).size(), 1U);
    EXPECT_TRUE(world.has_line_of_sight({2, 2, -1}, {2, 2, 1}));
    EXPECT_FALSE(world.has_line_of_sight({2, 0.5, -1}, {2, 0.5, 1}));
    const RayHit jamb = world.cast_ray({2, 2, 0.25}, {-1, 0.5, 0}).value();
    EXPECT_NEAR(length(jamb.at - DVec3{1.5, 2.25, 0.25}), 0, 1e-9);
    EXPECT_EQ(jamb.normal, (DVec3{1, 0, 0}));
}

}  // namespace
}  // namespace sunder::testing
