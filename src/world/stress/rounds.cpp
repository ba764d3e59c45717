#include "base/stopwatch.h"
#include "world/world_data.h"

// When the analyst works: within a step, or between two.

namespace sunder {
namespace {

constexpr double least_share = 0.125;

/// Of a worker's spare time. A solve is bound by memory, and can take twice its estimate; the next step would wait.
constexpr double shift_share = 0.625;

void queue_failures(WorldData& world, u64 due_tick) {
    if (world.analyst->commands().empty()) return;
    for (Command& command : world.analyst->commands()) {
        world.queue.draft() = std::move(command);
        static_cast<void>(enqueue(world, due_tick));
    }
    world.analyst->note_queued(world.queue.last_sequence());
}

bool has_work(const WorldData& world) {
    return (!world.analyst->is_settled() || world.shift.holds_forces()) && check_room(world);
}

}  // namespace

void collect_stress(WorldData& world) {
    if (world.analyst == nullptr) return;
    world.shift.end();
    queue_failures(world, 0);
}

// Stress has what commands have left, and a share of the budget even if that is nothing, so fire cannot starve it.
void run_stress(WorldData& world, double step_budget, StepStats& stats, void (*carry_out)(WorldData&, StepStats&)) {
    if (world.analyst == nullptr || !has_work(world)) return;
    const ProfilerZone zone(world.def, "Sunder stress");
    world.shift.pass_forces_on();
    double budget =
        lesser(greater(world.jobs.budget_left(), least_share * step_budget), stress::plenty) - world.stress_debt;
    for (u32 round = 0; round < greater(world.def.stress.rounds, 1U) && budget > 0; ++round) {
        Stopwatch stopwatch;
        const double before = budget;
        world.analyst->begin(world.tick, world.queue.oldest_sequence() - 1);
        world.analyst->work(budget);
        world.jobs.spend(before - budget);
        stats.stress_ms += stopwatch.lap();
        if (world.analyst->commands().empty()) break;
        queue_failures(world, world.tick);
        carry_out(world, stats);
    }
    world.stress_debt = greater(0.0, -budget);
}

bool has_stress_shifts(const WorldData& world, double step_budget) {
    return world.analyst != nullptr && world.jobs.has_workers() && step_budget < World::unlimited && !world.is_follower;
}

void start_stress_shift(WorldData& world) {
    const double budget = shift_share * world.jobs.spare_between_steps();
    if (budget <= 0 || !has_work(world)) return;
    world.analyst->begin(world.tick, world.queue.oldest_sequence() - 1);
    world.shift.start(budget);
}

}  // namespace sunder
