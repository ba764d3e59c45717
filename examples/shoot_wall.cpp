// A first world: shoot a wall, and list what a renderer and a physics engine would be told.

#include <cstdio>

#include "sunder/sunder.h"

int main() {
    sunder::Shape wall;
    if (!sunder::make_shape(sunder::SolidDef{.box = {{0, 0, 0}, {4, 3, 0.2f}}}, wall)) return 1;

    sunder::World world;
    world.add_anchor({{-10, -1, -10}, {10, 0, 10}});
    world.add_part({.shape = wall, .material = sunder::brick});

    if (!world.submit(sunder::Bullet{.at = {2, 1.5, 5}, .direction = {0, 0, -1}, .energy = 1800})) return 1;
    world.step();

    for (const sunder::MeshChanged& changed : world.events().meshes_changed) {
        std::printf("mesh: %zu triangles\n", world.mesh(changed.id).indices.size() / 3);
    }
    for (const sunder::IslandFreed& freed : world.events().islands_freed) {
        std::printf("body %u: %.2f kg, %zu hulls\n", static_cast<unsigned>(freed.id), freed.mass.kilograms,
                    world.colliders(freed.id).hulls.size());
    }
}
