#include "world/stress/cluster.h"

#include <cstring>

namespace sunder::stress {
namespace {

using Kind = Model::Joint::Kind;

/// The first is enough to see that nothing is near failing. Nothing fails on less than the second.
constexpr Tolerance usual{0.007, 0.05};
constexpr Tolerance careful{0.001, 0.004};
constexpr float near_failing = 0.8f;

/// Returns whether its stiffness has changed.
bool mend_joint(const State& state, Model& model, u32 index, Solver* solver) {
    Model::Joint& joint = model.joints[index];
    const Spring& spring = model.problem.network.springs[index];
    if (spring.is_released() || joint.kind == Kind::pin) return false;
    const u32 member = model.cells[spring.a].member;
    const bool is_grounded = spring.b == model.ground_cell();
    const u32 node = model.members[member].node;
    const bool has_ends = node != none && (is_grounded || model.members[model.cells[spring.b].member].node != none);
    if (has_ends && !is_grounded && model.cells[spring.b].member == member) return false;

    const std::optional<Graph::End> other = has_ends ? state.end_of(model.second_of(index)) : std::nullopt;
    const u32 slot = other ? state.graph.find_bond(node, *other) : none;
    if (slot == none) return model.release(index, solver), true;

    const Graph::Bond& bond = state.graph.bond(slot);
    const BondGrade grade = joint.is_seam ? state.part_of_node(node).grade : state.graph.grade(slot);
    const bool has_cracked = joint.kind == Kind::bond && grade.cracks != joint.cracks;
    joint.scale = scale_of(state, bond, grade);
    if (has_cracked) {
        joint.face = bond.a == node ? bond.face : bond.face.reversed();
        joint.cracks = grade.cracks;
        joint.is_condemned = false;
        if (solver != nullptr) solver->touch(index);
    }
    model.tune(index, index + 1);
    return has_cracked;
}

}  // namespace

void Cluster::mend(const State& state, Buffer<u32>& fallen, double& budget) {
    if (disturbed.empty()) return;
    Buffer<u8> is_disturbed(model.cells.size() + 1, 0);
    for (const u32 member : disturbed) {
        const Range cells = model.cells_of(member);
        std::memset(&is_disturbed[cells.first], 1, cells.count);
    }
    budget -= 0.003 * count_of(model.joints) + 0.2 * count_of(disturbed);
    disturbed.clear();
    bool has_changed = false;
    for (u32 index = 0; index < model.joints.size(); ++index) {
        const Spring& spring = model.problem.network.springs[index];
        if ((is_disturbed[spring.a] | is_disturbed[spring.b]) != 0)
            has_changed |= mend_joint(state, model, index, solver.get());
    }
    if (!has_changed) return;

    is_solved = false;
    budget -= 0.008 * count_of(model.joints);
    model.drop_unheld(solver.get(), disturbed);
    for (const u32 member : disturbed) {
        if (model.members[member].node == none) continue;
        fallen.push_back(std::exchange(model.members[member].node, none));
        ++model.members_gone;
    }
    disturbed.clear();
}

void Cluster::work(double& budget) {
    if (phase == Phase::tune) {
        stages.enter(budget);
        stages.loop(count_of(model.joints), 0.06, [&](u32 first, u32 last) { model.tune(first, last); });
        if (stages.leave()) phase = Phase::load;
        return;
    }
    if (phase == Phase::solve) {
        const Solver::Outcome outcome = solver->advance(model.problem, is_careful ? careful : usual, budget);
        if (outcome == Solver::Outcome::unfinished) return;
        is_solved = outcome == Solver::Outcome::converged;
        phase = is_solved ? Phase::review : Phase::rest;

        // Frailties do not hold for cracks.
        if (is_solved && !model.has_cracks && solver->most_usage() < near_failing) {
            overloads.clear();
            peak = solver->most_usage() * solver->most_usage();
            phase = Phase::rule;
        }
    }
    if (phase != Phase::review) return;
    stages.enter(budget);
    stages.once(0, [&] { overloads.clear(), peak = 0; });
    stages.loop(count_of(model.joints), 0.015,
                [&](u32 first, u32 last) { find_overloads(model, first, last, near_failing, overloads, peak); });
    if (!stages.leave()) return;
    phase = overloads.empty() || is_careful ? Phase::rule : Phase::solve;
    is_careful = is_careful || !overloads.empty();
}

}  // namespace sunder::stress
