#include "world/damage/bulk_planner.h"

#include <algorithm>
#include <tuple>

#include "base/cube_root.h"
#include "base/trigonometry.h"

// docs/volumes.md gives the formulas.

namespace sunder {
namespace {

/// In cells: a ball of this radius always holds the centre of one.
constexpr double least_radius = 0.87;

/// A hit that would take less than this of a cell's health leaves no trace.
constexpr double least_power = 1.0 / 64;

IslandId island_of(const Planning& p, const Candidate& piece) {
    return p.state.graph.node(piece.node).island;
}

double cell_of(const Part& part) {
    return part.grid != nullptr ? part.grid->cell() : part.def.material.least_size;
}

bool may_fill(const Command& fill, PartId id, const Part& part) {
    return part.grid != nullptr && (fill.id == 0 || PartId{fill.id} == id) &&
           (part.def.immune_to & fill.cause.tags) == 0;
}

/// Of the pieces around a fill, the nearest on `ground`, or else the nearest.
const Candidate* find_host(const Planning& p, std::span<const Candidate> pieces) {
    const Candidate* host = nullptr;
    std::pair<bool, double> best{true, std::numeric_limits<double>::max()};
    for (const Candidate& piece : pieces) {
        if (!may_fill(p.command, piece.id.part, p.part_of(piece))) continue;
        const std::pair own{island_of(p, piece) != ground,
                            squared_distance(p.state.bounds_of(piece.node), to_double(piece.target->at))};
        if (own < best) host = &piece;
        best = lesser(best, own);
    }
    return host;
}

/// For a fill in the open: the part whose intact shape is nearest.
PartId find_nearest_part(const Planning& p, const Target& target) {
    PartId nearest{};
    double least = std::numeric_limits<double>::max();
    for (u32 id = 1; id <= p.state.parts.size(); ++id) {
        const Part& part = p.state.part(PartId{id});
        if (!may_fill(p.command, PartId{id}, part)) continue;
        const double squared = squared_distance(part.def.shape.bounds(), part.frame.undo(to_double(target.at)));
        if (squared < least) nearest = PartId{id};
        least = lesser(least, squared);
    }
    return nearest;
}

}  // namespace

bool is_too_large_to_fill(const State& state, const Command& fill) {
    bool has_parts = false;
    for (u32 id = 1; id <= state.parts.size(); ++id) {
        const Part& part = state.part(PartId{id});
        if (!may_fill(fill, PartId{id}, part)) continue;
        if (part.grid->can_take(exact_cut(fill, fill.targets[0], part))) return false;
        has_parts = true;
    }
    return has_parts;
}

template <class Visit>
void BulkPlanner::for_each_mass(const Planning& p, std::span<const Candidate> pieces, Visit visit) {
    seen_.clear();
    for (const Candidate& piece : pieces) {
        const Part& part = p.part_of(piece);
        const bool is_carved = p.command.type >= Command::Type::carve && part.cuttable != nullptr && !part.is_sheet();
        if (!(part.has_bulk() || is_carved) || p.is_immune(piece) || part.def.damage_scale == 0) continue;
        const MeshId mass{piece.id.part, island_of(p, piece)};
        if (std::find(seen_.begin(), seen_.end(), mass) != seen_.end()) continue;
        seen_.push_back(mass);
        visit(piece);
    }
}

// One capsule serves for all its passages through a mass, since between them there is nothing to wear.
void BulkPlanner::plan_bullet(const Planning& p) {
    for_each_mass(p, p.plan.passed, [&](const Candidate& piece) {
        const Passage& first = p.plan.passages[static_cast<std::size_t>(&piece - p.plan.passed.data())];
        double exit = first.exit;
        float energy = 0;
        for (const Passage& passage : p.plan.passages) {
            if (passage.piece.part != piece.id.part || passage.island != first.island) continue;
            exit = greater(exit, passage.exit);
            energy += passage.energy_in - passage.energy_out;
        }
        const Ray ray = ray_of(piece);
        const DVec3 entry = ray.origin + ray.direction * first.entry;
        const u32 wound = p.plan.add({entry, {}, 0, 0, 0});
        p.plan.harms.push_back({piece, wound, energy});

        const Part& part = p.part_of(piece);
        const Material& material = part.def.material;
        const double hole = greater(p.command.radius * material.cutting.bullet.size, material.least_size);
        const double cell = cell_of(part);
        Cut cut;
        cut.radius = greater(hole, least_radius * cell);
        cut.power = pi * hole * hole / (cell * cell) * p.scale_at(piece, entry);
        cut.core = 1;
        add_crater(p, piece, entry, ray.origin + ray.direction * exit, cut, wound, energy);
    });
}

// It crushes a half ball. One that is smaller than a cell wears the cells there by its share of their volume.
void BulkPlanner::plan_impact(const Planning& p, const Candidate& piece, DVec3 at) {
    const Part& part = p.part_of(piece);
    const u32 wound = p.plan.add({at, {}, 0, 0, 0});
    p.plan.harms.push_back({piece, wound, p.command.energy});
    const double volume =
        impact_efficiency * p.command.energy * p.scale_at(piece, at) / part.def.material.compressive_strength;
    const double radius = lesser(cube_root(1.5 * volume / pi), limits::world_coordinate);
    Cut cut;
    cut.radius = greater(radius, least_radius * cell_of(part));
    cut.power = 2 * cube(radius / cut.radius);
    cut.core = radius < cut.radius ? 1 : 0.5;
    add_crater(p, piece, at, at, cut, wound, p.command.energy);
}

void BulkPlanner::plan_blast(const Planning& p, std::span<const Candidate> pieces) {
    for_each_mass(p, pieces, [&](const Candidate& piece) {
        const auto index = static_cast<u32>(piece.target - p.command.targets.data());
        const Wound& wound = p.plan.wounds[index];
        Cut cut;
        cut.radius = wound.radius;
        cut.core = wound.core;

        // A blast that goes off in a shelter still reaches what is outside it.
        const double zones = zone_scale(p.state, wound.at + wound.along * 0.5);
        const PartDef& def = p.part_of(piece).def;
        cut.power = wound.fluence * def.damage_scale * (zones > 0 ? zones : 1) / def.material.toughness;
        cut.chunks = p.command.chunks;
        cut.norm = p.command.norm;
        cut.seed = hash_fields(piece.id.part, piece.target->at, p.command.energy);
        add_crater(p, piece, wound.at, wound.at + wound.along, cut, index, p.command.energy);
    });
}

void BulkPlanner::add_crater(const Planning& p, const Candidate& piece, DVec3 from, DVec3 to, Cut cut, u32 wound,
                             float energy) {
    if (cut.power < least_power) return;
    const Part& part = p.part_of(piece);
    cut.type = Cut::Type::crater;
    cut.power = lesser(cut.power, 1e9);
    cut.at = part.frame.undo((from + to) * 0.5);
    cut.sweep = part.frame.turn_back((to - from) * 0.5);
    cut.placement = part.frame;
    found_.clear();
    part.tiled->find_for_cut(cut, found_);
    add_incision(p, piece, island_of(p, piece), cut, wound, energy);
}

void BulkPlanner::plan_exact(const Planning& p, std::span<const Candidate> pieces) {
    for_each_mass(p, pieces, [&](const Candidate& piece) {
        Cut cut = exact_cut(p.command, *piece.target, p.part_of(piece));
        cut.least_size = p.part_of(piece).def.material.least_size;
        found_.clear();
        p.part_of(piece).cuttable->find_for_cut(cut, found_);
        if (cut.type == Cut::Type::slice) return plan_slice(p, piece, cut);
        const u32 wound = p.plan.add({to_double(piece.target->at), {}, 0, 0, 0});
        add_incision(p, piece, island_of(p, piece), cut, wound, p.command.energy);
    });
}

// A blade with a radius cuts right through a body that it reaches, but on `ground` only through the bricks.
void BulkPlanner::plan_slice(const Planning& p, const Candidate& piece, const Cut& cut) {
    const Part& part = p.part_of(piece);
    const IslandId island = island_of(p, piece);
    const auto is_far = [&](u32 number) {
        return cut.radius > 0 && (squared_distance(part.matter->bounds(number), cut.at) > cut.radius * cut.radius ||
                                  length(part.matter->nearest(number, cut.at, p.room) - cut.at) > cut.radius);
    };
    found_.erase_if([&](u32 number) { return p.state.graph.node(part.nodes[number]).island != island; });
    if (island == ground) found_.erase_if(is_far);
    if (std::all_of(found_.begin(), found_.end(), is_far)) return;

    const auto wound = static_cast<u32>(piece.target - p.command.targets.data());
    std::sort(found_.begin(), found_.end());
    for (const u32 number : found_)
        p.plan.harms.push_back({{{piece.id.part, number}, part.nodes[number], piece.target}, wound, 0});
    add_incision(p, piece, island, cut, wound, 0);
}

void BulkPlanner::plan_fill(const Planning& p, std::span<const Candidate> pieces) {
    const Candidate* host = find_host(p, pieces);
    if (host == nullptr && (p.command.targets.empty() || p.command.targets[0].island != ground)) return;
    const Target& target = host != nullptr ? *host->target : p.command.targets[0];
    const PartId id = host != nullptr ? host->id.part : find_nearest_part(p, target);
    if (id == PartId{}) return;

    const Part& part = p.state.part(id);
    const Cut cut = exact_cut(p.command, target, part);
    if (!part.grid->can_take(cut)) return;
    found_.clear();
    part.grid->find_for_cut(cut, found_);
    add_incision(p, {{id, none}, none, &target}, host != nullptr ? island_of(p, *host) : ground, cut,
                 p.plan.add({to_double(target.at), {}, 0, 0, 0}), 0);
}

void BulkPlanner::add_incision(const Planning& p, const Candidate& piece, IslandId island, Cut cut, u32 wound,
                               float energy) {
    const u32 first = count_of(p.plan.numbers);
    for (const u32 number : found_) {
        if (p.state.graph.node(p.part_of(piece).nodes[number]).island == island) p.plan.numbers.push_back(number);
    }
    std::sort(p.plan.numbers.begin() + first, p.plan.numbers.end());
    cut.shelters = p.plan.shelters;
    p.plan.incisions.push_back({piece, island, range_since(first, p.plan.numbers), cut, wound, energy});
}

}  // namespace sunder
