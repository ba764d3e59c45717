#include "world/damage/damage_plan.h"

namespace sunder {

double zone_scale(const State& state, DVec3 point) {
    double scale = 1;
    for (const Zone& zone : state.zones) {
        if (squared_distance(zone.box, point) == 0) scale = lesser(scale * zone.scale / unit_scale, 1e9);
    }
    return scale;
}

Cut exact_cut(const Command& command, const Target& target, const Part& part) {
    using Type = Command::Type;
    Cut cut;
    cut.type = command.type == Type::slice    ? Cut::Type::slice
               : command.type == Type::carve  ? Cut::Type::carve
               : command.type == Type::cutout ? Cut::Type::cutout
                                              : Cut::Type::fill;
    cut.placement = part.frame;
    cut.tool = cut.placement.inverse().after(target.tool());
    cut.at = cut.tool.origin;
    cut.direction = command.type == Type::slice ? normalized(cut.tool.x) : -cut.tool.z;
    cut.radius = command.radius;
    cut.half_size = to_double(command.half_size);
    cut.keeps_matter = command.energy > 0;
    cut.substance = command.substance;
    cut.ring_points = command.ring_points;
    cut.ring_ends = command.ring_ends;
    cut.planes = command.planes;
    return cut;
}

double Planning::scale_at(const Candidate& piece, DVec3 point) const {
    return part_of(piece).def.damage_scale * zone_scale(state, point);
}

// Along a line, the middle of the first stretch in the matter. If there is none, the best that going back and forth
// between the two finds from either end of the line and from its middle.
DVec3 Planning::nearest_of(const Candidate& piece, const Wound& wound) const {
    const double span = length(wound.along);
    if (span == 0) return nearest_of(piece, wound.at);
    const DVec3 direction = wound.along * (1 / span);
    const std::span<const RaySpan> inside = state.trace(piece.node, {wound.at, direction}, room);
    if (!inside.empty() && inside[0].entry <= span)
        return wound.at + direction * ((inside[0].entry + lesser(inside[0].exit, span)) / 2);

    DVec3 best{};
    double least = std::numeric_limits<double>::max();
    for (const double start : {0.5, 0.0, 1.0}) {
        DVec3 point = wound.at + wound.along * start;
        for (u32 round = 0; round < 3; ++round) point = nearest_of(piece, wound.nearest_to(point));
        const double distance = length(point - wound.nearest_to(point));
        best = distance < least ? point : best;
        least = lesser(least, distance);
    }
    return best;
}

}  // namespace sunder
