#include "support/bunker.h"

#include <cstdlib>

#include "sunder/asset.h"
#include "support/shapes.h"

namespace sunder::sites {
namespace {

/// Enough of them overlap for the lining to be simplified.
Status carve_pits(World& world, DVec3 around, Random& random) {
    Status status;
    for (u32 pit = 0; pit < 12 && status; ++pit)
        status = world.submit(Carve{.at = around + random.direction() * 0.08, .radius = 0.05f});
    return status;
}

Status damage(World& world, u32 sort, Random& random) {
    DVec3 at = random.in_box({0, 0.2, 0}, {3, 2.2, 0.3});
    at.z += 1.7 * random.below(2);
    const DVec3 way = random.direction();
    const auto size = static_cast<float>(random.between(0.2, 0.5));
    const Rotation turn{way.x * 0.6, way.y * 0.6, way.z * 0.6, 0.8};
    const std::array<Vec2, 4> dart{{{-size, -size}, {0, 0}, {size, -size}, {0, size}}};
    const std::array<Vec2, 3> core{{{-size / 8, size / 8}, {size / 8, size / 8}, {0, size / 2}}};
    const std::array<Ring, 2> rings{dart, core};
    const std::array<Vec3, 4> spike{{{size, 0, 0}, {0, size, 0}, {-size, -size, 0}, {0, 0, 1.5f}}};
    switch (sort % 8) {
        case 0:
            return carve_pits(world, at, random);
        case 1:
            return world.submit(Carve{.at = at, .half_size = {size, 0.05, 0.5}, .rotation = turn});
        case 2:
            return world.submit(Blast{.at = at, .radius = size, .energy = 2e5f});
        case 3:
            return world.submit(Cutout{rings, {at, turn}, 1});
        case 4:
            return world.submit(ConvexCarve{.points = spike, .placement = {at, turn}});
        case 5:
            return world.submit(Carve{.at = at, .radius = size / 4, .to = DVec3{1.5, 0.6, 1}});
        case 6:
            return world.submit(Slice{at, way, size});
        default:
            return world.submit(Carve{.at = at, .radius = size});
    }
}

}  // namespace

Shape baked_with_solid_leaves(const Box& box, std::uint32_t support_level) {
    const Mesh mesh = shapes::box(box.min, box.max);
    const std::array<LevelDef, 2> levels{{{{.pieces = 4}}, {{.pieces = 3}}}};
    const std::array<ChunkSource, 1> sources{{{mesh.view(), levels}}};
    Workspace workspace;
    Shape shape;
    if (!bake({.sources = sources, .support_level = support_level, .leaves_break = true}, workspace, shape))
        std::abort();
    return shape;
}

void build_bunker(World& world) {
    world.add_part({.shape = solid(Box{{0, 0, 1.7f}, {3, 2, 2}}, "front"), .material = concrete});
    world.add_part({.shape = solid(Box{{0, 2, 0}, {3, 2.25f, 2}}, "roof"), .material = concrete});
    world.add_part({.shape = baked_with_solid_leaves({{0, 0, 0}, {3, 2, 0.3f}}, 1), .material = stone});
    world.add_part({.shape = solid(shapes::creature(5), "creature"), .placement = {{1.5, 0.5, 1}, {0, 0.6, 0, 0.8}}});
    world.add_anchor(floor);
}

void damage_bunker(World& world, std::uint64_t seed, std::uint32_t index) {
    Random random(mix(seed) + index);
    if (!damage(world, index, random)) std::abort();
}

}  // namespace sunder::sites
