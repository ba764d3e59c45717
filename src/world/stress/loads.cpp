#include "world/stress/loads.h"

#include <algorithm>

#include "world/stress/lattices.h"

namespace sunder::stress {
namespace {

/// A force is as good as the same if it has changed by this share, and moved by this many metres.
constexpr double little = 0.04;
constexpr double near = 0.05;

/// Work units.
constexpr double cost_to_mesh_ground = 30;

bool are_alike(std::span<const Force> a, std::span<const Force> b) {
    const double slack = little * total_of(a);
    return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](const Force& first, const Force& second) {
        return first.island == second.island && length(first.at - second.at) <= near &&
               length(first.force - second.force) <= slack;
    });
}

}  // namespace

double total_of(std::span<const Force> forces) {
    double total = 0;
    for (const Force& force : forces) total += length(force.force);
    return total;
}

void Loads::set(u64 key, std::span<const Force> forces, Buffer<Force>& changed) {
    auto source =
        std::partition_point(sources_.begin(), sources_.end(), [&](const Source& own) { return own.key < key; });
    if (source == sources_.end() || source->key != key) {
        if (forces.empty()) return;
        source = sources_.emplace(source);
        source->key = key;
        index_.clear();
    }
    source->has_next = source->is_unread && total_of(forces) < total_of(source->forces);
    if (source->has_next) return source->next.assign(forces);
    replace(*source, forces, changed);
}

void Loads::replace(Source& source, std::span<const Force> forces, Buffer<Force>& changed) {
    if (are_alike(source.forces, forces)) return;
    changed.append(source.forces);
    changed.append(forces);
    source.forces.assign(forces);
    index_.clear();
    unread_ += std::exchange(source.is_unread, true) ? 0 : 1;
}

void Loads::read(IslandId island, Buffer<Force>& forces) {
    if (index_.empty()) {
        for (u32 source = 0; source < sources_.size(); ++source) {
            const Buffer<Force>& own = sources_[source].forces;
            for (u32 force = 0; force < own.size(); ++force) index_.push_back({own[force].island, source, force});
        }
        std::sort(index_.begin(), index_.end());
    }
    const Place* place = std::lower_bound(index_.begin(), index_.end(), Place{island, 0, 0});
    for (; place != index_.end() && place->island == island; ++place)
        forces.push_back(sources_[place->source].forces[place->force]);
}

u32 find_loaded_node(const State& state, const Force& force, PieceFinder& finder, SurfaceRoom& room, double& budget) {
    budget -= 2;
    const std::span<const u32> nodes = finder.in_island(state, force.island, Region::around(force.at, force.search));

    // Most of the contacts of rubble are with nothing but terrain, which would have to be meshed for an answer.
    const auto is_rigid = [&](u32 node) { return Lattices::is_ground(state, Graph::End::of_node(node)); };
    if (std::all_of(nodes.begin(), nodes.end(), is_rigid)) return none;

    u32 nearest = none;
    double least = force.search;
    for (const u32 node : nodes) {
        if (squared_distance(state.bounds_of(node), force.at) > least * least + 1e-12) continue;
        budget -= is_rigid(node) ? cost_to_mesh_ground : 1;
        const double distance = length(state.nearest(node, force.at, room) - force.at);
        const bool wins_tie = nearest == none || state.graph.node(node).id < state.graph.node(nearest).id;
        if (distance > least || (distance == least && !wins_tie)) continue;
        nearest = node;
        least = distance;
    }
    return nearest;
}

}  // namespace sunder::stress
