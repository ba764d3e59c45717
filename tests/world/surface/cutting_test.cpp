#include <cmath>
#include <numbers>

#include "base/random.h"
#include "support/counting_allocator.h"
#include "walls.h"

namespace sunder::testing {
namespace {

constexpr double hole_area = 3 * 0.01 * 0.01;

TEST(Surface, AFirstProgramIsShort) {
    const std::array<Vec2, 4> ring = sites::rectangle(0, 0, 4, 3);
    const std::array<Ring, 1> outline{ring};
    World world;
    world.add_anchor(sites::floor);
    EXPECT_EQ(create_surface(world, {.outline = outline, .thickness = 0.012f, .material = drywall}), wall);
    hit(world, Bullet{.at = {1, 1, 0.012}, .direction = {0, 0, -1}, .energy = 1800});
    EXPECT_TRUE(is_open_at(world, 1, 1));
    EXPECT_FALSE(is_open_at(world, 1.02, 1));
    EXPECT_EQ(create_surface(world, {}), PartId{});
}

TEST(Surface, HasTheMassOfItsSlab) {
    const Mass mass = world_with_wall().island(ground)->mass;
    EXPECT_NEAR(mass.kilograms, 700 * 12 * thin, 1e-4);
    EXPECT_NEAR(mass.centroid.y, 1.5, 1e-9);
    EXPECT_NEAR(mass.inertia.zz, mass.kilograms * (16 + 9) / 12, 1e-6);
    EXPECT_NEAR(mass.inertia.xx, mass.kilograms * (9.0 + thin * thin) / 12, 1e-6);

    const std::array<Vec2, 3> wedge{{{0, 0}, {3, 0}, {0, 2}}};
    const std::array<Ring, 1> outline{wedge};
    const Mass skew = world_with({.shape = sites::surface({.outline = outline})}).island(ground)->mass;
    EXPECT_NEAR(skew.inertia.xy, skew.kilograms * 3 * 2 / 36, 1e-6);
}

TEST(Surface, ABulletTakesJustItsHoleAndSaysSo) {
    World world = world_with_wall();
    const Events& events = hit(world, shot_at(1, 1));
    EXPECT_NEAR(standing_area(world), 12 - hole_area, 2e-7);
    EXPECT_NEAR(world.removed_volume(), hole_area * thin, 4e-9);
    ASSERT_EQ(events.effects.size(), 3U);
    EXPECT_EQ(events.effects[2].kind, Effect::Kind::removed);
    EXPECT_NEAR(events.effects[2].volume, hole_area * thin, 4e-9);
    EXPECT_TRUE(events.colliders_changed.empty());
    EXPECT_TRUE(hit(world, shot_at(1, 1)).meshes_changed.empty());
}

TEST(Surface, ASlantingBulletLeavesASlotThatItsLineOfSightFits) {
    World world = world_with_wall();
    const Bullet bullet{.at = {0, 1, 0.2}, .direction = {5, 0, -1}, .energy = 1800};
    hit(world, bullet);
    EXPECT_FALSE(world.cast_ray(bullet.at, bullet.direction));
    EXPECT_FALSE(is_open_at(world, 0.95, 1.01));
}

TEST(Surface, ABulletLeavesItsLineClearAtAnySlantInAnyMaterial) {
    Random random(1);
    for (const Material& material : {concrete, brick, wood, drywall, glass, steel}) {
        World world = world_with({.shape = sites::panel(4, 3, 0.06f), .material = material});
        for (u32 shot = 0; shot < 30; ++shot) {
            const DVec3 direction = random.in_box({-2, -2, -1}, {2, 2, -0.3});
            const Bullet bullet{random.in_box({1.5, 1, 0}, {2.5, 2, 0}) - direction, direction, 1e6f};
            hit(world, bullet);
            for (const Passage& left : world.penetrate(bullet)) EXPECT_NE(left.island, ground) << material.id;
        }
    }
}

TEST(Surface, ABulletHolesBothSidesOfANarrowTube) {
    for (const Material& material : {wood, glass, steel}) {
        World world = world_with({.shape = sites::panel(0.1257f, 1, 0.002f, 0.02f), .material = material});
        const Bullet bullet{{0.003, 0.5, 1}, {0, 0, -1}, 1800};
        hit(world, bullet);
        for (const Passage& left : world.penetrate(bullet)) EXPECT_NE(left.island, ground) << material.id;
    }
}

TEST(Surface, ABulletThatStopsInsideLeavesAChipAndNoHole) {
    World world = world_with({.shape = sites::panel(4, 3, 0.3f)});
    hit(world, shot_at(1, 1, 0.008f));
    EXPECT_EQ(world.removed_volume(), 0);
    const MeshView chip = world.decorations({wall, ground});
    EXPECT_GT(measure::area(chip), 4e-4);
    for (const Vec3 position : chip.positions) EXPECT_GT(position.z, 0.3f);
}

TEST(Surface, TilesMeetWithoutCracksAndAShotChangesFewOfThem) {
    World world = world_with_wall();
    shoot_at_random(world, 1500);
    expect_closed(world);
    EXPECT_NEAR(standing_area(world), 12 * std::exp(-1500 * hole_area / 12), 0.01);

    Mesh together;
    for (const MeshId id : world.meshes(ground)) {
        const MeshView tile = world.mesh(id);
        EXPECT_LT(tile.positions.size(), 1500U);
        for (const u32 index : tile.indices) together.indices.push_back(count_of(together.positions) + index);
        together.positions.append(tile.positions);
    }
    EXPECT_EQ(measure::open_edges(together.view()), 0U);

    // No rim is left on a seam: the area is that of the two faces, the outline and the holes.
    const double rims = (14 + 1500 * 0.0621) * thin;
    EXPECT_NEAR(measure::area(together.view()) - 2 * standing_area(world), rims * 0.98, rims * 0.02);

    std::size_t changed = 0;
    for (u64 seed = 2; seed < 102; ++seed) {
        shoot_at_random(world, 1, seed);
        changed += world.events().meshes_changed.size();
    }
    EXPECT_LT(changed, 250U);
}

TEST(Surface, RaysAgreeWithItsMeshAndNeverSlipThroughASeam) {
    World world = world_with_wall();
    shoot_at_random(world, 300);
    World solid = world_with({.shape = [&] {
        Shape shape;
        EXPECT_TRUE(make_shape(SolidDef{.mesh = world.mesh({wall, ground}), .prepare = {.keep_closed = true}}, shape));
        return shape;
    }()});
    for (const IslandId body : world.bodies()) world.remove(body);
    world.step();
    Random random(1);
    for (u32 ray = 0; ray < 2000; ++ray) {
        DVec3 from = random.in_box({0.01, 0.01, -0.05}, {3.99, 2.99, 0.05});
        DVec3 direction = random.direction();
        if (ray % 2 == 0) {
            from = {std::ceil(from.x * 3.5) / 4, from.y, 1};
            direction = {0, ray % 4 == 0 ? 0 : 0.1, -1};
        }
        const std::optional<RayHit> own = world.cast_ray(from, direction);
        const std::optional<RayHit> expected = solid.cast_ray(from, direction);
        ASSERT_EQ(own.has_value(), expected.has_value()) << ray;
        if (!own || !expected) continue;
        EXPECT_NEAR(own->distance, expected->distance, 1e-4);
        EXPECT_NEAR(dot(own->normal, expected->normal), 1, 1e-3);
    }
}

TEST(Surface, WhatIsCutLooseFallsAndCanBeCutAgain) {
    World world = world_with_wall();
    shoot_at_random(world, 200);
    const std::array<Vec2, 4> outer = sites::rectangle(1, 1, 3, 2.5f);
    const std::array<Vec2, 4> inner = sites::rectangle(1.1f, 1.1f, 2.9f, 2.4f);
    const std::array<Ring, 2> rings{outer, inner};
    hit(world, Cutout{rings});
    EXPECT_NEAR(free_volumes(world).back() / thin, 1.8 * 1.3, 0.03);

    const IslandId middle = world.cast_ray({2, 2, 1}, {0, 0, -1})->island;
    const double before = world.island(middle)->mass.volume;
    world.set_motion(middle, {.pose = {{10, 0, 0}}});
    hit(world, Carve{.at = {12, 1.75, 0.01}, .radius = 0.25f});
    EXPECT_NEAR((before - world.island(middle)->mass.volume) / thin, std::numbers::pi / 16, 0.003);
    expect_closed(world);
}

TEST(Surface, CarvesTakeTheirSections) {
    const auto area_taken = [](const auto& damage, const Transform& placement = {}) {
        World world = world_with({.shape = sites::panel(4, 3, thin), .material = board, .placement = placement});
        hit(world, damage);
        expect_closed(world);
        return world.removed_volume() / thin;
    };
    constexpr double pi = std::numbers::pi;
    EXPECT_NEAR(area_taken(Carve{.at = {2, 1, 0.31}, .radius = 0.5f}), pi * 0.16, 1e-5);
    EXPECT_NEAR(area_taken(Carve{.at = {4, 1, 0}, .half_size = {1, 0.5, 1}}), 1, 1e-5);
    EXPECT_NEAR(area_taken(Carve{{2, 1, 0}, {0.5, 0.25, 1}, 0.2f}), 0.5 + 3 * 0.2 + pi * 0.04, 2e-3);
    EXPECT_EQ(area_taken(Carve{.at = {2, 1, 1}, .radius = 0.5f}), 0);

    // A prism along a floor takes a strip.
    const std::array<Vec2, 3> base{{{1, 0}, {3, 0}, {2, 2}}};
    const std::array<Ring, 1> rings{base};
    const Transform floor{{0, 1.01, 0}, {std::sqrt(0.5), 0, 0, std::sqrt(0.5)}};
    EXPECT_NEAR(area_taken(Cutout{rings}, floor), 3, 1e-4);
    EXPECT_NEAR(area_taken(Cutout{.rings = rings, .depth = 0.5f}, floor), 0.5, 1e-4);
}

TEST(Surface, ABreachingChargeThrowsItsPolygon) {
    World world = world_with_wall();
    const Events& events = cut_out(world, 1, 0, 2, 2, 1e4f);
    ASSERT_EQ(events.islands_freed.size(), 1U);
    EXPECT_NEAR(events.islands_freed[0].mass.volume, 2 * thin, 1e-8);
    EXPECT_LT(events.islands_freed[0].kick.z, -1);
    EXPECT_EQ(world.removed_volume(), 0);
}

TEST(Surface, ASlicePartsItEvenAlongASeam) {
    for (const double y : {1.0, 2.0, 1.2345}) {
        World world = world_with_wall();
        shoot_at_random(world, 100);
        const double before = standing_area(world);
        hit(world, Slice{{0, y, 0}, {0, 1, 0}});
        EXPECT_NEAR(standing_area(world) / before, y / 3, 2e-3);
        expect_closed(world);
    }
}

TEST(Surface, AZoneSheltersWhatLiesInIt) {
    World world = world_with_wall();
    world.add_zone({{2, 0, -1}, {4, 3, 1}}, 0);
    cut_out(world, 1, 1, 3, 2);
    EXPECT_NEAR(standing_area(world), 11, 1e-5);
    EXPECT_TRUE(hit(world, shot_at(3, 1)).meshes_changed.empty());
}

TEST(Surface, LaceGivesWayAsAWholeButNotUnderACarve) {
    World shot = world_with_wall();
    World carved = world_with_wall();
    for (u32 index = 0; index < 25; ++index) {
        const DVec3 at = DVec3{1, 1, 0.01} + to_double(Vector3<u32>{index % 5, index / 5, 0}) * 0.015;
        hit(shot, shot_at(at.x, at.y, 0.008f));
        hit(carved, Carve{.at = at, .radius = 0.004f});
    }
    EXPECT_GT(12 - standing_area(shot), 0.008);
    EXPECT_FALSE(shot.bodies().empty());
    EXPECT_NEAR(12 - standing_area(carved), 25 * std::numbers::pi * 16e-6, 1e-5);
}

TEST(Surface, AHundredThousandHitsLeaveAValidWallInBoundedMemory) {
    CountingAllocator allocator;
    World world = world_with_wall(drywall, {.allocator = &allocator});
    Random random(1);
    std::size_t most = 0;
    for (u32 shot = 0; shot < 100'000; ++shot) {
        const DVec3 at = random.in_box({0, 0.1, 0}, {4, 3, 0});
        for (const IslandId body : world.bodies()) world.remove(body);
        hit(world, shot_at(at.x, at.y, 0.003f));
        most = std::max(most, allocator.bytes);
        if (shot % 25'000 != 24'999) continue;

        // Meshes are pulled from a copy, since they are not part of what is kept.
        Buffer<u8> snapshot;
        EXPECT_TRUE(world.save(snapshot));
        World copy = world_with_wall(drywall);
        ASSERT_TRUE(copy.load(snapshot));
        expect_closed(copy);
    }
    double left = world.removed_volume();
    for (const PieceInfo& piece : world.pieces(wall)) left += piece.mass.volume;
    EXPECT_NEAR(left / thin, 12, 1e-6);
    EXPECT_GT(standing_area(world), 0.3);
    EXPECT_LT(most, 6'000'000U);
}

TEST(Surface, AWarmBulletAllocatesOnlyTheTilesThatAreKept) {
    CountingAllocator allocator;
    World world = world_with_wall(board, {.allocator = &allocator});
    shoot_at_random(world, 1000);
    const u32 first = world.pieces(wall).back().id.number;
    allocator.calls = 0;
    shoot_at_random(world, 100, 2);
    const std::size_t calls = allocator.calls;

    // A tile is four blocks. The rest is tables that grow.
    EXPECT_LE(calls, 4 * (world.pieces(wall).back().id.number - first) + 20);
}

class Keyhole final : public CustomCutter {
public:
    void draw(const Cutter&, const CutSite& site, Stencil& out) const override {
        for (const DVec2 corner : {DVec2{-1, -1}, DVec2{-1, 1}, DVec2{1, 1}, DVec2{1, -1}}) {
            out.points.push_back(site.at + corner * site.radius);
        }
        out.points.push_back({std::nan(""), 0});
        out.cells.push_back({{0, 4}, Stencil::Fate::loose, 0});
        out.cells.push_back({{2, 3}, Stencil::Fate::removed, 0});
        out.cells.push_back({{4, 9}, Stencil::Fate::removed, 0});
    }
};

TEST(Surface, AGameCanAddACutter) {
    const Keyhole cutter;
    const std::array<Vec2, 4> ring = sites::rectangle(0, 0, 4, 3);
    const std::array<Ring, 1> outline{ring};
    Material material = board;
    material.cutting.bullet.kind = Cutter::Kind::custom;
    World world = world_with(
        {.shape = sites::surface({.outline = outline, .thickness = thin, .cutter = &cutter}), .material = material});
    hit(world, shot_at(1, 1));
    ASSERT_EQ(world.bodies().size(), 1U);
    EXPECT_NEAR(free_volumes(world)[0] / thin, 4e-4, 1e-6);
}

TEST(Surface, EveryCutterAccountsForItsMatterOnAShotWall) {
    for (u32 kind = 0; kind <= u32(Cutter::Kind::custom); ++kind) {
        SCOPED_TRACE(kind);
        Material material = board;
        material.cutting.blast = {.kind = Cutter::Kind(kind), .fragments = 20};
        World world = world_with_wall(material);
        shoot_at_random(world, 200, kind);
        const Events& events = hit(world, Blast{{2, 1.5, 0.1}, 0.6f, 5e5f});
        EXPECT_GE(events.islands_freed.size(), 6U);
        EXPECT_GT(standing_area(world), 9);
        double total = standing_volume(world) + world.removed_volume();
        for (const double volume : free_volumes(world)) total += volume;
        EXPECT_NEAR(total / thin, 12, 1e-6);
        for (const IslandFreed& freed : events.islands_freed) EXPECT_LT(freed.kick.z, 0);
        expect_closed(world);
    }
}

TEST(Colliders, ThoseOfAFallenWallFollowItsHolesAndAreTheSameAfterALoad) {
    const Shape wall = sites::panel(4, 3, 0.012f);
    World world;
    for (const double z : {0.0, 0.012}) world.add_part({.shape = wall, .material = drywall, .placement = {{0, 0, z}}});
    Random random(1);
    for (u32 shot = 0; shot < 300; ++shot) hit(world, Bullet{random.in_box({0, 0, 1}, {4, 3, 1}), {0, 0, -1}, 1800});
    const IslandId body = world.bodies()[0];
    ASSERT_GT(world.part(PartId{2})->pieces, 50U);
    EXPECT_EQ(world.colliders(body).hulls.size(), 2U);
    hit(world, Carve{.at = {2, 1.5, 0.3}, .radius = 0.5f});
    EXPECT_GT(world.colliders(body).hulls.size(), 4U);

    Buffer<u8> snapshot;
    ASSERT_TRUE(world.save(snapshot));
    World other;
    other.add_shape(wall);
    ASSERT_TRUE(other.load(snapshot));
    const Colliders& kept = world.colliders(body);
    const Colliders& made = other.colliders(body);
    EXPECT_TRUE(std::equal(kept.points.begin(), kept.points.end(), made.points.begin(), made.points.end()));
    EXPECT_EQ(kept.hulls.back().points.first + kept.hulls.back().points.count, kept.points.size());
    EXPECT_EQ(3 * (kept.hulls.back().triangles.first + kept.hulls.back().triangles.count), kept.hull_indices.size());
}

}  // namespace
}  // namespace sunder::testing
