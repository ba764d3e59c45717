// Terrain: tunnel into a hill, cut its top loose, and choose levels of detail for a camera.

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "sunder/sunder.h"

namespace {

class Hill final : public sunder::TerrainGenerator {
public:
    double depth(sunder::DVec3 p) const override { return std::max(4 - p.y, 14 - std::hypot(p.x - 30, p.y, p.z - 30)); }
};

/// Halves a block for as long as the eye, which is given in cells, is near it. Returns the triangles to draw.
std::size_t draw(const sunder::World& world, sunder::PartId part, sunder::Int3 place, unsigned level,
                 sunder::DVec3 eye) {
    const auto is_near = [&](sunder::Int3 block, unsigned own_level) {
        const double size = 16 << own_level;
        return own_level > 0 && std::hypot((block.x + 0.5) * size - eye.x, (block.y + 0.5) * size - eye.y,
                                           (block.z + 0.5) * size - eye.z) < 1.5 * size;
    };
    if (is_near(place, level)) {
        std::size_t triangles = 0;
        for (int child = 0; child < 8; ++child) {
            const sunder::Int3 own{2 * place.x + child % 2, 2 * place.y + child / 2 % 2, 2 * place.z + child / 4};
            triangles += draw(world, part, own, level - 1, eye);
        }
        return triangles;
    }

    // A neighbour is drawn at another level if it is halved, or if its parent is not.
    sunder::TerrainBlock block{place, level};
    for (int side = 0; side < 6; ++side) {
        sunder::Int3 other = place;
        (side < 2 ? other.x : side < 4 ? other.y : other.z) += side % 2 == 0 ? -1 : 1;
        if (is_near(other, level) || !is_near({other.x >> 1, other.y >> 1, other.z >> 1}, level + 1))
            block.stitched_sides |= 1U << side;
    }
    return world.terrain_mesh(part, block).indices.size() / 3;
}

}  // namespace

int main() {
    const Hill hill;
    sunder::Shape shape;
    if (!sunder::make_shape({.box = {{0, 0, 0}, {60, 15, 60}}, .generator = &hill, .cell = 0.5f}, shape)) return 1;

    sunder::World world;
    world.add_anchor({{-1, -1, -1}, {61, 0, 61}});
    const sunder::PartId land = world.add_part({.shape = shape, .material = sunder::dirt});

    if (!world.submit(sunder::Carve{.at = {10, 6, 30}, .radius = 2, .to = sunder::DVec3{50, 6, 30}})) return 1;
    if (!world.submit(sunder::Carve{.at = {30, 9.5, 30}, .half_size = {15, 0.5, 15}})) return 1;
    world.step();

    for (const sunder::IslandFreed& freed : world.events().islands_freed) {
        std::printf("body %u: %.0f cubic metres, %zu hulls\n", static_cast<unsigned>(freed.id), freed.mass.volume,
                    world.colliders(freed.id).hulls.size());
    }
    std::printf("%zu triangles in full\n", world.mesh({land, sunder::ground}).indices.size() / 3);
    std::printf("%zu from a corner\n", draw(world, land, {0, 0, 0}, 3, {0, 12, 0}));
}
