#include <limits>

#include "worlds.h"

namespace sunder::testing {
namespace {

constexpr PartId first{1};
constexpr Box wall{{0, 0, 0}, {8, 2, 0.3f}};
const Blast breach{.at = {7, 1.2, 0.3}, .radius = 0.6f, .energy = 5e5f, .cause = {42}};

TEST(Solids, ABlastBreaksOnlyWhatIsNearAndTheRestStaysOneStandingMesh) {
    World world = world_with({.shape = sites::solid(wall)});
    const Events& events = hit(world, breach);
    EXPECT_GE(events.islands_freed.size(), 10U);
    for (const IslandFreed& freed : events.islands_freed) {
        EXPECT_LT(length(freed.mass.centroid - breach.at), 0.8);
        EXPECT_GT(dot(freed.kick, freed.mass.centroid - breach.at), 0);
        EXPECT_EQ(freed.who, 42U);
    }
    EXPECT_GT(standing_volume(world), 4.3);
    EXPECT_EQ(world.meshes(ground).size(), 1U);
    ASSERT_EQ(events.bounds_changed.size(), 1U);
    EXPECT_GT(events.bounds_changed[0].min.x, 6);
    EXPECT_EQ(events.effects[0].material, concrete.id);
}

TEST(Solids, EachPresetBreaksNearTheHitByItsOwnPattern) {
    std::vector<std::vector<double>> outcomes;
    for (const Material& preset : {concrete, brick, stone, wood, drywall, glass, dirt}) {
        World world = world_with({.shape = sites::solid(wall), .material = {.breaking = preset.breaking}});
        EXPECT_GE(hit(world, breach).islands_freed.size(), 5U) << preset.id;
        EXPECT_GT(standing_volume(world), 4.1) << preset.id;
        EXPECT_EQ(std::count(outcomes.begin(), outcomes.end(), free_volumes(world)), 0) << preset.id;
        outcomes.push_back(free_volumes(world));
    }
}

TEST(Solids, FragmentsShareOutTheirParentsBonds) {
    World world = world_with({.shape = sites::solid(wall)});
    hit(world, Slice{{3, 0, 0}, {1, 0, 0}});
    ASSERT_EQ(world.bonds(first).size(), 2U);
    EXPECT_NEAR(world.bonds(first)[0].area, 5 * 0.3, 1e-4);
    EXPECT_NEAR(world.bonds(first)[1].area, 3 * 0.3, 1e-4);
    hit(world, Slice{{0, 1.5, 0}, {0, 1, 0}});
    const std::vector<double> volumes = free_volumes(world);
    ASSERT_EQ(volumes.size(), 2U);
    EXPECT_NEAR(volumes[0], 3 * 0.5 * 0.3, 1e-5);
}

TEST(Damage, ASliceAlongAnEarlierCutShavesNothingOff) {
    World world = world_with({.shape = sites::solid(shapes::creature(12)), .placement = {{0, 0.5, 0}}});
    hit(world, Slice{{0, 0.6, 0}, {0, 1, 0}});
    const u32 pieces = world.part(PartId{1})->pieces;
    EXPECT_GT(pieces, 1U);
    for (u32 round = 1; round < 8; ++round) hit(world, Slice{{0, 0.6 + 1e-6 * round, 0}, {2e-6 * round, 1, 0}});
    EXPECT_EQ(world.part(PartId{1})->pieces, pieces);
}

TEST(Damage, ASliceShavesNoWaferOffASolidWhetherItIsCarvedOrNot) {
    for (const bool is_carved : {false, true}) {
        World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {1, 1, 1}})});
        if (is_carved) hit(world, Carve{.at = {1, 1, 1}, .radius = 0.1f});
        hit(world, Slice{{5e-5, 0, 0}, {1, 0, 0}});
        EXPECT_EQ(world.part(PartId{1})->pieces, 1U);
        hit(world, Slice{{1e-3, 0, 0}, {1, 0, 0}});
        EXPECT_EQ(world.part(PartId{1})->pieces, 2U);
    }
}

TEST(Solids, AShotTakesOffAnArm) {
    const Mesh tee =
        shapes::transformed(shapes::blocks(9, 8, 1, [](int x, int y, int) { return x < 3 || y == 6; }), 0.1f, {});
    World world = world_with({.shape = sites::solid(tee), .material = stone});
    hit(world, Bullet{.at = {0.5, 0.65, 5}, .direction = {0, 0, -1}, .energy = 1800});
    EXPECT_GT(free_volumes(world).back(), 0.0015);
    EXPECT_GT(standing_volume(world), 0.02);
    EXPECT_FALSE(world.overlap_sphere({0.85, 0.65, 0.05}, 0.01).empty());
    EXPECT_NE(world.piece(world.overlap_sphere({0.85, 0.65, 0.05}, 0.01)[0])->island, ground);
}

