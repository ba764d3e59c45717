#include "world/job_board.h"

#include <algorithm>

namespace sunder {
namespace {

/// Work units. A smaller job is done sooner than a worker wakes.
constexpr double least_cost_for_worker = 60;

/// A larger job leaves megabytes in its workspace, which a worker has the time to free and to take again.
constexpr double most_cost_to_keep_workspace = 4000;

/// The owner of jobs while a command is asking for them.
constexpr JobBoard::Owner needed = 0;

/// Of a step's budget: what is not urgent and costs more is better done between steps.
constexpr double share_to_keep = 0.25;

constexpr u32 jobs_a_worker = 16;
constexpr std::size_t most_spare_entries = 16;

/// Times the budget of a step.
constexpr double overdraft = 3;

}  // namespace

JobBoard::Bench::Bench() = default;

JobBoard::JobBoard(const WorldSetup& def) : def_(def) {
    if (def.tasks != nullptr && def.pace != Pace::synchronous) workers_ = def.tasks->worker_count() - 1;
    while (has_workers() && benches_.size() <= workers_) benches_.push_back(std::make_unique<Bench>());
}

JobBoard::~JobBoard() {
    drop_all();
    for (const std::unique_ptr<Entry>& entry : entries_) collect(*entry);
}

u32 JobBoard::running() const {
    const auto is_wanted = [](const std::unique_ptr<Entry>& entry) { return !entry->is_dropped; };
    return static_cast<u32>(std::count_if(entries_.begin(), entries_.end(), is_wanted));
}

// Half a frame, unless the game has given a step very little.
double JobBoard::between_steps() const {
    return greater(step_budget_, lesser(40 * step_budget_, 0.5e6 * def_.step_seconds));
}

double JobBoard::spare_between_steps() const {
    double owed = 0;
    for (const std::unique_ptr<Entry>& entry : entries_) {
        if (!entry->is_dropped && is_for_worker(*entry))
            owed += lesser(entry->job->cost() - entry->paid, between_steps());
    }
    return lesser(between_steps(), between_steps() * workers_ - owed);
}

void JobBoard::begin_step(double budget, bool must_finish) {
    waits_ = must_finish || def_.pace != Pace::when_ready;
    step_budget_ = budget;
    budget_ = budget;
    worker_budget_ = has_workers() ? between_steps() * workers_ : 0;
    spent_ = 0;
    sweep();
    for (const std::unique_ptr<Entry>& entry : entries_) {
        entry->paid_this_step = 0;
        entry->is_new = false;
        if (entry->is_finished) collect(*entry);
    }
}

void JobBoard::allow_overdraft(bool is_allowed) {
    if (step_budget_ < World::unlimited && std::exchange(has_overdraft_, is_allowed) != is_allowed)
        budget_ += overdraft * (is_allowed ? step_budget_ : -step_budget_);
}

void JobBoard::spend(double work) {
    budget_ -= work;
    spent_ += work;
}

template <class Matches, class Make>
Job* JobBoard::find_or_start(const Part& part, PieceId piece, Owner owner, bool is_guess, Matches matches, Make make) {
    for (const std::unique_ptr<Entry>& entry : entries_) {
        if (entry->piece != piece || entry->is_dropped || &entry->shape.data() != &part.def.shape.data()) continue;
        if (is_guess) return nullptr;
        if (!matches(*entry->job)) continue;
        entry->owner = owner;
        return entry->job.get();
    }

    std::unique_ptr<Job> job = make();
    if (job == nullptr) return nullptr;
    if (spare_entries_.empty()) spare_entries_.push_back(std::make_unique<Entry>());
    Entry& entry = *entries_.emplace_back(std::move(spare_entries_.back()));
    spare_entries_.pop_back();
    entry.board = this;
    entry.piece = piece;
    entry.shape = part.def.shape;
    entry.job = std::move(job);
    entry.owner = owner;
    if (!is_paced() || owner != needed) start(entry);
    return entry.job.get();
}

void JobBoard::work_ahead(const State& state, const Candidate& piece, Job& job) {
    neighbours_.clear();
    for (const Graph::Link link : state.graph.links(piece.node)) {
        const PieceId other = state.graph.id_of(link.other);
        if (other.part == piece.id.part) neighbours_.push_back(other.number);
    }
    const Part& part = state.part(piece.id.part);
    part.matter->work_ahead(job, neighbours_, state.gap_of(part));
}

void JobBoard::request(const State& state, const DamagePlan& plan, Owner owner, bool is_guess, Buffer<Job*>& jobs) {
    jobs.clear();
    for (const Break& own : plan.breaks) {
        const PieceId piece = own.piece.id;
        const Matter& matter = *state.part(piece.part).matter;
        const auto matches = [&](const Job& job) { return matter.is_planned_by(job, piece.number, own.breakage); };
        const auto make = [&] {
            std::unique_ptr<Job> job = matter.plan_break(piece.number, own.breakage);
            if (job != nullptr && has_workers() && step_budget_ < World::unlimited) work_ahead(state, own.piece, *job);
            return job;
        };
        jobs.push_back(find_or_start(state.part(piece.part), piece, owner, is_guess, matches, make));
    }
    for (const Incision& own : plan.incisions) {
        const Part& part = state.part(own.piece.id.part);
        const std::span<const u32> numbers = part_of(plan.numbers, own.numbers);
        const auto matches = [&](const Job& job) { return part.cuttable->is_cut_by(job, numbers, own.cut); };
        const auto make = [&] { return part.cuttable->plan_cut(numbers, own.cut, pool_); };
        jobs.push_back(find_or_start(part, own.piece.id, owner, is_guess, matches, make));
    }
}

void JobBoard::request_anew(const State& state, const DamagePlan& plan, Owner owner, Buffer<Job*>& jobs) {
    request(state, plan, needed, false, jobs);
    drop(owner);
    transfer(needed, owner);
}

bool JobBoard::is_for_worker(const Entry& entry) const {
    return has_workers() && !entry.is_kept && entry.job->cost() >= least_cost_for_worker;
}

void JobBoard::run(void* entry) {
    Entry& own = *static_cast<Entry*>(entry);
    const WorldScope scope(own.board->def_);
    const ProfilerZone zone(own.board->def_, "Sunder job");

    // A task system may run more jobs at once than it has said.
    const Vector<std::unique_ptr<Bench>>& benches = own.board->benches_;
    const auto take = [](const std::unique_ptr<Bench>& bench) { return !bench->is_taken.exchange(true); };
    const auto place = std::find_if(benches.begin(), benches.end(), take);
    std::optional<Bench> extra;
    Bench& bench = place != benches.end() ? **place : extra.emplace();
    while (!own.is_dropped && own.job->advance(bench.workspace) < 1) {
    }
    if (own.job->cost() > most_cost_to_keep_workspace) bench.workspace = Workspace();
    bench.is_taken = false;
    own.is_finished = true;
}

void JobBoard::start(Entry& entry) {
    if (!is_for_worker(entry) || entry.handle != nullptr || entry.workspace || entry.progress > 0 || entry.is_dropped ||
        in_flight_ >= jobs_a_worker * workers_)
        return;
    entry.handle = def_.tasks->start(run, &entry);
    if (entry.handle == nullptr) return lend_workspace(entry);
    ++in_flight_;
}

void JobBoard::lend_workspace(Entry& entry) {
    if (workspaces_.empty()) workspaces_.emplace_back();
    entry.workspace.emplace(std::move(workspaces_.back()));
    workspaces_.pop_back();
}

// Waits for its worker, or takes its workspace back.
void JobBoard::collect(Entry& entry) {
    if (entry.handle != nullptr) {
        def_.tasks->finish(std::exchange(entry.handle, nullptr));
        --in_flight_;
    }
    if (entry.workspace) workspaces_.push_back(std::move(*entry.workspace));
    entry.workspace.reset();
    entry.progress = 1;
}

// What is paid for follows from the budgets alone, and a job counts as done when it is paid for. A worker has had no
// time yet for a new one.
bool JobBoard::work_on(Entry& entry) {
    start(entry);
    const double cost = entry.job->cost();
    const bool is_on_worker = is_for_worker(entry) && (entry.handle != nullptr || !entry.workspace);
    if (is_on_worker && !waits_) {
        if (entry.is_finished) collect(entry);
        return entry.progress == 1;
    }
    if (is_on_worker && entry.is_new && is_paced()) return entry.paid == cost;

    const double room = is_on_worker ? lesser(worker_budget_, between_steps() - entry.paid_this_step) : budget_;
    const bool is_paid_off = room >= cost - entry.paid;
    const double payment = is_paid_off ? cost - entry.paid : greater(room, 0.0);
    entry.paid = is_paid_off ? cost : entry.paid + payment;
    entry.paid_this_step += payment;
    if (is_on_worker) {
        worker_budget_ -= payment;
    } else {
        spend(payment);
    }

    if (entry.handle == nullptr && entry.progress < entry.paid / cost && (is_paid_off || !is_on_worker)) {
        const ProfilerZone zone(def_, "Sunder job");
        if (!entry.workspace) lend_workspace(entry);
        while (entry.progress < entry.paid / cost) entry.progress = entry.job->advance(*entry.workspace);
    }
    if (entry.paid == cost) collect(entry);
    return entry.paid == cost;
}

bool JobBoard::work_on(Owner owner, bool is_urgent) {
    const auto is_untouched = [&](const Entry& entry) {
        return entry.owner == owner && entry.is_new && !entry.is_dropped && entry.handle == nullptr &&
               !entry.workspace && entry.progress == 0;
    };
    double cost = 0;
    for (const std::unique_ptr<Entry>& entry : entries_) cost += is_untouched(*entry) ? entry->job->cost() : 0;
    const bool is_wanted_here = is_urgent || cost <= share_to_keep * step_budget_ || spare_between_steps() <= 0;
    for (const std::unique_ptr<Entry>& entry : entries_)
        entry->is_kept |= is_paced() && is_wanted_here && cost <= budget_ && is_untouched(*entry);

    bool all_done = true;
    std::size_t next = 0;
    for (const std::unique_ptr<Entry>& entry : entries_) {
        if (entry->owner != owner || entry->is_dropped) continue;
        all_done = work_on(*entry) && all_done;
        for (; next < entries_.size() && in_flight_ < jobs_a_worker * workers_; ++next) start(*entries_[next]);
    }
    return all_done;
}

// With no limit there is nothing to gain by paying ahead, which would mean waiting for the workers.
void JobBoard::work_on_all() {
    if (has_workers() && step_budget_ == World::unlimited) return;
    for (const std::unique_ptr<Entry>& entry : entries_) {
        if (!entry->is_dropped) work_on(*entry);
    }
}

void JobBoard::transfer(Owner from, Owner to) {
    for (const std::unique_ptr<Entry>& entry : entries_) entry->owner = entry->owner == from ? to : entry->owner;
}

void JobBoard::drop(Owner owner) {
    for (const std::unique_ptr<Entry>& entry : entries_) {
        if (entry->owner == owner) entry->is_dropped = true;
    }
    sweep();
}

void JobBoard::drop_all() {
    for (const std::unique_ptr<Entry>& entry : entries_) entry->is_dropped = true;
    sweep();
}

// A dropped job that a worker still has is left until that has noticed.
void JobBoard::sweep() {
    for (std::unique_ptr<Entry>& entry : entries_) {
        if (!entry->is_dropped || (entry->handle != nullptr && !entry->is_finished)) continue;
        collect(*entry);
        pool_.give_back(std::move(entry->job));
        std::destroy_at(entry.get());
        ::new (entry.get()) Entry;
        if (spare_entries_.size() < most_spare_entries) spare_entries_.push_back(std::move(entry));
        entry.reset();
    }
    std::erase(entries_, nullptr);
}

}  // namespace sunder
