#include "graph/stress/solver.h"

#include <algorithm>

namespace sunder::stress {
namespace {

/// Iterations before the levels are planned again, and the most that a direct solve may then be allowed.
constexpr u32 patience = 40;
constexpr u32 most_allowance = 4096;
constexpr u32 most_iterations = 1000;

}  // namespace

void Solver::touch(u32 spring) {
    if (!is_planned_) return;
    multigrid_.touch(spring);
    is_fresh_ = false;
    ++touched_;
}

Solver::Outcome Solver::advance(Problem& problem, Tolerance tolerance, double& budget) {
    for (;;) {
        if (phase_ == Phase::prepare && !prepare(problem, budget)) return Outcome::unfinished;
        if (phase_ == Phase::iterate && !iterate(problem, budget)) return Outcome::unfinished;
        if (phase_ == Phase::confirm && !confirm(problem, budget)) return Outcome::unfinished;
        phase_ = Phase::decide;
        const bool is_sound = std::isfinite(steps_[0].forces + whole_.forces);
        if (is_sound && is_within(tolerance)) {
            if (travelled_ * travelled_ <= 0.1 * whole_.forces) return Outcome::converged;
            phase_ = Phase::confirm;
        } else if (should_plan_again()) {
            allowance_ *= touched_ == 0 ? 8 : 1;
            is_planned_ = false;
            phase_ = Phase::prepare;
        } else if (!is_sound || iterations_ >= most_iterations) {
            problem.motions.assign(problem.motions.size(), {});
            restart();
            return Outcome::failed;
        } else {
            phase_ = Phase::iterate;
        }
    }
}

// Aggregates that have cracked through since they were chosen are the likelier cause, and the cheaper to mend.
bool Solver::should_plan_again() const {
    if (multigrid_.is_direct()) return false;
    return touched_ > 0 ? iterations_ >= patience / 3 : iterations_ >= patience && allowance_ < most_allowance;
}

// The steps to come are taken to shrink as the last did, and no faster than by half.
bool Solver::is_within(Tolerance tolerance) const {
    if (steps_[0].energy == 0 && iterations_ > 0) return true;
    if (iterations_ < 2) return false;
    double ratio = greater(0.25, steps_[0].energy / steps_[1].energy);
    if (iterations_ > 2) ratio = greater(ratio, std::sqrt(steps_[0].energy / steps_[2].energy));
    const double to_come = ratio < 0.98 ? ratio / (1 - ratio) : 1000;
    const double overall = tolerance.overall * tolerance.overall;
    return steps_[0].energy * to_come <= overall * whole_.energy &&
           steps_[0].forces * to_come <= overall * whole_.forces &&
           steps_[0].peak * to_come <= tolerance.local * tolerance.local * greater(whole_.peak, 1.0);
}

/// Sets `response` to the loads that would hold the nodes at these motions.
void Solver::push(const Problem& problem, const Buffer<Six>& motions, Buffer<Six>& response, Size& size) {
    stages_.once(0.001 * problem.network.size(), [&] {
        response.assign(motions.size(), {});
        size = {};
    });
    stages_.loop(count_of(problem.network.springs), 0.01, [&](u32 first, u32 last) {
        best_sweeps().push(problem.network.springs.data(), problem.frailties.data(), motions.data(), response.data(),
                           size, first, last);
    });
}

bool Solver::prepare(Problem& problem, double& budget) {
    const u32 count = problem.network.size();
    stages_.enter(budget);
    if (!is_planned_) multigrid_.plan(stages_, problem.network, allowance_);
    if (!is_planned_ || !is_fresh_) multigrid_.refresh(stages_);
    stages_.once(0.002 * count, [&] {
        old_work_ = best_sweeps().add_inner(0, problem.loads.data(), problem.motions.data(), 0, count);
    });
    if (old_work_ > 0) push(problem, problem.motions, response_, whole_);
    stages_.once(0.004 * count, [&] {
        // An old answer is of no use if it is further from the new one than no motion at all is.
        if (old_work_ > 0 && whole_.energy < 2 * old_work_) {
            imbalance_.resize(count + 1);
            imbalance_.back() = {};
            best_sweeps().add_scaled(imbalance_.data(), problem.loads.data(), response_.data(), -1, 0, count);
        } else {
            imbalance_.assign(problem.loads);
            problem.motions.assign(count + 1, {});
            whole_ = {};
        }
        for (Buffer<Six>* values : {&guess_, &direction_}) values->resize(count + 1), values->back() = {};
    });
    if (!stages_.leave()) return false;
    touched_ = is_planned_ ? touched_ : 0;
    is_planned_ = is_fresh_ = true;
    iterations_ = 0;
    travelled_ = product_ = 0;
    most_usage_ = std::sqrt(whole_.peak);
    phase_ = Phase::iterate;
    return true;
}

bool Solver::iterate(Problem& problem, double& budget) {
    const u32 count = problem.network.size();
    const Sweeps& sweeps = best_sweeps();
    stages_.enter(budget);

    // What the last step has done to the imbalance is worked out only now that another is wanted.
    stages_.loop(iterations_ > 0 ? count : 0, 0.002, [&](u32 first, u32 last) {
        sweeps.add_scaled(imbalance_.data(), imbalance_.data(), response_.data(), -step_, first, last);
    });
    multigrid_.apply(stages_, imbalance_.data(), guess_.data());
    stages_.once(0, [&] { last_product_ = std::exchange(product_, 0); });
    stages_.loop(count, 0.002, [&](u32 first, u32 last) {
        product_ = sweeps.add_inner(product_, imbalance_.data(), guess_.data(), first, last);
    });
    const double kept = last_product_ > 0 ? product_ / last_product_ : 0;
    stages_.once(0, [&] {
        if (kept == 0) direction_.swap(guess_);
    });
    stages_.loop(kept != 0 ? count : 0, 0.002, [&](u32 first, u32 last) {
        sweeps.add_scaled(direction_.data(), guess_.data(), direction_.data(), kept, first, last);
    });
    push(problem, direction_, response_, trial_);
    stages_.once(0, [&] { step_ = trial_.energy > 0 ? product_ / trial_.energy : 0; });
    stages_.loop(count, 0.002, [&](u32 first, u32 last) {
        sweeps.add_scaled(problem.motions.data(), problem.motions.data(), direction_.data(), step_, first, last);
    });
    if (!stages_.leave()) return false;

    ++iterations_;
    const double squared = step_ * step_;
    steps_ = {Size{trial_.energy * squared, trial_.forces * squared, trial_.peak * squared}, steps_[0], steps_[1]};
    travelled_ += std::sqrt(steps_[0].forces);
    most_usage_ += std::sqrt(steps_[0].peak);
    whole_ = {greater(whole_.energy, steps_[0].energy), greater(whole_.forces, steps_[0].forces),
              greater(whole_.peak, steps_[0].peak)};
    return true;
}

// Until now the size of the answer was only guessed from the steps toward it.
bool Solver::confirm(const Problem& problem, double& budget) {
    stages_.enter(budget);
    push(problem, problem.motions, guess_, whole_);
    if (!stages_.leave()) return false;
    guess_.back() = {};
    travelled_ = 0;
    most_usage_ = std::sqrt(whole_.peak);
    return true;
}

}  // namespace sunder::stress
