#include "world/stress/analyst.h"

#include <algorithm>

// The round of a cluster: catch up with the world, load, solve, rule, and wait for the ruling to be carried out.

namespace sunder::stress {
namespace {

using Phase = Cluster::Phase;

/// Steps that pass at least between two models of the same pieces, so that a burst of bullets costs one solve.
constexpr u64 steps_between_models = 10;

/// Steps for which a cluster that has only been loaded anew lets those that have been damaged go first.
constexpr u64 steps_for_forces = 30;

/// Rounds of failure for which a peak of force is taken to last.
constexpr u32 peak_rounds = 8;

/// Stands for the last of the commands that have just been given.
constexpr u64 not_queued = ~u64{0};

/// Work units that a cluster gets at least when its turn comes.
constexpr double least_turn = 200;

}  // namespace

bool Analyst::is_settled() const {
    return awake_.empty() && seeds_.empty() && !has_due_bodies_ && changed_forces_.empty() && !loads_.has_peaks();
}

void Analyst::begin(u64 tick, u64 done) {
    judge_.tick = tick_ = tick;
    done_ = done;
    spins_.resize(state_.bodies.ids().size());
    for (u32 index = 0; index < spins_.size(); ++index)
        spins_[index] = state_.bodies.at(index).frame.turn_back(state_.bodies.at(index).info.motion.spin);
}

void Analyst::note_queued(u64 last) {
    judge_.commands.clear();
    for (Cluster* cluster : awake_) {
        if (cluster->awaited_command == not_queued) cluster->awaited_command = last;
    }
}

void Analyst::work(double& budget) {
    if (is_settled()) return;
    notice_forces(budget);
    for (Cluster* cluster : awake_) {
        if (!cluster->is_busy() && budget > 0) resume(*cluster, budget);
    }
    sweep();

    // Under sustained fire there are always more models to make, and they must not leave the solves with nothing.
    const bool is_shared = std::any_of(awake_.begin(), awake_.end(), [](const Cluster* own) { return own->is_busy(); });
    double for_models = is_shared && budget > 0 ? budget / 2 : budget;
    budget -= for_models;
    gather_seeds(for_models);
    gather_bodies(for_models);
    budget += greater(for_models, 0.0);
    take_turns(budget);
    budget += lesser(for_models, 0.0);

    for (Cluster* cluster : awake_) {
        const bool has_news = cluster->is_outgrown || cluster->has_new_forces || !cluster->disturbed.empty();
        cluster->is_awake = cluster->phase != Phase::rest || has_news;
    }
    trim_resting();
    shed_lattices(budget);
    sweep();

    const auto has_unread = [](const Cluster* cluster) {
        return cluster->has_new_forces || cluster->phase <= Phase::load;
    };
    const bool is_ground_waiting =
        !seeds_.empty() || std::any_of(awake_.begin(), awake_.end(), [&](const Cluster* cluster) {
            return cluster->model.island == ground && (has_unread(cluster) || !cluster->newcomers.empty());
        });
    loads_.move_on(changed_forces_, [&](IslandId island) {
        if (island == ground) return is_ground_waiting;
        if (state_.bodies.find(island) == nullptr) return false;
        const BodyCase& own = case_of(island);
        return own.is_due || own.failures > 0 || (own.cluster != nullptr && has_unread(own.cluster));
    });
}

// So that a small one is not kept waiting by a large one.
void Analyst::take_turns(double& budget) {
    u32 turns = 0;
    for (bool has_worked = true; has_worked && budget > 0;) {
        has_worked = false;
        for (u32 index = 0; index < awake_.size() && budget > 0; ++index) {
            if (!awake_[index]->is_busy()) continue;
            const double turn = lesser(budget, greater(least_turn, budget / count_of(awake_)));
            double left = turn;
            if (!advance(*awake_[index], left) && left == turn) continue;
            budget -= turn - left;
            has_worked = true;
            turns = index + 1;
        }
    }
    std::rotate(awake_.begin(), awake_.begin() + turns, awake_.end());
}

void Analyst::resume(Cluster& cluster, double& budget) {
    if (done_ < cluster.awaited_command) return;
    const bool is_body = cluster.model.island != ground;
    const bool is_worn_out = 3 * std::size_t{cluster.model.members_gone} > 2 * cluster.model.members.size();
    if (cluster.is_outgrown || is_worn_out) {
        if (is_body || cluster.failures > 0 || tick_ >= cluster.made_at + steps_between_models) dissolve(cluster);
        return;
    }
    if (tick_ < cluster.awaited_tick) return;

    numbers_.clear();
    cluster.mend(state_, numbers_, budget);
    for (const u32 node : numbers_) slots_[node].cluster = nullptr;
    cluster.due_at = tick_ + (cluster.is_solved ? steps_for_forces : 0);
    const bool keeps_forces = cluster.failures > 0 && cluster.failures < peak_rounds;
    if (cluster.has_new_forces && !keeps_forces) {
        cluster.phase = Phase::load;
    } else if (cluster.is_solved) {
        cluster.phase = Phase::review;
    } else {
        start_solve(cluster);
    }
}

void Analyst::start_solve(Cluster& cluster) {
    cluster.is_solved = cluster.is_careful = false;
    cluster.phase = Phase::solve;
    if (cluster.solver != nullptr) cluster.solver->restart();
}

void Analyst::load(Cluster& cluster, double& budget) {
    Model& model = cluster.model;
    cluster.has_new_forces = false;
    forces_.clear();
    loads_.read(model.island, forces_);
    model.unload(to_double(def_.gravity));
    for (const Force& force : forces_) {
        if (squared_distance(cluster.bounds, force.at) > double{force.search} * force.search + 1e-12) continue;
        const u32 node = find_loaded_node(state_, force, finder_, room_, budget);
        if (node != none && slots_[node].cluster == &cluster) model.add_force(slots_[node].member, force);
    }
    budget -= 0.02 * count_of(forces_) + 0.005 * count_of(model.cells);
    cluster.total_force = total_of(forces_);
    if (const Body* body = state_.bodies.find(model.island)) {
        const DVec3 spin = spins_[state_.bodies.index_of(model.island)];
        model.balance(spin);
        cluster.total_force += body->info.mass.kilograms * length_squared(spin) * largest(size_of(body->info.bounds));
    }
    start_solve(cluster);
}

/// Returns false if it has to wait for a solver.
bool Analyst::advance(Cluster& cluster, double& budget) {
    cluster.last_busy = tick_;
    while (cluster.is_busy() && budget > 0) {
        if (cluster.phase == Phase::load) {
            load(cluster, budget);
        } else if (cluster.phase == Phase::rule) {
            budget -= 1 + 0.2 * count_of(cluster.overloads);
            rule(cluster);
        } else if (cluster.phase == Phase::solve && cluster.solver == nullptr) {
            if (!solvers_.lend(cluster)) return false;
        } else {
            cluster.work(budget);
        }
    }
    if (cluster.phase == Phase::rest && cluster.model.island != ground && !cluster.is_solved)
        case_of(cluster.model.island).failures = 0;
    if (cluster.phase == Phase::rest) cluster.failures = 0;
    if (!cluster.is_busy() && cluster.failures == 0) solvers_.offer(cluster);
    return true;
}

void Analyst::rule(Cluster& cluster) {
    using Ruling = Judge::Ruling;
    const Ruling ruling = def_.role != StressRole::judge ? Ruling::stands
                                                         : judge_.rule(state_, cluster.model, cluster.solver.get(),
                                                                       cluster.overloads, cluster.who);
    if (ruling == Ruling::slips) return start_solve(cluster);
    cluster.failures = ruling == Ruling::fails ? cluster.failures + 1 : 0;
    cluster.phase = ruling == Ruling::stands ? Phase::rest : Phase::wait;
    cluster.awaited_command = ruling == Ruling::stands || judge_.commands.empty() ? 0 : not_queued;
    cluster.awaited_tick = ruling == Ruling::wears ? tick_ + Judge::wear_steps : 0;
    if (ruling == Ruling::fails) cluster.is_solved = false;
    if (cluster.model.island == ground) return;

    // Where the forces act matters too, so only a small share of what would break it is taken as harmless.
    BodyCase& own = case_of(cluster.model.island);
    own.harmless = ruling == Ruling::stands ? 0.2 * cluster.total_force / greater(std::sqrt(cluster.peak), 0.002) : 0;
    own.failures = ruling == Ruling::fails && own.failures < peak_rounds ? own.failures + 1 : 0;
}

}  // namespace sunder::stress
