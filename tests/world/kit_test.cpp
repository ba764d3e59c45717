#include "sunder/kit.h"

#include <set>

#include "base/transform.h"
#include "support/grounds.h"
#include "worlds.h"

namespace sunder::testing {
namespace {

constexpr Rotation quarter_turn{0, 0.70710678f, 0, 0.70710678f};
constexpr Rotation askew{0.2, 0.4, 0.4, 0.8};

Shape baked_box() {
    const Mesh mesh = shapes::box({0, 0, 0}, {2, 1, 0.5f});
    const std::array<LevelDef, 1> levels{{{{.pieces = 5}}}};
    const std::array<ChunkSource, 1> sources{{{mesh.view(), levels}}};
    Workspace workspace;
    Shape shape;
    EXPECT_TRUE(bake({.name = "baked", .sources = sources, .support_level = 1}, workspace, shape));
    return shape;
}

/// A gable with a window, a poster and a hook.
Shape gable() {
    const std::array<Vec2, 4> wall{{{0, 0}, {3, 0}, {3, 1.5f}, {0, 2.5f}}};
    const std::array<Vec2, 4> window = sites::rectangle(0.5f, 0.5f, 1, 1.5f);
    const std::array<Ring, 2> outline{wall, window};
    const Mesh hook = shapes::box({2, 1, 0.1f}, {2.1f, 1.1f, 0.2f});
    const std::array<Decal, 1> decals{{{.place = {{1.5f, 0.25f}, {2.5f, 0.75f}}, .material = 4}}};
    const std::array<Fitting, 1> fittings{{{{2, 1}, hook.view()}}};
    return sites::surface(
        {.name = "gable", .outline = outline, .thickness = 0.1f, .decals = decals, .fittings = fittings});
}

/// Steps of two substances, across the border of a brick.
Shape stairs() {
    std::vector<Voxel> voxels;
    for (i32 cell = 0; cell < 21 * 5; ++cell) {
        const Int3 place{cell % 21, cell / 21, 2};
        if (place.y <= place.x / 4) voxels.push_back({place, static_cast<u8>(1 + place.y % 2)});
    }
    const std::array<Substance, 3> palette{{{}, {.material = 3}, {.health = 2}}};
    return grounds::voxels({.name = "stairs", .voxels = voxels, .palette = palette});
}

std::vector<Shape> one_of_each_kind() {
    return {
        baked_box(),
        sites::solid(shapes::creature(2), "creature"),
        sites::structure(sites::grid_blocks(2, 2, 1), "blocks"),
        gable(),
        sites::panel(2, 1, 0.02f, 1.5f),
        sites::panel(6.2832f, 1, 0.02f, 1),
        grounds::hillside({2.5f, 1, 1}, 0.125f, 12),
        grounds::terrain({.name = "lump", .mesh = shapes::box({0.1f, 0, 0}, {1.05f, 0.5f, 0.5f}).view(), .cell = 0.1f}),
        stairs(),
        grounds::skyline({90, 70})};
}

/// All of the first part, where it stands.
Mesh mesh_of(const World& world, bool is_decoration = false) {
    const MeshId id{PartId{1}, world.pieces(PartId{1})[0].island};
    const MeshView view = is_decoration ? world.decorations(id) : world.mesh(id);
    const Frame frame(world.transform(id));
    Mesh mesh;
    mesh.indices.assign(view.indices);
    mesh.uvs[0].assign(view.uvs[0]);
    for (const Vec3 point : view.positions) mesh.positions.push_back(to_float(frame.apply(to_double(point))));
    for (const Vec3 normal : view.normals) mesh.normals.push_back(to_float(frame.turn(to_double(normal))));
    return mesh;
}

World world_of(const Asset& asset, const Placing& placing = {}) {
    World world;
    EXPECT_EQ(Kit().add_instance(world, asset, placing), PartId{1});
    world.step();
    return world;
}

Vec3 mapped(Vec3 point, const Placing& placing) {
    return to_float(Frame(placing.transform).apply(to_double(times(point, placing.scale))));
}

void expect_outward(const Mesh& mesh) {
    for (u32 first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](u32 k) { return mesh.positions[mesh.indices[first + k]]; };
        const Vec3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
        EXPECT_GT(dot(area, mesh.normals[mesh.indices[first]]), -1e-5);
    }
}

void expect_outward_hulls(const Colliders& colliders) {
    EXPECT_FALSE(colliders.hulls.empty());
    for (u32 index = 0; index < colliders.hulls.size(); ++index) {
        const HullView hull = colliders.hull(index);
        const std::vector<u32> indices(hull.indices.begin(), hull.indices.end());
        EXPECT_GT(measure::volume({hull.points, indices}), 0);
    }
}

TEST(Kits, ScaleAndMirrorEveryKindWhereverItsPartStands) {
    for (const Shape& shape : one_of_each_kind()) {
        for (const Vec3 scale : {Vec3{-1, 1, 1}, Vec3{2, -0.5f, 2}, Vec3{1.5f, 1.5f, -1.5f}, Vec3{-2, -2, 2}}) {
            const bool is_even = std::abs(scale.x) == std::abs(scale.y);
            const Asset asset{{{.shape = shape, .placement = {{1, 2, 3}, is_even ? askew : quarter_turn}}}};
            const Placing placing{{{5, 0, 1}, {0, 0.6, 0, 0.8}}, scale};
            const World plain = world_of(asset);
            const World world = world_of(asset, placing);
            ASSERT_EQ(world.bodies().size(), 1U) << shape.name();

            const Mesh mesh = mesh_of(world);
            const Mass before = plain.island(plain.bodies()[0]).value_or(IslandInfo{}).mass;
            const Mass after = world.island(world.bodies()[0]).value_or(IslandInfo{}).mass;
            const double volume = before.volume * std::abs(scale.x * scale.y * scale.z);

            // A bend gets other strips, and a mirrored cell of terrain other diagonals.
            const double slack = shape.name().empty() ? 1e-2 : shape.kind() == "terrain" ? 3e-3 : 1e-4;
            EXPECT_NEAR(after.volume / volume, 1, slack) << shape.name();
            EXPECT_NEAR(measure::volume(mesh.view()) / volume, 1, slack) << shape.name();
            EXPECT_LT(length(to_float(after.centroid) - mapped(to_float(before.centroid), placing)), slack);
            EXPECT_TRUE(measure::open_edges(mesh.view()) == 0 || shape.kind() == "voxels");
            if (shape.name() != "creature") expect_outward(mesh);
            expect_outward_hulls(world.colliders(world.bodies()[0]));
        }
    }
}

TEST(Kits, GiveAShearedBakedPartTheMassAndBondsOfItsMesh) {
    const Asset asset{{{.shape = baked_box(), .placement = {{}, askew}}}};
    const World world = world_of(asset, {.scale = {-2, 1, 0.5f}});
    const Mass mass = world.island(world.bodies()[0]).value_or(IslandInfo{}).mass;
    const World oracle = world_of({{{.shape = sites::solid(mesh_of(world))}}});
    const Symmetric3 inertia = oracle.island(oracle.bodies()[0]).value_or(IslandInfo{}).mass.inertia;
    for (const auto member : {&Symmetric3::xx, &Symmetric3::zz, &Symmetric3::xy, &Symmetric3::yz})
        EXPECT_NEAR(mass.inertia.*member, inertia.*member, 0.1);

    double bonds = 0;
    for (const BondInfo& bond : world.bonds(PartId{1})) {
        bonds += bond.area;
        const auto centroid = [&](PieceId id) { return world.piece(id).value_or(PieceInfo{}).mass.centroid; };
        EXPECT_GT(dot(to_double(bond.normal), centroid(bond.b) - centroid(bond.a)), 0);
    }
    const double faces = measure::area(world.part_mesh(PartId{1}).mesh.view()) - measure::area(mesh_of(world).view());
    EXPECT_NEAR(2 * bonds / faces, 1, 1e-4);
}

TEST(Kits, CarryASurfacesTextureAndDecorationsAlong) {
    const Asset asset{{{.shape = gable(), .placement = {{}, {0, 0, 0.6, 0.8}}}}};
    const Placing placing{.scale = {-2, 1, 1}};
    const Mesh before = mesh_of(world_of(asset));
    const Mesh after = mesh_of(world_of(asset, placing));
    for (u32 vertex = 0; vertex < before.positions.size(); ++vertex) {
        if (before.normals[vertex].z < 0.99f) continue;
        u32 matches = 0;
        for (u32 other = 0; other < after.positions.size(); ++other) {
            const Vec2 miss = after.uvs[0][other] - before.uvs[0][vertex];
            const bool is_there = length(after.positions[other] - mapped(before.positions[vertex], placing)) < 1e-4f;
            matches += is_there && after.normals[other].z > 0.99f && dot(miss, miss) < 1e-8f ? 1 : 0;
        }
        EXPECT_EQ(matches, 1U);
    }
    const Box decorations = bounds_of(mesh_of(world_of({{{.shape = gable()}}}, placing), true).positions);
    EXPECT_NEAR(decorations.min.x, -5, 1e-4);
    EXPECT_NEAR(decorations.max.x, -3, 1e-4);
    EXPECT_NEAR(decorations.max.z, 0.2, 1e-4);
}

TEST(Kits, ShareShapesBetweenInstancesAndInTheirFile) {
    const Asset module{.parts = {{.shape = baked_box()}}, .labels = {{"wall", 2}}};
    Kit kit;
    Asset house;
    for (const Vec3 scale : {Vec3{-1, 1, 1}, Vec3{1, 1, -1}, Vec3{-1, 1, -1}, Vec3{1, 1, 1}})
        ASSERT_TRUE(kit.place(module, {.scale = scale, .label = {"east", 10}}, house));
    Buffer<u8> file;
    ASSERT_TRUE(write_asset(house, file));
    Asset read;
    ASSERT_TRUE(read_asset(file, "house", read));
    for (const Asset* own : {&house, &read}) {
        EXPECT_EQ(&own->parts[0].shape.data(), &own->parts[1].shape.data());
        EXPECT_EQ(&own->parts[2].shape.data(), &own->parts[3].shape.data());
        EXPECT_NE(own->parts[0].shape.name(), own->parts[2].shape.name());
        EXPECT_EQ(own->label(3).name, "east/wall");
        EXPECT_EQ(own->label(3).first_material, 12);
    }
}

TEST(Kits, RefuseWhatCannotBeScaledAndChangeNothing) {
    Asset house;
    const auto error_of = [&](const PartDef& part, Vec3 scale) {
        return Kit().place({{{.shape = baked_box()}, part}}, {.scale = scale}, house).error;
    };
    EXPECT_EQ(error_of({.shape = gable()}, {1, 0, 1}), Error::malformed);
    EXPECT_EQ(error_of({.shape = gable()}, {30, 1, 1}), Error::over_limit);
    EXPECT_EQ(error_of({.shape = sites::panel(2, 1, 0.02f, 1.5f)}, {2, 1, 1}), Error::malformed);
    EXPECT_EQ(error_of({.shape = one_of_each_kind()[2], .placement = {{}, askew}}, {2, 1, 1}), Error::malformed);
    EXPECT_EQ(error_of({.shape = stairs(), .placement = {{}, askew}}, {2, 1, 1}), Error::malformed);
    EXPECT_TRUE(house.parts.empty());
}

TEST(Assets, HoldEveryKindWithItsLook) {
    for (const Shape& shape : one_of_each_kind()) {
        const Asset asset{{{.shape = shape}}};
        Buffer<u8> file;
        ASSERT_TRUE(write_asset(asset, file));
        Asset read;
        ASSERT_TRUE(read_asset(file, "read", read)) << shape.name();
        EXPECT_EQ(read.parts[0].shape.kind(), shape.kind());
        EXPECT_EQ(read.parts[0].shape.highest_material(), shape.highest_material());
        EXPECT_EQ(read.parts[0].shape.hash(), shape.hash()) << shape.name();
        EXPECT_EQ(mesh_of(world_of(read), true).indices.size(), mesh_of(world_of(asset), true).indices.size());
    }
}

TEST(Kits, BondAcrossTheirGapsAndListWhatStillFloats) {
    const Asset module{{{.shape = sites::solid(Box{{0, 0, 0}, {1, 1, 1}})}}};
    Kit kit;
    Asset house{.anchors = {sites::floor}};
    for (const double height : {0.0, 1.004, 2.03}) ASSERT_TRUE(kit.place(module, {{{0, height, 0}}}, house));
    house.parts.push_back({.shape = module.parts[0].shape, .placement = {{5, 5, 5}}, .loose = true});
    EXPECT_EQ(find_floating(world_of(house)).size(), 2U);
    const std::vector<Floating> floating = find_floating(world_of(house, {.contact_gap = 0.005f}));
    ASSERT_EQ(floating.size(), 1U);
    EXPECT_EQ(floating[0].part, PartId{3});
    EXPECT_NEAR(floating[0].centroid.y, 2.53, 1e-6);
}

TEST(Kits, NeverLoseAThinPaneToAWiderGap) {
    const Asset window{{{.shape = sites::solid(Box{{0, 0, 0}, {1, 1, 1}})},
                        {.shape = sites::solid(Box{{0, 1, 0}, {1, 1.1f, 1}})},
                        {.shape = sites::panel(1, 1, 0.004f), .placement = {{0, 1.1f, 0.5}}}}};
    World world;
    world.add_anchor(sites::floor);
    Kit kit;
    for (const double x : {0, 2}) kit.add_instance(world, window, {.transform = {{x, 0.008, 0}}, .contact_gap = 0.01f});
    world.step();
    EXPECT_EQ(world.parts().size(), 6U);
    EXPECT_TRUE(world.bodies().empty());
}

/// y = `level` + `slope` × x.
Mesh hillside(float level, float slope) {
    Mesh mesh;
    for (const Vec2 at : sites::rectangle(-20, -20, 20, 20))
        mesh.positions.push_back({at.x, level + slope * at.x, at.y});
    mesh.indices.assign(std::array<u32, 6>{0, 2, 1, 0, 3, 2});
    return mesh;
}

TEST(Ground, HoldsJustTheBlocksThatReachIt) {
    Asset row{{{.shape = sites::structure(sites::grid_blocks(8, 2, 1))}}};
    ASSERT_TRUE(find_anchors(row.parts, {.mesh = hillside(0.55f, -0.2f).view()}, row.anchors));
    const World world = world_of(row);
    std::set<u32> held;
    for (const BondInfo& bond : world.bonds(PartId{1})) {
        if (bond.b.part == PartId{}) held.insert(bond.a.number);
    }
    EXPECT_EQ(held, (std::set<u32>{0, 1, 2}));
    for (const Box& anchor : row.anchors) EXPECT_LE(anchor.max.y, 0.55f - 0.2f * anchor.min.x + 0.021f);
}

TEST(Ground, HoldsWhatHoversWithinItsGapByOneAnchorWhereItIsLevel) {
    for (const Shape& shape : {sites::solid(Box{{0, 0, 0}, {3, 1, 2}}), sites::panel(4, 3, 0.012f)}) {
        for (const float level : {0.0f, -0.015f, -0.03f}) {
            Asset asset{{{.shape = shape, .placement = {{0.1, 0, 0.1}}}}};
            ASSERT_TRUE(find_anchors(asset.parts, {.mesh = hillside(level, 0).view()}, asset.anchors));
            EXPECT_EQ(asset.anchors.size(), level > -0.02f ? 1U : 0U);
            EXPECT_EQ(world_of(asset).bodies().empty(), level > -0.02f);
        }
    }
    Mesh broken = hillside(0, 0);
    broken.indices[0] = 9;
    std::vector<Box> anchors;
    EXPECT_EQ(find_anchors({}, {.mesh = broken.view()}, anchors).error, Error::malformed);
}

}  // namespace
}  // namespace sunder::testing
