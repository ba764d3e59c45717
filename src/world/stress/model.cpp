#include "world/stress/model.h"

#include "base/disjoint_sets.h"
#include "world/damage/damage_plan.h"

namespace sunder::stress {
namespace {

constexpr double unbreakable = 1e30;

double exposure_of(const Part& part) {
    return (part.def.immune_to & tags::stress) != 0 ? 0.0 : double{part.def.damage_scale};
}

float scale_from(const State& state, double strength, double exposure, DVec3 at) {
    exposure *= state.zones.empty() ? 1 : zone_scale(state, at);
    return static_cast<float>(exposure > 0 ? lesser(strength / exposure, unbreakable) : unbreakable);
}

/// Solves m x = v.
DVec3 divided(DVec3 v, const Symmetric3& m) {
    const DVec3 x{m.xx, m.xy, m.xz};
    const DVec3 y{m.xy, m.yy, m.yz};
    const DVec3 z{m.xz, m.yz, m.zz};
    const double determinant = dot(x, cross(y, z));
    if (!(determinant > 0)) return {};
    return DVec3{dot(v, cross(y, z)), dot(v, cross(z, x)), dot(v, cross(x, y))} * (1 / determinant);
}

/// Cut to 16 bits, so that the rounding of their places does not make like joints differ.
double roughly(double value) {
    return bits_as<double>((bits_as<u64>(value) + (u64{1} << 35)) & ~low_bits(36));
}

/// Blocks of one size have only a few shapes of joint between them.
class RecentJoints {
public:
    struct Entry {
        BondFace face;
        Section section;
        double give;  ///< That `spring` has the stiffness for, or -1.
        Spring spring;
    };

