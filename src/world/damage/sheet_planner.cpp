#include "world/damage/sheet_planner.h"

#include <algorithm>
#include <tuple>

#include "base/trigonometry.h"

namespace sunder {
namespace {

using Type = Command::Type;

/// Metres. A bullet that left a sheet no further back than this is still tumbling.
constexpr double tumbling_range = 0.5;

/// J/m² that it takes to break a sheet into pieces of its least size.
double resistance_of(const Part& part) {
    return part.def.material.toughness * 2 * part.tiled->thickness() / part.def.material.least_size;
}

bool is_same_sheet(const Passage& a, const Passage& b) {
    return a.piece.part == b.piece.part && a.island == b.island;
}

/// A bullet may cross a hole and enter a flat sheet again. One slot then serves for both passages.
double end_of_slot(const Planning& p, u32 passage) {
    const Passage& own = p.plan.passages[passage];
    double end = own.exit;
    if (passage + 1 == p.plan.passages.size() || !p.state.part(own.piece.part).tiled->slab(own.piece.number))
        return end;
    for (const Passage& later : std::span(p.plan.passages).subspan(passage + 1)) {
        if (is_same_sheet(own, later) && later.energy_out > 0) end = greater(end, later.exit);
    }
    return end;
}

Cut hit_of(Cut::Type type, const Cutter& cutter, double radius) {
    Cut cut;
    cut.type = type;
    cut.cutter = cutter;
    cut.radius = radius * cutter.size;
    return cut;
}

/// Takes health from the harm's piece, and returns whether there is none left.
bool overcomes(const Planning& p, Harm& harm, double damage) {
    harm.damage = to_damage(damage);
    return harm.damage > 0 && harm.damage >= p.state.graph.node(harm.piece.node).health;
}

}  // namespace

u32 SheetPlanner::plan_hole(const Planning& p, u32 first) {
    const Buffer<Passage>& passages = p.plan.passages;
    u32 last = first;
    while (last + 1 < passages.size() && is_same_sheet(passages[last], passages[last + 1]) &&
           passages[last + 1].entry <= passages[last].exit + p.state.contact_gap) {
        ++last;
    }
    const Candidate& piece = p.plan.passed[first];
    const Ray ray = ray_of(piece);
    const DVec3 entry = ray.origin + ray.direction * passages[first].entry;
    const Harm harm{piece, p.plan.add({entry, {}, 0, 0, 0}), passages[first].energy_in - passages[last].energy_out};
    p.plan.harms.push_back(harm);

    const Cutting& cutting = p.part_of(piece).def.material.cutting;
    const bool is_tumbling = first > 0 && p.part_of(p.plan.passed[first - 1]).is_sheet() &&
                             passages[first].entry - passages[first - 1].exit <= tumbling_range;
    const bool goes_through = passages[last].energy_out > 0;
    const double radius =
        p.command.radius * std::sqrt(p.scale_at(piece, entry)) * (is_tumbling ? cutting.exit_scale : 1);
    Cut cut = hit_of(goes_through ? Cut::Type::hole : Cut::Type::dent, cutting.bullet, radius);
    cut.direction = ray.direction;
    cut.sweep = goes_through ? ray.direction * ((end_of_slot(p, last) - passages[first].entry) / 2) : DVec3{};
    if (radius > 0) add_hit(p, harm, entry + cut.sweep, cut, std::span(p.plan.passed).subspan(last + 1));
    return last + 1 - first;
}

void SheetPlanner::plan_impact(const Planning& p, const Candidate& piece, DVec3 at) {
    const Part& part = p.part_of(piece);
    const double radius =
        std::sqrt(impact_efficiency * p.command.energy * p.scale_at(piece, at) / (4 * pi * resistance_of(part)));
    const double least = least_reach * part.def.material.least_size;
    p.plan.harms.push_back({piece, p.plan.add({at, {}, 0, 0, 0}), p.command.energy});
    if (!overcomes(p, p.plan.harms.back(), radius * radius / (least * least))) return;
    Cut cut = hit_of(Cut::Type::burst, part.def.material.cutting.impact, greater(radius, least));
    cut.direction = ray_of(piece).direction;
    add_hit(p, p.plan.harms.back(), at, cut);
}

void SheetPlanner::add_member(const Planning& p, const Candidate& piece, u32 harm) {
    members_.push_back({piece, p.state.graph.node(piece.node).island, harm, p.state.bounds_of(piece.node)});
}

template <class Visit>
void SheetPlanner::for_each_sheet(Visit visit) {
    const auto sheet_of = [](const Member& member) { return std::pair(member.piece.id.part, member.island); };
    std::sort(members_.begin(), members_.end(), [&](const Member& a, const Member& b) {
        return std::pair(sheet_of(a), a.piece.id.number) < std::pair(sheet_of(b), b.piece.id.number);
    });
    for (const Member *first = members_.begin(), *last = first; first != members_.end(); first = last) {
        while (last != members_.end() && sheet_of(*last) == sheet_of(*first)) ++last;
        visit(std::span(first, last));
    }
}

void SheetPlanner::plan_blast(const Planning& p, std::span<const Candidate> pieces) {
    members_.clear();
    u32 harm = 0;
    for (const Candidate& piece : pieces) {
        const bool is_immune = p.is_immune(piece);
        if (p.part_of(piece).is_sheet()) add_member(p, piece, is_immune ? none : harm);
        harm += is_immune ? 0 : 1;
    }
    for_each_sheet([&](std::span<const Member> sheet) {
        if (sheet[0].harm != none) blast_sheet(p, sheet);
    });
}

void SheetPlanner::blast_sheet(const Planning& p, std::span<const Member> sheet) {
    const Wound wound = p.plan.wounds[p.plan.harms[sheet[0].harm].wound];
    const DVec3 middle = wound.at + wound.along * 0.5;
    const Member* struck = nullptr;
    DVec3 nearest{};
    double distance = wound.radius;
    for (const Member& member : sheet) {
        if (std::sqrt(squared_distance(member.bounds, middle)) - length(wound.along) / 2 >= distance) continue;
        const DVec3 point = p.nearest_of(member.piece, wound);
        if (length(point - wound.nearest_to(point)) >= distance) continue;
        distance = length(point - wound.nearest_to(point));
        nearest = point;
        struck = &member;
    }
    if (struck == nullptr) return;

    const Part& part = p.part_of(struck->piece);
    const double peak =
        fluence_behind(p, *struck, wound, nearest) * p.scale_at(struck->piece, nearest) / resistance_of(part);
    Harm& harm = p.plan.harms[struck->harm];
    if (!overcomes(p, harm, peak * wound.falloff(distance))) return;
    const double radius = greater(wound.extent(peak), least_reach * part.def.material.least_size);
    Cut cut = hit_of(Cut::Type::burst, part.def.material.cutting.blast, radius);

    // Of a line, the stretch that comes within that radius of the sheet, if the sheet faces its nearest point.
    const DVec3 center = wound.nearest_to(nearest);
    const DVec3 normal = part.frame.turn(part.tiled->normal(struck->piece.id.number));
    const double rise = std::abs(dot(normal, wound.along));
    const double share = dot(center - wound.at, wound.along) / greater(length_squared(wound.along), 1e-30);
    const double room = rise > 0 ? radius / rise : 1;
    const double from = greater(share - room, 0.0);
    const double to = lesser(share + room, 1.0);
    const DVec3 shift = wound.at + wound.along * ((from + to) / 2) - center;
    cut.sweep = wound.along * ((to - from) / 2);
    add_hit(p, harm, center + shift - normal * dot(normal, shift), cut);
}

// Each sheet in the way takes what breaking it would. Several rays share the answer, so that one bullet hole does not
// let the whole blast through.
double SheetPlanner::fluence_behind(const Planning& p, const Member& own, const Wound& wound, DVec3 point) {
    const Part& part = p.part_of(own.piece);
    const DVec3 normal = part.frame.turn(part.tiled->normal(own.piece.id.number));
    const DVec3 right = perpendicular(normal) * (wound.radius / 8);
    const DVec3 up = cross(normal, right);
    const DVec3 source = wound.nearest_to(point);
    const double gap = p.state.contact_gap;
    double sum = 0;
    for (const DVec3 offset : {right + up, right - up, up - right, -right - up}) {
        const double range = length(point - source);
        const Ray ray{source + offset, normalized(point - source, normal)};
        double fluence = wound.fluence;
        const Member* last = &own;
        for (const Member& other : members_) {
            if (other.piece.target != own.piece.target || other.island != own.island) continue;
            if (other.piece.id.part == own.piece.id.part || other.piece.id.part == last->piece.id.part) continue;
            const DVec2 stretch = line_through(other.bounds, ray);
            if (stretch.x > lesser(stretch.y, range - gap) || stretch.y <= 0) continue;
            const std::span<const RaySpan> spans = p.state.trace(other.piece.node, ray, p.room);
            if (spans.empty() || spans[0].entry >= range - gap) continue;
            const double scale =
                other.harm == none ? 0 : p.scale_at(other.piece, ray.origin + ray.direction * spans[0].entry);
            fluence = scale > 0 ? fluence - resistance_of(p.part_of(other.piece)) / scale : 0;
            last = &other;
        }
        sum += greater(fluence, 0.0);
    }
    return sum / 4;
}

/// `at` and the directions of `cut` are in the rest frame.
void SheetPlanner::add_hit(const Planning& p, const Harm& harm, DVec3 at, Cut cut, std::span<const Candidate> later) {
    const Candidate& piece = harm.piece;
    const Part& part = p.part_of(piece);
    const Material& material = part.def.material;
    cut.at = part.frame.undo(at);
    cut.direction = part.frame.turn_back(cut.direction);
    cut.sweep = part.frame.turn_back(cut.sweep);
    cut.struck = piece.id.number;
    cut.seed = hash_fields(piece.id.part, piece.target->at, piece.target->along, p.command.energy);
    cut.tags = p.command.cause.tags;
    cut.scars = material.cutting.scars;
    cut.lace_radius = material.cutting.lace_radius;
    cut.lace_corners = material.cutting.lace_corners;
    cut.least_size = material.least_size;
    cut.max_depth = material.max_depth;
    cut.shelters = p.plan.shelters;
    cut.placement = part.frame;

    // A bullet can go through a tube twice, but no piece can be in two cuts. Each goes to the nearer one.
    const IslandId island = p.state.graph.node(piece.node).island;
    const auto is_taken = [&](u32 number) {
        return cut.type != Cut::Type::burst &&
               std::any_of(p.plan.incisions.begin(), p.plan.incisions.end(), [&](const Incision& other) {
                   const std::span<const u32> numbers = part_of(std::as_const(p.plan.numbers), other.numbers);
                   return other.piece.id.part == piece.id.part &&
                          std::binary_search(numbers.begin(), numbers.end(), number);
               });
    };
    if (is_taken(cut.struck)) return;
    const auto is_for_later = [&](u32 number) {
        const DVec3 own = part.tiled->normal(number);
        return std::any_of(later.begin(), later.end(), [&](const Candidate& other) {
            return other.id.part == piece.id.part &&
                   dot(own, part.tiled->normal(other.id.number)) > dot(own, part.tiled->normal(cut.struck));
        });
    };
    const u32 first = count_of(p.plan.numbers);
    const Region region = Region::around(at, cut.reach() + part.tiled->thickness());
    for (const u32 node : finder_.in_sheet(p.state, piece.id.part, island, region)) {
        const u32 number = p.state.graph.node(node).id.number;
        if (!is_taken(number) && !is_for_later(number) && number != cut.struck) p.plan.numbers.push_back(number);
    }
    p.plan.numbers.push_back(cut.struck);
    std::sort(p.plan.numbers.begin() + first, p.plan.numbers.end());
    p.plan.incisions.push_back({piece, island, range_since(first, p.plan.numbers), cut, harm.wound, harm.energy});
}

void SheetPlanner::plan_exact(const Planning& p, std::span<const Candidate> pieces) {
    const Command& command = p.command;
    members_.clear();
    for (const Candidate& piece : pieces) {
        const Part& part = p.part_of(piece);
        if (part.is_sheet() && !p.is_immune(piece) && part.def.damage_scale > 0) add_member(p, piece, none);
    }
    for_each_sheet([&](std::span<const Member> sheet) {
        const Target& target = *sheet[0].piece.target;
        const DVec3 at = to_double(target.at);
        const auto is_near = [&](const Member& member) {
            return length(p.nearest_of(member.piece, at) - at) <= command.radius;
        };
        const bool is_slice = command.type == Type::slice;
        if (is_slice && command.radius > 0 && std::none_of(sheet.begin(), sheet.end(), is_near)) return;

        Cut cut = exact_cut(command, target, p.part_of(sheet[0].piece));
        cut.shelters = p.plan.shelters;

        const u32 wound = is_slice ? static_cast<u32>(&target - command.targets.data()) : p.plan.add({at, {}, 0, 0, 0});
        const u32 first = count_of(p.plan.numbers);
        for (const Member& member : sheet) {
            p.plan.numbers.push_back(member.piece.id.number);
            if (is_slice) p.plan.harms.push_back({member.piece, wound, 0});
        }
        p.plan.incisions.push_back(
            {sheet[0].piece, sheet[0].island, range_since(first, p.plan.numbers), cut, wound, command.energy});
    });
}

}  // namespace sunder
