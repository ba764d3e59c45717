#include <algorithm>

#include "world/stress/analyst.h"
#include "world/stress/grading.h"

// Hearing of what has changed in the world.

namespace sunder::stress {

using Type = Command::Type;

void Analyst::start_over() {
    state_.graph.is_watched = true;
    state_.graph.notes.clear();
    solvers_.clear();
    clusters_.clear();
    awake_.clear();
    seeds_.clear();
    undivided_.clear();
    passes_ = 0;
    warmth_.clear();
    warm_nodes_.clear();
    bodies_.clear();
    changed_forces_.clear();
    judge_.commands.clear();
    loads_ = {};
    lattices_.forget_all();
    slots_.assign(state_.graph.node_slots(), {});
    for (u32 node = 0; node < slots_.size(); ++node) add_seed(node);
}

double Analyst::notice(const Command& command) {
    read_notes(command.cause.who);
    const bool is_zone = command.type == Type::add_zone || command.type == Type::remove_zone;
    if (is_zone || command.type == Type::scale_part || command.type == Type::set_immunity) {
        const auto is_concerned = [&](const Model::Member& member) {
            return is_zone || member.id.part == PartId{command.id};
        };
        for (const std::unique_ptr<Cluster>& cluster : clusters_) {
            if (std::any_of(cluster->model.members.begin(), cluster->model.members.end(), is_concerned))
                outgrow(*cluster);
        }
    }

    const bool builds = command.type == Type::add_part || command.type == Type::reset_part;
    if (builds && state_.has(PartId{command.id})) new_parts_.push_back(PartId{command.id});
    for (u32 id = 1; command.type == Type::reset_all && id <= state_.parts.size(); ++id)
        new_parts_.push_back(PartId{id});
    if (new_parts_.empty() || command.type == Type::add_part || command.type == Type::add_anchor) return 0;
    const double work = grade(new_parts_);
    new_parts_.clear();
    return work;
}

double Analyst::grade(std::span<const PartId> parts) {
    if (def_.mode != StressMode::as_authored) return 0;
    double budget = 0;
    grade_parts(state_, parts, to_double(def_.gravity), modeller_, budget,
                [&](const Model& model) { keep_warm(model); });
    read_notes(0);
    return -budget;
}

void Analyst::read_notes(u64 who) {
    Buffer<Graph::Note>& notes = state_.graph.notes;
    if (notes.empty()) return;
    while (slots_.size() < state_.graph.node_slots()) slots_.push_back({});
    who_ = who != 0 ? who : who_;
    for (const Graph::Note note : notes) {
        Slot& slot = slots_[note.node];
        if (Cluster* cluster = slot.cluster) {
            cluster->who = who_;
            cluster->disturbed.push_back(slot.member);
            wake(*cluster);
            if (note.change == Graph::Change::bonded || cluster->model.island != ground) cluster->is_outgrown = true;
            if (note.change == Graph::Change::replaced) {
                cluster->model.members[slot.member].node = none;
                ++cluster->model.members_gone;
            }
        }
        if (note.change != Graph::Change::replaced) continue;
        slot = {.is_seed = slot.is_seed, .is_newcomer = slot.is_newcomer};
        lattices_.forget(note.node);
        add_seed(note.node);
    }
    notes.clear();
    if (notes.capacity() > 1 << 16) notes = {};
}

void Analyst::add_seed(u32 node) {
    const Graph::Node& own = state_.graph.node(node);
    if (def_.role == StressRole::follow || own.id.part == PartId{} || own.island != ground) return;
    if (!std::exchange(slots_[node].is_seed, true)) seeds_.push_back(node);
}

void Analyst::outgrow(Cluster& cluster) {
    cluster.is_outgrown = true;
    wake(cluster);
}

void Analyst::wake(Cluster& cluster) {
    if (!std::exchange(cluster.is_awake, true)) awake_.push_back(&cluster);
}

void Analyst::set_forces(u64 source, std::span<const Force> forces) {
    if (def_.role != StressRole::follow) loads_.set(source, forces, changed_forces_);
}

void Analyst::notice_forces(double& budget) {
    for (const Force& force : changed_forces_) {
        if (force.island != ground) {
            if (state_.bodies.find(force.island) != nullptr) case_of(force.island).is_due = has_due_bodies_ = true;
            continue;
        }
        const u32 node = find_loaded_node(state_, force, finder_, room_, budget);
        if (node == none || slots_[node].cluster == nullptr) continue;
        slots_[node].cluster->has_new_forces = true;
        wake(*slots_[node].cluster);
    }
    changed_forces_.clear();
}

bool Analyst::is_worth_loading(const Body& body) const {
    const double side = largest(size_of(body.info.bounds));
    if (def_.role == StressRole::follow || side < def_.least_body) return false;
    if (std::all_of(body.parts.begin(), body.parts.end(), [&](PartId id) { return state_.part(id).is_ground; }))
        return false;
    return body.nodes.size() > 1 || state_.part(body.parts[0]).is_divisible;
}

bool Analyst::is_spun_hard(const Body& body) const {
    constexpr double least_pull = 2;  // m/s², at its ends.
    const double squared = length_squared(body.info.motion.spin);
    return squared * largest(size_of(body.info.bounds)) >= 2 * least_pull && is_worth_loading(body);
}

void Analyst::notice_spin(const Body& body) {
    if (!is_spun_hard(body)) return;
    const double squared = length_squared(body.info.motion.spin);
    BodyCase& own = case_of(body.info.id);
    if (squared <= 1.1 * own.squared_spin) return;
    own.squared_spin = squared;
    own.is_due = has_due_bodies_ = true;
}

Analyst::BodyCase& Analyst::case_of(IslandId island) {
    const auto is_before = [&](const BodyCase& own) { return own.island < island; };
    const auto index =
        static_cast<std::size_t>(std::partition_point(bodies_.begin(), bodies_.end(), is_before) - bodies_.begin());
    if (index == bodies_.size() || bodies_[index].island != island) {
        bodies_.push_back({.island = island});
        std::rotate(bodies_.begin() + index, bodies_.end() - 1, bodies_.end());
    }
    return bodies_[index];
}

}  // namespace sunder::stress
