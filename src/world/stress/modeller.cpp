#include "world/stress/modeller.h"

#include <algorithm>

#include "base/radix_sort.h"

namespace sunder::stress {

using Kind = Model::Joint::Kind;

namespace {

template <class T>
void shrink(Buffer<T>& buffer) {
    if (buffer.capacity() > buffer.size() + buffer.size() / 8) buffer = Buffer<T>(buffer);
}

}  // namespace

void Modeller::begin(const State& state) {
    for (const u32 node : nodes_) places_[node] = none;
    nodes_.clear();
    while (places_.size() < state.graph.node_slots()) places_.push_back(none);
}

std::span<const u32> Modeller::divide(const State& state, std::span<const u32> nodes, double& budget) {
    const auto is_spent = [&, before = budget] { return budget < before && budget <= 0; };
    u32 done = 0;
    const auto divide_next = [&] {
        const u32 node = nodes[done];
        if (state.graph.node(node).id.part == PartId{} || !state.part_of_node(node).is_divisible) return true;
        const bool is_divided = lattices_.of(state, node, budget) != nullptr;
        for (const Graph::Link link : state.graph.links(node)) {
            if (is_spent()) return false;
            if (is_divided) lattices_.shares_of(state, link.bond, budget);
        }
        return true;
    };
    while (done < nodes.size() && divide_next()) ++done;
    budget -= 0.015 * done;
    return nodes.subspan(done);
}

void Modeller::copy(const State& state, Model& model, double& budget) {
    keys_.clear();
    for (const u32 node : nodes_) keys_.push_back({state.graph.node(node).id, node});
    radix_sort(keys_, spare_keys_, [](const Key& own) { return key_of(own.id); });

    model = {};
    model.island = state.graph.node(nodes_[0]).island;
    model.members.reserve(keys_.size());
    divisions_.clear();
    std::size_t links = 0;
    for (const Key& key : keys_) {
        places_[key.node] = count_of(model.members);
        divisions_.push_back(lattices_.of(state, key.node, budget));
        add_cells(state, model, key.node, divisions_.back());
        links += state.graph.links(key.node).size();
    }
    Problem& problem = model.problem;
    model.joints.reserve(links / 2 + links / 32);
    problem.network.springs.reserve(model.joints.capacity());
    for (u32 member = 0; member < model.members.size(); ++member) {
        add_ties(state, model, member, budget);
        add_joints(model, member);
    }
    problem.network.rows.push_back(count_of(model.joints));
    shrink(model.cells);
    shrink(model.inertias);
    shrink(model.cell_bounds);
    shrink(problem.network.centers);
    shrink(model.joints);
    shrink(problem.network.springs);
    problem.frailties.resize(model.joints.size());
    problem.motions.assign(model.cells.size() + 1, {});
    budget -= 0.08 * count_of(model.cells) + 0.04 * count_of(model.joints);
}

void Modeller::add_cells(const State& state, Model& model, u32 node, const Lattice* lattice) {
    const PieceId id = state.graph.node(node).id;
    const Part& part = state.part(id.part);
    const Material& m = part.def.material;
    if (model.members.empty() || model.members.back().id.part != id.part) {
        model.materials.push_back({m.youngs_modulus,
                                   m.endurance,
                                   {m.tensile_strength, m.compressive_strength, m.shear_strength, m.friction, false},
                                   m.id});
    }
    const auto add = [&](const MassProperties& mass) {
        const float kilograms = greater(static_cast<float>(mass.volume * m.density), 1e-30f);
        model.cells.push_back({count_of(model.members) - 1, count_of(model.materials) - 1, kilograms});
        model.problem.network.centers.push_back(part.frame.apply(mass.centroid));
        if (model.island != ground) model.inertias.push_back(part.frame.turn(mass.inertia) * m.density);
    };
    model.members.push_back({id, node, count_of(model.cells)});
    if (lattice == nullptr) return add(part.matter->mass(id.number));
    model.cell_bounds.resize(model.cells.size());
    for (const Lattice::Cell& cell : lattice->cells) {
        add(cell.mass);
        model.cell_bounds.push_back(part.frame.apply(cell.bounds));
    }
}

/// Lists the joints from a member to itself, to later members and to the ground.
void Modeller::add_ties(const State& state, const Model& model, u32 member, double& budget) {
    const Model::Member& own = model.members[member];
    ties_.clear();
    if (const Lattice* lattice = divisions_[member]) {
        const Part& part = state.part(own.id.part);
        for (const Lattice::Link& link : lattice->links) {
            const ContactPatch patch = placed(link.patch(), part.frame);
            ties_.push_back({own.first_cell + link.a,
                             own.first_cell + link.b,
                             {BondFace::of(patch.area, patch.centroid, patch.normal, patch.section),
                              {},
                              scale_inside(state, part, patch.centroid),
                              Kind::inside,
                              0,
                              false,
                              false}});
        }
    }

    links_.clear();
    for (const Graph::Link link : state.graph.links(own.node)) {
        if (link.other.is_anchor() || places_[link.other.node()] > member) links_.push_back(link);
    }
    std::sort(links_.begin(), links_.end(),
              [&](Graph::Link a, Graph::Link b) { return state.graph.id_of(a.other) < state.graph.id_of(b.other); });
    for (const Graph::Link link : links_) add_bond(state, model, member, link.bond, budget);

    if (member == 0 && model.island != ground) {
        const double size = largest(size_of(state.bodies.find(model.island)->info.bounds));
        const BondFace face = BondFace::of(size * size, model.problem.network.centers[0], {0, 1, 0},
                                           Symmetric3{1, 0, 1, 0, 0, 0} * (size * size * size * size / 12));
        ties_.push_back({0, model.ground_cell(), {face, {}, 1e30f, Kind::pin, 0, false, true}});
    }
}

void Modeller::add_bond(const State& state, const Model& model, u32 member, u32 slot, double& budget) {
    const Graph::Bond& bond = state.graph.bond(slot);
    const Model::Member& own = model.members[member];
    const bool is_turned = bond.a != own.node;
    const Graph::End other = is_turned ? Graph::End::of_node(bond.a) : bond.b;
    const u32 partner = other.is_anchor() ? none : places_[other.node()];
    const PieceId other_id = state.graph.id_of(other);
    const Part& part = state.part(own.id.part);
    const bool is_seam = part.tiled != nullptr && other_id.part == own.id.part;
    const BondGrade grade = is_seam ? part.grade : state.graph.grade(slot);
    const float scale = scale_of(state, bond, grade);
    const auto add = [&](u32 near, u32 far, const BondFace& face, Kind kind) {
        ties_.push_back({own.first_cell + near,
                         partner == none ? model.ground_cell() : model.members[partner].first_cell + far,
                         {is_turned ? face.reversed() : face, other_id, scale, kind, grade.cracks, is_seam, false}});
    };
    if (divisions_[member] == nullptr && (partner == none || divisions_[partner] == nullptr))
        return add(0, 0, bond.face, Kind::bond);

    const std::span<const Lattices::Share> shares = lattices_.shares_of(state, slot, budget);
    const Kind kind = shares.size() == 1 ? Kind::bond : is_seam ? Kind::inside : Kind::share;
    for (const Lattices::Share& share : shares) {
        add(is_turned ? share.cell_b : share.cell_a, is_turned ? share.cell_a : share.cell_b,
            kind == Kind::bond ? bond.face : share.face, kind);
    }
}

void Modeller::add_joints(Model& model, u32 member) {
    Network& network = model.problem.network;
    const Range cells = model.cells_of(member);
    for (u32 cell = cells.first; cell < end_of(cells); ++cell) {
        network.rows.push_back(count_of(model.joints));
        for (const Tie& tie : ties_) {
            if (tie.a != cell) continue;
            model.joints.push_back(tie.joint);
            Spring& spring = *network.springs.grow(1);
            spring.a = tie.a;
            spring.b = tie.b;
        }
    }
}

}  // namespace sunder::stress
