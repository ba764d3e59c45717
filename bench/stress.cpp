#include <optional>

#include "base/random.h"
#include "families.h"
#include "oracle/frame_oracle.h"
#include "support/sites.h"

namespace sunder::bench {
namespace {

constexpr float side = 0.5f;

struct Frame {
    Shape shape;
    Box anchor;
    std::vector<std::pair<PieceId, PieceId>> missing;
};

/// 10,000 blocks less a tenth of their bonds.
Frame make_frame(int width, int height, const Box& anchor) {
    Frame frame{sites::structure(sites::grid_blocks(width, height, 10, side)), anchor, {}};
    World world;
    world.add_anchor(anchor);
    const PartId part = world.add_part({.shape = frame.shape});
    world.step();
    Random random(7);
    for (const BondInfo& bond : world.bonds(part)) {
        if (random.below(10) == 0) frame.missing.emplace_back(bond.a, bond.b);
    }
    return frame;
}

/// Built, with nothing solved yet.
World build(const Frame& frame) {
    World world({.stress = {.mode = StressMode::physical, .role = StressRole::follow}});
    Material strong = concrete;
    strong.tensile_strength = strong.compressive_strength = strong.shear_strength = 1e9f;
    world.add_anchor(frame.anchor);
    world.add_part({.shape = frame.shape, .material = strong});
    for (const auto& [a, b] : frame.missing) world.break_bond(a, b);
    world.step();
    return world;
}

void solve(World& world) {
    world.set_stress_role(StressRole::judge);
    do world.step();
    while (!world.is_stress_settled());
}

// A direct solve of this size takes Eigen many seconds, so the reference is iterated until nothing is left of its
// error.
void check(Session& session, const std::string& name, const World& world, bool with_peer) {
    FrameOracle oracle(world);
    oracle.solve_iteratively(1e-9);
    const double error = oracle.force_error(world.stresses());
    session.add_figure(name + " error, %", 100 * error);
    require(error < 0.01, name, "the forces are more than 1% out");
    if (!with_peer) return;

    const std::vector<BondStress> exact = oracle.stresses();
    double ms = 0;
    double tolerance = 1;
    do {
        tolerance /= 2;
        ms = median_ms(
            1, [](u32) {}, [&] { oracle.solve_iteratively(tolerance); });
    } while (oracle.force_error(exact) > 0.01);
    session.add_peer("Eigen's conjugate gradient", ms);
}

void run_cold(Session& session, const std::string& name, int width, int height, const Box& anchor) {
    if (!session.wants(name)) return;
    const Frame frame = make_frame(width, height, anchor);
    World world;
    session.add_time(name,
                     median_ms(
                         15, [&](u32) { world = build(frame); }, [&] { solve(world); }),
                     30);
    check(session, name, world, true);
}

// The blast of graph/blast-100k, in a new place each time.
void run_update(Session& session, const std::string& name) {
    if (!session.wants(name)) return;
    const Frame frame = make_frame(10, 100, sites::floor);
    World world;
    Blast blast{.at = {}, .radius = 1.85f * side, .energy = 1e8f, .core = 1};
    std::size_t bodies = 0;
    const auto restore = [&](u32 run) {
        world = build(frame);
        solve(world);
        bodies = world.bodies().size();
        blast.at = DVec3{2.5 + run % 5, 80.5 - 5 * run, 6.5 - run % 3} * side;
    };
    const auto work = [&] {
        require(bool(world.submit(blast)), name, "the blast was refused");
        solve(world);
    };
    session.add_time(name, median_ms(15, restore, work), 8);
    require(world.bodies().size() >= bodies + 19, name, "too few blocks came loose");
    check(session, name, world, false);
}

void run_idle(Session& session, const std::string& name) {
    if (!session.wants(name)) return;
    constexpr int ticks = 1000;
    World world = build(make_frame(10, 100, sites::floor));
    solve(world);
    const double ms = median_ms([&] {
        for (int tick = 0; tick < ticks; ++tick) world.step();
    });
    session.add_time(name, ms / ticks, 0.002);
    require(world.is_stress_settled() && world.stresses().size() > 20'000, name, "the answer was lost");
}

}  // namespace

void run_stress(Session& session) {
    run_cold(session, "stress/tower-cold", 10, 100, sites::floor);
    run_cold(session, "stress/beam-cold", 100, 10, {{-1, -1, -1}, {0, 6, 6}});
    run_update(session, "stress/tower-update");
    run_idle(session, "stress/tower-idle");
}

}  // namespace sunder::bench
