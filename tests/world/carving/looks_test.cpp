#include "base/trigonometry.h"
#include "slabs.h"
#include "support/counting_allocator.h"

// The meshes of carved solids: their attributes, their tiles and their size.

namespace sunder::testing {
namespace {

Vec2 uv_at(Vec3 at) {
    return {at.x + 2 * at.y, at.z - at.y};
}

TEST(Carving, TheOutsideKeepsItsAttributesAndTheLiningHasItsOwn) {
    Mesh ball = shapes::sphere(6);
    for (u32 vertex = 0; vertex < ball.positions.size(); ++vertex) {
        const Vec3 at = ball.positions[vertex];
        ball.uvs[1].push_back(uv_at(at));
        ball.colors.push_back({at.x, at.y, at.z, 1});
    }
    ball.materials.assign(ball.indices.size() / 3, 5);
    World world = world_with({.shape = sites::solid(ball), .placement = {{0, 0.9, 0}}});
    Random random(3);
    for (u32 round = 0; round < 40; ++round)
        hit(world, Carve{.at = DVec3{0, 1.9, 0} + random.direction() * 0.2, .radius = 0.1f});

    const MeshView mesh = world.mesh(standing);
    std::array<u32, 2> counts{};
    for (u32 corner = 0; corner < mesh.indices.size(); ++corner) {
        const u32 vertex = mesh.indices[corner];
        const Vec3 at = mesh.positions[vertex];
        EXPECT_NEAR(length(mesh.normals[vertex]), 1, 1e-5);
        EXPECT_NEAR(dot(mesh.normals[vertex], xyz(mesh.tangents[vertex])), 0, 1e-4);
        ++counts[mesh.materials[corner / 3] == 5 ? 0 : 1];
        if (mesh.materials[corner / 3] == 5) {
            EXPECT_NEAR(mesh.uvs[1][vertex].x, uv_at(at).x, 1e-4);
            EXPECT_NEAR(mesh.uvs[1][vertex].y, uv_at(at).y, 1e-4);
            EXPECT_LT(length(xyz(mesh.colors[vertex]) - at), 1e-4);
            EXPECT_GT(dot(mesh.normals[vertex], normalized(at)), 0.9999);
        } else {
            EXPECT_EQ(mesh.materials[corner / 3], 1);
            EXPECT_EQ(xyz(mesh.colors[vertex]), (Vec3{1, 1, 1}));
        }
    }
    EXPECT_GT(lesser(counts[0], counts[1]), 300U);
}

TEST(Carving, ASphereIsSmoothAndItsRimIsSharp) {
    World world = world_with_slab();
    const Vec3 center{2, 1.5f, 0.5f};
    hit(world, Carve{.at = to_double(center), .radius = 0.3f});
    const MeshView mesh = world.mesh(standing);
    for (u32 corner = 0; corner < mesh.indices.size(); ++corner) {
        const Vec3 normal = mesh.normals[mesh.indices[corner]];
        const Vec3 inward = center - mesh.positions[mesh.indices[corner]];
        if (mesh.materials[corner / 3] == 0) {
            EXPECT_EQ(largest(abs(normal)), 1);
        } else {
            EXPECT_GT(dot(normal, normalized(inward)), 0.9999);
            EXPECT_NEAR(length(inward), 0.3, concrete.least_size / 16);
        }
    }
}

TEST(Carving, ACutThroughALeafTakesTheLookOfTheLeaf) {
    const std::array<MaterialId, 1> cutouts{0};
    Shape leaf;
    ASSERT_TRUE(make_shape(SolidDef{.box = {{0, 0, 0}, {1, 1, 0.002f}}, .cutouts = cutouts}, leaf));
    World world = world_with({.shape = leaf, .loose = true});
    hit(world, box_between({0.25, 0.25, -1}, {0.75, 0.75, 1}));
    EXPECT_NEAR(area_of_material(world.part_mesh(PartId{1}).mesh.view(), 0), 1.5 + 6 * 0.002, 1e-6);
}

TEST(Carving, ACarveChangesOnlyTheTilesNearIt) {
    World world = world_with_slab();
    Random random(1);
    for (u32 round = 0; round < 200; ++round)
        hit(world, Carve{.at = random.in_box({0, 0, 0.5}, {4, 3, 0.5}), .radius = 0.05f});
    const Events events = hit(world, Carve{.at = {2, 1.5, 0.48}, .radius = 0.05f});
    std::size_t changed = 0;
    for (const MeshChanged& mesh : events.meshes_changed) changed += world.mesh(mesh.id).materials.size();
    EXPECT_GT(changed, 0U);
    EXPECT_LT(changed, standing_triangles(world) / 16);

    const std::vector<MeshId> tiles(world.meshes(ground).begin(), world.meshes(ground).end());
    std::array<std::size_t, 2> sums{};
    for (const MeshId tile : tiles) {
        EXPECT_LE(world.mesh(tile).materials.size(), 192U);
        sums[0] += world.mesh(tile).indices.size();
        sums[1] += world.colliders(tile).triangle_indices.size();
    }
    EXPECT_EQ(sums[0], 3 * standing_triangles(world));
    EXPECT_EQ(sums[1], sums[0]);
}

TEST(Carving, AFaceThatIsCarvedOverAndOverStaysSmallAndWithinTheTolerance) {
    constexpr double radius = 0.05;
    World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {2, 2, 0.3f}}), .material = concrete});
    Random random(2);
    std::vector<DVec3> pits;
    while (pits.size() < 800) {
        pits.push_back(random.in_box({0.8, 0.8, 0.3}, {1.2, 1.2, 0.3}));
        hit(world, Carve{.at = pits.back(), .radius = radius});
        if (pits.size() % 100 == 0) {
            EXPECT_LT(standing_triangles(world), 2000U);
        }
    }

    const MeshView mesh = world.mesh(standing);
    for (u32 triangle = 0; triangle < mesh.materials.size(); ++triangle) {
        if (mesh.materials[triangle] == 0) continue;
        const auto corner = [&](u32 k) { return to_double(mesh.positions[mesh.indices[3 * triangle + k]]); };
        const DVec3 middle = (corner(0) + corner(1) + corner(2)) * (1.0 / 3);
        for (const DVec3 at : {corner(0), (corner(0) + corner(1)) * 0.5, middle}) {
            double nearest = 1;
            for (const DVec3 pit : pits) nearest = lesser(nearest, length(at - pit));
            ASSERT_NEAR(nearest, radius, concrete.least_size / 4);
        }
    }
}

// A bar is worn away from one end, at a millimetre a carve.
TEST(Carving, DiggingOnTakesNoMoreTrianglesOrMemory) {
    CountingAllocator allocator;
    World world = world_with({.shape = sites::solid(Box{{0, 0, 0}, {0.2f, 0.2f, 2}}), .material = concrete},
                             {.allocator = &allocator});
    Random random(4);
    std::array<std::size_t, 2> triangles{}, bytes{};
    for (u32 round = 0; round < 1500; ++round) {
        const double z = 2 - 0.001 * round;
        hit(world, Carve{.at = random.in_box({-0.03, -0.03, z}, {0.23, 0.23, z}), .radius = 0.05f});
        for (const IslandId body : world.bodies()) world.remove(body);
        world.step();
        const u32 half = round < 500 ? 0 : 1;
        triangles[half] = greater(triangles[half], standing_triangles(world));
        bytes[half] = greater(bytes[half], allocator.bytes);
    }
    EXPECT_NEAR(closed_volume(world), 0.02, 0.003);
    EXPECT_LT(triangles[1], triangles[0] * 3 / 2);
    EXPECT_LT(bytes[1], bytes[0] * 3 / 2);
}

}  // namespace
}  // namespace sunder::testing
