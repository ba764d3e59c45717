#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <initializer_list>
#include <map>
#include <utility>
#include <vector>

#include "geometry/repair/repair.h"
#include "support/measure.h"
#include "support/shapes.h"

// What the tests of repair share: ways to damage a mesh, and a check of what RepairedMesh promises.

namespace sunder::repairing {

using Corners = std::array<Vec3, 3>;

inline u32 triangle_count(const Mesh& mesh) {
    return count_of(mesh.indices) / 3;
}

inline Corners corners_of(const Mesh& mesh, u32 triangle) {
    const u32* indices = &mesh.indices[3 * triangle];
    return {mesh.positions[indices[0]], mesh.positions[indices[1]], mesh.positions[indices[2]]};
}

inline DVec3 face_normal(const Corners& corners) {
    const DVec3 first = to_double(corners[0]);
    return normalized(cross(to_double(corners[1]) - first, to_double(corners[2]) - first));
}

/// Adds a convex polygon as a fan from its first corner, with vertices of its own and no attributes.
inline void add_polygon(Mesh& mesh, std::initializer_list<Vec3> corners) {
    const u32 first = count_of(mesh.positions);
    for (const Vec3 corner : corners) mesh.positions.push_back(corner);
    for (u32 corner = 2; corner < corners.size(); ++corner) {
        for (const u32 index : {0U, corner - 1, corner}) mesh.indices.push_back(first + index);
    }
}

/// A unit square in the plane z = 0 that faces +z.
inline Mesh card() {
    Mesh mesh;
    add_polygon(mesh, {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}});
    return mesh;
}

inline Mesh positions_only(const Mesh& mesh) {
    Mesh bare;
    bare.positions = mesh.positions;
    bare.indices = mesh.indices;
    return bare;
}

/// With three vertices for each triangle, as in an STL file.
inline Mesh unindexed(const Mesh& mesh) {
    Mesh soup;
    for (u32 triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        const Corners corners = corners_of(mesh, triangle);
        add_polygon(soup, {corners[0], corners[1], corners[2]});
    }
    return soup;
}

inline Mesh joined(Mesh mesh, const Mesh& other) {
    shapes::append(mesh, other);
    return mesh;
}

inline Mesh without(Mesh mesh, const std::function<bool(const Corners&)>& is_unwanted) {
    Buffer<u32> kept;
    for (u32 triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        if (!is_unwanted(corners_of(mesh, triangle))) kept.append({&mesh.indices[3 * triangle], 3});
    }
    mesh.indices = kept;
    mesh.materials.clear();
    return mesh;
}

/// Without the triangles that face along `normal`.
inline Mesh without_side(const Mesh& mesh, DVec3 normal) {
    return without(mesh, [&](const Corners& corners) { return dot(face_normal(corners), normal) > 0.99; });
}

inline void flip(Mesh& mesh, u32 triangle) {
    std::swap(mesh.indices[3 * triangle + 1], mesh.indices[3 * triangle + 2]);
}

inline testing::AssertionResult has_complete_vertices(const RepairedMesh& repaired) {
    const Mesh& mesh = repaired.mesh;
    const std::size_t count = mesh.positions.size();
    if (mesh.normals.size() != count || mesh.tangents.size() != count || mesh.uvs[0].size() != count ||
        repaired.vertex_points.size() != count) {
        return testing::AssertionFailure() << "an attribute is missing";
    }
    std::vector<bool> is_used(count);
    for (const u32 index : mesh.indices) is_used.at(index) = true;
    std::map<u32, Vec3> points;
    for (u32 vertex = 0; vertex < count; ++vertex) {
        const Vec4 tangent = mesh.tangents[vertex];
        const bool is_unit =
            std::abs(length(mesh.normals[vertex]) - 1) < 1e-5 && std::abs(length(xyz(tangent)) - 1) < 1e-5;
        if (!is_unit || std::abs(tangent.w) != 1) return testing::AssertionFailure() << "a frame is not of unit length";
        if (!is_used[vertex]) return testing::AssertionFailure() << "a vertex is unused";
        if (points.emplace(repaired.vertex_points[vertex], mesh.positions[vertex]).first->second !=
            mesh.positions[vertex]) {
            return testing::AssertionFailure() << "a point has two positions";
        }
    }
    if (points.size() != repaired.point_count || points.rbegin()->first + 1 != repaired.point_count) {
        return testing::AssertionFailure() << "a point is unused";
    }
    return testing::AssertionSuccess();
}

inline testing::AssertionResult has_closed_bodies(const RepairedMesh& repaired) {
    const Mesh& mesh = repaired.mesh;
    if (repaired.triangle_bodies.size() != triangle_count(mesh) || mesh.materials.size() != triangle_count(mesh)) {
        return testing::AssertionFailure() << "a triangle lacks a body or a material";
    }
    std::map<std::pair<u32, u32>, int> balances;
    std::map<u32, u32> point_bodies;
    std::map<u32, DVec3> apexes;
    std::vector<double> volumes(repaired.body_count);
    for (u32 triangle = 0; triangle < triangle_count(mesh); ++triangle) {
        const u32 body = repaired.triangle_bodies[triangle];
        for (u32 corner = 0; corner < 3; ++corner) {
            const u32 from = repaired.vertex_points[mesh.indices[3 * triangle + corner]];
            const u32 to = repaired.vertex_points[mesh.indices[3 * triangle + (corner + 1) % 3]];
            if (from == to) return testing::AssertionFailure() << "a triangle names a point twice";
            if (point_bodies.emplace(from, body).first->second != body) {
                return testing::AssertionFailure() << "a point is in two bodies";
            }
            balances[std::minmax(from, to)] += from < to ? 1 : -1;
        }
        const auto [a, b, c] = corners_of(mesh, triangle);
        const DVec3 apex = apexes.emplace(body, to_double(a)).first->second;
        volumes.at(body) += dot(to_double(a) - apex, cross(to_double(b) - apex, to_double(c) - apex));
    }
    for (const auto& [edge, balance] : balances) {
        if (balance != 0) return testing::AssertionFailure() << "an edge is open";
    }
    for (const double volume : volumes) {
        if (!(volume > 0)) return testing::AssertionFailure() << "a body has no volume";
    }
    return testing::AssertionSuccess();
}

struct Result : RepairedMesh {
    RepairReport report;
    double volume = 0;
};

/// Repairs a mesh, and fails the test if that is refused or breaks a promise.
inline Result repaired(const Mesh& mesh, const PrepareDef& def = {}) {
    Result result;
    const Status status = repair(mesh.view(), def, result, result.report);
    EXPECT_TRUE(status) << status.message;
    if (!status) return result;
    EXPECT_TRUE(has_complete_vertices(result));
    EXPECT_TRUE(has_closed_bodies(result));
    result.volume = measure::volume(result.mesh.view());
    return result;
}

}  // namespace sunder::repairing
