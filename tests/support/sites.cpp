#include "support/sites.h"

#include <cstdlib>

#include "support/shapes.h"

namespace sunder::sites {
namespace {

template <class Def>
Shape shape_of(const Def& def) {
    Shape shape;
    if (!make_shape(def, shape)) std::abort();
    return shape;
}

}  // namespace

std::vector<Box> grid_blocks(int size_x, int size_y, int size_z, float side) {
    std::vector<Box> blocks(static_cast<std::size_t>(size_x) * size_y * size_z);
    for (int i = 0; i < static_cast<int>(blocks.size()); ++i) {
        const Vec3 cell = to_float(Vector3<int>{i % size_x, i / size_x % size_y, i / size_x / size_y});
        blocks[i] = {cell * side, (cell + Vec3{1, 1, 1}) * side};
    }
    return blocks;
}

Shape structure(const std::vector<Box>& blocks, std::string_view name) {
    return shape_of(StructureDef{.name = name, .blocks = blocks});
}

Shape solid(const Box& box, std::string_view name) {
    return shape_of(SolidDef{.name = name, .box = box});
}

Shape solid(const Mesh& mesh, std::string_view name) {
    return shape_of(SolidDef{.name = name, .mesh = mesh.view()});
}

void build_yard(World& world) {
    world.add_part({.shape = solid(Box{{0, 2, 0}, {3, 2.5f, 2}}, "slab"), .material = stone});
    world.add_part({.shape = structure(grid_blocks(6, 4, 4, 0.5f), "storey"), .material = brick});
    world.add_part({.shape = solid(shapes::creature(5), "creature"), .placement = {{4, 0.6, 1}, {0, 0.6, 0, 0.8}}});
    world.add_anchor(floor);
}

void damage_yard(World& world, std::uint64_t seed, std::uint32_t index) {
    Random random(mix(seed) + index);
    const DVec3 at = random.in_box({0, 0, 0}, {4.5, 2.5, 2});
    const DVec3 direction = random.direction();
    const auto size = static_cast<float>(random.between(0.2, 0.7));
    const Cause cause{index + 1};
    const std::array<Status (*)(World&, DVec3, DVec3, float, Cause), 6> sorts{
        [](World& w, DVec3 p, DVec3, float s, Cause c) {
            return w.submit(Blast{.at = p, .radius = s, .energy = 3e5f, .cause = c});
        },
        [](World& w, DVec3 p, DVec3 d, float s, Cause c) {
            return w.submit(Blast{p, s, 1e5f, p + d, 0.5f, c});
        },
        [](World& w, DVec3 p, DVec3 d, float, Cause c) {
            return w.submit(Bullet{.at = p - d * 3, .direction = d, .energy = 4e3f, .cause = c});
        },
        [](World& w, DVec3 p, DVec3 d, float s, Cause c) {
            return w.submit(Impact{p, d, 600 * s, 1, {}, c});
        },
        [](World& w, DVec3 p, DVec3 d, float s, Cause c) {
            return w.submit(Slice{p, d, s, c});
        },
        [](World& w, DVec3 p, DVec3, float s, Cause c) {
            return w.submit(Carve{p, {0.1, 0.2, 0}, s / 2, c});
        }};
    if (!sorts[index % sorts.size()](world, at, direction, size, cause)) std::abort();
}

}  // namespace sunder::sites
