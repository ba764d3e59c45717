#include <algorithm>

#include "base/sort_distinct.h"
#include "base/splice.h"
#include "world/stress/analyst.h"

// Making clusters, and taking them apart.

namespace sunder::stress {
namespace {

/// After so many passes over the same pieces, dividing them may overdraw the budget by more work units with each, lest
/// sustained fire keep a model from ever being made.
constexpr u32 patience = 2;
constexpr double overdraft_a_pass = 200;

/// Only this many clusters keep their solvers while they rest.
constexpr u32 kept_solvers = 2;

/// And only so many bodies their models.
constexpr u32 kept_bodies = 32;

/// Steps after which a model is taken to be there to stay, so that the cells of its pieces will not be wanted again.
constexpr u64 steps_to_shed = 300;

}  // namespace

/// The models that wait for a solver, which only take memory and go out of date.
class Analyst::Backlog {
public:
    void add(const Cluster& cluster) {
        ++count_;
        joints_ += cluster.model.joints.size();
    }

    /// About 20 MB. One alone holds up nothing, and with no limit on the budget none waits for long.
    bool is_long(double budget) const { return count_ > 1 && joints_ > 100'000 && budget < plenty / 1000; }

private:
    std::size_t count_ = 0, joints_ = 0;
};

/// Makes a cluster of what the modeller has listed.
Cluster& Analyst::adopt(double& budget) {
    Cluster& cluster = *clusters_.emplace_back(std::make_unique<Cluster>());
    modeller_.copy(state_, cluster.model, budget);
    start_warm(cluster.model);
    for (u32 member = 0; member < cluster.model.members.size(); ++member) {
        Slot& slot = slots_[cluster.model.members[member].node];
        slot = {&cluster, member, {}, slot.is_seed, slot.is_newcomer};
        enclose(cluster.bounds, state_.bounds_of(cluster.model.members[member].node));
    }
    cluster.who = who_;
    cluster.made_at = cluster.due_at = tick_;
    wake(cluster);
    return cluster;
}

// A new cell starts as if it were fixed to a neighbour.
void Analyst::start_warm(Model& model) {
    if (warmth_.empty() || model.island != ground) return;
    const Network& network = model.problem.network;
    Buffer<Six>& motions = model.problem.motions;
    Buffer<u8> is_known(motions.size(), 0);
    for (u32 member = 0; member < model.members.size(); ++member) {
        const Range warmth = slots_[model.members[member].node].warmth;
        const Range cells = model.cells_of(member);
        if (warmth.count != cells.count) continue;
        std::copy_n(&warmth_[warmth.first], cells.count, &motions[cells.first]);
        std::fill_n(&is_known[cells.first], cells.count, 1);
    }
    for (u32 pass = 0; pass < 3; ++pass) {
        for (const Spring& spring : network.springs) {
            if (spring.b == network.size() || is_known[spring.a] == is_known[spring.b]) continue;
            const u32 from = is_known[spring.a] != 0 ? spring.a : spring.b;
            const u32 to = spring.a + spring.b - from;
            motions[to] = motion_at(motions[from], network.centers[to] - network.centers[from]);
            is_known[to] = 1;
        }
    }
}

void Analyst::keep_warm(const Model& model) {
    if (def_.role == StressRole::follow) return;
    const u32 first = count_of(warmth_);
    warmth_.append(model.problem.motions);
    for (u32 member = 0; member < model.members.size(); ++member) {
        const u32 node = model.members[member].node;
        if (node == none) continue;
        slots_[node].warmth = {first + model.cells_of(member).first, model.cells_of(member).count};
        warm_nodes_.push_back(node);
    }
}

/// Keeps only that of the seeds.
void Analyst::trim_warmth() {
    sort_distinct(warm_nodes_);
    Buffer<Six> kept;
    warm_nodes_.erase_if([&](u32 node) {
        Range& own = slots_[node].warmth;
        const std::span<const Six> motions = part_of(warmth_, slots_[node].is_seed ? own : Range{});
        own = {count_of(kept), count_of(motions)};
        kept.append(motions);
        return motions.empty();
    });
    warmth_ = std::move(kept);
}

/// Takes the solvers of those that have rested longest, and all of such a body's.
void Analyst::trim_resting() {
    resting_.clear();
    for (const std::unique_ptr<Cluster>& cluster : clusters_) {
        if (!cluster->is_awake && (cluster->solver != nullptr || cluster->model.island != ground))
            resting_.push_back(cluster.get());
    }
    if (resting_.size() <= kept_solvers) return;
    std::stable_sort(resting_.begin(), resting_.end(),
                     [](const Cluster* a, const Cluster* b) { return a->last_busy > b->last_busy; });
    for (u32 rank = kept_solvers; rank < resting_.size(); ++rank) {
        Cluster& cluster = *resting_[rank];
        solvers_.take_back(cluster);
        if (rank < kept_bodies || cluster.model.island == ground) continue;
        const BodyCase before = case_of(cluster.model.island);
        dissolve(cluster);
        BodyCase& own = case_of(before.island);
        own.harmless = before.harmless;
        own.is_due = before.is_due;
    }
}

void Analyst::shed_lattices(double& budget) {
    for (const std::unique_ptr<Cluster>& cluster : clusters_) {
        if (cluster->is_dissolved || tick_ < cluster->made_at + steps_to_shed || std::exchange(cluster->has_shed, true))
            continue;
        for (const Model::Member& member : cluster->model.members) {
            if (member.node != none && slots_[member.node].cluster == cluster.get())
                lattices_.shed(state_, member.node);
        }
        budget -= 0.1 * count_of(cluster->model.members);
    }
}

void Analyst::dissolve(Cluster& cluster) {
    const IslandId island = cluster.model.island;
    if (island == ground) keep_warm(cluster.model);
    for (const Model::Member& member : cluster.model.members) {
        if (member.node == none || slots_[member.node].cluster != &cluster) continue;
        slots_[member.node].cluster = nullptr;
        add_seed(member.node);
    }
    for (const u32 node : cluster.newcomers) slots_[node].is_newcomer = false;
    seeds_.append(cluster.newcomers);
    cluster.newcomers.clear();
    if (island != ground) {
        BodyCase& own = case_of(island);
        own = {.island = island, .squared_spin = own.squared_spin, .failures = own.failures, .is_due = true};
        has_due_bodies_ = true;
    }
    who_ = cluster.who != 0 ? cluster.who : who_;
    cluster.is_dissolved = needs_sweep_ = true;
    cluster.phase = Cluster::Phase::tune;
    cluster.is_awake = false;
    solvers_.take_back(cluster);
}

void Analyst::leave_to(Cluster& cluster, std::span<const u32> nodes) {
    for (const u32 node : nodes) {
        if (slots_[node].is_seed && !std::exchange(slots_[node].is_newcomer, true)) cluster.newcomers.push_back(node);
    }
    outgrow(cluster);
}

/// Returns false if it has to be tried again. A seed that is joined to a cluster is left to that.
bool Analyst::gather_seed(u32 seed, Backlog& backlog, double& budget) {
    if (slots_[seed].is_newcomer) return true;
    const Graph::Node& node = state_.graph.node(seed);
    const bool stands = node.id.part != PartId{} && node.island == ground && !state_.part_of_node(seed).is_ground;
    if (stands && slots_[seed].cluster == nullptr) {
        if (budget <= 0 || backlog.is_long(budget)) return false;
        splice(undivided_, 0, undivided_.size() - modeller_.divide(state_, undivided_, budget).size());
        if (!undivided_.empty() || budget <= 0) return false;
        Cluster* met = nullptr;
        modeller_.collect(state_, seed, [&](u32 other) { return (met = slots_[other].cluster) == nullptr; });
        budget -= 0.1 + 0.02 * count_of(modeller_.nodes());
        if (met != nullptr) {
            leave_to(*met, modeller_.nodes());
            return true;
        }
        const double overdraft = overdraft_a_pass * (greater(++passes_, patience) - patience);
        budget += overdraft;
        undivided_.assign(modeller_.divide(state_, modeller_.nodes(), budget));
        budget -= overdraft;
        if (!undivided_.empty()) return false;
        passes_ = 0;
        backlog.add(adopt(budget));
    }
    slots_[seed].is_seed = false;
    return true;
}

void Analyst::gather_seeds(double& budget) {
    if (seeds_.empty()) return;
    const std::size_t clusters = clusters_.size();
    Backlog backlog;
    for (const Cluster* cluster : awake_) {
        if (cluster->is_busy() && cluster->solver == nullptr) backlog.add(*cluster);
    }
    std::size_t done = 0;
    while (done < seeds_.size() && gather_seed(seeds_[done], backlog, budget)) ++done;
    if (done == 0) return;
    splice(seeds_, 0, done);
    if (clusters_.size() > clusters || seeds_.empty()) trim_warmth();
}

void Analyst::gather_bodies(double& budget) {
    if (!std::exchange(has_due_bodies_, false)) return;
    for (BodyCase& own : bodies_) {
        const Body* body = state_.bodies.find(own.island);
        if (!own.is_due || body == nullptr) continue;
        if (budget <= 0) {
            has_due_bodies_ = true;
            continue;
        }
        forces_.clear();
        loads_.read(own.island, forces_);
        budget -= 1;
        const double pull = body->info.mass.kilograms * own.squared_spin * largest(size_of(body->info.bounds));
        own.is_due = false;
        if (total_of(forces_) + pull <= own.harmless && own.failures == 0) continue;
        if (own.cluster == nullptr) {
            const auto is_free = [&](u32 node) { return slots_[node].cluster == nullptr; };
            if (!is_worth_loading(*body)) {
                own.failures = 0;  // Or the peak that broke it would be held for a solve that never comes.
                continue;
            }
            own.is_due = !is_free(body->nodes[0]) || !modeller_.collect(state_, body->nodes[0], is_free) ||
                         !modeller_.divide(state_, modeller_.nodes(), budget).empty();
            has_due_bodies_ |= own.is_due;
            if (own.is_due) continue;
            own.cluster = &adopt(budget);
        }
        own.cluster->has_new_forces = true;
        wake(*own.cluster);
    }
    bodies_.erase_if(
        [&](const BodyCase& own) { return own.cluster == nullptr && state_.bodies.find(own.island) == nullptr; });
}

void Analyst::sweep() {
    awake_.erase_if([](const Cluster* cluster) { return !cluster->is_awake; });
    if (std::exchange(needs_sweep_, false))
        std::erase_if(clusters_, [](const std::unique_ptr<Cluster>& cluster) { return cluster->is_dissolved; });
}

}  // namespace sunder::stress
