#include "world/damage/damage_planner.h"

#include <algorithm>

#include "base/trigonometry.h"
#include "geometry/carve/convex_tool.h"

namespace sunder {
namespace {

using Type = Command::Type;

/// A collision that would take less of the health of a piece or its bonds leaves no mark. Rubble would otherwise grind
/// itself down with thousands of knocks, each of which a server has to send.
constexpr double least_contact_damage = 0.1;

/// The last harm is for a piece that can break. Returns whether it does.
bool plan_break(const Planning& p, DVec3 at, double damage, double reach) {
    Harm& harm = p.plan.harms.back();
    const double threshold = p.part_of(harm.piece).matter->threshold(harm.piece.id.number);
    harm.damage = to_damage(damage / threshold);
    if (harm.damage == 0 || harm.damage < p.state.graph.node(harm.piece.node).health) return false;
    const Part& part = p.part_of(harm.piece);
    const Material& material = part.def.material;
    reach = lesser(greater(reach, least_reach * material.least_size), 4 * limits::world_coordinate);
    const u64 seed = hash_fields(harm.piece.id, harm.piece.target->at, p.command.energy);
    Breaking breaking = material.breaking;

    // A bullet crushes a small crater, in which a whole brick is too much to destroy and cracks would not show.
    const bool is_coarse = breaking.pattern == Pattern::brick || breaking.pattern == Pattern::crack;
    if (is_coarse && p.command.type == Command::Type::bullet) breaking.pattern = Pattern::voronoi;
    harm.fracture = count_of(p.plan.breaks);
    p.plan.breaks.push_back({harm.piece,
                             {part.frame.undo(at),
                              {},
                              static_cast<float>(reach),
                              static_cast<float>(lesser(damage, 1e30)),
                              material.least_size,
                              material.pieces_per_hit,
                              material.max_depth,
                              seed,
                              breaking},
                             harm.wound});
    return true;
}

void plan_blast(const Planning& p, std::span<const Candidate> pieces) {
    const double radius = p.command.radius;
    for (const Target& target : p.command.targets) {
        const DVec3 along = to_double(target.along);
        const double area = 4 * pi * radius * (radius + length(along) / 2);
        p.plan.add({to_double(target.at), along, radius, p.command.extent, blast_efficiency * p.command.energy / area});
    }
    for (const Candidate& piece : pieces) {
        if (p.is_immune(piece)) continue;
        p.plan.harms.push_back({piece, static_cast<u32>(piece.target - p.command.targets.data()), p.command.energy});
        const Part& part = p.part_of(piece);
        if (!part.can_break) continue;

        const Wound& wound = p.plan.wounds[p.plan.harms.back().wound];
        const DVec3 nearest = p.nearest_of(piece, wound);
        const double distance = length(nearest - wound.nearest_to(nearest));
        const double peak = wound.fluence * p.scale_at(piece, nearest) / part.def.material.toughness;
        const double extent = wound.extent(peak);
        const double reach = std::sqrt(greater(extent * extent - distance * distance, 0.0)) + length(wound.along) / 2;
        plan_break(p, nearest, peak * wound.falloff(distance), reach);
    }
}

// A piece that stays whole is shaken on all its bonds alike. One that breaks loses its fragments.
void strike(const Planning& p, const Candidate& piece, DVec3 at, double energy, double efficiency) {
    const Material& material = p.part_of(piece).def.material;
    u64 square_millimetres = 0;
    float weakest = material.toughness;
    for (const Graph::Link link : p.state.graph.links(piece.node)) {
        square_millimetres +=
            static_cast<u64>(static_cast<i64>(lesser(p.state.graph.bond(link.bond).face.area * 1e6, 1e12)));
        if (!link.other.is_anchor())
            weakest = lesser(weakest, p.state.part_of_node(link.other.node()).def.material.toughness);
    }
    const double scale = p.scale_at(piece, at);
    const double least = (p.command.cause.tags & tags::contact) != 0 ? least_contact_damage : 0;
    const double fluence = efficiency * energy / (static_cast<double>(square_millimetres + 1) * 1e-6);
    const bool shakes = !p.state.graph.links(piece.node).empty() && fluence * scale >= least * weakest;
    const u32 shake = p.plan.add({at, {}, shakes ? 4 * limits::world_coordinate : 0, 1, fluence});
    p.plan.harms.push_back({piece, shake, static_cast<float>(energy)});
    if (!p.part_of(piece).can_break) return;

    const double reach = std::sqrt(efficiency * energy * scale / (4 * pi * material.toughness));
    const double share = reach / (least_reach * material.least_size);
    if (share * share < least || !plan_break(p, at, share * share, reach)) return;
    Break& own = p.plan.breaks.back();
    own.wound = p.plan.add({at, {}, 1.6 * own.breakage.reach, 0.6, 2.5 * material.toughness / scale});
}

void plan_slice(const Planning& p, std::span<const Candidate> pieces) {
    for (const Target& target : p.command.targets)
        p.plan.add({to_double(target.at), normalized(to_double(target.along)), 0, 0, 0});
    for (const Candidate& piece : pieces) {
        const Part& part = p.part_of(piece);
        if (p.is_immune(piece) || part.tiled != nullptr) continue;
        const auto index = static_cast<u32>(piece.target - p.command.targets.data());
        const DVec3 at = p.plan.wounds[index].at;
        const DVec3 normal = p.plan.wounds[index].along;
        const double search = p.command.radius * (p.command.is_from_stress() ? 0.5 : 1);
        if (search > 0 && length(p.nearest_of(piece, at) - at) > search) continue;
        p.plan.harms.push_back({piece, index, 0});
        if (!part.can_break) continue;
        const DVec3 middle = center_of(p.state.bounds_of(piece.node));
        if (p.scale_at(piece, middle - normal * dot(normal, middle - at)) == 0) continue;
        p.plan.harms.back().fracture = count_of(p.plan.breaks);
        const float reach = p.command.is_from_stress() ? p.command.radius : 0;
        p.plan.breaks.push_back(
            {piece, {part.frame.undo(at), part.frame.turn_back(normal), reach, 0, 0, 2, 0, 0}, index});
    }
}

bool winds_around(std::span<const Vec2> ring, DVec2 point) {
    i32 winding = 0;
    for (std::size_t index = 0; index < ring.size(); ++index) {
        const Vec2 next = ring[(index + 1) % ring.size()];
        const DVec2 from = DVec2{ring[index].x, ring[index].y} - point;
        const DVec2 to = DVec2{next.x, next.y} - point;
        if ((from.y <= 0) != (to.y <= 0) && (cross(from, to) > 0) == (from.y <= 0)) winding += from.y <= 0 ? 1 : -1;
    }
    return winding != 0;
}

/// `point` is in the tool's own frame.
bool is_in_tool(const Command& command, DVec3 point) {
    if (command.type == Type::carve)
        return length(max(abs(point) - to_double(command.half_size), {})) <= command.radius &&
               carve::height_above(command.planes, point) <= 0;
    bool is_inside = std::abs(point.z) <= command.half_size.z;
    for (u32 ring = 0, first = 0; is_inside && ring < command.ring_ends.size(); first = command.ring_ends[ring++]) {
        is_inside = winds_around(part_of(command.ring_points, {first, command.ring_ends[ring] - first}),
                                 {point.x, point.y}) == (ring == 0);
    }
    return is_inside;
}

void plan_carve(const Planning& p, std::span<const Candidate> pieces) {
    for (const Candidate& piece : pieces) {
        if (p.is_immune(piece) || p.part_of(piece).cuttable != nullptr) continue;
        const DVec3 centroid = p.state.centroid_of(piece.node);
        if (!is_in_tool(p.command, piece.target->tool().undo(centroid)) || p.scale_at(piece, centroid) == 0) continue;
        p.plan.harms.push_back({piece, p.plan.add({centroid, {}, 0, 0, 0}), 0, full_health});
    }
}

}  // namespace

const DamagePlan& DamagePlanner::plan(const State& state, const Command& command) {
    plan_.clear();
    for (const Zone& zone : state.zones) {
        if (zone.scale == 0) plan_.shelters.push_back(zone.box);
    }
    const Planning p{state, command, plan_, room_};
    const std::span<const Candidate> pieces = plan_.candidates = finder_.for_command(state, command);
    if (command.type == Type::bullet) {
        find_passages(p, pieces);
        plan_bullet(p);
        bulk_.plan_bullet(p);
    } else if (command.type == Type::impact) {
        plan_impact(p, pieces);
    } else if (command.type == Type::blast) {
        plan_blast(p, pieces);
        sheets_.plan_blast(p, pieces);
        bulk_.plan_blast(p, pieces);
    } else if (command.type == Type::fill) {
        bulk_.plan_fill(p, pieces);
    } else {
        (command.type == Type::slice ? plan_slice : plan_carve)(p, pieces);
        sheets_.plan_exact(p, pieces);
        bulk_.plan_exact(p, pieces);
    }
    return plan_;
}

std::span<const Passage> DamagePlanner::trace(const State& state, const Command& bullet) {
    plan_.clear();
    find_passages({state, bullet, plan_, room_}, finder_.for_command(state, bullet));
    return plan_.passages;
}

void DamagePlanner::plan_impact(const Planning& p, std::span<const Candidate> pieces) {
    const Candidate* struck = nullptr;
    DVec3 place{};
    double least = p.command.radius;
    for (const Candidate& piece : pieces) {
        const DVec3 at = to_double(piece.target->at);
        if (squared_distance(p.state.bounds_of(piece.node), at) > least * least + 1e-9) continue;
        const DVec3 nearest = p.nearest_of(piece, at);
        const double distance = length(nearest - at);
        if (distance > least || (distance == least && struck != nullptr)) continue;
        struck = &piece;
        place = nearest;
        least = distance;
    }
    if (struck == nullptr || p.is_immune(*struck)) return;
    if (p.part_of(*struck).is_sheet()) return sheets_.plan_impact(p, *struck, place);
    if (p.part_of(*struck).has_bulk()) return bulk_.plan_impact(p, *struck, place);
    strike(p, *struck, place, p.command.energy, impact_efficiency);
}

// Pieces are traced as the bullet comes to their bounds, so those behind where it stops cost next to nothing.
void DamagePlanner::find_passages(const Planning& p, std::span<const Candidate> pieces) {
    ahead_.clear();
    for (const Candidate& piece : pieces) {
        const Box bounds = p.state.bounds_of(piece.node);
        const float rounding = largest(max(abs(bounds.min), abs(bounds.max))) * 0x1p-18f + 1e-3f;
        ahead_.push_back({{line_through(padded(bounds, rounding), ray_of(piece)).x, 0, {}}, &piece});
    }
    const auto is_later = [](const Stretch& a, const Stretch& b) {
        return a.span.entry != b.span.entry ? a.span.entry > b.span.entry : a.piece->id > b.piece->id;
    };
    std::sort(ahead_.begin(), ahead_.end(), is_later);
    stretches_.clear();
    for (double energy = p.command.energy; energy > 0 && !(ahead_.empty() && stretches_.empty());) {
        if (ahead_.empty() || (!stretches_.empty() && stretches_.back().span.entry < ahead_.back().span.entry)) {
            energy = pass_through(p, stretches_.back(), energy);
            stretches_.pop_back();
            continue;
        }
        const Candidate* piece = ahead_.back().piece;
        ahead_.pop_back();
        for (const RaySpan& span : p.state.trace(piece->node, ray_of(*piece), room_)) {
            if (span.entry < p.command.extent) stretches_.push_back({span, piece});
        }
        std::sort(stretches_.begin(), stretches_.end(), is_later);
    }
}

/// Returns the energy that is left.
double DamagePlanner::pass_through(const Planning& p, const Stretch& stretch, double energy) {
    const auto& [span, piece] = stretch;
    const Material& material = p.part_of(*piece).def.material;
    const double drag = material.hardness * pi * p.command.radius * p.command.radius;
    const double thickness = lesser(span.exit, double{p.command.extent}) - span.entry;
    const double spent = lesser(energy, drag * thickness);
    const double depth = spent < energy ? thickness : energy / drag;
    plan_.passages.push_back({piece->id, p.state.graph.node(piece->node).island, material.id, span.entry,
                              span.entry + depth, static_cast<float>(energy), static_cast<float>(energy - spent)});
    plan_.passed.push_back(*piece);
    return energy - spent;
}

void DamagePlanner::plan_bullet(const Planning& p) {
    for (u32 index = 0; index < plan_.passages.size(); ++index) {
        const Candidate& piece = plan_.passed[index];
        const Passage& passage = plan_.passages[index];
        if (p.is_immune(piece) || p.part_of(piece).has_bulk()) continue;
        if (p.part_of(piece).is_sheet()) {
            index += sheets_.plan_hole(p, index) - 1;
        } else if (std::none_of(plan_.harms.begin(), plan_.harms.end(),
                                [&](const Harm& h) { return h.piece.id == piece.id; })) {
            const Ray ray = ray_of(piece);
            strike(p, piece, ray.origin + ray.direction * passage.entry, double{passage.energy_in} - passage.energy_out,
                   bullet_efficiency);
        }
    }
}

}  // namespace sunder
