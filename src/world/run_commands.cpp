#include "base/stopwatch.h"
#include "sunder/limits.h"
#include "world/editor/edit_commit.h"
#include "world/world_data.h"

// The way of a command through the queue: plan, jobs and commit, as far as the budget goes.

namespace sunder {
namespace {

/// Work units.
constexpr double cost_a_command = 1;
constexpr double cost_a_plan = 10;
constexpr double cost_a_candidate = 0.3;
constexpr double cost_a_harm = 0.2;
constexpr double cost_a_break = 60;
constexpr double cost_a_contact = 3;
constexpr double cost_a_searched_piece = 0.04;

/// These come out of the budget, but are the game's work and not the step's: a pull, and hulls in its engine.
constexpr double cost_a_mesh = 8;
constexpr double cost_a_new_body = 6;

/// Steps, with Order::by_urgency.
constexpr u64 longest_contact_wait = 30;
constexpr u64 steps_until_overdue = 2;
constexpr u64 longest_breach_wait = 3;

/// A step is quiet until it has spent this share of its budget.
constexpr double quiet_share = 0.125;

/// How many waiting commands have their jobs started ahead of their turn.
constexpr u32 foresight = 16;

/// What a command that waits would do to the world as it is. Valid until the next guess.
const DamagePlan& guess(WorldData& world, Command& command) {
    const IslandId first_unknown = command.first_unknown;
    if (first_unknown == ground) command.first_unknown = world.state.bodies.next_id();
    const DamagePlan& plan = world.guesser.plan(world.state, command);
    command.first_unknown = first_unknown;
    return plan;
}

/// Starts the jobs that damage is likely to have, unless that has been done. Returns whether there were any.
bool foresee(WorldData& world, CommandQueue::Entry& entry) {
    if (!entry.command.is_damage() || std::exchange(entry.is_foreseen, true)) return false;
    world.jobs.request(world.state, guess(world, entry.command), entry.sequence, true, world.guessed_jobs);
    return std::any_of(world.guessed_jobs.begin(), world.guessed_jobs.end(),
                       [](const Job* job) { return job != nullptr; });
}

/// So that workers can break different things at once.
void look_ahead(WorldData& world) {
    for (u32 index = 1; index < lesser(world.queue.size(), foresight); ++index) foresee(world, world.queue[index]);
}

template <class Visit>
void for_each_part(const DamagePlan& plan, Visit visit) {
    for (const Harm& own : plan.harms) visit(own.piece.id.part);
    for (const Incision& own : plan.incisions) visit(own.piece.id.part);
}

bool is_reserved(const WorldData& world, PartId part) {
    return std::find(world.reserved_parts.begin(), world.reserved_parts.end(), part) != world.reserved_parts.end();
}

bool reaches_reserved_part(const WorldData& world, const DamagePlan& plan) {
    bool reaches = false;
    if (world.set_aside > 0) for_each_part(plan, [&](PartId part) { reaches = reaches || is_reserved(world, part); });
    return reaches;
}

/// While the first command waits for a worker, those that reach none of its parts can go on. Returns whether they may.
bool set_first_aside(WorldData& world) {
    if (world.queue[0].urgency == Urgency::fixed || !world.jobs.has_workers() || world.set_aside++ == foresight)
        return false;
    for_each_part(*world.plan, [&](PartId part) {
        if (!is_reserved(world, part)) world.reserved_parts.push_back(part);
    });
    world.planned_sequence = 0;
    world.queue.set_first_aside();
    return true;
}

bool is_overdue(const WorldData& world, const CommandQueue::Entry& entry) {
    return entry.urgency == Urgency::usual && world.tick >= entry.tick + steps_until_overdue;
}

bool is_out_of_time(const WorldData& world, const CommandQueue::Entry& entry) {
    return entry.urgency == Urgency::usual && world.tick >= entry.tick + longest_breach_wait;
}

/// Returns the plan of the first command once all its jobs are done, and null until then.
const DamagePlan* plan_first(WorldData& world) {
    const ProfilerZone zone(world.def, "Sunder plan");
    CommandQueue::Entry& entry = world.queue[0];
    double cost = 0;
    if (world.planned_sequence != entry.sequence) {
        if (entry.command.first_unknown == ground) entry.command.first_unknown = world.state.bodies.next_id();
        world.plan = &world.planner.plan(world.state, entry.command);
        cost = cost_a_plan + cost_a_candidate * count_of(world.plan->candidates);
        if (reaches_reserved_part(world, *world.plan)) {
            world.jobs.spend(cost);
            return nullptr;
        }
        world.planned_sequence = entry.sequence;
        world.jobs.request_anew(world.state, *world.plan, entry.sequence, world.planned_jobs);
    }
    const bool can_wait = entry.urgency != Urgency::fixed && world.jobs.budget_left() < World::unlimited;
    if (world.jobs.has_workers() && world.jobs.running() > 0 && !can_wait) look_ahead(world);
    const bool is_urgent = entry.urgency >= Urgency::bullet || is_overdue(world, entry);
    const bool is_done = world.jobs.work_on(entry.sequence, is_urgent);

    // Only now, or a client that plans anew in every step could leave its jobs nothing.
    world.jobs.spend(cost);
    return is_done ? world.plan : nullptr;
}

/// A bullet's dust and sound do not wait for what it breaks.
void announce(WorldData& world, CommandQueue::Entry& entry, const DamagePlan& plan) {
    if (entry.urgency == Urgency::bullet && !std::exchange(entry.is_announced, true))
        world.committer.announce(entry.command, plan, entry.announced_parts);
}

/// What has been with a worker is heavy to commit too, so it would rather have a step to itself than follow bullets.
bool waits_for_quiet(const WorldData& world, const CommandQueue::Entry& entry) {
    const double spent = world.jobs.spent();
    return entry.has_waited && entry.urgency == Urgency::usual && !is_overdue(world, entry) &&
           spent > quiet_share * (spent + world.jobs.budget_left());
}

/// For what a step has not come to: a bullet gets its cue, and a breach goes to a worker.
void see_to_those_left(WorldData& world) {
    for (u32 index = 0; index < lesser(world.queue.size(), foresight); ++index) {
        CommandQueue::Entry& entry = world.queue[index];
        if (entry.urgency == Urgency::fixed) return;
        if (entry.urgency == Urgency::bullet && !entry.is_announced)
            announce(world, entry, guess(world, entry.command));
        if (entry.urgency == Urgency::usual && world.jobs.has_workers() && !entry.has_waited)
            entry.has_waited = foresee(world, entry);
    }
}

void watch_numbers(WorldData& world, const DamagePlan& plan) {
    const auto watch = [&](PartId id) {
        if (world.state.part(id).matter->numbers_used() >= limits::ids) world.fullest_part = id;
    };
    for (const Break& own : plan.breaks) watch(own.piece.id.part);
    for (const Incision& own : plan.incisions) watch(own.piece.id.part);
}

/// By then it would look as if nothing had caused it.
void drop_stale_contacts(WorldData& world) {
    world.queue.erase_if([&](const CommandQueue::Entry& entry) {
        const bool is_stale = entry.urgency == Urgency::background && (entry.command.cause.tags & tags::contact) != 0 &&
                              entry.tick + longest_contact_wait < world.tick;
        if (is_stale) world.jobs.drop(entry.sequence);
        return is_stale;
    });
}

void commit_first(WorldData& world, const DamagePlan* plan, StepStats& stats) {
    const ProfilerZone zone(world.def, "Sunder commit");
    const CommandQueue::Entry& entry = world.queue[0];
    world.planned_sequence = 0;
    if (world.witness != nullptr) world.witness->before_commit(entry, plan);
    if (entry.ticket != 0) world.overlay.begin_commit();
    world.editor.begin(entry.command.cause.who);
    const u32 first_body = static_cast<u32>(world.state.bodies.next_id());
    const u32 first_mesh = world.journal.meshes_touched();
    u32 broken = 0;
    u32 harms = 0;
    if (plan != nullptr) {
        broken = world.committer.commit(entry.command, *plan, world.planned_jobs, entry.announced_parts);
        harms = count_of(plan->harms) + count_of(plan->numbers);
    } else {
        commit_edit(entry.command, world.state, world.editor);
    }
    if (entry.ticket != 0) world.overlay.end_commit(entry.ticket);
    if (world.witness != nullptr) world.witness->after_commit(entry.command);
    const auto [searched, contacts] = world.editor.take_effort();
    const u32 new_bodies = static_cast<u32>(world.state.bodies.next_id()) - first_body;
    const u32 meshes = world.journal.meshes_touched() - first_mesh;
    const double for_the_game = plan != nullptr ? cost_a_new_body * new_bodies + cost_a_mesh * meshes : 0;
    stats.work -= for_the_game;
    world.jobs.spend(cost_a_command + cost_a_harm * harms + cost_a_break * broken + cost_a_contact * contacts +
                     cost_a_searched_piece * searched + for_the_game);
    if (world.analyst != nullptr) world.jobs.spend(world.analyst->notice(entry.command));
    if (plan != nullptr) watch_numbers(world, *plan);
    retire_first(world);
    ++stats.commands_done;
    stats.pieces_broken += broken;
    stats.pieces_searched += searched;
}

void drain_queue(WorldData& world, bool finish_all, StepStats& stats) {
    Stopwatch stopwatch;

    // What contacts and stress break can wait, and comes when the game is busiest. So the rest counts twice against it.
    std::optional<double> foreground;
    const double spent_before = world.jobs.spent();

    // What is out of time gets the budget as if there had been no bullets.
    double by_bullets = 0, lent = 0;
    const auto lend = [&](double work) { world.jobs.spend(std::exchange(lent, work) - work); };

    // A run of new parts is never left unsettled at the end of a step, for the game to see.
    for (bool is_building = false; world.queue.size() > 0;) {
        const CommandQueue::Entry& entry = world.queue[0];
        world.jobs.allow_overdraft(entry.urgency == Urgency::bullet ||
                                   (entry.has_waited && is_out_of_time(world, entry)));
        lend(is_out_of_time(world, entry) ? by_bullets : 0);
        if (entry.urgency == Urgency::background && !foreground) foreground = world.jobs.spent() - spent_before;
        const bool must_stop = entry.due_tick > world.tick || world.jobs.budget_left() <= foreground.value_or(0) ||
                               entry.is_set_aside || waits_for_quiet(world, entry);
        if (must_stop && !finish_all && !is_building) break;
        if (world.overlay.confirm(entry)) {
            retire_first(world);
            ++stats.commands_done;
            continue;
        }
        world.overlay.lift();
        is_building = entry.command.type == Command::Type::add_part || entry.command.type == Command::Type::add_anchor;

        const DamagePlan* plan = nullptr;
        if (entry.command.is_damage()) {
            plan = plan_first(world);
            stats.plan_ms += stopwatch.lap();
            if (plan == nullptr) announce(world, world.queue[0], *world.plan);
            if (plan == nullptr && set_first_aside(world)) continue;
            if (plan == nullptr) break;
        }
        const bool is_bullet = entry.urgency == Urgency::bullet;
        commit_first(world, plan, stats);
        if (is_bullet) by_bullets = world.jobs.spent() - spent_before;
        stats.commit_ms += stopwatch.lap();
    }
    world.jobs.allow_overdraft(false);
    lend(0);
}

}  // namespace

void run_commands(WorldData& world, double budget, bool finish_all, StepStats& stats) {
    end_building(world);
    world.jobs.begin_step(budget, finish_all);
    world.queue.put_in_order();
    world.set_aside = 0;
    world.reserved_parts.clear();
    if (world.def.order == Order::by_urgency) drop_stale_contacts(world);
    drain_queue(world, finish_all, stats);
    see_to_those_left(world);
    if (!finish_all && !has_stress_shifts(world, budget))
        run_stress(world, budget, stats, [](WorldData& own, StepStats& sums) { drain_queue(own, false, sums); });
    if (world.jobs.running() == 0) return;
    Stopwatch stopwatch;
    world.jobs.work_on_all();
    stats.plan_ms += stopwatch.lap();
}

void finish_commands(WorldData& world) {
    StepStats stats;
    collect_stress(world);
    run_commands(world, World::unlimited, true, stats);
    world.overlay.lift();
}

}  // namespace sunder
