#include "base/transform.h"
#include "base/trigonometry.h"
#include "slabs.h"
#include "support/grounds.h"

// What each tool takes from a solid.

namespace sunder::testing {
namespace {

constexpr Rotation tilt{0.36, 0.48, 0, 0.8};

template <class Tool>
double volume_taken(const Tool& tool) {
    World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {4, 4, 4}})});
    hit(world, tool);
    EXPECT_NEAR(closed_volume(world) + world.removed_volume(), 64, 1e-5);
    return world.removed_volume();
}

TEST(Carving, BoxesAreExactAndLeaveFewTriangles) {
    World world = world_with_slab();
    hit(world, box_between({1, -1, -1}, {2, 2, 1}));
    hit(world, box_between({1.5, 1, -1}, {3, 1.5, 1}));
    EXPECT_NEAR(closed_volume(world), (12 - 2 - 0.5) * 0.5, 1e-6);
    EXPECT_NEAR(area_of_material(world.mesh(standing), 1), 7 * 0.5, 1e-5);
    EXPECT_LT(standing_triangles(world), 80U);
    EXPECT_NEAR(volume_taken(Carve{.at = {2, 2, 2}, .half_size = {0.5, 0.25, 1}, .rotation = tilt}), 1, 1e-5);
}

TEST(Carving, RoundToolsKeepTheirVolumes) {
    for (const float radius : {0.02f, 0.1f, 0.3f, 1.5f}) {
        const double ball = 4 * pi / 3 * radius * radius * radius;
        EXPECT_NEAR(volume_taken(Carve{.at = {2, 2, 2}, .radius = radius}) / ball, 1, 0.003);
        EXPECT_NEAR(volume_taken(Carve{.at = {2, 4, 2}, .radius = radius}) / ball, 0.5, 0.002);
    }
    EXPECT_NEAR(volume_taken(Carve{.at = {2, 2, -1}, .radius = 0.5f, .to = DVec3{2, 2, 5}}), pi, 1e-4);
    EXPECT_NEAR(volume_taken(Carve{{2, 2, 2}, {0.5, 0.5, 0.5}, 0.25f}), 1 + 1.5 + 3 * pi / 16 + pi / 48, 1e-3);
}

TEST(Carving, APrismMayBeConcaveAndHaveHoles) {
    const std::array<Vec2, 6> ell{{{0.3f, 0.3f}, {0.3f, 2.3f}, {1.3f, 2.3f}, {1.3f, 1.3f}, {3.3f, 1.3f}, {3.3f, 0.3f}}};
    const std::array<Vec2, 3> hole{{{2, 0.5f}, {3, 0.5f}, {2.5f, 1}}};
    const std::array<Ring, 2> rings{ell, hole};
    World world = world_with_slab();
    hit(world, Cutout{rings});
    EXPECT_NEAR(standing_volume(world), (12 - 4) * 0.5, 1e-5);
    ASSERT_EQ(free_volumes(world).size(), 1U);
    EXPECT_NEAR(free_volumes(world)[0], 0.25 * 0.5, 1e-5);
    EXPECT_NEAR(closed_volume(world), 4.125, 1e-5);
    EXPECT_NEAR(area_of_material(world.mesh(standing), 1), 10 * 0.5, 1e-4);
    EXPECT_NEAR(volume_taken(Cutout{rings, {{0.3, 1, 2}, {0.1, 0, 0, 0.995}}, 0.5f}), 3.75, 1e-4);
}

TEST(Carving, ARingOfManyCornersLeavesNoFins) {
    for (const u32 points : {7U, 60U}) {
        std::vector<Vec2> star;
        for (u32 corner = 0; corner < 2 * points; ++corner) {
            const DVec2 at = on_circle(0.5 * corner / points) * (corner % 2 == 0 ? 1.25 : 0.75);
            star.push_back({static_cast<float>(at.x), static_cast<float>(at.y)});
        }
        const std::array<Ring, 1> rings{star};
        World world = world_with_slab();
        hit(world, Cutout{rings, {{2, 1.5, 0}}});
        const DVec2 step = on_circle(0.5 / points);
        EXPECT_NEAR(closed_volume(world), (12 - points * 1.25 * 0.75 * step.y) * 0.5, 1e-5);
        const double side = std::sqrt(1.25 * 1.25 + 0.75 * 0.75 - 2 * 1.25 * 0.75 * step.x);
        EXPECT_NEAR(area_of_material(world.mesh(standing), 1), points * side, 1e-3);
        EXPECT_TRUE(world.bodies().empty());
    }
}

