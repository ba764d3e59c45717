// The stated limits that the tests of their own subject do not reach.

#include "sunder/limits.h"

#include "matter/solid/bake.h"
#include "sunder/contour.h"
#include "sunder/flat.h"
#include "sunder/kit.h"
#include "sunder/layers.h"
#include "sunder/set_piece.h"
#include "worlds.h"

namespace sunder::testing {
namespace {

constexpr Box unit{{0, 0, 0}, {1, 1, 1}};

/// Each is an outcome, and words of the message that it must have.
void expect_refusals(std::initializer_list<std::pair<Status, std::string_view>> cases) {
    for (const auto& [status, words] : cases) {
        const std::string_view message = status ? "accepted" : status.message;
        EXPECT_NE(message.find(words), message.npos) << words << ": " << message;
    }
}

/// It has only one element, so its count must be refused before it is read.
template <class T>
std::span<const T> claiming(std::size_t count) {
    static const std::vector<T> one(1);
    return {one.data(), count};
}

template <class Def>
Status shape_of(const Def& def) {
    Shape shape;
    return make_shape(def, shape);
}

Status break_cube(const FractureDef& def) {
    PreparedMesh cube;
    Workspace workspace;
    Pieces pieces;
    EXPECT_TRUE(prepare(shapes::box().view(), {}, cube));
    return fracture(cube, def, workspace, pieces);
}

TEST(Limits, OfAFracture) {
    const Mesh cube = shapes::box();
    PreparedMesh prepared;
    expect_refusals({
        {prepare({.positions = claiming<Vec3>(limits::vertices + 1), .indices = cube.indices}, {}, prepared),
         "30,000,000 vertices"},
        {break_cube({.pieces = limits::detailed_pieces + 1, .noise = 0.1f}), "above 10,000"},
        {break_cube({.pattern = Pattern::crack, .pieces = limits::detailed_pieces + 1}), "above 10,000"},
        {break_cube({.colliders = {.max_hulls = 0}}), "hulls a piece is 0"},
        {break_cube({.noise = 0.51f}), "0 to 0.5"},
        {break_cube({.crack = {.branching = 1.1f}}), "branching"},
        {break_cube({.clusters = 1001}), "1,000 clusters"},
        {break_cube({.spokes = 1001}), "3 to 1,000"},
        {break_cube({.stretch = 33}), "1 to 32"},
        {break_cube({.crack = {.resolution = 2049}}), "16 to 2,048"},
        {break_cube({.crack = {.smoothing = 1001}}), "above 1,000"},
        {break_cube({.crack = {.sections = 9}}), "1 to 8"},
        {break_cube({.crack = {.strain = {limits::strain_image + 1, 1}}}), "16,384 pixels"},
        {break_cube({.pattern = Pattern::brick, .brick = {{0.009f, 0.009f, 0.009f}}}), "a million bricks"},
    });
}

TEST(Limits, OfPiecesToRoughen) {
    std::vector<Plane> planes;
    for (int cut = 1; cut < 28; ++cut) {
        for (const DVec3 normal : {DVec3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) planes.push_back({normal, cut / 28.0});
    }
    expect_refusals({{break_cube({.planes = planes, .noise = 0.1f, .colliders = {.enabled = false}}),
                      "too many pieces for noise"}});
}

TEST(Limits, OfTheCellsOfAPattern) {
    const CrackDef fine{.resolution = 1024, .smoothing = 0, .sections = 8};
    expect_refusals({{break_cube({.pattern = Pattern::crack, .pieces = 10'000, .crack = fine}), "500,000 cells"}});
}

TEST(Limits, OfCommands) {
    World world;
    const Load heavy{{}, {0, 2 * limits::force, 0}};
    const Load far{{2 * limits::world_coordinate, 0, 0}, {}};
    const Blast largest{.at = {1e6, 0, 0}, .radius = 1e6f, .energy = 0.99e18f, .chunks = limits::chunks};
    EXPECT_TRUE(world.submit(largest));
    expect_refusals({
        {world.submit(Blast{{1.1e6, 0, 0}, 1, 1}), "1e6"},
        {world.submit(Blast{{}, 1.1e6f, 1}), "0 to 1e6"},
        {world.submit(Blast{{}, 1, 1.1e18f}), "0 to 1e18"},
        {world.submit(Blast{.at = {}, .radius = 1, .energy = 1, .chunks = limits::chunks + 1}), "1,000 chunks"},
        {world.submit(ConvexCarve{.points = claiming<Vec3>(limits::hull_vertices + 1)}), "256 points"},
        {flat::carve(world, {.mask = {.size = {1025, 1}}}), "1,024 pixels"},
        {world.set_loads(1, {&heavy, 1}), "1e15 N"},
        {world.set_loads(1, {&far, 1}), "1e6 m"},
        {shape_of(SolidDef{.box = {{0, 0, 0}, {1.1e6f, 1, 1}}}), "1e6 from the origin"},
    });
}

TEST(Limits, OfMaterials) {
    const auto with = [](const Material& material) {
        return check(Asset{{{.shape = sites::solid(unit), .material = material}}});
    };
    expect_refusals({
        {with({.pieces_per_hit = 1001}), "2 to 1,000"},
        {with({.cutting = {.bullet = {.size = 101}}}), "0.01 to 100"},
        {with({.cutting = {.bullet = {.corners = 257}}}), "3 to 256"},
        {with({.cutting = {.blast = {.fragments = 1001}}}), "1,000 fragments"},
        {with({.cutting = {.impact = {.motif_size = 1001}}}), "0.001 to 1,000"},
        {with({.cutting = {.impact = {.roughness = 1.1f}}}), "roughness"},
        {with({.cutting = {.exit_scale = 11}}), "0.1 to 10"},
        {with({.cutting = {.lace_radius = 1.1f}}), "0 to 1 m"},
        {with({.cutting = {.scars = {.entry_chip = 1.1f}}}), "0 to 1 m"},
        {with({.cutting = {.scars = {.splinters = 1.1f}}}), "0 to 1 m"},
        {with({.cutting = {.scars = {.rebar = 0.01f}}}), "0.02 to 64 m"},
        {with({.breaking = {.noise = 0.51f}}), "0 to 0.5"},
        {with({.breaking = {.brick_size = {1, 1001, 1}}}), "a brick's side"},
        {with({.friction = 2.1f}), "0 to 2"},
        {with({.endurance = 3601}), "3,600 s"},
        {with({.density = 2e20f}), "1e-6 to 1e20"},
        {with({.toughness = 1e-7f}), "1e-6 to 1e20"},
    });
}

TEST(Limits, OfSettings) {
    const Mesh cube = shapes::box(), pane = shapes::box({0, 0, 0}, {1, 1, 0.01f});
    const LevelDef stubborn{.threshold = 2e6f};
    const ChunkSource source{cube.view()}, stubborn_source{cube.view(), {&stubborn, 1}};
    const Layer dense{.stud_spacing = 0.04f}, wide{.stud_spacing = 2, .stud_width = 1.1f};
    const Substance hard{.health = 2e12f};
    const Asset crate{{{.shape = sites::solid(unit)}}};
    PreparedMesh prepared;
    Workspace workspace;
    Shape shape;
    Asset out;
    expect_refusals({
        {prepare(cube.view(), {.weld_tolerance = 1.1f}, prepared), "weld_tolerance"},
        {prepare(cube.view(), {.sheet_thickness = 1.1f}, prepared), "sheet_thickness"},
        {check(Asset{{{.shape = sites::solid(unit), .contact_gap = 1.1f}}}), "contact gap"},
        {check(Asset{{{.shape = sites::solid(unit), .damage_scale = 256}}}), "0 to 255"},
        {shape_of(VoxelDef{.box = unit, .cell = 101}), "0.001 to 100"},
        {shape_of(VoxelDef{.box = unit, .palette = {&hard, 1}}), "0.001 to 1e12"},
        {shape_of(SpriteDef{.size = {1, 1}, .thickness = 101}), "0.001 to 100"},
        {shape_of(SpriteDef{.size = {1, 1}, .collider_tolerance = 101}), "collider tolerance"},
        {bake({.sources = {&stubborn_source, 1}}, workspace, shape), "0.001 to 1e6"},
        {bake({.sources = {&source, 1}, .tolerance = 1.1f}, workspace, shape), "1e-6 to 1"},
        {add_layers({.mesh = pane.view(), .layers = {&dense, 1}}, out), "studs, is past"},
        {add_layers({.mesh = pane.view(), .layers = {&wide, 1}}, out), "studs, is past"},
        {Kit().place(crate, {.contact_gap = 1.1f}, out), "contact gap"},
        {find_anchors(crate.parts, {.mesh = cube.view(), .gap = 1.1f}, out.anchors), "gap, depth or step"},
        {find_anchors(crate.parts, {.mesh = cube.view(), .depth = 1001}, out.anchors), "gap, depth or step"},
        {find_anchors(crate.parts, {.mesh = cube.view(), .step = 0.009f}, out.anchors), "gap, depth or step"},
    });
}

TEST(Limits, OfSurfaces) {
    const auto square = sites::rectangle(0, 0, 1, 1);
    const std::array<Ring, 1> outline{square};
    const std::array<Vec3, 3> long_corners{{{0, 0, 0}, {65, 0, 0}, {0, 1, 0}}};
    const std::array<u32, 3> triangle{0, 1, 2};
    Mesh motley;
    for (u32 index = 0; index < 1025; ++index) {
        for (const Vec3 corner : {Vec3{0, 0, 0}, {0.01f, 0, 0}, {0, 1, 0}}) {
            motley.indices.push_back(count_of(motley.positions));
            motley.positions.push_back(corner + Vec3{0.02f * static_cast<float>(index), 0, 0});
        }
        motley.materials.push_back(static_cast<MaterialId>(index));
    }
    expect_refusals({
        {shape_of(SurfaceDef{.outline = outline, .thickness = 10.1f}), "0.0001 to 10"},
        {shape_of(SurfaceDef{.outline = outline, .decals = claiming<Decal>(500), .fittings = claiming<Fitting>(501)}),
         "1,000 decals and fittings"},
        {shape_of(SurfaceDef{.mesh = {claiming<Vec3>(limits::corners + 1), triangle}}), "100,000 vertices"},
        {shape_of(SurfaceDef{.mesh = {long_corners, claiming<u32>(std::size_t{3} * (limits::corners + 1))}}),
         "vertices or triangles"},
        {shape_of(SurfaceDef{.mesh = {long_corners, triangle}}), "64 m across"},
        {shape_of(SurfaceDef{.outline = outline, .bend_radius = 1001}), "0.01 to 1,000"},
        {shape_of(SurfaceDef{.mesh = motley.view()}), "1,024 regions"},
    });
}

// The panel is too small to be halved, and the bullets too weak to make holes.
TEST(Limits, OfTheChipsOfATile) {
    World world = world_with({.shape = sites::panel(0.18f, 0.18f, 0.2f), .material = concrete});
    const auto shows_first_after = [&](double x, double y) {
        hit(world, Bullet{{x, y, 2}, {0, 0, -1}, 10, 0.001f});
        return bounds_of(world.decorations({PartId{1}, ground}).positions).min.x < 0.06f;
    };
    EXPECT_TRUE(shows_first_after(0.03, 0.09));
    for (int chip = 2; chip <= 97; ++chip) EXPECT_EQ(shows_first_after(0.14, 0.04 + chip * 0.001), chip <= 96) << chip;
}

TEST(Limits, OfAPolygon) {
    World world;
    const auto create = [&](float width) {
        const auto strip = sites::rectangle(0, 0, width, 1);
        const std::array<Ring, 1> outline{strip};
        return flat::create_polygon(world, {.outline = outline});
    };
    EXPECT_EQ(create(65), PartId{});
    EXPECT_EQ(create(64), PartId{1});
}

TEST(Limits, OfTheCrossingsOfAnOutlineOfAMeshAndOfACutout) {
    std::vector<Vec2> scribble;
    Random random(1);
    const auto place = [&] { return static_cast<float>(random.below(100'000)) * 1e-4f; };
    while (scribble.size() < 6000) scribble.push_back({place(), place()});
    const std::array<Ring, 1> outline{scribble};
    Mesh heap;
    for (const Vec2 corner : scribble) {
        heap.indices.push_back(count_of(heap.positions));
        heap.positions.push_back({corner.x, corner.y, 0});
    }
    expect_refusals({{shape_of(SurfaceDef{.outline = outline}), "rings cross too often"},
                     {shape_of(SurfaceDef{.mesh = heap.view()}), "triangles cross too often"}});

    World world = world_with({.shape = sites::panel(10, 10, 0.01f)});
    const u64 intact = world.hash();
    hit(world, Cutout{outline});
    EXPECT_EQ(world.hash(), intact);
    const std::array<Ring, 1> shorter{outline[0].first(20)};
    hit(world, Cutout{shorter});
    EXPECT_GT(world.removed_volume(), 0);
}

TEST(Limits, OfGrids) {
    const Mesh cube = shapes::box();
    const Voxel far{{limits::grid_side + 1, 0, 0}, 1};
    const std::vector<u8> samples(64);
    Workspace workspace;
    Mesh mesh;
    EXPECT_TRUE(shape_of(VoxelDef{.box = {{0, 0, 0}, {8000, 1, 1}}, .cell = 1}));
    EXPECT_TRUE(shape_of(SpriteDef{.size = {limits::sprite_side, 1}}));
    expect_refusals({
        {shape_of(VoxelDef{.box = {{0, 0, 0}, {8001, 1, 1}}, .cell = 1}), "8,000 cells along"},
        {shape_of(VoxelDef{.box = {{0, 0, 0}, {2048, 2048, 1025}}, .cell = 1}), "1,048,576 bricks"},
        {shape_of(VoxelDef{.box = {{17'000, 0, 0}, {17'001, 1, 1}}, .cell = 1}), "16,000 cells from"},
        {shape_of(VoxelDef{.voxels = {&far, 1}}), "8,000 cells from"},
        {shape_of(VoxelDef{.voxels = claiming<Voxel>(limits::mesh_cells + 1)}), "134,217,728 voxels"},
        {shape_of(VoxelDef{.mesh = cube.view(), .cell = 1 / 513.0f}), "134,217,728 cells"},
        {shape_of(VoxelDef{.box = unit, .palette = claiming<Substance>(257)}), "256 substances"},
        {shape_of(TerrainDef{.mesh = cube.view(), .cell = 1 / 513.0f}), "134,217,728 cells"},
        {shape_of(TerrainDef{.box = unit, .strata = claiming<Stratum>(257)}), "256 strata"},
        {shape_of(TerrainDef{.box = unit, .heightmap = {.size = {16'385, 1}}}), "16,384 heights"},
        {shape_of(SpriteDef{.size = {1, limits::sprite_side + 1}}), "16,384 pixels"},
        {mesh_field({.samples = {samples, {4, 4, 4}}, .first = far.place}, workspace, mesh), "8,000 cells from"},
    });
}

TEST(Limits, OfLevelsOfDetail) {
    Shape land;
    ASSERT_TRUE(make_shape(TerrainDef{.box = {{0, 0, 0}, {520, 2, 520}}, .cell = 1}, land));
    const World world = world_with({.shape = land});
    for (const u32 level : {8, 9, 32})
        EXPECT_EQ(world.terrain_mesh(PartId{1}, {.level = level}).indices.empty(), level > 8) << level;
}

TEST(Limits, OfTheLumpsOfAGrid) {
    constexpr int side = 513;
    std::vector<u8> checks(std::size_t{side} * side);
    for (std::size_t pixel = 0; pixel < checks.size(); ++pixel) checks[pixel] = pixel % 2;
    expect_refusals({{shape_of(SpriteDef{.pixels = checks, .size = {side, side}}), "100,000 lumps"}});
}

TEST(Limits, OfTheLeavesOfAPane) {
    const Mesh pane = shapes::box({0, 0, 0}, {1, 1, 0.01f});
    std::vector<Plane> planes;
    for (int cut = 1; cut < 40; ++cut) {
        for (const DVec3 normal : {DVec3{1, 0, 0}, {0, 1, 0}}) planes.push_back({normal, cut / 40.0});
    }
    Workspace workspace;
    Asset out;
    expect_refusals(
        {{add_panel({.mesh = pane.view(), .leaves = FractureDef{.planes = planes}}, workspace, out), "1,500 leaves"}});
}

TEST(Limits, OfAssets) {
    const Mesh cube = shapes::box(), pane = shapes::box({0, 0, 0}, {1, 1, 0.01f});
    const ChunkSource source{cube.view()};
    const Asset crate{.parts = {{.shape = sites::solid(unit)}}, .labels = {{"crate", 1}}};
    Workspace workspace;
    Kit kit;
    Shape shape;
    Asset out;
    Buffer<u8> bytes;
    const MeshView vast{cube.positions, claiming<u32>(std::size_t{3} * (limits::triangles + 1))};
    expect_refusals({
        {bake({.sources = {&source, 1}, .states = claiming<DamageState>(17)}, workspace, shape), "16 damage states"},
        {add_layers({.mesh = pane.view(), .layers = claiming<Layer>(17)}, out), "16 layers"},
        {add_panel({.mesh = pane.view(), .leaves = FractureDef{.pieces = 1001}}, workspace, out), "1,000 leaves"},
        {kit.place(crate, {.scale = {1, -1001, 1}}, out), "0.001 to 1,000"},
        {kit.place(crate, {.scale = {1, 1, 0.0009f}}, out), "0.001 to 1,000"},
        {kit.place(crate, {.label = {"", 65'535}}, out), "65,535 render materials"},
        {find_anchors(crate.parts, {.mesh = vast}, out.anchors), "10,000,000 triangles"},
        {write_set_piece({.intact = crate, .aftermath = crate, .frames = 1'000'001}, bytes), "1,000,000 frames"},
    });
    EXPECT_TRUE(shape.empty() && out.parts.empty() && out.anchors.empty());
}

// A million would take a gigabyte.
TEST(Limits, OfTheChunksThatLevelsComeTo) {
    const Mesh cube = shapes::box();
    const std::vector<LevelDef> levels(2, {.fracture = {.pieces = 6}});
    const ChunkSource source{.mesh = cube.view(), .levels = levels};
    Workspace workspace;
    Shape shape;
    expect_refusals({{bake_up_to(20, {.sources = {&source, 1}}, workspace, shape), "1,000,000 chunks"}});
    EXPECT_TRUE(shape.empty());
    EXPECT_TRUE(bake_up_to(50, {.sources = {&source, 1}}, workspace, shape));
}

TEST(Limits, OfStepsOfGround) {
    const Mesh land = shapes::box({-1, -1, -1}, {11, 0, 11});
    const PartDef slab{.shape = sites::solid(Box{{0, 0, 0}, {10.1f, 1, 10}})};
    std::vector<Box> anchors;
    expect_refusals({{find_anchors({&slab, 1}, {.mesh = land.view(), .step = 0.01f}, anchors), "1,000,000 steps"}});
}

// The parts are saved with one block each, and have 2¹⁵ in the world that loads them.
TEST(Limits, OfThePiecesOfASnapshot) {
    const Shape small = sites::structure({unit}, "house");
    World saved, loading;
    loading.add_shape(sites::structure(sites::grid_blocks(32, 32, 32), "house"));
    Buffer<u8> snapshot;
    for (const u32 count : {1U, 1024U}) {
        for (u32 part = 0; part < count; ++part) saved.add_part({.shape = small, .loose = true});
        saved.step();
        EXPECT_TRUE(saved.save(snapshot));
        EXPECT_EQ(loading.load(snapshot).error, count == 1 ? Error::ok : Error::damaged);
    }
}

TEST(Limits, OfTheCellsOfABarrier) {
    World world;
    EXPECT_EQ(world.add_barrier({.box = {{0, 0, 0}, {1025, 1024, 1}}, .cell = 1}), BarrierId{});
    EXPECT_NE(world.add_barrier({.box = {{0, 0, 0}, {1024, 1024, 1}}, .cell = 1}), BarrierId{});
}

TEST(Limits, OfOpeningsAndOccluders) {
    std::vector<Box> posts(70);
    for (int post = 0; post < 70; ++post) posts[post] = {{2.0f * post, 0, 0}, {2.0f * post + 1, 2, 1}};
    World world = world_with({.shape = sites::structure(posts)});
    const BarrierId fence = world.add_barrier({.box = {{0, 0, 0}, {140, 2, 1}}, .cell = 0.5f});
    world.step();
    EXPECT_EQ(world.openings(fence).size(), 64U);
    EXPECT_EQ(world.occluders(fence, {.count = 70}).size(), 64U);
}

}  // namespace
}  // namespace sunder::testing
