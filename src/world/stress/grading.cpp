#include "world/stress/grading.h"

#include <algorithm>

namespace sunder::stress {
namespace {

/// The margin, and a little for the error of the solve.
constexpr double margin = 1.5 * 1.01;

void grade_joints(State& state, const Model& model, const Buffer<u8>& is_new) {
    for (u32 index = 0; index < model.joints.size(); ++index) {
        const Model::Joint& joint = model.joints[index];
        const PieceId a = model.first_of(index);
        const PieceId b = model.second_of(index);
        if ((is_new[static_cast<u32>(a.part)] | is_new[static_cast<u32>(b.part)]) == 0) continue;
        const double needed =
            margin * usage_of(Section::of(joint.face), model.strength_of(index, 1), model.load_of(index)).share;
        if (needed <= 1) continue;
        if (joint.kind == Model::Joint::Kind::inside || joint.is_seam) {
            state.part(a.part).grade.raise_to(needed);
        } else {
            const u32 bond = state.graph.find_bond(state.node_of(a), *state.end_of(b));
            BondGrade grade = state.graph.grade(bond);
            grade.raise_to(needed);
            state.graph.set_grade(bond, grade);
        }
    }
}

}  // namespace

void grade_parts(State& state, std::span<const PartId> parts, DVec3 gravity, Modeller& modeller, double& budget,
                 const std::function<void(const Model&)>& solved) {
    Buffer<u8> is_new(state.parts.size() + 1, 0);
    for (const PartId id : parts) is_new[static_cast<u32>(id)] = 1;
    Buffer<u8> is_done(state.graph.node_slots(), 0);
    Model model;
    Solver solver;
    for (const PartId id : parts) {
        if (!state.has(id) || state.part(id).is_ground) continue;
        for (const u32 seed : state.part(id).nodes) {
            if (seed == none || is_done[seed] != 0 || state.graph.node(seed).island != ground) continue;
            modeller.collect(state, seed, [](u32) { return true; });
            for (const u32 node : modeller.nodes()) is_done[node] = 1;
            modeller.copy(state, model, budget);
            model.tune(0, count_of(model.joints));
            model.unload(gravity);

            double left = plenty;
            solver.reset();
            solver.advance(model.problem, {0.001, 0.002}, left);
            budget -= plenty - left + 0.1 * count_of(model.joints);
            grade_joints(state, model, is_new);
            solved(model);
        }
    }
}

}  // namespace sunder::stress
