#include <algorithm>
#include <map>
#include <thread>

#include "city/game.h"
#include "families.h"

// scenes/city.json, played for its minute.

namespace sunder::bench {
namespace {

constexpr std::uint32_t ticks = 3600;
constexpr const char* name = "city/tick";

Status submit(World& world, physics::Simulation& simulation, io::Action action, std::uint64_t who) {
    if (auto* bullet = std::get_if<Bullet>(&action)) {
        bullet->cause.who = who;
        return world.submit(*bullet);
    }
    if (auto* blast = std::get_if<Blast>(&action)) {
        blast->cause.who = who;
        simulation.notice(*blast);
        return world.submit(*blast);
    }
    if (auto* prism = std::get_if<io::Prism>(&action)) {
        const std::vector<Ring> rings = io::views_of(prism->rings);
        prism->cutout.rings = rings;
        prism->cutout.cause.who = who;
        return world.submit(prism->cutout);
    }
    if (const auto* filling = std::get_if<io::Filling>(&action)) return world.submit(filling->fill);
    return world.submit(std::get<Carve>(action));
}

using DelaysByEvent = std::map<std::uint64_t, std::uint32_t>;

/// Ticks from a hit to its first effect, and to its last, which comes with the changed meshes.
struct Delays {
    DelaysByEvent to_cue, to_result;
};

struct Run {
    std::vector<double> ms, own_ms;  ///< The second leaves out the physics adapter.
    Delays bullets, breaches;
    std::size_t triangles = 0;
    std::uint32_t first_pieces = 0, most_bodies = 0, freed = 0;
    std::uint64_t hash = 0;
};

// Each event is put down to its place in the list, plus one. What contacts and stress do later is no part of it.
void note_delays(std::span<const io::ScriptEvent> events, const Events& step, std::uint32_t tick, Run& run) {
    for (const Effect& effect : step.effects) {
        if (effect.cause.who == 0 || (effect.cause.tags & (tags::contact | tags::stress)) != 0) continue;
        const io::ScriptEvent& event = events[effect.cause.who - 1];
        Delays& delays = std::holds_alternative<Bullet>(event.action) ? run.bullets : run.breaches;
        delays.to_cue.emplace(effect.cause.who, tick - event.tick);
        delays.to_result[effect.cause.who] = tick - event.tick;
    }
}

Run play(const io::Scene& scene, Ledger& ledger) {
    ThreadPool pool(2);
    World world(
        {.order = Order::by_urgency, .stress = {.mode = scene.script.stress}, .tasks = &pool, .allocator = &ledger});
    build(scene, {}, world);
    Run run{};
    run.first_pieces = world.step().pieces;
    while (!world.is_stress_settled()) world.step();
    require(world.bodies().empty(), name, "it does not stand");
    double engine_ms = 0;
    physics::Simulation simulation(world, make_timed_engine(engine_ms), physics_def());

    const std::span<const io::ScriptEvent> events = scene.script.events;
    for (std::uint32_t tick = 1, next = 0; tick <= ticks; ++tick) {
        engine_ms = 0;
        const double start = now_ms(Clock::wall);
        for (; next < events.size() && events[next].tick == tick; ++next)
            require(bool(submit(world, simulation, events[next].action, next + 1)), name, "an event was refused");
        const StepStats stats = world.step(budget_with_worker);
        run.triangles += pull_meshes(world);
        run.own_ms.push_back(now_ms(Clock::wall) - start - engine_ms);
        simulation.step();
        run.ms.push_back(now_ms(Clock::wall) - start - engine_ms);

        // Workers have until the next frame, as in a game.
        std::this_thread::sleep_for(
            std::chrono::duration<double, std::milli>(start + 1000.0 / 60 - now_ms(Clock::wall)));
        note_delays(events, world.events(), tick, run);
        run.most_bodies = std::max(run.most_bodies, stats.bodies);
        run.freed += static_cast<std::uint32_t>(world.events().islands_freed.size());
    }
    run.hash = world.hash();
    return run;
}

void add_delays(Session& session, const std::string& what, const DelaysByEvent& delays, std::uint32_t allowed) {
    double within = 0;
    std::uint32_t longest = 0;
    for (const auto& [event, delay] : delays) {
        within += delay <= allowed ? 1 : 0;
        longest = std::max(longest, delay);
    }
    session.add_figure("city/" + what + "-within-" + std::to_string(allowed),
                       within / static_cast<double>(delays.size()));
    session.add_figure("city/" + what + "-longest-delay", longest);
}

}  // namespace

// The runs are the same tick for tick, so the median of each tick leaves out only what the machine did meanwhile.
void run_demolition(Session& session) {
    const bool plays_once = session.asks_for("soak/city");
    if (!plays_once && !session.wants("city/tick-p99") && !session.wants("city/tick-worst")) return;
    Ledger ledger;
    const io::Scene scene = read_scene("city.json", ledger);
    Run run = play(scene, ledger);
    require(run.first_pieces >= 20'000 && run.freed > 1000 && run.triangles > 1000, name,
            "too little was built or broken");
    if (plays_once) return session.add_time("soak/city", quantile(run.ms, 0.5));
    const Run second = play(scene, ledger), third = play(scene, ledger);
    require(second.hash == run.hash && third.hash == run.hash, name, "the runs differ");
    session.add_figure("city/worst-ms-of-any-run",
                       std::max({quantile(run.ms, 1), quantile(second.ms, 1), quantile(third.ms, 1)}));
    for (std::uint32_t tick = 0; tick < ticks; ++tick) {
        run.ms[tick] = quantile({run.ms[tick], second.ms[tick], third.ms[tick]}, 0.5);
        run.own_ms[tick] = quantile({run.own_ms[tick], second.own_ms[tick], third.own_ms[tick]}, 0.5);
    }

    session.add_time("city/tick-median", quantile(run.ms, 0.5));
    session.add_time("city/tick-p99", quantile(run.ms, 0.99), 2);
    session.add_time("city/tick-worst", quantile(run.ms, 1), 4);
    session.add_time("city/tick-p99-no-adapter", quantile(run.own_ms, 0.99));
    session.add_figure("city/peak-mb", ledger.peak_megabytes());
    session.add_figure("city/pieces", run.first_pieces);
    session.add_figure("city/bodies-freed", run.freed);
    session.add_figure("city/most-bodies", run.most_bodies);
    add_delays(session, "bullet-cues", run.bullets.to_cue, 0);
    add_delays(session, "bullet-results", run.bullets.to_result, 0);
    add_delays(session, "breach-results", run.breaches.to_result, 3);
}

}  // namespace sunder::bench
