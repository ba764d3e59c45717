#pragma once

#include <atomic>

#include "world/damage/damage_plan.h"
#include "world/scopes.h"

namespace sunder {

/// The jobs of the commands that are waiting and of the hits planned ahead.
///
/// It is only a cache of a pure function: a command asks for the jobs that it needs when its turn comes, and takes one
/// that was started earlier only if that is the very same. So starting jobs early, late or in vain changes no result.
class JobBoard {
public:
    /// Who a job is kept for: a command's place in the sequence, or a plan.
    using Owner = u64;

    explicit JobBoard(const WorldSetup& def);
    JobBoard(const JobBoard&) = delete;
    JobBoard& operator=(const JobBoard&) = delete;
    ~JobBoard();

    bool has_workers() const { return workers_ > 0; }
    u32 running() const;

    /// What its jobs leave of the work that a worker is taken to do until the next step.
    double spare_between_steps() const;

    /// Gives the step's budget to the calling thread. With `must_finish` it waits for workers at any pace.
    void begin_step(double budget, bool must_finish);
    double budget_left() const { return budget_; }

    /// While this is on, the step has four times its budget.
    void allow_overdraft(bool is_allowed);
    void spend(double work);
    double spent() const { return spent_; }

    /// Replaces `jobs` with one for each of the plan's breaks and then each of its incisions, or null where nothing
    /// would come of it. A guess is not worth making about a piece that has a job already.
    void request(const State& state, const DamagePlan& plan, Owner owner, bool is_guess, Buffer<Job*>& jobs);

    /// The same for an owner that may have jobs, from a guess or for an older state. Those that it no longer needs go.
    void request_anew(const State& state, const DamagePlan& plan, Owner owner, Buffer<Job*>& jobs);

    /// Works on the owner's jobs as far as the budget goes, and returns whether all are done. Unless they are
    /// wanted in this step, it leaves all but a little work to idle workers.
    bool work_on(Owner owner, bool is_urgent);

    /// The same for everyone's, oldest first.
    void work_on_all();

    void transfer(Owner from, Owner to);
    void drop(Owner owner);
    void drop_all();

private:
    /// Where a worker does one job after another.
    struct Bench : Allocated {
        Bench();

        std::atomic<bool> is_taken{false};
        Workspace workspace;
    };

    struct Entry : Allocated {
        const JobBoard* board = nullptr;
        PieceId piece;
        Shape shape;  ///< Which the job reads.
        std::unique_ptr<Job> job;
        std::optional<Workspace> workspace;  ///< While the calling thread works on it.
        Owner owner = 0;
        void* handle = nullptr;  ///< While a worker has it.
        std::atomic<bool> is_finished{false};
        std::atomic<bool> is_dropped{false};
        double progress = 0;
        double paid = 0;
        double paid_this_step = 0;
        bool is_new = true;    ///< It has been asked for in this step.
        bool is_kept = false;  ///< From workers, since it fits in the step.
    };

    template <class Matches, class Make>
    Job* find_or_start(const Part& part, PieceId piece, Owner owner, bool is_guess, Matches matches, Make make);

    void work_ahead(const State& state, const Candidate& piece, Job& job);
    double between_steps() const;
    bool is_paced() const { return has_workers() && waits_ && step_budget_ < World::unlimited; }
    bool is_for_worker(const Entry& entry) const;
    static void run(void* entry);
    void start(Entry& entry);
    bool work_on(Entry& entry);
    void lend_workspace(Entry& entry);
    void collect(Entry& entry);
    void sweep();

    const WorldSetup& def_;
    u32 workers_ = 0;  ///< Besides the calling thread.
    u32 in_flight_ = 0;
    bool waits_ = true;
    bool has_overdraft_ = false;
    double step_budget_ = 0;
    double budget_ = 0;
    double worker_budget_ = 0;
    double spent_ = 0;
    Vector<std::unique_ptr<Entry>> entries_;
    Vector<std::unique_ptr<Entry>> spare_entries_;
    Buffer<u32> neighbours_;
    JobPool pool_;
    Vector<Workspace> workspaces_;
    Vector<std::unique_ptr<Bench>> benches_;  ///< One for each task that can run at once.
};

}  // namespace sunder
