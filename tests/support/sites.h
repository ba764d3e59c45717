#pragma once

#include <array>
#include <cstdlib>
#include <vector>

#include "sunder/surface.h"

// Generated worlds for tests, benchmarks and fuzzers.

namespace sunder::sites {

/// Ground whose top is at y = 0.
inline constexpr Box floor{{-200, -1, -200}, {200, 0, 200}};

/// Cubes of one side from the origin on. Block (x, y, z) is number (z × size_y + y) × size_x + x.
std::vector<Box> grid_blocks(int size_x, int size_y, int size_z, float side = 1);

/// These end the program if the shape is refused.
template <class Def>
Shape shape_of(const Def& def) {
    Shape shape;
    if (!make_shape(def, shape)) std::abort();
    return shape;
}

Shape structure(const std::vector<Box>& blocks, std::string_view name = {});
Shape solid(const Box& box, std::string_view name = {});
Shape solid(const Mesh& mesh, std::string_view name = {});
Shape surface(const SurfaceDef& def);

std::array<Vec2, 4> rectangle(float x0, float y0, float x1, float y1);

/// A rectangular surface from the origin.
Shape panel(float width, float height, float thickness, float bend_radius = 0);

/// A storey of 96 blocks under a stone slab, with a sheet on its front. Beside it are a creature sunk into the ground,
/// a fence and a glass tube.
void build_yard(World& world);

/// The `index`-th of a seeded series of every sort of damage to the yard.
void damage_yard(World& world, std::uint64_t seed, std::uint32_t index);

}  // namespace sunder::sites
