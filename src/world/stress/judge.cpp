#include "world/stress/judge.h"

#include <algorithm>

namespace sunder::stress {
namespace {

using Type = Command::Type;
using Kind = Model::Joint::Kind;

/// The usage at which a bond gives way at once, whatever its endurance.
constexpr float sudden = 2;

/// Joints fail together if they are this near to the worst.
constexpr float together = 0.6f;

constexpr u32 most_cracks = 4;
constexpr u32 most_wearing = 32;
constexpr u64 steps_to_forget = 600;

}  // namespace

void find_overloads(const Model& model, u32 first, u32 last, float least, Buffer<Overload>& overloads, double& peak) {
    for (u32 index = first; index < last; ++index) {
        const Spring& spring = model.problem.network.springs[index];
        const Six gap = spring.gap(model.problem.motions.data());
        const Six load = spring.resist(gap);
        const double bound = inner(gap, load) * model.problem.frailties[index];
        peak = greater(peak, bound);
        const Model::Joint& joint = model.joints[index];
        if ((bound <= least * least && joint.cracks == 0) || joint.is_condemned) continue;
        const Usage usage = usage_of(Section::of(joint.face), model.strength_of(index, joint.scale), load);
        if (usage.share > least) overloads.push_back({index, usage});
    }
}

Judge::Ruling Judge::rule(const State& state, Model& model, Solver* solver, Buffer<Overload>& overloads, u64 who) {
    state_ = &state;
    model_ = &model;
    solver_ = solver;
    who_ = who;
    overloads.erase_if([](const Overload& overload) { return overload.usage.share <= 1; });
    if (overloads.empty()) return Ruling::stands;
    keep_worst(overloads);
    wears_.erase_if([&](const Wear& wear) { return tick - wear.tick > steps_to_forget; });

    const float least = together * overloads[0].usage.share;
    Ruling ruling = Ruling::wears;
    for (u32 index = 0; index < overloads.size(); ++index) {
        Overload& overload = overloads[index];
        const bool endures = model.island == ground && model.weaker_of(overload.joint).endurance > 0 &&
                             model.joints[overload.joint].cracks == 0;
        if (endures && overload.usage.share < sudden && index < most_wearing && !wears_health(overload))
            overload.usage.share /= 1 - wear_of(overload.joint).worn;
        if (overload.usage.share < least || (endures && overload.usage.share < sudden)) continue;
        ruling = greater(ruling, part(overload) ? Ruling::fails : Ruling::slips);
    }
    if (ruling != Ruling::wears) return ruling;
    for (const Overload& overload : std::span(overloads).first(lesser<std::size_t>(overloads.size(), most_wearing)))
        wear(overload);
    return ruling;
}

// A joint is spared while a worse one holds one of its cells, since the failure of that may relieve it.
void Judge::keep_worst(Buffer<Overload>& overloads) {
    const Buffer<Spring>& springs = model_->problem.network.springs;
    worst_.assign(model_->cells.size() + 1, 0);
    for (const Overload& overload : overloads) {
        for (const u32 cell : {springs[overload.joint].a, springs[overload.joint].b})
            worst_[cell] = greater(worst_[cell], overload.usage.share);
    }
    worst_.back() = 0;
    overloads.erase_if([&](const Overload& overload) {
        return overload.usage.share <
               0.995f * greater(worst_[springs[overload.joint].a], worst_[springs[overload.joint].b]);
    });
    std::sort(overloads.begin(), overloads.end(), [](const Overload& a, const Overload& b) {
        return a.usage.share != b.usage.share ? a.usage.share > b.usage.share : a.joint < b.joint;
    });
}

/// Zero unless it is masonry that cracks and goes on bearing.
DVec3 Judge::way_of_crack(const Overload& overload) const {
    const Model::Joint& joint = model_->joints[overload.joint];
    const bool can_crack = joint.kind == Kind::bond && !joint.is_seam && joint.cracks < most_cracks &&
                           model_->island == ground && overload.usage.mode == Failure::tension &&
                           model_->weaker_of(overload.joint).strength.friction > 0;
    return can_crack ? toward_compression(Section::of(joint.face), model_->load_of(overload.joint)) : DVec3{};
}

bool Judge::wears_health(const Overload& overload) const {
    const Model::Joint& joint = model_->joints[overload.joint];
    return joint.kind == Kind::bond && !joint.is_seam && way_of_crack(overload) == DVec3{};
}

Judge::Wear& Judge::wear_of(u32 joint) {
    const BondFace& face = model_->joints[joint].face;
    const PartId own = model_->first_of(joint).part;
    const DVec3 at = to_double(face.centroid);
    const double squared = greater(face.spread_squared(), 0.01);
    for (Wear& wear : wears_) {
        if (wear.part == own && length_squared(wear.at - at) <= squared) return wear;
    }
    wears_.push_back({own, at, 0, tick});
    return wears_.back();
}

// It wears at least at the rate of a 10% overload, so that every overload comes to an end.
void Judge::wear(const Overload& overload) {
    const float endurance = greater(model_->weaker_of(overload.joint).endurance, 1e-3f);
    const float loss = lesser(greater(overload.usage.share - 1, 0.1f) * wear_steps * step_seconds / endurance, 0.3f);
    Command& command = add_for_bond(Type::strain_bond, overload);
    if (wears_health(overload)) {
        command.id = static_cast<u32>(loss * full_health) + 1;
    } else if (Wear& own = wear_of(overload.joint); own.worn == 0 || own.tick != tick) {
        own = {own.part, own.at, lesser(own.worn + loss, 0.9f), tick};
    }
}

/// Returns whether it gave a command.
bool Judge::part(const Overload& overload) {
    Model::Joint& joint = model_->joints[overload.joint];
    if (joint.kind == Kind::share && slip(overload.joint)) return false;
    joint.is_condemned = true;
    const bool is_current =
        state_->node_of(model_->first_of(overload.joint)) != none && state_->end_of(model_->second_of(overload.joint));
    if (joint.kind == Kind::inside || (joint.is_seam && !is_current)) {
        slit(overload.joint);
    } else if (const DVec3 way = way_of_crack(overload); way != DVec3{}) {
        add_for_bond(Type::crack_bond, overload).box.max = to_float(way);
    } else {
        add_for_bond(Type::break_bond, overload);
    }
    return true;
}

// The graph cannot lose a part of a bond, so the model goes on without it while half of the bond is left.
bool Judge::slip(u32 joint) {
    const Network& network = model_->problem.network;
    const Range cells = model_->cells_of(model_->cells[network.springs[joint].a].member);
    double balance = 0;
    for (u32 other = network.rows[cells.first]; other < network.rows[end_of(cells)]; ++other) {
        if (model_->joints[other].kind != Kind::share || model_->second_of(other) != model_->second_of(joint)) continue;
        balance +=
            (other == joint || network.springs[other].is_released() ? -1.0 : 1.0) * model_->joints[other].face.area;
    }
    if (balance > 0) model_->release(joint, solver_);
    return balance > 0;
}

// It goes by place, so it lands whatever has become of the piece since.
void Judge::slit(u32 joint) {
    const PartId id = model_->first_of(joint).part;
    if (!state_->has(id)) return;
    const BondFace& face = model_->joints[joint].face;
    const Section section = Section::of(face);
    const float width = static_cast<float>(state_->part(id).matter->slit_width());
    const Vec3 half_size = Vec3{section.half_length, section.half_width, 0} * 1.02f + Vec3{0.4f, 0.4f, 0.5f} * width;
    Command& command = add(width > 0 ? Type::carve : Type::slice);
    command.id = static_cast<u32>(id);
    command.first_unknown = state_->bodies.next_id();
    if (width > 0) {
        command.half_size = half_size;
        command.targets.push_back({model_->island, face.centroid, section.along, to_float(section.across())});
    } else {
        command.radius = length(half_size);
        command.targets.push_back({model_->island, face.centroid, section.normal, {}});
    }
}

/// Finds the bond that has taken the place of one whose pieces have been cut since the model was made.
void Judge::find_heirs(u32 joint, PieceId& a, PieceId& b) {
    if (!state_->has(a.part)) return;
    const BondFace& face = model_->joints[joint].face;
    double least = 4 * face.spread_squared() + 1e-4;
    const Region region = Region::around(to_double(face.centroid), std::sqrt(least));
    const PieceId old = b;
    for (const u32 node : finder_.in_sheet(*state_, a.part, model_->island, region)) {
        for (const Graph::Link link : state_->graph.links(node)) {
            const PieceId other = state_->graph.id_of(link.other);
            const bool is_heir = other == old || (other.part == old.part && !state_->end_of(old));
            const double squared =
                length_squared(to_double(state_->graph.bond(link.bond).face.centroid - face.centroid));
            if (!is_heir || squared >= least) continue;
            a = state_->graph.node(node).id;
            b = other;
            least = squared;
        }
    }
}

Command& Judge::add(Type type) {
    Command& command = commands.emplace_back();
    command.type = type;
    command.cause = {who_, tags::stress};
    return command;
}

Command& Judge::add_for_bond(Type type, const Overload& overload) {
    Command& command = add(type);
    command.a = model_->first_of(overload.joint);
    command.b = model_->second_of(overload.joint);
    const bool is_current = state_->node_of(command.a) != none && state_->end_of(command.b);
    if (!is_current && command.a.part != command.b.part) find_heirs(overload.joint, command.a, command.b);
    command.box.min = model_->joints[overload.joint].face.centroid;
    command.amount = lesser(overload.usage.share, 255.0f);
    return command;
}

}  // namespace sunder::stress
