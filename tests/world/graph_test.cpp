#include "worlds.h"

namespace sunder::testing {
namespace {

TEST(Bonding, PartsThatTouchOverAnAreaAreBondedInAnyOrderOfBuilding) {
    World world;
    const PartId slab = world.add_part({.shape = sites::solid(Box{{-0.5f, 3, -0.5f}, {1.5f, 4, 0.5f}})});
    world.add_part({.shape = sites::structure(sites::grid_blocks(1, 3, 1))});
    world.add_anchor(sites::floor);
    world.step();
    EXPECT_TRUE(world.bodies().empty());
    ASSERT_EQ(world.bonds(slab).size(), 1U);
    const BondInfo bond = world.bonds(slab)[0];
    EXPECT_NEAR(bond.area, 0.5, 1e-5);
    EXPECT_LT(length(bond.centroid - Vec3{0.5f, 3, 0.25f}), 1e-5);
    EXPECT_EQ(bond.normal, (Vec3{0, -1, 0}));
    EXPECT_NEAR(bond.section.xx, 0.5 / 12, 3e-4);
    EXPECT_NEAR(bond.section.zz, 0.125 / 12, 1e-4);
}

TEST(Bonding, AnEdgeOrAGapIsNoBond) {
    for (const DVec3 offset : {DVec3{1, 1, 0}, DVec3{1, 1, 1}, DVec3{0, 1.001, 0}, DVec3{200, 0, 0}}) {
        World world = world_of_blocks(1, 1, 1);
        world.add_part({.shape = sites::solid(Box{{0, 0, 0}, {1, 1, 1}}), .placement = {offset}});
        world.step();
        EXPECT_EQ(world.bodies().size(), 1U);
    }
    EXPECT_EQ(world_with({.shape = sites::structure({{{0, 0, 0}, {1, 1, 1}}, {{1, 1, 0}, {2, 2, 1}}})}).bodies().size(),
              1U);
}

TEST(Bonding, ATurnedPartBondsByItsTurnedFace) {
    const Transform on_its_side{{5, 0, 0}, {0, 0, std::sqrt(0.5), std::sqrt(0.5)}};
    const World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {1, 3, 2}}), .placement = on_its_side});
    ASSERT_EQ(world.bonds(PartId{1}).size(), 1U);
    EXPECT_NEAR(world.bonds(PartId{1})[0].area, 6, 1e-4);
    const Mass mass = world.island(ground)->mass;
    EXPECT_LT(length(mass.centroid - DVec3{3.5, 0.5, 1}), 1e-6);
    EXPECT_NEAR(mass.inertia.xx, 2400 * 6 * (1 + 4) / 12.0, 0.1);
}

TEST(Islands, ABrokenBondThatFreesNothingCostsLittle) {
    World world = world_of_blocks(20, 20, 20);
    world.break_bond(block(4210), block(4211), 9);
    EXPECT_LT(world.step().pieces_searched, 30U);
    ASSERT_EQ(world.events().bonds_broken.size(), 1U);
    EXPECT_EQ(world.events().bonds_broken[0].who, 9U);
    EXPECT_TRUE(world.events().meshes_changed.empty());
}

TEST(Islands, RemovingTheAnchorFreesEverythingAndAHandMadeBondHolds) {
    World world = world_of_blocks(1, 3, 1);
    const AnchorId hook = world.add_anchor({{5, 5, 5}, {6, 6, 6}});
    ASSERT_TRUE(world.add_bond(block(2), {{}, static_cast<u32>(hook)}, {0.5, 3, 0.5}, 0.01f));
    world.remove(AnchorId{1});
    world.step();
    EXPECT_TRUE(world.bodies().empty());
    world.remove(hook);
    world.step();
    EXPECT_EQ(free_volumes(world), std::vector<double>{3});
}

TEST(Islands, AFreedIslandHasItsMassAndItsParentsVelocity) {
    World world = world_with({.shape = sites::structure(sites::grid_blocks(3, 1, 1)), .loose = true});
    const IslandId parent = world.events().islands_freed[0].id;
    world.set_motion(parent, {{{0, 10, 0}}, {1, 0, 0}, {0, 0, 2}});
    world.break_bond(block(1), block(2), 5);
    world.step();

    ASSERT_EQ(world.events().islands_freed.size(), 1U);
    const IslandFreed& freed = world.events().islands_freed[0];
    EXPECT_EQ(freed.parent, parent);
    EXPECT_EQ(freed.who, 5U);
    EXPECT_EQ(freed.mass.kilograms, 2400);
    EXPECT_NEAR(freed.mass.inertia.yy, 2400 / 6.0, 1e-6);
    EXPECT_EQ(freed.motion.pose.position.y, 10);
    EXPECT_EQ(freed.motion.velocity, (DVec3{1, 2, 0}));
    ASSERT_EQ(world.events().islands_changed.size(), 1U);
    EXPECT_EQ(world.island(parent)->motion.velocity, (DVec3{1, -1, 0}));
    EXPECT_NEAR(world.island(parent)->mass.inertia.yy, 4800 * (4 + 1) / 12.0, 1e-6);
}

TEST(Islands, ABodyIsHitWhereItHasMovedToAndNotWhereItWas) {
    World world = world_with({.shape = sites::structure(sites::grid_blocks(3, 1, 1)), .loose = true});
    world.set_motion(world.bodies()[0], {{{0, 10, 0}, {0, 0, std::sqrt(0.5), std::sqrt(0.5)}}});
    EXPECT_TRUE(hit(world, Carve{.at = {1.5, 0.5, 0.5}, .radius = 0.3f}).effects.empty());
    hit(world, Carve{.at = {-0.5, 11.5, 0.5}, .radius = 0.3f});
    EXPECT_EQ(free_volumes(world), (std::vector<double>{1, 1}));
}

TEST(Rendering, AnIntactStructureHasNoHiddenFacesAndABrokenOneHasAPieceOnEachVertex) {
    World world = world_of_blocks(3, 2, 2);
    EXPECT_TRUE(world.part(PartId{1})->is_pristine);
    const Shape apart = sites::structure({{{0, 5, 0}, {1, 6, 1}}, {{2, 5, 0}, {3, 6, 1}}});
    EXPECT_FALSE(world_with({.shape = apart}).part(PartId{1})->is_pristine);
    EXPECT_DOUBLE_EQ(measure::area(world.mesh({PartId{1}, ground})), 32);

    hit(world, Slice{{0, 1, 0}, {0, 1, 0}});
    EXPECT_FALSE(world.part(PartId{1})->is_pristine);
    const PartMesh& whole = world.part_mesh(PartId{1});
    ASSERT_EQ(whole.vertex_pieces.size(), 12U * 24);
    for (u32 vertex = 0; vertex < whole.vertex_pieces.size(); ++vertex) {
        const float y = whole.mesh.positions[vertex].y;
        EXPECT_TRUE(whole.islands[whole.vertex_pieces[vertex]] == ground ? y <= 1 : y >= 1);
    }
}

}  // namespace
}  // namespace sunder::testing
