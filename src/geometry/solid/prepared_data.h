#pragma once

#include "base/box_tree.h"
#include "base/memory.h"
#include "geometry/cell/polytope.h"
#include "geometry/mesh/triangle.h"
#include "geometry/repair/repair.h"
#include "geometry/solid/face_look.h"

namespace sunder {

/// What a PreparedMesh holds: a repaired mesh, indexed for cutting.
struct PreparedData : RepairedMesh, Allocated {
    RepairReport report;
    Box bounds{};
    double volume = 0;

    Grid grid{};
    Box grid_bounds{};

    /// The points as the exact tests see them: on the grid, and moved into the matter by about a float's last bit. So a
    /// cut that runs along a face of the mesh passes just outside it, and the face stays, with its look, on the side
    /// that has the matter. Output is interpolated from the mesh's own positions.
    Buffer<GridPoint> grid_points;

    /// The mesh's triangles are in the order of the tree's leaves, so a leaf's range numbers them directly.
    BoxTree tree;
    Buffer<TriangleBlock> triangle_blocks;
    Buffer<u32> leaf_blocks;   ///< The first block of each leaf.
    Buffer<double> area_sums;  ///< The area of the leaves up to and including each, in any unit.

    /// A convex mesh of a few flat facets is cut as a polytope, and its triangles are never looked at.
    Buffer<FaceLook> facets;
    Polytope polytope;

    Polytope box;  ///< Around the mesh: what the cells of any other mesh are cut from.

    bool is_convex() const { return !facets.empty(); }
    u32 triangle_count() const { return count_of(mesh.indices) / 3; }

    Triangle vertices_of(u32 triangle) const {
        const u32* index = &mesh.indices[std::size_t{3} * triangle];
        return {index[0], index[1], index[2]};
    }

    std::array<GridPoint, 3> grid_corners(u32 triangle) const {
        const Triangle v = vertices_of(triangle);
        return {grid_points[vertex_points[v[0]]], grid_points[vertex_points[v[1]]], grid_points[vertex_points[v[2]]]};
    }

    /// A triangle's corners from `triangle_blocks`, where they are rounded to floats.
    std::array<Vec3, 3> rough_corners(u32 leaf, u32 index) const {
        const TriangleBlock& block = triangle_blocks[leaf_blocks[leaf] + index / lanes];
        const u32 lane = index % lanes;
        return {block.corners[0].get(lane), block.corners[1].get(lane), block.corners[2].get(lane)};
    }
};

}  // namespace sunder
