#include "sunder/asset.h"

#include "world/saving/envelope.h"
#include "worlds.h"

namespace sunder::testing {
namespace {

constexpr PartId first_part{1};

Mesh box_mesh(const Box& box) {
    Mesh mesh = shapes::box();
    const Box own = bounds_of(mesh.positions);
    for (Vec3& p : mesh.positions) {
        p = {p.x == own.min.x ? box.min.x : box.max.x, p.y == own.min.y ? box.min.y : box.max.y,
             p.z == own.min.z ? box.min.z : box.max.z};
    }
    return mesh;
}

Shape baked(const BakeDef& def) {
    Workspace workspace;
    Shape shape;
    EXPECT_TRUE(bake(def, workspace, shape));
    return shape;
}

/// 2 × 2 × 1 m, in levels of 4, 4 and 4.
Shape baked_wall(BakeDef def = {}, float last_threshold = 1) {
    const Mesh mesh = box_mesh({{0, 0, 0}, {2, 2, 1}});
    const std::array<LevelDef, 3> levels{{{{.pieces = 4}}, {{.pieces = 4}}, {{.pieces = 4}, last_threshold}}};
    const std::array<ChunkSource, 1> sources{{{mesh.view(), levels}}};
    def.sources = sources;
    return baked(def);
}

BakeInfo info_of(const Shape& shape) {
    return describe(shape).value_or(BakeInfo{});
}

double total_volume(const World& world) {
    double volume = world.removed_volume() + measure::volume(world.mesh({first_part, ground}));
    EXPECT_EQ(measure::open_edges(world.mesh({first_part, ground})), 0U);
    for (const IslandId body : world.bodies()) {
        EXPECT_FALSE(world.colliders(body).hulls.empty());
        volume += measure::volume(world.mesh({first_part, body}));
    }
    return volume;
}

double inner_bond_area(const World& world) {
    double area = 0;
    for (const BondInfo& bond : world.bonds(first_part)) area += bond.b.part == first_part ? bond.area : 0;
    return area;
}

TEST(Baking, MakesLevelsWhoseBondsAreAllTheFacesThatTheirChunksShare) {
    for (const bool clusters_upward : {false, true}) {
        for (u32 level = 1; level <= 3; ++level) {
            const Shape shape = baked_wall({.clusters_upward = clusters_upward, .support_level = level});
            const BakeInfo info = info_of(shape);
            ASSERT_EQ(info.chunks.size(), 4U);
            EXPECT_EQ(info.chunks[1], 4U);
            EXPECT_NEAR(info.leaves, 64, 2);
            EXPECT_EQ(info.groups, 1U);

            const World world = world_with({.shape = shape});
            EXPECT_TRUE(world.bodies().empty());
            EXPECT_EQ(world.mesh({first_part, ground}).indices.size(), 36U);
            if (clusters_upward && level < 3) continue;
            const double cut_faces = measure::area(world.part_mesh(first_part).mesh.view()) - 16;
            EXPECT_NEAR(2 * inner_bond_area(world) / cut_faces, 1, 1e-4);
        }
    }
}

TEST(Baking, RefusesWhatItCannotDo) {
    const Mesh mesh = shapes::box();
    Workspace workspace;
    Shape shape;
    const auto error_of = [&](const std::vector<LevelDef>& levels) {
        const std::array<ChunkSource, 1> sources{{{mesh.view(), levels}}};
        return bake({.sources = sources}, workspace, shape).error;
    };
    EXPECT_EQ(bake({}, workspace, shape).error, Error::empty);
    EXPECT_EQ(error_of({{{.pieces = 400}}, {{.pieces = 400}}}), Error::over_limit);
    EXPECT_EQ(error_of(std::vector<LevelDef>(9, {{.pieces = 2}})), Error::over_limit);
    EXPECT_EQ(error_of({{{}, 0}}), Error::malformed);
    EXPECT_TRUE(shape.empty());
}

TEST(BakedParts, OpenOnlyWhereTheyAreHitAndKeepTheirBonds) {
    const Shape shape = baked_wall();
    World world = world_with({.shape = shape});
    EXPECT_EQ(world.pieces(first_part).size(), 1U);
    hit(world, Blast{{2, 2, 1}, 0.1f, 1e4f});
    EXPECT_GE(world.pieces(first_part).size(), 10U);
    EXPECT_LE(world.pieces(first_part).size(), 20U);
    hit(world, Blast{{0, 0, 0}, 0.1f, 1e4f});
    ASSERT_TRUE(world.bodies().empty());
    EXPECT_NEAR(2 * inner_bond_area(world) / (measure::area(world.part_mesh(first_part).mesh.view()) - 16), 1, 1e-3);
    EXPECT_EQ(world.mesh({first_part, ground}).indices.size(), 36U);

    hit(world, Blast{{2, 2, 0.5}, 1, 1e7f});
    EXPECT_GE(world.bodies().size(), 5U);
    EXPECT_GT(standing_volume(world), 2);
    EXPECT_NEAR(total_volume(world), 4, 1e-4);
}

TEST(BakedParts, StopAtALevelWhoseThresholdIsNotMetAndAtLeavesThatDoNotBreak) {
    const auto smallest_after = [](const Shape& shape, float energy) {
        World world = world_with({.shape = shape});
        for (u32 round = 0; round < 2; ++round) hit(world, Blast{{1, 1, 0.5}, 3, energy});
        EXPECT_NEAR(total_volume(world), 4, 1e-4);
        return world.pieces(first_part).size();
    };
    EXPECT_EQ(smallest_after(baked_wall({}, 1000), 1e7f), 16U);
    EXPECT_EQ(smallest_after(baked_wall(), 1e7f), info_of(baked_wall()).leaves);
    EXPECT_GT(smallest_after(baked_wall({.leaves_break = true}), 1e7f), 500U);
}

TEST(BakedParts, BondAnArtistsPartsAcrossTheirMargin) {
    const std::array<Mesh, 3> meshes{box_mesh({{0, 0, 0}, {1, 1, 1}}), box_mesh({{0, 1.002f, 0}, {1, 2, 1}}),
                                     box_mesh({{0, 2.01f, 0}, {1, 3, 1}})};
    const std::array<ChunkSource, 3> sources{{{meshes[0].view()}, {meshes[1].view()}, {meshes[2].view()}}};
    const Shape shape = baked({.sources = sources});
    EXPECT_EQ(info_of(shape).groups, 2U);
    EXPECT_EQ(info_of(baked({.sources = sources, .holds_together = true})).groups, 1U);
    World world = world_with({.shape = shape});
    EXPECT_NEAR(standing_volume(world), 1.998, 1e-5);
    hit(world, Carve{.at = {0.5, 0.5, 0.5}, .radius = 0.1f});
    EXPECT_EQ(world.bodies().size(), 2U);
}

TEST(BakedParts, HoldACrumbThatIsTooSmallForAContact) {
    const auto groups_with = [](float height) {
        const std::array<Mesh, 2> meshes{box_mesh({{0, 0, 0}, {1, 1, 1}}),
                                         box_mesh({{0.5f, height, 0.5f}, {0.504f, height + 0.004f, 0.51f}})};
        const std::array<ChunkSource, 2> sources{{{meshes[0].view()}, {meshes[1].view()}}};
        return info_of(baked({.sources = sources})).groups;
    };
    EXPECT_EQ(groups_with(1.002f), 1U);
    EXPECT_EQ(groups_with(1.004f), 2U);
}

TEST(BakedParts, GoThroughTheirDamageStatesAsFarAsAHitPaysFor) {
    const std::array<Mesh, 3> meshes{box_mesh({{0, 0, 0}, {1, 3, 1}}), box_mesh({{0, 0, 0}, {1, 2, 1}}),
                                     box_mesh({{0, 0, 0}, {1, 1, 1}})};
    const std::array<DamageState, 2> states{{{meshes[0].view(), 100}, {meshes[1].view(), 200}}};
    const std::array<ChunkSource, 1> sources{{{meshes[2].view()}}};
    World world = world_with({.shape = baked({.sources = sources, .states = states})});

    // Concrete breaks at 120 J/m², and 1% of a blast goes into cracks.
    const auto blast = [&](float times) {
        hit(world, Blast{.at = {0.5, 0.9, 1}, .radius = 0.1f, .energy = times * 1508, .core = 1});
    };
    blast(60);
    EXPECT_NEAR(standing_volume(world), 3, 1e-6);
    blast(60);
    EXPECT_NEAR(standing_volume(world), 2, 1e-6);
    EXPECT_NEAR(world.removed_volume(), 1, 1e-6);
    EXPECT_EQ(world.events().parts_changed[0].state, PartState::damaged);
    world.reset();
    blast(310);
    EXPECT_NEAR(standing_volume(world), 1, 1e-6);
}

TEST(Parts, BondAcrossTheirOwnGap) {
    World world = world_of_blocks(1, 1, 1);
    const Shape block = sites::structure(sites::grid_blocks(1, 1, 1));
    world.add_part({.shape = block, .placement = {{0, 1.004, 0}}, .contact_gap = 0.005f});
    world.add_part({.shape = block, .placement = {{0, 2.008, 0}}});
    world.add_part({.shape = block, .placement = {{0, 3.012, 0}}});
    world.step();
    EXPECT_NEAR(standing_volume(world), 3, 1e-6);
}

Asset wall_asset() {
    return {{{.shape = baked_wall({.support_level = 1, .leaves_break = true}), .material = stone}},
            {{{-1, -1, -1}, {3, 0, 2}}},
            {1, 2, 3}};
}

TEST(Assets, ComeBackFromTheirFileAndTheirInstancesCanBeSaved) {
    const Asset asset = wall_asset();
    Buffer<u8> file;
    ASSERT_TRUE(write_asset(asset, file));
    Asset read;
    ASSERT_TRUE(read_asset(file, "wall", read));
    EXPECT_EQ(read.parts[0].shape.name(), "wall#0");
    EXPECT_EQ(read.extra, asset.extra);

    const auto damaged = [](const Asset& own) {
        World world;
        EXPECT_EQ(add_instance(world, own), first_part);
        EXPECT_EQ(add_instance(world, own, {{10, 5, 0}, {0, 0.6, 0, 0.8}}), PartId{2});
        hit(world, Blast{{2, 2, 0.5}, 0.6f, 1e6f});
        hit(world, Blast{{1.6, 1.6, 0.5}, 0.6f, 1e6f});
        hit(world, Slice{{0, 1, 0}, {0.2, 1, 0}, 3});
        return world;
    };
    World world = damaged(read);
    EXPECT_EQ(world.hash(), damaged(asset).hash());
    EXPECT_NEAR(total_volume(world), 4, 1e-4);
    EXPECT_EQ(world.piece({PartId{2}, 0}).value_or(PieceInfo{{}, IslandId{1}, {}, 0}).island, ground);

    Buffer<u8> snapshot;
    EXPECT_TRUE(world.save(snapshot));
    World loaded;
    loaded.add_shape(read.parts[0].shape);
    ASSERT_TRUE(loaded.load(snapshot));
    for (World* own : {&world, &loaded}) hit(*own, Blast{{0, 0.5, 0.5}, 0.6f, 1e6f});
    EXPECT_EQ(loaded.hash(), world.hash());
}

TEST(Assets, ThatAreDamagedOrNewerAreRefusedAndChangeNothing) {
    Buffer<u8> file;
    ASSERT_TRUE(write_asset(wall_asset(), file));
    Asset out;
    EXPECT_EQ(read_asset(std::span(file).first(file.size() / 2), {}, out).error, Error::damaged);
    Buffer<u8> altered = file;
    altered.resize(file.size() - 200);
    end_envelope(altered);
    EXPECT_EQ(read_asset(altered, {}, out).error, Error::damaged);
    file[4] = 2;
    file.resize(file.size() - 8);
    end_envelope(file);
    EXPECT_EQ(read_asset(file, {}, out).error, Error::newer);
    EXPECT_TRUE(out.parts.empty());
    EXPECT_EQ(write_asset({}, file).error, Error::empty);
}

}  // namespace
}  // namespace sunder::testing
