#include <gtest/gtest.h>

#include <map>
#include <set>

#include "base/random.h"
#include "base/trigonometry.h"
#include "geometry/contour/field.h"
#include "sunder/contour.h"
#include "support/measure.h"

namespace sunder::testing {
namespace {

using contour::for_each_in;

template <class ValueAt>
std::vector<u8> grid_of(Int3 size, ValueAt value_at) {
    std::vector<u8> values;
    for_each_in({{}, size}, [&](Int3 place) { values.push_back(static_cast<u8>(value_at(place))); });
    return values;
}

/// Every edge is used once in each direction, and every triangle has an area.
bool is_manifold(const Mesh& mesh) {
    std::set<std::pair<u32, u32>> edges;
    for (u32 first = 0; first < mesh.indices.size(); first += 3) {
        const u32* corners = &mesh.indices[first];
        const Vec3 a = mesh.positions[corners[0]];
        if (cross(mesh.positions[corners[1]] - a, mesh.positions[corners[2]] - a) == Vec3{}) return false;
        for (u32 k = 0; k < 3; ++k) {
            if (!edges.emplace(corners[k], corners[(k + 1) % 3]).second) return false;
        }
    }
    return std::all_of(edges.begin(), edges.end(), [&](auto edge) {
        return edges.contains({edge.second, edge.first});
    });
}

// Each of the 256 cases, with each of the 16 that can lie beside it, along each axis, in a grid that is empty around.
TEST(MarchingCubes, EveryCaseJoinsEveryNeighbourWithoutAGap) {
    Workspace workspace;
    Mesh mesh;
    Random random(1);
    for (u32 axis = 0; axis < 3; ++axis) {
        const Int3 size = Int3{6, 6, 6} + unit_axis<i32>(axis);
        for (u32 corners = 1; corners < 1 << 12; ++corners) {
            u32 next = 0;
            const std::vector<u8> samples = grid_of(size, [&](Int3 place) {
                const bool is_corner = smallest(place) >= 2 && smallest(size - place) >= 3;
                return random.below(128) + (is_corner && (corners >> next++ & 1) != 0 ? 128 : 0);
            });
            ASSERT_TRUE(mesh_field({{samples, size}}, workspace, mesh));
            ASSERT_TRUE(is_manifold(mesh)) << axis << " " << corners;
            ASSERT_GT(measure::volume(mesh.view()), 0);
        }
    }
}

TEST(MarchingCubes, ASphereThroughGridPointsHasItsVolumeAndItsNormals) {
    constexpr Int3 size{27, 27, 27};
    const std::vector<u8> samples = grid_of(size, [](Int3 place) {
        return contour::to_level(10 - length(to_double(place - Int3{13, 13, 13})));
    });
    Workspace workspace;
    Mesh mesh;
    ASSERT_TRUE(mesh_field({.samples = {samples, size}, .cell = 0.5f, .first = {-12, -12, -12}}, workspace, mesh));
    EXPECT_TRUE(is_manifold(mesh));
    EXPECT_NEAR(measure::volume(mesh.view()) / (4 * pi * 125 / 3), 1, 0.01);
    for (u32 vertex = 0; vertex < mesh.positions.size(); ++vertex) {
        EXPECT_NEAR(length(mesh.positions[vertex]), 5, 0.015);
        EXPECT_GT(dot(mesh.normals[vertex], normalized(mesh.positions[vertex])), 0.9995f);
    }

    ASSERT_TRUE(mesh_field({.samples = {samples, size}, .is_interpolated = false}, workspace, mesh));
    EXPECT_TRUE(is_manifold(mesh));
    for (const Vec3 p : mesh.positions) EXPECT_EQ(sum_of(p) - std::floor(sum_of(p)), 0.5f);
}

/// The value behind each face of a voxel, by its place and its side.
using Faces = std::map<std::array<i32, 4>, u8>;

Faces faces_of(const std::vector<u8>& voxels, Int3 size) {
    const auto at = [&](Int3 p) {
        return smallest(p) >= 0 && largest(p - size) < 0 ? voxels[(p.z * size.y + p.y) * size.x + p.x] : u8{0};
    };
    Faces faces;
    for_each_in({{}, size}, [&](Int3 p) {
        for (i32 side = 0; side < 6; ++side) {
            if (at(p) != 0 && at(p + unit_axis<i32>(side / 2) * (side % 2 * 2 - 1)) == 0)
                faces[{p.x, p.y, p.z, side}] = at(p);
        }
    });
    return faces;
}

TEST(GreedyMeshing, CoversEachOpenFaceOnceWithItsValue) {
    Workspace workspace;
    Buffer<Quad> quads;
    Random random(2);
    for (const Int3 size : {Int3{64, 5, 6}, Int3{17, 9, 8}, Int3{3, 64, 4}, Int3{1, 1, 1}, Int3{33, 2, 64}}) {
        const std::vector<u8> voxels = grid_of(
            size, [&](Int3 p) { return random.below(12) == 0 ? random.below(3) : (p.x / 5 + p.z / 3 + 1) % 3; });
        ASSERT_TRUE(mesh_voxels({voxels, size}, workspace, quads));
        Faces faces;
        for (const Quad& quad : quads) {
            const Int3 first{quad.first[0], quad.first[1], quad.first[2]};
            for_each_in({first, first + Int3{quad.size[0], quad.size[1], quad.size[2]}}, [&](Int3 p) {
                EXPECT_TRUE(faces.emplace(std::array<i32, 4>{p.x, p.y, p.z, quad.side}, quad.value).second);
            });
        }
        EXPECT_TRUE(faces == faces_of(voxels, size));
    }
    const std::vector<u8> block(64 * 64 * 64, 7);
    ASSERT_TRUE(mesh_voxels({block, {64, 64, 64}}, workspace, quads));
    EXPECT_EQ(quads.size(), 6U);
}

TEST(Contours, RefuseGridsThatDoNotFit) {
    Workspace workspace;
    Mesh mesh;
    Buffer<Quad> quads;
    const std::vector<u8> values(65);
    EXPECT_EQ(mesh_voxels({values, {65, 1, 1}}, workspace, quads).error, Error::over_limit);
    EXPECT_EQ(mesh_field({{values, {4, 4, 4}}}, workspace, mesh).error, Error::malformed);
    EXPECT_EQ(mesh_field({{values, {5, 13, 1}}}, workspace, mesh).error, Error::empty);
}

}  // namespace
}  // namespace sunder::testing
