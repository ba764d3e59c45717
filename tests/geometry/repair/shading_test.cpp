#include "repairing.h"

namespace sunder::repairing {
namespace {

void expect_flat_shading(const Mesh& mesh) {
    for (u32 corner = 0; corner < mesh.indices.size(); ++corner) {
        const DVec3 normal = to_double(mesh.normals[mesh.indices[corner]]);
        EXPECT_GT(dot(normal, face_normal(corners_of(mesh, corner / 3))), 0.9999);
    }
}

TEST(RepairShading, MakesFlatNormalsForABoxAndMergesItsVertices) {
    const Result result = repaired(unindexed(shapes::box()));
    EXPECT_EQ(result.mesh.positions.size(), 24U);
    expect_flat_shading(result.mesh);
    for (const Vec2 uv : result.mesh.uvs[0]) EXPECT_EQ(uv, (Vec2{0, 0}));
}

TEST(RepairShading, MakesSmoothNormalsForASphere) {
    const Result result = repaired(unindexed(shapes::sphere(8)));
    EXPECT_EQ(result.mesh.positions.size(), result.point_count);
    for (u32 vertex = 0; vertex < result.point_count; ++vertex) {
        EXPECT_GT(dot(result.mesh.normals[vertex], result.mesh.positions[vertex]), 0.995f);
    }
}

TEST(RepairShading, NormalisesGivenNormalsAndFillsInZeroOnes) {
    Mesh mesh = shapes::box();
    for (u32 vertex = 0; vertex < 24; ++vertex) {
        mesh.normals[vertex] = mesh.normals[vertex] * std::array{0.0f, 1e-30f, 1e30f}[vertex % 3];
    }
    expect_flat_shading(repaired(mesh).mesh);
}

TEST(RepairShading, NormalsOfTurnedFacesPointOutwardWhicheverWayTheyCame) {
    for (const float sign : {1.0f, -1.0f}) {
        Mesh mesh = shapes::box();
        for (u32 triangle = 0; triangle < 12; ++triangle) flip(mesh, triangle);
        for (Vec3& normal : mesh.normals) normal = normal * sign;
        expect_flat_shading(repaired(mesh).mesh);
    }
}

TEST(RepairShading, TheBackAndRimOfASheetFaceTheirOwnWays) {
    Mesh mesh = card();
    mesh.normals.assign(4, {0, 0, 1});
    expect_flat_shading(repaired(mesh).mesh);
}

TEST(RepairShading, TangentsFollowUAndBitangentsRunAgainstV) {
    for (const float mirror : {1.0f, -1.0f}) {
        Mesh mesh = card();
        for (const Vec3 position : mesh.positions) mesh.uvs[0].push_back({mirror * position.x, 1 - position.y});
        const Mesh out = repaired(mesh).mesh;
        for (u32 vertex = 0; vertex < out.positions.size(); ++vertex) {
            if (out.normals[vertex].z == 0) continue;
            const Vec4 tangent = out.tangents[vertex];
            EXPECT_NEAR(tangent.x, mirror, 1e-6);
            EXPECT_NEAR(cross(out.normals[vertex], xyz(tangent)).y * tangent.w, 1, 1e-6);
        }
    }
}

TEST(RepairShading, KeepsEveryGivenAttribute) {
    Mesh mesh = shapes::box();
    mesh.tangents.assign(24, {0, 2, 0, -1});
    mesh.materials.clear();
    for (MaterialId material = 0; material < 12; ++material) mesh.materials.push_back(material);
    for (const Vec3 position : mesh.positions) {
        mesh.colors.push_back({position.x, position.y, position.z, 1});
        mesh.uvs[3].push_back({position.z, position.x});
    }
    const Mesh out = repaired(mesh).mesh;
    EXPECT_TRUE(std::ranges::equal(out.materials, mesh.materials));
    for (u32 vertex = 0; vertex < out.positions.size(); ++vertex) {
        EXPECT_EQ(xyz(out.colors[vertex]), out.positions[vertex]);
        EXPECT_EQ(out.uvs[3][vertex], (Vec2{out.positions[vertex].z, out.positions[vertex].x}));
        EXPECT_EQ(out.tangents[vertex], (Vec4{0, 1, 0, -1}));
    }
}

}  // namespace
}  // namespace sunder::repairing
