#include "world/job_board.h"

#include <algorithm>

namespace sunder {

JobBoard::JobBoard(const WorldDef& def) : def_(def) {
    if (def.tasks != nullptr && def.pace != Pace::synchronous) workers_ = def.tasks->worker_count() - 1;
}

JobBoard::~JobBoard() {
    drop_all();
    for (const std::unique_ptr<Entry>& entry : entries_) collect(*entry);
}

u32 JobBoard::running() const {
    const auto is_wanted = [](const std::unique_ptr<Entry>& entry) { return !entry->is_dropped; };
    return static_cast<u32>(std::count_if(entries_.begin(), entries_.end(), is_wanted));
}

void JobBoard::begin_step(double budget, bool must_finish) {
    waits_ = must_finish || def_.pace != Pace::when_ready;
    step_budget_ = budget;
    budget_ = budget;
    worker_budget_ = has_workers() ? budget * workers_ : 0;
    spent_ = 0;
    sweep();
    for (const std::unique_ptr<Entry>& entry : entries_) {
        entry->paid_this_step = 0;
        if (entry->is_finished) collect(*entry);
    }
}

void JobBoard::spend(double work) {
    budget_ -= work;
    spent_ += work;
}

Job* JobBoard::request(const State& state, const Harm& harm, Owner owner, bool is_guess) {
    if (!harm.breaks) return nullptr;
    const PieceId piece = harm.piece.id;
    const Part& part = state.part(piece.part);
    for (const std::unique_ptr<Entry>& entry : entries_) {
        if (entry->piece != piece || entry->is_dropped || &entry->shape.data() != &part.def.shape.data()) continue;
        if (is_guess) return nullptr;
        if (!part.matter->is_planned_by(*entry->job, piece.number, harm.breakage)) continue;
        entry->owner = owner;
        return entry->job.get();
    }

    std::unique_ptr<Job> job = part.matter->plan_break(piece.number, harm.breakage);
    if (job == nullptr) return nullptr;
    Entry& entry = *entries_.emplace_back(std::make_unique<Entry>());
    entry.def = &def_;
    entry.piece = piece;
    entry.shape = part.def.shape;
    entry.job = std::move(job);
    entry.owner = owner;
    start(entry);
    return entry.job.get();
}

void JobBoard::run(void* entry) {
    Entry& own = *static_cast<Entry*>(entry);
    const WorldScope scope(*own.def);
    const ProfilerZone zone(*own.def, "Sunder job");
    while (!own.is_dropped && own.job->advance(*own.workspace) < 1) {
    }
    own.is_finished = true;
}

// Each job in flight holds a workspace, so there are only enough to keep the workers busy.
void JobBoard::start(Entry& entry) {
    if (!has_workers() || entry.workspace || entry.progress > 0 || entry.is_dropped || in_flight_ >= 4 * workers_)
        return;
    lend_workspace(entry);
    entry.handle = def_.tasks->start(run, &entry);
    in_flight_ += entry.handle != nullptr ? 1 : 0;
}

void JobBoard::lend_workspace(Entry& entry) {
    if (workspaces_.empty()) workspaces_.emplace_back();
    entry.workspace.emplace(std::move(workspaces_.back()));
    workspaces_.pop_back();
}

// Waits for its worker, and takes its workspace back.
void JobBoard::collect(Entry& entry) {
    if (entry.handle != nullptr) {
        def_.tasks->finish(std::exchange(entry.handle, nullptr));
        --in_flight_;
    }
    if (entry.workspace) workspaces_.push_back(std::move(*entry.workspace));
    entry.workspace.reset();
    entry.progress = 1;
}

// What is paid for follows from the budgets alone, and a job counts as done when it is paid for.
bool JobBoard::work_on(Entry& entry) {
    start(entry);
    const double cost = entry.job->cost();
    const bool is_on_worker = has_workers() && (entry.handle != nullptr || !entry.workspace);
    if (is_on_worker && !waits_) {
        if (entry.is_finished) collect(entry);
        return entry.progress == 1;
    }

    const double room = lesser(is_on_worker ? worker_budget_ : budget_, step_budget_ - entry.paid_this_step);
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

bool JobBoard::work_on(Owner owner) {
    bool all_done = true;
    for (const std::unique_ptr<Entry>& entry : entries_) {
        if (entry->owner != owner || entry->is_dropped) continue;
        all_done = work_on(*entry) && all_done;
        for (const std::unique_ptr<Entry>& waiting : entries_) start(*waiting);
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
    std::erase_if(entries_, [&](const std::unique_ptr<Entry>& entry) {
        if (!entry->is_dropped || (entry->handle != nullptr && !entry->is_finished)) return false;
        collect(*entry);
        return true;
    });
}

}  // namespace sunder
