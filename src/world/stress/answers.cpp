#include <algorithm>

#include "world/stress/analyst.h"
#include "world/world_data.h"

// The functions of World that deal with stress.

namespace sunder {

Status World::set_loads(u64 source, std::span<const Load> loads) {
    WorldData& world = *data_;
    const WorldScope scope(world.def);
    if (loads.size() > limits::loads) return {Error::over_limit, "a source has more than 10,000 loads"};
    Buffer<stress::Force>& forces = world.answers.forces;
    forces.clear();
    IslandId last = ground;  // Most loads of a source are on one body.
    const Frame* last_frame = nullptr;
    for (const Load& load : loads) {
        const bool is_sound = is_finite(load.at) && largest(abs(load.at)) <= limits::world_coordinate &&
                              is_finite(load.force) && largest(abs(load.force)) <= limits::force &&
                              is_between(load.search, 0, 100);
        if (!is_sound) return {Error::malformed, "a load is not finite, or is past 1e6 m, 1e15 N or a search of 100 m"};
        if (world.analyst == nullptr) continue;
        if (load.island != ground && std::exchange(last, load.island) != load.island) {
            const Body* body = world.state.bodies.find(last);
            last_frame = body != nullptr && world.analyst->is_worth_loading(*body) ? &body->frame : nullptr;
        }
        const Frame* frame = load.island == ground ? &world.state.bodies.frame_of(ground) : last_frame;
        if (frame != nullptr)
            forces.push_back({load.island, frame->undo(load.at), frame->turn_back(load.force), load.search});
    }
    if (world.analyst != nullptr) world.shift.set_forces(source, forces);
    return {};
}

const StressDef& World::stress() const {
    return data_->def.stress;
}

void set_stress_role(WorldData& world, StressRole role) {
    if (world.def.stress.role == role) return;
    world.shift.cancel();
    world.def.stress.role = role;
    if (world.analyst != nullptr) world.analyst->start_over();
}

void World::set_stress_role(StressRole role) {
    const WorldScope scope(data_->def);
    sunder::set_stress_role(*data_, role);
}

bool World::is_stress_settled() const {
    return data_->analyst == nullptr ||
           (is_idle() && !data_->shift.is_on() && !data_->shift.holds_forces() && data_->analyst->is_settled());
}

std::span<const BondStress> World::stresses(IslandId island) const {
    const WorldScope scope(data_->def);
    Buffer<BondStress>& stresses = data_->answers.stresses;
    stresses.clear();
    if (data_->analyst == nullptr) return {};
    data_->shift.wait();
    data_->analyst->for_each_model(island, [&](const stress::Model& model) {
        for (u32 joint = 0; joint < model.joints.size(); ++joint) {
            const bool is_pin = model.joints[joint].kind == stress::Model::Joint::Kind::pin;
            if (!is_pin && !model.problem.network.springs[joint].is_released())
                stresses.push_back(model.stress_of(joint));
        }
    });
    return stresses;
}

std::span<const Reaction> World::reactions() const {
    const WorldScope scope(data_->def);
    Buffer<Reaction>& reactions = data_->answers.reactions;
    reactions.clear();
    if (data_->analyst == nullptr) return {};
    data_->shift.wait();
    const Buffer<Box>& anchors = data_->state.anchors;
    Buffer<double> areas(anchors.size(), 0);
    for (u32 index = 0; index < anchors.size(); ++index) reactions.push_back({AnchorId{index + 1}, {}, {}, {}});
    data_->analyst->for_each_model(ground, [&](const stress::Model& model) {
        for (u32 joint = 0; joint < model.joints.size(); ++joint) {
            const stress::Spring& spring = model.problem.network.springs[joint];
            const PieceId holder = model.joints[joint].held_by;
            if (spring.b != model.ground_cell() || holder.part != PartId{} || spring.is_released()) continue;
            const BondFace& face = model.joints[joint].face;
            const stress::Six load = stress::load_from(model.load_of(joint), to_double(face.centroid));
            Reaction& reaction = reactions[holder.number - 1];
            reaction.at += to_double(face.centroid) * face.area;
            reaction.force += load.linear;
            reaction.moment += load.angular;
            areas[holder.number - 1] += face.area;
        }
    });
    for (u32 index = 0; index < anchors.size(); ++index) {
        Reaction& reaction = reactions[index];
        reaction.at = areas[index] > 0 ? reaction.at * (1 / areas[index]) : center_of(anchors[index]);
        reaction.moment -= cross(reaction.at, reaction.force);
    }
    reactions.erase_if([&](const Reaction& reaction) { return !data_->state.has(reaction.anchor); });
    return reactions;
}

}  // namespace sunder
