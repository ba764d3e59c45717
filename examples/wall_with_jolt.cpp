// A shootable wall whose fragments fall and come to rest in Jolt, or in Bullet if the build has no Jolt.

#include <cstdio>
#include <string>

#include "adapters/physics/simulation.h"
#include "sunder/surface.h"

int main() {
    const sunder::Vec2 corners[] = {{0, 0}, {4, 0}, {4, 3}, {0, 3}};
    const sunder::Ring outline[] = {corners};
    sunder::World world;
    world.add_anchor({{-50, -1, -50}, {50, 0, 50}});
    sunder::create_surface(world, {.outline = outline, .material = sunder::drywall});

    // Chips under 10 cm are drawn as one of the game's two meshes.
    sunder::physics::SimulationDef def;
    def.debris.stocks = {
        {.material = sunder::drywall.id, .half_sizes = {{1, 1, 0.2f}, {1, 0.4f, 0.2f}}, .below = 0.1f}};

    sunder::physics::Simulation simulation(world, sunder::physics::make_engine(), def);
    for (int tick = 0; tick < 300; ++tick) {
        if (tick < 10 && !world.submit(sunder::Bullet{{0.5 + 0.1 * tick, 1.5, 5}, {0, 0, -1}, 1800})) return 1;
        if (tick == 10) {
            const sunder::Blast blast{.at = {3, 2, 0.1}, .radius = 0.5f, .energy = 2e4f};
            if (world.submit(blast)) simulation.notice(blast);
        }
        world.step(2000);  // About 2 ms of work.
        simulation.step();
        // A game now uploads what `world.events().meshes_changed` lists, and draws each mesh at `world.transform(id)`.
    }

    const bool rests = simulation.is_at_rest();
    const std::string engine(sunder::physics::engine_names().front());
    std::printf("%zu fragments %s in %s\n", world.bodies().size(), rests ? "rest" : "still move", engine.c_str());

    // They are sorted by material and mesh, so each run is one instanced draw.
    for (const sunder::physics::StandIn& chip : simulation.stand_ins()) {
        std::printf("mesh %u of material %u at x = %.2f\n", chip.mesh, chip.material, chip.pose.position.x);
    }
}
