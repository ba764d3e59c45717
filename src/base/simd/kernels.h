#pragma once

#include "base/integers.h"
#include "base/vector.h"
#include "sunder/simd.h"

// The loops that are worth running eight lanes at a time. They are written once, in kernels.inl, and compiled for each
// instruction set. Every lane does the same IEEE operations in the same order, so all give the same bits.

namespace sunder {

inline constexpr u32 lanes = 8;

/// The number of blocks that hold `count` items.
inline u32 blocks_for(u32 count) {
    return (count + lanes - 1) / lanes;
}

struct PointBlock {
    float x[lanes], y[lanes], z[lanes];

    Vec3 get(u32 lane) const { return {x[lane], y[lane], z[lane]}; }
    void set(u32 lane, Vec3 point) {
        x[lane] = point.x;
        y[lane] = point.y;
        z[lane] = point.z;
    }
};

struct TriangleBlock {
    PointBlock corners[3];
};

/// A node of a BoxTree.
struct BoxNode {
    PointBlock center, half_size;
    u32 children[lanes];  ///< Numbers of nodes, or of leaves where `leaf_mask` says so.
    u32 used_mask;
    u32 leaf_mask;
};

/// A point's height is dot(normal, point) - offset. Outside is where the height is positive.
struct FloatPlane {
    Vec3 normal;
    float offset;
};

/// A bit for each point.
struct Sides {
    u64 maybe_outside;   ///< Its height is above -margin.
    u64 surely_outside;  ///< Its height is above margin.
};

/// Some planes of an array, and how far from one a point must be for its side to be certain.
struct PlaneSubset {
    const FloatPlane* planes;
    const u32* chosen;
    u32 count;
    float margin;
};

/// A BoxTree over points, each of whose leaves is one block. Point `lane` of leaf `leaf` is leaf × 8 + lane.
struct PointTree {
    const BoxNode* nodes;
    const PointBlock* leaves;  ///< Unused lanes are out of any query's reach.
};

/// Where a search puts the points that it finds. Both arrays need room for the most that it may find, plus 64.
struct FoundPoints {
    u32* points;
    float* squared_distances;
};

struct Kernels {
    /// The sides of up to 64 points.
    Sides (*sides)(const PointBlock* points, u32 count, const FloatPlane& plane, float margin);

    /// Return the lanes that are surely outside some plane. `reaching[i]` receives those that may reach outside the
    /// i-th chosen plane.
    u32 (*cull_boxes)(const BoxNode& node, const PlaneSubset& planes, u8* reaching);
    u32 (*cull_triangles)(const TriangleBlock& triangles, const PlaneSubset& planes, u8* reaching);

    /// The number of a point that lies farthest along `direction`, in whole blocks.
    u32 (*farthest)(const PointBlock* points, u32 blocks, const Vec3& direction);

    /// Finds the points closer than `radius` and returns their number. It gives up once it has more than `most`.
    u32 (*points_within)(const PointTree& tree, const Vec3& center, float radius, u32 most, FoundPoints found);

    /// Of the points closer than `radius`, finds the nearest and all within `slack` of it, and maybe some others.
    u32 (*nearest_points)(const PointTree& tree, const Vec3& center, float radius, float slack, FoundPoints found);

    /// Puts the numbers of up to 64 non-negative keys into `order`, by rising key, ignoring the keys' last six bits.
    void (*sort_few)(const float* keys, u32 count, u8* order);
};

const Kernels& kernels_for(Simd simd);

/// Null where the build or the processor lacks the instruction set.
const Kernels* scalar_kernels();
const Kernels* sse2_kernels();
const Kernels* avx2_kernels();
const Kernels* neon_kernels();
const Kernels* wasm_kernels();

}  // namespace sunder
