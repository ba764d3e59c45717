#include "base/stopwatch.h"
#include "world/world_data.h"

// A world from its making through each step, and the motions that it is told between them.

namespace sunder {
namespace {

bool is_sound(const Motion& motion) {
    return check(motion.pose) && is_finite(motion.velocity) && is_finite(motion.spin);
}

WorldDef within_limits(WorldDef def) {
    def.contact_gap = def.contact_gap >= 1e-6f ? lesser(def.contact_gap, 1.0f) : 1e-6f;
    if (!is_between(def.step_seconds, 1e-4f, 1)) def.step_seconds = WorldDef{}.step_seconds;
    StressDef& stress = def.stress;
    if (stress.mode > StressMode::as_authored) stress.mode = StressMode::off;
    if (!is_finite(stress.gravity) || largest(abs(stress.gravity)) > 1e6f) stress.gravity = StressDef{}.gravity;
    return def;
}

}  // namespace

World::World(const WorldDef& def) {
    const WorldScope scope({def});
    data_ = std::make_unique<WorldData>(within_limits(def));
    data_->state.contact_gap = data_->def.contact_gap;
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

StepStats World::step(double budget) {
    assert(data_->witness == nullptr && "a world with a server or a client is stepped through that");
    return step_world(*data_, budget);
}

StepStats step_world(WorldData& world, double budget, bool finish_all) {
    const WorldScope scope(world.def);
    const ProfilerZone zone(world.def, "Sunder step");
    Stopwatch stopwatch;
    StepStats stats;
    end_building(world);
    collect_stress(world);
    const double waited = stats.stress_ms = stopwatch.lap();
    ++world.tick;
    world.reserve.fill();
    budget = world.def.pace == Pace::synchronous ? World::unlimited : greater(0.0, budget);
    run_commands(world, budget, finish_all, stats);
    world.overlay.lay();
    world.journal.publish(world.state, world.events);
    world.attachments.update(world.state, world.events);
    world.barriers.update(world.state, world.events);
    world.events.tick = world.tick;

    stats.commands_waiting = world.queue.size();
    stats.jobs_running = world.jobs.running();
    stats.work += world.jobs.spent();
    stats.pieces = world.state.graph.node_count();
    stats.bonds = world.state.graph.bond_count();
    stats.bodies = count_of(world.state.bodies.ids());
    stats.is_short_of_memory = world.reserve.is_short();
    if (has_stress_shifts(world, budget)) start_stress_shift(world);
    stats.total_ms = waited + stopwatch.lap();
    return stats;
}

bool World::is_idle() const {
    return data_->queue.size() == 0;
}

u64 World::tick() const {
    return data_->tick;
}

const Events& World::events() const {
    return data_->events;
}

bool place_body(WorldData& world, IslandId body, const Motion& motion) {
    Body* own = world.state.bodies.find(body);
    if (own == nullptr || !is_sound(motion)) return false;
    own->info.motion = motion;
    world.state.bodies.place(*own);
    if (world.analyst != nullptr) world.shift.notice_spin(*own);
    return true;
}

void World::set_motion(IslandId body, const Motion& motion) {
    const WorldScope scope(data_->def);
    if (data_->witness != nullptr) {
        const Body* own = data_->state.bodies.find(body);
        if (own == nullptr || !is_sound(motion) || !data_->witness->before_move(*own, motion)) return;
    }
    place_body(*data_, body, motion);
}

}  // namespace sunder
