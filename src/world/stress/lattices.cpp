#include "world/stress/lattices.h"

#include "graph/stress/joint.h"
#include "world/command.h"

namespace sunder::stress {
namespace {

/// A lump that fills this much of the cube on its longest side is too stout to break but at its bonds.
constexpr double stout = 0.2;

/// Takes off the weight of the flaws that have been filled in.
void weigh_as(const MassProperties& piece, Lattice& lattice) {
    double volume = 0;
    DVec3 moment{};
    for (const Lattice::Cell& cell : lattice.cells) {
        volume += cell.mass.volume;
        moment += (cell.mass.centroid - piece.centroid) * cell.mass.volume;
    }
    const double share = piece.volume / volume;
    for (Lattice::Cell& cell : lattice.cells) {
        MassProperties& own = cell.mass;
        own = {own.volume * share, own.centroid - moment * (1 / volume), own.inertia * share};
    }
}

}  // namespace

void Lattices::forget(u32 node) {
    if (node < nodes_.size()) nodes_[node] = {};
}

void Lattices::shed(const State& state, u32 node) {
    if (node >= nodes_.size() || nodes_[node].lattice == nullptr || nodes_[node].is_common) return;
    nodes_[node] = {};
    for (const Graph::Link link : state.graph.links(node)) {
        if (link.bond < bonds_.size()) bonds_[link.bond] = {};
    }
}

const Lattice* Lattices::of(const State& state, u32 node, double& budget) {
    if (nodes_.size() <= node) nodes_.resize(state.graph.node_slots());
    Divided& own = nodes_[node];
    if (own.serial != 0) return own.lattice.get();
    own.serial = ++serials_;
    const Part& part = state.part_of_node(node);
    if (!part.is_divisible) return nullptr;

    const u32 number = state.graph.node(node).id.number;
    const double side = largest(size_of(part.matter->bounds(number)));
    const double least_size = part.def.material.least_size;
    const bool is_one_cell =
        part.tiled != nullptr ? part.is_sheet() && side < least_size
                              : side < 4 * least_size || part.matter->mass(number).volume > stout * side * side * side;
    if (is_one_cell) return nullptr;
    own.is_common = number < part.built_pieces && part.grid == nullptr;
    if (own.is_common) own.lattice = common(part, number).lock();
    if (own.lattice == nullptr) own.lattice = make(part, number, budget);
    if (own.is_common) common(part, number) = own.lattice;
    return own.lattice.get();
}

std::weak_ptr<const Lattice>& Lattices::common(const Part& part, u32 number) {
    const u64 shape = part.def.shape.hash();
    const auto place = std::partition_point(common_.begin(), common_.end(), [&](const Common& own) {
        return std::pair(own.shape, own.number) < std::pair(shape, number);
    });
    const bool is_known = place != common_.end() && place->shape == shape && place->number == number;
    return (is_known ? place : common_.insert(place, {shape, number, {}}))->lattice;
}

std::shared_ptr<const Lattice> Lattices::make(const Part& part, u32 number, double& budget) {
    const bool is_sheet = part.is_sheet() && part.tiled->slab(number);
    const auto grid =
        LatticeGrid::over(part.def.shape.bounds(), is_sheet ? largest_axis(abs(part.tiled->normal(number))) : none);
    if (!maker_.divide(part.matter->bearing_surface(number, room_), grid, made_, budget)) return nullptr;
    if (part.is_sheet()) weigh_as(part.matter->mass(number), made_);
    return share<Lattice>(made_);  // A copy has no room to spare.
}

std::span<const Lattices::Share> Lattices::shares_of(const State& state, u32 bond, double& budget) {
    const Graph::Bond& own = state.graph.bond(bond);
    const Side a{is_ground(state, Graph::End::of_node(own.a)) ? nullptr : of(state, own.a, budget),
                 Graph::End::of_node(own.a)};
    const Side b{is_ground(state, own.b) ? nullptr : of(state, own.b.node(), budget), own.b};
    const auto serial_of = [&](const Side& side) {
        return is_ground(state, side.end) ? hash_fields(state.graph.id_of(side.end), own.face)
                                          : nodes_[side.end.node()].serial;
    };
    if (bonds_.size() <= bond) bonds_.resize(bond + bond / 2 + 1);
    Shared& shared = bonds_[bond];
    if (shared.serial_a == serial_of(a) && shared.serial_b == serial_of(b)) return shared.shares;

    found_.clear();
    find_shares(state, a, b, found_, budget);
    double area = 0;
    for (const Share& share : found_) area += share.face.area;
    if (area < 0.5 * own.face.area) spread_evenly(state, a, b, own.face, found_);

    // The cells of a sheet may have had notches filled in.
    const bool is_on_sheet =
        state.part_of_node(own.a).is_sheet() || (!own.b.is_anchor() && state.part_of_node(own.b.node()).is_sheet());
    for (Share& share : found_)
        share.face.area *= is_on_sheet && area > own.face.area ? static_cast<float>(own.face.area / area) : 1;
    if (found_.size() == 1) found_[0].face = own.face;
    shared = {serial_of(a), serial_of(b), Vector<Share>(found_.begin(), found_.end())};
    return shared.shares;
}

Box Lattices::bounds_of(const State& state, const Side& side, u32 cell) {
    if (side.end.is_anchor()) return state.anchors[static_cast<u32>(side.end.anchor()) - 1];
    if (side.lattice == nullptr) return state.bounds_of(side.end.node());
    return state.part_of_node(side.end.node()).frame.apply(side.lattice->cells[cell].bounds);
}

void Lattices::find_shares(const State& state, const Side& a, const Side& b, Buffer<Share>& shares, double& budget) {
    const float gap = state.gap_between(a.end.node(), b.end);
    bounds_.clear();
    for (u32 cell = 0; cell < b.cells(); ++cell) bounds_.push_back(bounds_of(state, b, cell));

    // At most one side is a whole piece, so one room is enough.
    std::optional<BoundedSurface> whole;
    const auto surface_of = [&](const Side& side, u32 cell) {
        if (side.lattice == nullptr && !whole) whole = state.surface_of(side.end.node(), room_).surface;
        return PlacedSurface{side.lattice != nullptr ? side.lattice->skin(cell, skins_[&side == &a ? 0 : 1]) : *whole,
                             state.part_of_node(side.end.node()).frame};
    };
    for (u32 first = 0; first < a.cells(); ++first) {
        const Box reach = padded(bounds_of(state, a, first), gap);
        for (u32 second = 0; second < b.cells(); ++second) {
            const DVec3 common = size_of(intersection(reach, bounds_[second]));
            const double middle = sum_of(common) - largest(common) - smallest(common);
            if (smallest(common) < 0 || middle <= 2 * gap) continue;
            budget -= 6;
            const PlacedSurface own = surface_of(a, first);
            const auto patch = b.end.is_anchor() ? PatchFinder::with_anchor(own, bounds_[0], gap)
                                                 : patches_.between(own, surface_of(b, second), gap);
            if (patch)
                shares.push_back(
                    {first, second, BondFace::of(patch->area, patch->centroid, patch->normal, patch->section)});
        }
    }
}

// For a bond that is no flat contact. Its rectangle is cut into strips, and each goes to the nearest cells.
void Lattices::spread_evenly(const State& state, const Side& a, const Side& b, const BondFace& face,
                             Buffer<Share>& shares) {
    const Section section = Section::of(face);
    const u32 rows = section.half_length < 3 * section.half_width ? 3 : 1;
    const u32 columns = rows == 1 ? 8 : 3;
    const DVec3 along = to_double(section.along) * (double{section.half_length} / columns);
    const DVec3 across = section.across() * (double{section.half_width} / rows);
    const auto nearest = [&](const Side& side, DVec3 point) {
        u32 best = 0;
        for (u32 cell = 1; cell < side.cells(); ++cell) {
            if (squared_distance(bounds_of(state, side, cell), point) <
                squared_distance(bounds_of(state, side, best), point))
                best = cell;
        }
        return best;
    };
    shares.clear();
    const double area = double{face.area} / (rows * columns);
    bool is_one = true;
    for (u32 index = 0; index < rows * columns; ++index) {
        const u32 row = index / columns;
        const DVec3 at = to_double(face.centroid) + along * (2.0 * (index % columns) + 1 - columns) +
                         across * (2.0 * row + 1 - rows);
        shares.push_back({nearest(a, at), nearest(b, at),
                          BondFace::of(area, at, face.normal(), (outer(along) + outer(across)) * (area / 3))});
        is_one = is_one && shares.back().cell_a == shares[0].cell_a && shares.back().cell_b == shares[0].cell_b;
    }
    if (is_one) shares.resize(1);
}

}  // namespace sunder::stress