TEST(Solids, ABulletLeavesACraterAndABlastRemovesNothing) {
    World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {2, 2, 0.3f}}), .material = brick});
    hit(world, Blast{{0.5, 0.5, 0.3}, 0.2f, 1e5f});
    EXPECT_EQ(world.removed_volume(), 0);
    const Events& events = hit(world, Bullet{.at = {1.5, 1.5, 5}, .direction = {0, 0, -1}, .energy = 1800});
    EXPECT_EQ(events.effects.back().kind, Effect::Kind::removed);
    EXPECT_NEAR(events.effects.back().volume, world.removed_volume(), 1e-9);
    EXPECT_LT(world.removed_volume(), 1e-3);
    EXPECT_FALSE(world.cast_ray({1.5, 1.5, 5}, {0, 0, -1}, 4.705));
}

TEST(Solids, BreakNoDeeperAndNoFinerThanTheirMaterialAllows) {
    const auto pieces_after_three_blasts = [](u32 max_depth, float least_size) {
        const Material material{.least_size = least_size, .max_depth = max_depth, .pieces_per_hit = 6};
        World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {1, 1, 1}}), .material = material});
        for (u32 i = 0; i < 3; ++i) hit(world, Blast{{0.5, 0.5, 0.5}, 2, 1e8f});
        return world.part(first)->pieces;
    };
    EXPECT_EQ(pieces_after_three_blasts(0, 0.01f), 1U);
    EXPECT_EQ(pieces_after_three_blasts(1, 0.01f), 6U);
    EXPECT_EQ(pieces_after_three_blasts(2, 0.01f), 36U);
    EXPECT_LE(pieces_after_three_blasts(9, 0.5f), 24U);
}

TEST(Damage, WeakHitsAddUp) {
    // At half the radius: 0.01 × 120 kJ / (4π m²) × 0.5 falloff / 120 J/m² = 0.398 of a bond's health.
    World world = world_of_blocks(1, 2, 1);
    const Blast tap{{1, 1, 0.5}, 1, 1.2e5f};
    hit(world, tap);
    EXPECT_NEAR(world.bonds(first).back().health, 0.602, 1e-3);
    EXPECT_TRUE(hit(world, tap).bonds_broken.empty());
    EXPECT_EQ(hit(world, tap).islands_freed.size(), 1U);

    World solid = world_with({.shape = sites::solid(wall)});
    u32 knocks = 0;
    for (; solid.part(first)->pieces == 1; ++knocks) hit(solid, Impact{.at = {4, 1, 0.3}, .energy = 5});
    EXPECT_EQ(knocks, 4U);  // Each does 0.3 × 5 J / (4π × 120 J/m²) / (6 cm)² = 0.276.
}

TEST(Damage, ACapsuleReachesAlongItsWholeLength) {
    World world = world_of_blocks(9, 2, 1);
    hit(world, Blast{{0.5, 1, 0.5}, 0.45f, 1e7f, DVec3{8.5, 1, 0.5}, 1});
    EXPECT_EQ(free_volumes(world), std::vector<double>{9});
}

TEST(Damage, ACapsuleBreaksASolidWhereItComesNearest) {
    for (const double z : {0.1, 0.5}) {
        World world = world_with({.shape = sites::solid(wall)});
        const Events& events = hit(world, Blast{{7, 1, z}, 0.5f, 1e7f, DVec3{6, 1, z + 1}});
        ASSERT_FALSE(events.islands_freed.empty());
        EXPECT_GT(events.islands_freed[0].mass.centroid.x, 5.5);
    }
}

TEST(Damage, ABlastBreaksABoltFromEitherEnd) {
    for (const double x : {0.5, 4.5}) {
        World world = world_with({.shape = sites::structure({{{0, 0, 0}, {1, 3, 1}}, {{4, 0, 0}, {5, 3, 1}}})});
        ASSERT_TRUE(world.add_bond(block(0), block(1), {x, 3, 0.5}, 0.01f));
        EXPECT_EQ(hit(world, Blast{{x, 3, 0.5}, 0.5f, 1e7f}).bonds_broken.size(), 1U);
    }
}