TEST(Carving, AConvexBrushIsGivenByPointsOrPlanes) {
    const std::array<Vec3, 7> octahedron{{{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {}}};
    EXPECT_NEAR(volume_taken(ConvexCarve{.points = octahedron, .placement = {{2, 2, 2}, tilt}}), 4.0 / 3, 1e-5);
    const std::array<Plane, 1> corner{{{{-2, -2, -2}, -21}}};
    EXPECT_NEAR(volume_taken(ConvexCarve{corner}), 1.5 * 1.5 * 1.5 / 6, 1e-5);
    const std::array<Plane, 1> lower_half{{{{0, 3, 0}, 0}}};
    EXPECT_NEAR(volume_taken(ConvexCarve{lower_half, octahedron, {{2, 2, 2}}}), 2.0 / 3, 1e-5);
}

TEST(Carving, AConvexBrushCutsTheOtherKindsToo) {
    const std::array<Plane, 2> wedge{{{{-1, -1, 0}, -4.75}, {{0, -1, 0}, -1}}};
    World sheet = world_with({.shape = sites::panel(4, 3, 0.1f)});
    hit(sheet, ConvexCarve{wedge});
    EXPECT_NEAR(sheet.removed_volume(), 2.5 * 0.1, 1e-5);
    World blocks = world_of_blocks(4, 3, 1);
    hit(blocks, ConvexCarve{wedge});
    EXPECT_NEAR(blocks.removed_volume(), 3, 1e-9);

    World cells = world_with({.shape = grounds::voxels({.box = {{}, {4, 3, 1}}, .cell = 1})});
    hit(cells, ConvexCarve{wedge});
    EXPECT_NEAR(cells.removed_volume(), 3, 1e-9);
}

TEST(Carving, ABadBrushIsRefused) {
    World world = world_with_slab();
    const std::array<Vec3, 4> flat{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}}};
    const std::array<Plane, 2> apart{{{{1, 0, 0}, 1}, {{-1, 0, 0}, -2}}};
    const std::array<Plane, 1> aimless{{{{0, 0, 0}, 1}}};
    const std::array<Vec3, 1> wild{{{std::numeric_limits<float>::infinity(), 0, 0}}};
    const std::vector<Plane> many(limits::planes + 1, {{1, 0, 0}, 1});
    EXPECT_EQ(world.submit(ConvexCarve{}).error, Error::empty);
    EXPECT_EQ(world.submit(ConvexCarve{.points = flat}).error, Error::empty);
    EXPECT_EQ(world.submit(ConvexCarve{.points = std::span(flat).first(1)}).error, Error::empty);
    EXPECT_EQ(world.submit(ConvexCarve{apart}).error, Error::empty);
    EXPECT_EQ(world.submit(ConvexCarve{aimless}).error, Error::malformed);
    EXPECT_EQ(world.submit(ConvexCarve{.points = wild}).error, Error::malformed);
    EXPECT_EQ(world.submit(ConvexCarve{many}).error, Error::over_limit);
    EXPECT_TRUE(world.is_idle());
}

TEST(Carving, ACarveThatMissesOrOnlyTouchesChangesNothing) {
    World world = world_with_slab();
    const Carve pit{.at = {1.1, 1.2, 0.5}, .radius = 0.3f};
    const Carve window{.at = {3, 1.7, 0.3}, .half_size = {0.3, 0.4, 1}, .rotation = tilt};
    const auto expect_miss = [&](const Carve& carve) {
        const u64 before = world.hash();
        const Events& events = hit(world, carve);
        EXPECT_TRUE(events.meshes_changed.empty() && events.effects.empty() && events.bounds_changed.empty());
        EXPECT_EQ(world.hash(), before);
    };
    expect_miss({.at = {4.2, 3.2, 0.7}, .radius = 0.3f});
    expect_miss(box_between({1, 1, 0.5}, {2, 2, 1}));
    expect_miss(box_between({4, 3, 0}, {5, 4, 1}));
    expect_miss(box_between({1, 1, -1}, {1, 2, 1}));
    EXPECT_TRUE(world.part(PartId{1})->is_pristine);
    hit(world, pit);
    hit(world, window);
    expect_miss(pit);
    expect_miss(window);
    expect_miss({.at = pit.at, .radius = 0.1f});
}

// Every face of every box lies in faces of the solid and of other boxes.
TEST(Carving, BoxesOnALatticeTakeExactlyTheirCells) {
    for (u64 seed = 0; seed < 12; ++seed) {
        const Transform placement = seed % 2 == 0 ? Transform{} : Transform{{7, 3, -5}, tilt};
        constexpr double side = 0.3;
        World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {1.8f, 1.8f, 1.8f}}), .placement = placement});
        std::array<bool, 216> is_gone{};
        Random random(seed);
        for (u32 round = 0; round < 30; ++round) {
            std::array<u32, 6> box{};
            for (u32 axis = 0; axis < 3; ++axis) {
                box[axis] = random.below(6);
                box[axis + 3] = box[axis] + 1 + random.below(3);
            }
            for (u32 cell = 0; cell < 216; ++cell) {
                const auto holds = [&](u32 axis, u32 at) { return at >= box[axis] && at < box[axis + 3]; };
                is_gone[cell] = is_gone[cell] || (holds(0, cell % 6) && holds(1, cell / 6 % 6) && holds(2, cell / 36));
            }
            Carve carve = box_between(to_double(Vector3<u32>{box[0], box[1], box[2]}) * side,
                                      to_double(Vector3<u32>{box[3], box[4], box[5]}) * side);
            carve.at = Frame(placement).apply(carve.at);
            carve.rotation = placement.rotation;
            hit(world, carve);
        }
        const Mesh left = shapes::blocks(6, 6, 6, [&](int x, int y, int z) { return !is_gone[x + 6 * y + 36 * z]; });
        EXPECT_NEAR(closed_volume(world), measure::volume(left.view()) * side * side * side, 1e-4) << seed;
        EXPECT_NEAR(measure::area(world.part_mesh(PartId{1}).mesh.view()), measure::area(left.view()) * side * side,
                    1e-3)
            << seed;
    }
}

TEST(Carving, AShelterIsSpared) {
    World world = world_with_slab();
    world.add_zone({{1.5f, 0, -1}, {2, 1.5f, 1}}, 0);
    hit(world, box_between({1, 1, -1}, {3, 2, 1}));
    EXPECT_NEAR(closed_volume(world), (12 - 2 + 0.25) * 0.5, 1e-5);
    world.set_immunity(PartId{1}, tags::carve);
    EXPECT_TRUE(hit(world, Carve{.at = {0, 3, 0}, .radius = 1}).meshes_changed.empty());
}

}  // namespace
}  // namespace sunder::testing
