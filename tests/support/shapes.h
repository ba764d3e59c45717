#pragma once

#include <functional>
#include <vector>

#include "base/random.h"
#include "sunder/mesh.h"

// Generated meshes for tests and benchmarks. They use no libm, so they have the same bits on every platform.

namespace sunder::shapes {

/// A box with four vertices a side, with normals and with UVs from 0 to 1 on each side.
Mesh box(Vec3 low = {0, 0, 0}, Vec3 high = {1, 1, 1});

/// The outer faces of the unit cubes of a grid for which `filled` holds, with attributes as for `box`.
Mesh blocks(int size_x, int size_y, int size_z, const std::function<bool(int, int, int)>& filled);

/// A grid of `size`³ cubes, each there with the chance `fill`. `count` receives their number.
Mesh random_blocks(int size, double fill, Random& random, int& count);

/// A sphere of radius 1 with 12 × `detail`² triangles, smooth normals and UV seams.
Mesh sphere(int detail);

/// A concave creature about 2 m long, with a body, a head, four legs and ears, in 12 × `detail`² triangles.
Mesh creature(int detail);

/// Adds `other` to `mesh`. Both must have the same attributes.
void append(Mesh& mesh, const Mesh& other);

/// Scales, then moves.
Mesh transformed(Mesh mesh, float scale, Vec3 offset);

/// Turns every triangle over.
Mesh inverted(Mesh mesh);

}  // namespace sunder::shapes
