#include "base/transform.h"
#include "sunder/layers.h"
#include "walls.h"

namespace sunder::testing {
namespace {

/// 4 × 3 m and 0.125 thick, with a door from x = 1 to 2 and up to y = 2. Its front has material 7 and UVs of (x, y) /
/// 4, and its back material 8 and twice those.
Mesh thick_wall(const Frame& frame = {}, float thickness = 0.125f) {
    Mesh mesh = shapes::blocks(4, 3, 1, [](int x, int y, int) { return x != 1 || y == 2; });
    mesh.materials.clear();
    for (u32 first = 0; first < mesh.indices.size(); first += 3)
        mesh.materials.push_back(mesh.normals[mesh.indices[first]].z > 0 ? 7 : 8);
    for (u32 vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        Vec3& at = mesh.positions[vertex];
        mesh.uvs[0][vertex] = Vec2{at.x, at.y} * (mesh.normals[vertex].z > 0 ? 0.25f : 0.5f);
        at = to_float(frame.apply(DVec3{at.x, at.y, at.z * thickness}));
    }
    return mesh;
}

/// The area of a part's faces of that material, whose UVs must be (x, y) times `scale`.
double textured_area(const World& world, PartId part, MaterialId material, float scale, const Frame& frame = {}) {
    const MeshView mesh = world.mesh({part, world.pieces(part)[0].island});
    double area = 0;
    for (u32 triangle = 0; triangle < mesh.materials.size(); ++triangle) {
        if (mesh.materials[triangle] != material) continue;
        area += measure::area({mesh.positions, mesh.indices.subspan(3 * triangle, 3)});
        for (const u32 vertex : mesh.indices.subspan(3 * triangle, 3)) {
            const DVec3 at = frame.undo(to_double(mesh.positions[vertex]));
            EXPECT_NEAR(mesh.uvs[0][vertex].x, at.x * scale, 1e-4);
            EXPECT_NEAR(mesh.uvs[0][vertex].y, at.y * scale, 1e-4);
        }
    }
    return area;
}

double volume_of(const World& world, u32 part) {
    double volume = 0;
    for (const PieceInfo& piece : world.pieces(PartId{part})) volume += piece.mass.volume;
    return volume;
}

World world_of(const Asset& asset) {
    World world;
    EXPECT_EQ(add_instance(world, asset), wall);
    world.step();
    return world;
}

TEST(ThickWalls, BecomeSheetsAndStudsThatKeepTheOpeningsAndOuterUVs) {
    for (const Frame& frame : {Frame(), Frame(Transform{{3, 1, -2}, {0, 0.28, 0, 0.96}})}) {
        Asset asset;
        ASSERT_TRUE(add_layers({.name = "wall", .mesh = thick_wall(frame).view(), .layers = layers::stud_wall}, asset));
        ASSERT_EQ(asset.parts.size(), 3U);
        const World world = world_of(asset);
        EXPECT_EQ(world.bodies().size(), 1U);
        EXPECT_NEAR(textured_area(world, PartId{1}, 7, 0.25f, frame), 10, 1e-3);
        EXPECT_NEAR(textured_area(world, PartId{3}, 8, 0.5f, frame), 10, 1e-3);
        EXPECT_NEAR(volume_of(world, 1), 10 * 0.0125, 1e-5);
        expect_closed(world, PartId{2}, 1e-5);

        const auto layers_at = [&](double x, double y) {
            return world.penetrate({frame.apply(DVec3{x, y, 1}), -frame.z, 1e6f}).size();
        };
        EXPECT_EQ(layers_at(1.5, 1), 0U);
        EXPECT_EQ(layers_at(0.2, 1), 2U);
        for (const DVec2 timber : {DVec2{0.42, 1}, {0.98, 1}, {1.4, 2.02}, {0.98, 2.02}, {3.8, 0.02}, {3.98, 2}})
            EXPECT_EQ(layers_at(timber.x, timber.y), 3U) << timber.x << ", " << timber.y;
    }
}

TEST(ThickWalls, ScaleLayersThatAllHaveAThicknessAndRefuseWhatDoesNotFit) {
    const std::array<Layer, 2> plies{{{wood, 0.1f}, {steel, 0.4f}}};
    Asset asset;
    ASSERT_TRUE(add_layers({.mesh = thick_wall().view(), .layers = plies}, asset));
    EXPECT_NEAR(volume_of(world_of(asset), 2), 10 * 0.1, 1e-5);
    EXPECT_STREQ(add_layers({.mesh = thick_wall({}, 0.02f).view(), .layers = layers::stud_wall}, asset).message,
                 "the wall is too thin for its layers");
    EXPECT_EQ(add_layers({.mesh = shapes::sphere(3).view(), .layers = plies}, asset).error, Error::malformed);
    EXPECT_EQ(add_layers({.mesh = thick_wall().view()}, asset).error, Error::empty);
    EXPECT_EQ(add_layers({.layers = plies}, asset).error, Error::empty);
    EXPECT_EQ(asset.parts.size(), 2U);
}

TEST(Panels, KeepBothFacesAndTheirBondsAndTakeExactHoles) {
    for (const u32 leaves : {0, 6}) {
        const Mesh mesh = thick_wall({}, thin);
        PanelDef def{.mesh = mesh.view(), .material = board};
        if (leaves > 0) def.leaves = FractureDef{.pieces = leaves};
        Asset asset{.anchors = {sites::floor}};
        Workspace workspace;
        ASSERT_TRUE(add_panel(def, workspace, asset));
        EXPECT_GE(asset.parts.size(), greater(leaves, 1U));
        World world = world_of(asset);
        hit(world, shot_at(3, 1));
        EXPECT_TRUE(world.bodies().empty());
        EXPECT_TRUE(is_open_at(world, 3.009, 1));
        EXPECT_FALSE(is_open_at(world, 3.011, 1));

        // A 12-gon of radius r has an area of 3 r².
        DVec2 areas{};
        for (u32 part = 1; part <= asset.parts.size(); ++part)
            areas = areas +
                    DVec2{textured_area(world, PartId{part}, 7, 0.25f), textured_area(world, PartId{part}, 8, 0.5f)};
        EXPECT_NEAR(areas.x, 10 - 3e-4, 3e-5);
        EXPECT_NEAR(areas.y, 10 - 3e-4, 3e-5);
    }
}

TEST(Panels, MayBeOneFaceButNotAWedge) {
    Mesh mesh = shapes::box({0, 0, 0}, {2, 1, 0.1f});
    Workspace workspace;
    Asset asset;
    const std::array<u32, 3> corners{0, 1, 2};
    const std::array<Vec3, 3> points{{{0, 0, 0}, {0, 2, 0}, {2, 0, 0}}};
    ASSERT_TRUE(add_panel({.mesh = {points, corners}, .thickness = 0.01f}, workspace, asset));
    EXPECT_NEAR(asset.parts[0].shape.bounds().max.z, 0.01, 1e-6);
    for (Vec3& point : mesh.positions) point.z *= 1 + point.x;
    const Status status = add_panel({.mesh = mesh.view()}, workspace, asset);
    EXPECT_TRUE(std::string_view(status.message).starts_with("it is not flat"));
}

}  // namespace
}  // namespace sunder::testing