TEST(Commands, ARefusedOneDoesNotLetWhatIsBeingBuiltFall) {
    World world;
    world.add_part({.shape = sites::solid(wall)});
    EXPECT_FALSE(world.submit(Blast{{}, 0, 1}));
    world.add_anchor(sites::floor);
    world.step();
    EXPECT_TRUE(world.bodies().empty());
}

TEST(Attachments, OnACutFaceStayOnTheirOwnSide) {
    World world = world_of_blocks(1, 3, 1);
    world.set_motion(hit(world, Slice{{0, 1, 0}, {0, 1, 0}}).islands_freed[0].id, {{{10, 0, 0}}});
    const AttachmentId lamp = world.attach({10.5, 0.95, 0.5});
    world.break_bond(block(1), block(2));
    world.step();
    EXPECT_EQ(world.attached_piece(lamp)->id, block(1));
}

TEST(Damage, AnImpactKnocksOutTheOnePieceThatItStrikes) {
    World world = world_of_blocks(3, 3, 1);
    hit(world, Impact{.at = {1.2, 1.5, 1.05}, .energy = 1700});
    ASSERT_EQ(world.bodies().size(), 1U);
    EXPECT_NE(world.piece(block(4))->island, ground);
}

TEST(Damage, ABulletSpendsItsEnergyOnWhatItPassesThrough) {
    World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {1, 1, 0.1f}}), .material = wood});
    world.add_part({.shape = sites::solid(Box{{0, 0, 1}, {1, 1, 2}})});
    world.step();
    const Bullet bullet{.at = {0.5, 0.5, -1}, .direction = {0, 0, 1}, .energy = 1800, .diameter = 0.01f};
    const std::span<const Passage> passages = world.penetrate(bullet);
    const double area = 3.14159265 * 0.005 * 0.005;
    ASSERT_EQ(passages.size(), 2U);
    EXPECT_EQ(passages[0].material, wood.id);
    EXPECT_NEAR(passages[0].exit, 1.1, 1e-6);
    EXPECT_NEAR(passages[0].energy_out, 1800 - 65e6 * area * 0.1, 0.1);
    EXPECT_NEAR(passages[1].exit, 2 + passages[1].energy_in / (350e6 * area), 1e-5);
    EXPECT_EQ(passages[1].energy_out, 0);

    const Buffer<Effect>& effects = hit(world, bullet).effects;
    EXPECT_EQ(
        std::count_if(effects.begin(), effects.end(), [](const Effect& e) { return e.kind == Effect::Kind::exit; }), 1);
    EXPECT_GT(world.part(PartId{2})->pieces, 1U);
}

TEST(Protection, APartABondAZoneOrATagKeepsDamageOff) {
    const Blast blast{.at = {0.5, 1, 0.5}, .radius = 0.8f, .energy = 1e7f, .cause = {.tags = tags::first_own}};
    for (u32 way = 0; way < 6; ++way) {
        World world = world_of_blocks(1, 2, 1);
        Status status;
        if (way == 0) status = world.set_damage_scale(first, 0);
        if (way == 1) status = world.set_damage_scale(block(1), block(0), 0);
        if (way == 2 || way == 5) world.add_zone({{0, 0.5f, 0}, {1, 1.5f, 1}}, 0);
        if (way == 3) world.set_immunity(first, tags::first_own);
        if (way == 4) world.set_immunity(first, tags::bullet);
        if (way == 5) world.remove(ZoneId{1});
        EXPECT_TRUE(status);
        EXPECT_EQ(hit(world, blast).islands_freed.size(), way < 4 ? 0U : 1U) << way;
    }
}

TEST(Parts, ChangeStateAtTheirThresholds) {
    World world =
        world_with({.shape = sites::structure(sites::grid_blocks(1, 10, 1)), .damaged_at = 0.15f, .user_data = 77});
    EXPECT_EQ(world.part(first)->def.user_data, 77U);
    EXPECT_TRUE(hit(world, Slice{{0, 9, 0}, {0, 1, 0}}).parts_changed.empty());
    EXPECT_EQ(hit(world, Slice{{0, 8, 0}, {0, 1, 0}}).parts_changed[0].state, PartState::damaged);
    EXPECT_EQ(hit(world, Slice{{0, 4, 0}, {0, 1, 0}}).parts_changed[0].state, PartState::broken);
    world.reset(first);
    world.step();
    EXPECT_EQ(world.events().parts_changed[0].state, PartState::intact);
    EXPECT_EQ(world.events().islands_removed.size(), 3U);
}

