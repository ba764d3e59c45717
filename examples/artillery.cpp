// A 2D game: a shell cuts through a pillar of pixels, and its top falls in Box2D.

#include <algorithm>
#include <cstdio>
#include <vector>

#include "adapters/box2d/simulation.h"

namespace flat = sunder::flat;

int main() {
    const std::vector<std::uint8_t> substances(std::size_t{20} * 120, 1);
    sunder::World world;
    flat::add_anchor(world, {{-20, -1}, {20, 0}});
    const sunder::PartId pillar = flat::create_sprite(world, {.pixels = substances, .size = {20, 120}, .cell = 0.05f});
    world.step();

    if (!flat::submit(world, {.at = {0.5, 2}, .radius = 1.2f, .energy = 2e6f, .core = 1})) return 1;
    world.step();

    sunder::Buffer<flat::PixelRectangle> dirty;
    sunder::Buffer<std::uint8_t> pixels;
    flat::find_dirty_rectangles(world, pillar, dirty);
    for (const flat::PixelRectangle& rectangle : dirty) {
        flat::read_pixels(world, pillar, sunder::ground, rectangle, pixels);  // For the texture of its mask.
        std::printf("%td of %zu pixels are empty\n", std::count(pixels.begin(), pixels.end(), 0), pixels.size());
    }

    b2World physics({0, -9.81f});
    sunder::box2d::Simulation simulation(world, physics);
    for (int tick = 0; tick < 60; ++tick) {
        world.step();
        simulation.step();  // Events to fixtures; a step of `physics`; poses, contact damage and removals to the world.
    }
    for (const sunder::IslandId id : world.bodies()) {
        const flat::Body body = flat::body_of(*world.island(id));
        std::printf("%.0f kg has fallen %.1f m\n", body.kilograms, -body.motion.pose.position.y);
    }
}
