#include "world/stress/solver_pool.h"

#include <algorithm>

namespace sunder::stress {
namespace {

constexpr std::size_t most_large = 2;
constexpr std::size_t most_small_spares = 2;

bool is_large(const Cluster& cluster) {
    return cluster.model.cells.size() > 400;
}

}  // namespace

bool SolverPool::lend(Cluster& cluster) {
    if (is_large(cluster)) {
        if (std::find(line_.begin(), line_.end(), &cluster) == line_.end()) line_.push_back(&cluster);
        const auto is_sooner = [](const Cluster* a, const Cluster* b) { return a->due_at < b->due_at; };
        if (*std::min_element(line_.begin(), line_.end(), is_sooner) != &cluster || !make_room()) return false;
        line_.erase_if([&](const Cluster* own) { return own == &cluster; });
        holders_.push_back(&cluster);
    }
    Vector<std::unique_ptr<Solver>>& spares = is_large(cluster) ? large_spares_ : small_spares_;
    if (spares.empty()) spares.push_back(std::make_unique<Solver>());
    cluster.solver = std::move(spares.back());
    spares.pop_back();
    cluster.solver->reset();
    return true;
}

// One that is failing will want its solver again at once.
bool SolverPool::make_room() {
    if (holders_.size() < most_large) return true;
    Cluster* idlest = nullptr;
    for (Cluster* own : holders_) {
        if (!own->is_busy() && own->failures == 0 && (idlest == nullptr || own->last_busy < idlest->last_busy))
            idlest = own;
    }
    if (idlest != nullptr) take_back(*idlest);
    return idlest != nullptr;
}

void SolverPool::take_back(Cluster& cluster) {
    for (Buffer<Cluster*>* list : {&holders_, &line_})
        list->erase_if([&](const Cluster* own) { return own == &cluster; });
    if (cluster.solver == nullptr) return;
    if (is_large(cluster)) {
        large_spares_.push_back(std::move(cluster.solver));
    } else if (small_spares_.size() < most_small_spares) {
        small_spares_.push_back(std::move(cluster.solver));
    }
    cluster.solver.reset();
}

void SolverPool::offer(Cluster& cluster) {
    if (is_large(cluster) && !line_.empty()) take_back(cluster);
}

}  // namespace sunder::stress
