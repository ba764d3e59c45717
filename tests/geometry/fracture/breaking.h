#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "sunder/fracture.h"
#include "support/measure.h"
#include "support/shapes.h"

namespace sunder::testing {

inline PreparedMesh prepared(const MeshView& mesh) {
    PreparedMesh out;
    const Status status = prepare(mesh, {}, out);
    EXPECT_TRUE(status) << status.message;
    return out;
}

inline Pieces broken(const MeshView& mesh, const FractureDef& def, const WorkspaceDef& workspace_def = {}) {
    Workspace workspace(workspace_def);
    Pieces pieces;
    const Status status = fracture(prepared(mesh), def, workspace, pieces);
    EXPECT_TRUE(status) << status.message;
    return pieces;
}

inline Pieces broken(const Mesh& mesh, const FractureDef& def, const WorkspaceDef& workspace_def = {}) {
    return broken(mesh.view(), def, workspace_def);
}

inline Pieces cut(const Mesh& mesh, const std::vector<Plane>& planes) {
    return broken(mesh, {.planes = planes});
}

/// The pieces' volumes in rising order, measured from their meshes, each of which is expected to be closed.
inline std::vector<double> closed_volumes(const Pieces& pieces) {
    std::vector<double> volumes;
    for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
        EXPECT_EQ(measure::open_edges(pieces.mesh(piece)), 0U) << "piece " << piece;
        volumes.push_back(measure::volume(pieces.mesh(piece)));
        EXPECT_GT(volumes.back(), 0) << "piece " << piece;
        const Box& bounds = pieces.pieces[piece].bounds;
        const double rounding =
            1e-6 * largest(max(abs(bounds.min), abs(bounds.max))) * measure::area(pieces.mesh(piece));
        EXPECT_NEAR(volumes.back(), pieces.pieces[piece].mass.volume, rounding) << "piece " << piece;
    }
    std::sort(volumes.begin(), volumes.end());
    return volumes;
}

inline double closed_volume(const Pieces& pieces) {
    double total = 0;
    for (const double volume : closed_volumes(pieces)) total += volume;
    return total;
}

inline void expect_volumes(const Pieces& pieces, const std::vector<double>& expected) {
    const std::vector<double> volumes = closed_volumes(pieces);
    ASSERT_EQ(volumes.size(), expected.size());
    for (std::size_t i = 0; i < volumes.size(); ++i) EXPECT_NEAR(volumes[i] / expected[i], 1, 1e-5);
}

/// Calls `visit(mesh, vertices)` for each triangle of each piece that has the given material.
template <class Visit>
void for_each_triangle(const Pieces& pieces, MaterialId material, Visit visit) {
    for (u32 piece = 0; piece < pieces.pieces.size(); ++piece) {
        const MeshView mesh = pieces.mesh(piece);
        for (std::size_t triangle = 0; triangle < mesh.materials.size(); ++triangle) {
            if (mesh.materials[triangle] == material) visit(mesh, mesh.indices.subspan(3 * triangle, 3));
        }
    }
}

inline DVec3 area_vector(const MeshView& mesh, std::span<const u32> t) {
    const DVec3 a = to_double(mesh.positions[t[0]]);
    return cross(to_double(mesh.positions[t[1]]) - a, to_double(mesh.positions[t[2]]) - a) * 0.5;
}

inline double area_with(const Pieces& pieces, MaterialId material) {
    double area = 0;
    for_each_triangle(pieces, material, [&](const MeshView& mesh, auto t) { area += length(area_vector(mesh, t)); });
    return area;
}

/// A U, 3 wide, 3 high and 1 deep, open toward +Y.
inline Mesh horseshoe() {
    return shapes::blocks(3, 3, 1, [](int x, int y, int) { return x != 1 || y == 0; });
}

/// A cube of side 2 whose sides are each four quads with UVs of their own, so that it is not cut as a polytope.
inline Mesh tiled_cube() {
    return shapes::blocks(2, 2, 2, [](int, int, int) { return true; });
}

}  // namespace sunder::testing