TEST(Commands, WithBadNumbersAreRefused) {
    const double nan = std::numeric_limits<double>::quiet_NaN();
    World world = world_of_blocks(2, 2, 2);
    const u64 before = world.hash();
    EXPECT_FALSE(world.submit(Blast{{nan, 0, 0}, 1, 1}));
    EXPECT_FALSE(world.submit(Blast{{2e6, 0, 0}, 1, 1}));
    EXPECT_FALSE(world.submit(Blast{{}, 0, 1}));
    EXPECT_FALSE(world.submit(Blast{{}, 1, 1e19f}));
    EXPECT_FALSE(world.submit(Bullet{{}, {0, 0, 0}, 1}));
    EXPECT_FALSE(world.submit(Slice{{}, {nan, 1, 0}}));
    EXPECT_FALSE(world.set_damage_scale(first, -1));
    EXPECT_EQ(world.add_anchor({{1, 0, 0}, {0, 1, 1}}), AnchorId{});
    EXPECT_EQ(world.add_part({}), PartId{});
    EXPECT_EQ(world.add_part({.shape = sites::solid(wall), .material = {.density = 0}}), PartId{});
    world.remove(PartId{9});
    world.remove(IslandId{9});
    world.break_bond(block(0), block(99));
    world.step();
    EXPECT_EQ(world.hash(), before);

    Shape shape;
    const std::vector<Box> too_many(limits::blocks + 1);
    EXPECT_EQ(make_shape(StructureDef{.blocks = too_many}, shape).error, Error::over_limit);
    EXPECT_EQ(make_shape(SolidDef{}, shape).error, Error::malformed);
}

TEST(Queries, SeeTheExactMatterWhereItIsNow) {
    World world =
        world_with({.shape = sites::solid(shapes::blocks(3, 3, 1, [](int x, int y, int) { return x != 1 || y == 0; })),
                    .loose = true});
    world.set_motion(world.bodies()[0], {{{10, 0, 0}}});
    const std::optional<RayHit> floor = world.cast_ray({11.5, 9, 0.5}, {0, -2, 0});
    ASSERT_TRUE(floor);
    EXPECT_NEAR(floor->distance, 8, 1e-6);
    EXPECT_EQ(floor->normal, (DVec3{0, 1, 0}));
    EXPECT_FALSE(world.cast_ray({11.5, 9, 0.5}, {0, -1, 0}, 7.9));
    EXPECT_FALSE(world.cast_ray({11.5, 2, 5}, {0, 0, -1}));
    EXPECT_TRUE(world.overlap_sphere({11.5, 2, 0.5}, 0.49).empty());
    EXPECT_EQ(world.overlap_sphere({11.5, 2, 0.5}, 0.51).size(), 1U);
    EXPECT_TRUE(world.overlap_box({11.5, 2, 0.5}, {0.49, 0.9, 5}).empty());
    EXPECT_EQ(world.overlap_box({10.5, 2, 0.5}, {0.1, 0.1, 0.1}).size(), 1U);
    EXPECT_EQ(world.cover({10.5, 2, 9}, {10.5, 2, -1}), 1);
    EXPECT_EQ(world.cover({11.5, 2, 9}, {11.5, 2, -1}), 0);
    EXPECT_NEAR(world.cover({11, 2, 9}, {11, 2, -1}), 0.5, 0.05);
}

TEST(Attachments, FollowTheirPieceAndHearWhenItFalls) {
    World world = world_with({.shape = sites::solid(wall)});
    const AttachmentId lamp = world.attach({1, 1.8, 0.35});
    EXPECT_EQ(world.attach({1, 1.8, 0.5}), AttachmentId{});
    EXPECT_TRUE(hit(world, breach).attachments_changed.empty());
    EXPECT_NE(world.attached_piece(lamp)->id.number, 0U);

    const AttachmentChanged fall = hit(world, Slice{{0, 1.5, 0}, {0, 1, 0}}).attachments_changed[0];
    EXPECT_TRUE(fall.id == lamp && fall.lost_support && !fall.piece_is_gone);
    world.remove(fall.island);
    world.step();
    EXPECT_TRUE(world.events().attachments_changed[0].piece_is_gone);
    EXPECT_FALSE(world.attached_piece(lamp));
}

}  // namespace
}  // namespace sunder::testing
