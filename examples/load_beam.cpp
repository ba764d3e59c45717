// Carving and stress: a beam that juts from a wall bears a crate, until a notch is carved in it.

#include <cstdio>

#include "sunder/sunder.h"

int main() {
    sunder::Shape beam;
    if (!sunder::make_shape(sunder::SolidDef{.box = {{0, 0, 0}, {3, 1, 1}}}, beam)) return 1;

    sunder::World world({.stress = {.mode = sunder::StressMode::as_authored}});
    world.add_anchor({{-1, -1, -1}, {0, 2, 2}});
    world.add_part({.shape = beam, .material = sunder::concrete});

    constexpr std::uint64_t crate = 1;
    const sunder::Load weight{.at = {2.5, 1, 0.5}, .force = {0, -30'000, 0}};
    if (!world.set_loads(crate, {&weight, 1})) return 1;  // It acts until it is replaced.

    for (int tick = 0; tick < 120; ++tick) {
        if (tick == 30) {
            std::printf("whole: %zu bodies\n", world.bodies().size());
            if (!world.submit(sunder::Carve{.at = {0.5, 1, 0.5}, .half_size = {0.1, 0.55, 1}})) return 1;
        }
        world.step(2000);
        for (const sunder::BondStrained& strained : world.events().bonds_strained) {
            std::printf("a creak at x = %.1f, at %.1f times the strength\n", strained.at.x, strained.usage);
        }
    }
    for (const sunder::IslandId body : world.bodies()) {
        std::printf("notched: %.1f cubic metres break off\n", world.island(body)->mass.volume);
    }
}
