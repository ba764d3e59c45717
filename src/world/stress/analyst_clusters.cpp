#include <algorithm>

#include "world/stress/analyst.h"

// Making clusters, and taking them apart.

namespace sunder::stress {
namespace {

/// Steps after which pieces are divided whatever the budget, lest sustained fire keep a model from ever being made.
constexpr u32 patience = 30;

/// A solver holds about a kilobyte a cell, so only this many clusters keep theirs while they rest.
constexpr std::size_t kept_solvers = 4;

}  // namespace

/// Makes a cluster of what the modeller has listed.
Cluster& Analyst::adopt(double& budget) {
    Cluster& cluster = *clusters_.emplace_back(std::make_unique<Cluster>());
    modeller_.copy(state_, cluster.model, budget);
    start_warm(cluster.model);
    for (u32 member = 0; member < cluster.model.members.size(); ++member) {
        Slot& slot = slots_[cluster.model.members[member].node];
        slot = {&cluster, member, none, slot.is_seed};
    }
    cluster.who = who_;
    cluster.made_at = tick_;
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
        const u32 warmth = slots_[model.members[member].node].warmth;
        if (warmth == none) continue;
        const Range cells = model.cells_of(member);
        std::copy_n(&warmth_[warmth], cells.count, &motions[cells.first]);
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
    for (const Model::Member& member : model.members) {
        if (member.node != none) slots_[member.node].warmth = first + member.first_cell;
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
    if (island != ground) {
        BodyCase& own = case_of(island);
        own = {.island = island, .squared_spin = own.squared_spin, .failures = own.failures, .is_due = true};
        has_due_bodies_ = true;
    }
    who_ = cluster.who != 0 ? cluster.who : who_;
    cluster.is_dissolved = needs_sweep_ = true;
    cluster.phase = Cluster::Phase::tune;
    cluster.is_awake = false;
    if (cluster.solver != nullptr && spare_solvers_.size() < 2) spare_solvers_.push_back(std::move(cluster.solver));
}

// A seed that is joined to a cluster which is still being solved waits for that.
void Analyst::gather_seeds(double& budget) {
    if (seeds_.empty()) return;
    bool is_dividing = false;
    seeds_.erase_if([&](u32 seed) {
        const Graph::Node& node = state_.graph.node(seed);
        const bool stands = node.id.part != PartId{} && node.island == ground && !state_.part_of_node(seed).is_ground;
        if (stands && slots_[seed].cluster == nullptr) {
            if (budget <= 0 || is_dividing) return false;
            budget -= 0.1;
            if (!modeller_.collect(state_, seed, [&](u32 other) { return slots_[other].cluster == nullptr; }))
                return false;
            is_dividing = !modeller_.divide(state_, budget) && ++steps_dividing_ < patience;
            if (is_dividing) return false;
            steps_dividing_ = 0;
            adopt(budget);
        }
        slots_[seed].is_seed = false;
        return true;
    });
    if (!seeds_.empty()) return;
    for (u32 node = 0; !warmth_.empty() && node < slots_.size(); ++node) slots_[node].warmth = none;
    warmth_ = {};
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
                         !modeller_.divide(state_, budget);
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

void Analyst::lend_solver(Cluster& cluster) {
    if (cluster.solver != nullptr) return cluster.solver->restart();
    if (spare_solvers_.empty()) {
        Cluster* oldest = nullptr;
        std::size_t resting = 0;
        for (const std::unique_ptr<Cluster>& other : clusters_) {
            if (other->solver == nullptr || other->is_awake) continue;
            ++resting;
            if (oldest == nullptr || other->last_busy < oldest->last_busy) oldest = other.get();
        }
        cluster.solver = resting >= kept_solvers ? std::move(oldest->solver) : std::make_unique<Solver>();
    } else {
        cluster.solver = std::move(spare_solvers_.back());
        spare_solvers_.pop_back();
    }
    cluster.solver->reset();
}

void Analyst::sweep() {
    awake_.erase_if([](const Cluster* cluster) { return !cluster->is_awake; });
    if (std::exchange(needs_sweep_, false))
        std::erase_if(clusters_, [](const std::unique_ptr<Cluster>& cluster) { return cluster->is_dissolved; });
}

}  // namespace sunder::stress
