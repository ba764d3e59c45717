#include "base/random.h"
#include "base/vector.h"
#include "city/game.h"
#include "families.h"

// The same hits on one city, and on one of ten.

namespace sunder::bench {
namespace {

void time_hits(Session& session, u32 copies, const std::string& suffix) {
    const std::string name = "city/hit" + suffix;
    if (!session.wants(name)) return;
    Ledger ledger;
    const io::Scene scene = read_scene("city.json", ledger);
    World world({.stress = {.mode = scene.script.stress}, .allocator = &ledger});
    const double start = now_ms(Clock::thread);
    for (u32 copy = 0; copy < copies; ++copy) build(scene, to_double(Vector3<u32>{copy % 4, 0, copy / 4}) * 200, world);
    const u32 pieces = world.step().pieces;
    while (!world.is_stress_settled()) world.step();
    session.add_time("city/build" + suffix, now_ms(Clock::thread) - start);
    require(pieces >= 20'000 * copies && world.bodies().empty(), name, "it does not stand");

    // Into the walls of a house and of apartments by turns. Each time includes what stress does in that tick.
    Random random(1);
    Bullet bullet{};
    const auto aim = [&](u32 run) {
        const DVec3 wall{run % 2 == 0 ? 0.0 : 22.0, 0, 22};
        bullet = {wall + random.in_box({-2.5, 0.2, 9}, {2.5, 5, 9}), {0, 0, -1}, 1800};
        while (!world.is_idle() || !world.is_stress_settled()) world.step();
    };
    std::size_t triangles = 0;
    session.add_time(name, median_ms(101, aim, [&] {
                         require(bool(world.submit(bullet)), name, "a shot was refused");
                         world.step(tick_budget);
                         triangles += pull_meshes(world);
                     }));
    require(triangles > 1000, name, "nothing was hit");
    session.add_figure("city/mb" + suffix, ledger.megabytes());
}

}  // namespace

void run_scale(Session& session) {
    time_hits(session, 1, "-1x");
    time_hits(session, 10, "-10x");
}

}  // namespace sunder::bench
