#include "repairing.h"

namespace sunder::repairing {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

Error error_of(const MeshView& mesh, const PrepareDef& def = {}) {
    RepairedMesh out;
    RepairReport report;
    return repair(mesh, def, out, report).error;
}

Error error_after(const std::function<void(Mesh&)>& damage) {
    Mesh mesh = shapes::box();
    damage(mesh);
    return error_of(mesh.view());
}

TEST(RepairInput, RefusesAMeshWithoutArea) {
    EXPECT_EQ(error_of({}), Error::empty);
    Mesh mesh;
    add_polygon(mesh, {{1, 1, 1}, {1, 1, 1}, {2, 1, 1}});
    EXPECT_EQ(error_of(mesh.view()), Error::empty);
    add_polygon(mesh, {{0, 0, 0}, {1, 2, 3}, {2, 4, 6}});
    EXPECT_EQ(error_of(mesh.view()), Error::empty);
}

TEST(RepairInput, RefusesNumbersThatAreNotFinite) {
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.positions.back().z = not_a_number; }), Error::not_finite);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.normals[3].x = -infinity; }), Error::not_finite);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.uvs[0][5].y = infinity; }), Error::not_finite);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.uvs[7].assign(24, {not_a_number, 0}); }), Error::not_finite);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.colors.assign(24, {1, 1, 1, not_a_number}); }), Error::not_finite);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.tangents.assign(24, {1, 0, 0, infinity}); }), Error::not_finite);
}

TEST(RepairInput, RefusesArraysThatDisagree) {
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.indices[7] = 24; }), Error::malformed);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.indices.pop_back(); }), Error::malformed);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.normals.pop_back(); }), Error::malformed);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.uvs[2].assign(25, {0, 0}); }), Error::malformed);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.materials.assign(11, 0); }), Error::malformed);
}

TEST(RepairInput, RefusesSizesPastTheLimits) {
    EXPECT_EQ(error_of(shapes::transformed(shapes::box(), 1e16f, {}).view()), Error::over_limit);
    EXPECT_EQ(error_of(shapes::transformed(shapes::box(), 1e-16f, {}).view()), Error::over_limit);
    EXPECT_EQ(error_after([](Mesh& mesh) { mesh.indices.resize(3 * (limits::triangles + 1)); }), Error::over_limit);
}

TEST(RepairInput, RefusesSettingsThatMakeNoSense) {
    const Mesh box = shapes::box();
    EXPECT_EQ(error_of(box.view(), {.weld_tolerance = -1}), Error::malformed);
    EXPECT_EQ(error_of(box.view(), {.weld_tolerance = not_a_number}), Error::not_finite);
    EXPECT_EQ(error_of(box.view(), {.sheet_thickness = 0}), Error::malformed);
    EXPECT_EQ(error_of(box.view(), {.crease_cosine = 40}), Error::malformed);
}

TEST(RepairInput, WorksAlikeAtEveryScale) {
    const Mesh model = joined(positions_only(without_side(shapes::box({2, 0, 0}, {3, 1, 1}), {0, -1, 0})), card());
    const Result unit = repaired(model);
    for (const float scale : {0x1p-48f, 0x1p48f}) {
        const Result scaled = repaired(shapes::transformed(model, scale, {}));
        EXPECT_DOUBLE_EQ(scaled.volume / scale / scale / scale, unit.volume);
        EXPECT_TRUE(std::ranges::equal(scaled.mesh.normals, unit.mesh.normals));
    }
}

TEST(RepairInput, MovesOnlyAFarMeshAndDoesSoExactly) {
    EXPECT_EQ(repaired(shapes::box({2, 2, 2}, {3, 3, 3})).origin, (Vec3{0, 0, 0}));
    const Result far = repaired(shapes::box({1e6f, 0.1f, -5001}, {1e6f + 1, 1.1f, -5000}));
    EXPECT_EQ(far.origin, (Vec3{1e6f + 0.5f, 0, -5000.5f}));
    for (const Vec3 position : far.mesh.positions) {
        EXPECT_EQ(std::abs(position.x), 0.5f);
        EXPECT_TRUE(position.y == 0.1f || position.y == 1.1f);
    }
}

TEST(RepairInput, TakesNegativeZeroForZero) {
    Mesh mesh = unindexed(shapes::box());
    for (u32 vertex = 0; vertex < mesh.positions.size(); vertex += 2) {
        if (mesh.positions[vertex].x == 0) mesh.positions[vertex].x = -0.0f;
    }
    const Result result = repaired(mesh, {.weld_tolerance = 0});
    EXPECT_EQ(result.point_count, 8U);
    for (const Vec3 position : result.mesh.positions) EXPECT_FALSE(std::signbit(position.x));
}

}  // namespace
}  // namespace sunder::repairing