    Entry& with_shape_of(const BondFace& face) {
        for (Entry& own : std::span(entries_).first(lesser(made_, count_of(entries_)))) {
            if (own.face.area == face.area && own.face.direction == face.direction && own.face.spread == face.spread)
                return own;
        }
        return entries_[made_++ % entries_.size()] = {face, Section::of(face), -1, {}};
    }

private:
    std::array<Entry, 6> entries_;
    u32 made_ = 0;
};

}  // namespace

float scale_of(const State& state, const Graph::Bond& bond, BondGrade grade) {
    double exposure = exposure_of(state.part_of_node(bond.a));
    if (!bond.b.is_anchor()) exposure = lesser(exposure, exposure_of(state.part_of_node(bond.b.node())));
    return scale_from(state, grade.factor() * bond.health * (1.0 / full_health),
                      exposure * bond.scale * (1.0 / unit_scale), to_double(bond.face.centroid));
}

float scale_inside(const State& state, const Part& part, DVec3 at) {
    return scale_from(state, part.grade.factor(), exposure_of(part), at);
}

Range Model::cells_of(u32 member) const {
    const u32 first = members[member].first_cell;
    return {first, (member + 1 < members.size() ? members[member + 1].first_cell : ground_cell()) - first};
}

PieceId Model::second_of(u32 joint) const {
    const u32 cell = problem.network.springs[joint].b;
    return cell == ground_cell() ? joints[joint].held_by : members[cells[cell].member].id;
}

const Model::Stuff& Model::weaker_of(u32 joint) const {
    const Spring& spring = problem.network.springs[joint];
    const Stuff& a = materials[cells[spring.a].material];
    const Stuff& b = spring.b == ground_cell() ? a : materials[cells[spring.b].material];
    return b.strength.tensile < a.strength.tensile ? b : a;
}

Strength Model::strength_of(u32 joint, float scale) const {
    const Spring& spring = problem.network.springs[joint];
    const Strength& a = materials[cells[spring.a].material].strength;
    const Strength& b = spring.b == ground_cell() ? a : materials[cells[spring.b].material].strength;
    const auto scaled = [&](float first, float second) {
        return static_cast<float>(lesser(double{lesser(first, second)} * scale, unbreakable));
    };
    return {scaled(a.tensile, b.tensile), scaled(a.compressive, b.compressive), scaled(a.shear, b.shear),
            (b.tensile < a.tensile ? b : a).friction, joints[joint].cracks > 0};
}

void Model::tune(u32 first, u32 last) {
    RecentJoints recent;
    for (u32 joint = first; joint < last; ++joint) {
        Spring& spring = problem.network.springs[joint];
        RecentJoints::Entry& like = recent.with_shape_of(joints[joint].face);
        const DVec3 at = to_double(joints[joint].face.centroid);
        const auto give_of = [&](u32 cell, Vec3& arm) {
            arm = cell != ground_cell() ? to_float(at - problem.network.centers[cell]) : Vec3{};
            if (cell == ground_cell()) return 0.0;
            return giving_length(like.section, to_double(arm)) / materials[cells[cell].material].modulus;
        };
        const double give = roughly(give_of(spring.a, spring.arm_a) + give_of(spring.b, spring.arm_b));
        if (std::exchange(like.give, give) != give) set_stiffness(like.section, give, like.spring);
        has_cracks |= joints[joint].cracks > 0;
        spring.linear = like.spring.linear;
        spring.angular = like.spring.angular;
        problem.frailties[joint] = frailty_of(like.section, strength_of(joint, joints[joint].scale), give);
    }
}

BondStress Model::stress_of(u32 joint) const {
    const BondFace& face = joints[joint].face;
    const Section section = Section::of(face);
    const Six load = load_of(joint);
    const Usage usage = usage_of(section, strength_of(joint, joints[joint].scale), load);
    return {first_of(joint), second_of(joint), to_double(face.centroid),
            section.normal,  face.area,        load.linear,
            load.angular,    usage.share,      usage.mode};
}

void Model::unload(DVec3 gravity) {
    problem.loads.resize(cells.size() + 1);
    problem.loads.back() = {};
    for (u32 cell = 0; cell < cells.size(); ++cell)
        problem.loads[cell] = {gravity * (island == ground ? cells[cell].kilograms : 0), {}};
}

// The centre of a chip at a rim is often nearer than that of the cell which is pressed on, so it only breaks ties.
void Model::add_force(u32 member, const Force& force) {
    const Buffer<DVec3>& centers = problem.network.centers;
    const auto distance_of = [&](u32 cell) {
        return std::sqrt(squared_distance(cell_bounds[cell], force.at)) + 0.02 * length(centers[cell] - force.at);
    };
    const Range own = cells_of(member);
    u32 nearest = own.first;
    for (u32 cell = own.first + 1; cell < end_of(own); ++cell)
        nearest = distance_of(cell) < distance_of(nearest) ? cell : nearest;
    problem.loads[nearest] += load_from({force.force, {}}, force.at - centers[nearest]);
}

// D'Alembert's principle, with Euler's equations for the turning.
void Model::balance(DVec3 spin) {
    const Buffer<DVec3>& centers = problem.network.centers;
    double mass = 0;
    DVec3 centroid{};
    for (u32 cell = 0; cell < cells.size(); ++cell) {
        mass += cells[cell].kilograms;
        centroid += (centers[cell] - centers[0]) * cells[cell].kilograms;
    }
    centroid = centers[0] + centroid * (1 / mass);
    Symmetric3 inertia{};
    Six total{};
    for (u32 cell = 0; cell < cells.size(); ++cell) {
        const double own = cells[cell].kilograms;
        inertia = inertia + inertias[cell] + levered({own, own, own, 0, 0, 0}, centers[cell] - centroid);
        total += load_from(problem.loads[cell], centers[cell] - centroid);
    }
    const Six gain{total.linear * (1 / mass), divided(total.angular - cross(spin, applied(inertia, spin)), inertia)};
    for (u32 cell = 0; cell < cells.size(); ++cell) {
        const DVec3 arm = centers[cell] - centroid;
        problem.loads[cell] -= {(motion_at(gain, arm).linear + cross(spin, cross(spin, arm))) * cells[cell].kilograms,
                                applied(inertias[cell], gain.angular) + cross(spin, applied(inertias[cell], spin))};
    }
}

void Model::release(u32 joint, Solver* solver) {
    problem.network.springs[joint].release();
    if (solver != nullptr) solver->touch(joint);
}

void Model::drop_unheld(Solver* solver, Buffer<u32>& dropped) {
    DisjointSets sets;
    sets.reset(ground_cell() + 1);
    for (const Spring& spring : problem.network.springs) {
        if (!spring.is_released()) sets.join(spring.a, spring.b);
    }
    const u32 held = sets.find(ground_cell());
    for (u32 cell = 0; cell < cells.size(); ++cell) {
        if (sets.find(cell) == held || cells[cell].kilograms == 0) continue;
        cells[cell].kilograms = 0;
        problem.loads[cell] = problem.motions[cell] = {};
        dropped.push_back(cells[cell].member);
        for (u32 joint = problem.network.rows[cell]; joint < problem.network.rows[cell + 1]; ++joint)
            release(joint, solver);
    }
}

}  // namespace sunder::stress
