#pragma once

#include "world/stress/loads.h"
#include "world/stress/modeller.h"
#include "world/stress/solver_pool.h"

namespace sunder::stress {

/// Keeps an answer for everything that stands and for the bodies that are under load, and gives the commands that
/// break what is overloaded. Apart from `grade`, nothing here is state.
class Analyst : public Allocated {
public:
    Analyst(State& state, const StressDef& def, float step_seconds) : state_(state), def_(def) {
        judge_.step_seconds = step_seconds;
        start_over();
    }

    /// Forgets every answer and force, as after a load.
    void start_over();

    /// Call it after each command has been committed. Returns the work that it took.
    double notice(const Command& command);

    /// For `as_authored`: fixes the strengths of parts that have just been built.
    double grade(std::span<const PartId> parts);

    void set_forces(u64 source, std::span<const Force> forces);
    void notice_spin(const Body& body);

    /// Whether a force on a body could lead to anything.
    bool is_worth_loading(const Body& body) const;

    /// Whether its spin could.
    bool is_spun_hard(const Body& body) const;

    /// Call it before `work`, on the world's thread. Commands up to `done` in the queue's sequence have been committed.
    void begin(u64 tick, u64 done);

    /// Works until the budget is spent or there is nothing to do. It changes no state, and reads no motion.
    void work(double& budget);

    /// The caller queues these, and then gives `note_queued` the place of the last in the queue's sequence.
    Vector<Command>& commands() { return judge_.commands; }
    void note_queued(u64 last);

    bool is_settled() const;

    /// Calls `visit(model)` for each that has had an answer.
    template <class Visit>
    void for_each_model(IslandId island, Visit visit) const {
        for (const std::unique_ptr<Cluster>& cluster : clusters_) {
            if (cluster->model.island == island && cluster->phase != Cluster::Phase::tune) visit(cluster->model);
        }
    }

private:
    /// What is known of a node of the graph.
    struct Slot {
        Cluster* cluster = nullptr;
        u32 member = 0;
        Range warmth{};  ///< The last motions of its cells, while it has no cluster.
        bool is_seed = false;
        bool is_newcomer = false;  ///< Of some cluster.
    };

    class Backlog;

    struct BodyCase {
        IslandId island;
        Cluster* cluster = nullptr;
        double harmless = 0;      ///< Newtons that are taken to break nothing.
        double squared_spin = 0;  ///< The highest that has been looked into.
        u32 failures = 0;         ///< Rounds of them in a row, through which its forces are kept.
        bool is_due = false;
    };

    // analyst_changes.cpp
    void read_notes(u64 who);
    void add_seed(u32 node);
    void outgrow(Cluster& cluster);
    void notice_forces(double& budget);
    BodyCase& case_of(IslandId island);
    void wake(Cluster& cluster);

    // analyst_clusters.cpp
    Cluster& adopt(double& budget);
    void start_warm(Model& model);
    void keep_warm(const Model& model);
    void trim_warmth();
    void trim_resting();
    void shed_lattices(double& budget);
    void dissolve(Cluster& cluster);
    void leave_to(Cluster& cluster, std::span<const u32> nodes);
    bool gather_seed(u32 seed, Backlog& backlog, double& budget);
    void gather_seeds(double& budget);
    void gather_bodies(double& budget);
    void sweep();

    // analyst.cpp
    void take_turns(double& budget);
    void resume(Cluster& cluster, double& budget);
    void start_solve(Cluster& cluster);
    void load(Cluster& cluster, double& budget);
    void rule(Cluster& cluster);
    bool advance(Cluster& cluster, double& budget);

    State& state_;
    const StressDef& def_;
    u64 tick_ = 0, done_ = 0;
    Buffer<DVec3> spins_;  ///< In the rest frame, of each body in order.
    u64 who_ = 0;

    Buffer<Slot> slots_;
    Vector<std::unique_ptr<Cluster>> clusters_;
    Buffer<Cluster*> awake_;
    Buffer<u32> seeds_;      ///< Standing nodes with no cluster, newcomers aside.
    Buffer<u32> undivided_;  ///< Of those that hold together with the first, when that was last tried.
    u32 passes_ = 0;
    Buffer<Six> warmth_;
    Buffer<u32> warm_nodes_;   ///< Those that may have any.
    Buffer<BodyCase> bodies_;  ///< By rising island.
    bool has_due_bodies_ = false;
    bool needs_sweep_ = false;
    Buffer<PartId> new_parts_;

    Loads loads_;
    Buffer<Force> changed_forces_;
    Lattices lattices_;
    Modeller modeller_{lattices_};
    Judge judge_;
    SolverPool solvers_;
    PieceFinder finder_;
    SurfaceRoom room_;
    Buffer<u32> numbers_;
    Buffer<Cluster*> resting_;
    Buffer<Force> forces_;
};

}  // namespace sunder::stress
