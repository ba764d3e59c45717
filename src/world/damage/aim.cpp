#include "world/damage/aim.h"

#include "geometry/carve/convex_tool.h"
#include "world/damage/bulk_planner.h"

namespace sunder {
namespace {

using Type = Command::Type;

Vec3 to_steps(DVec3 v, double steps) {
    return to_float(DVec3{round_even(v.x * steps), round_even(v.y * steps), round_even(v.z * steps)} * (1 / steps));
}

/// A direction of any size at unit length. One that is zero or not finite becomes zero, which `check` refuses.
DVec3 unit(DVec3 v) {
    return is_finite(v) && v != DVec3{} ? normalized(v * (1 / largest(abs(v)))) : DVec3{};
}

/// `target_in(frame)` gives the damage as a body with that pose sees it.
template <class TargetIn>
void add_targets(const State& state, Type type, Tags tag, const Cause& cause, const Region& region, Command& command,
                 TargetIn target_in) {
    command.type = type;
    command.cause = {cause.who, cause.tags | tag};
    command.first_unknown = state.bodies.next_id();
    for_each_island_near(state, region, [&](IslandId island, const Frame& frame) {
        command.targets.push_back(target_in(frame));
        command.targets.back().island = island;
    });
}

Target hit_in(const Frame& frame, DVec3 at, DVec3 direction, bool is_contact = false) {
    return {ground,
            to_steps(frame.undo(at), is_contact ? contact_steps : hit_steps),
            to_steps(frame.turn_back(direction), is_contact ? contact_direction_steps : direction_steps),
            {}};
}

/// To eight significant bits.
float roughly(float value) {
    return bits_as<float>(bits_as<u32>(value) & 0xffff0000);
}

/// The body is gone if it is not found, and a target that reaches nothing is left to be checked.
template <class TargetIn>
void keep_target(const State& state, IslandId island, Command& command, TargetIn target_in) {
    const Body* body = state.bodies.find(island);
    command.targets.resize(1);
    command.targets[0] = body != nullptr ? target_in(body->frame) : command.targets[0];
    command.targets[0].island = island;
}

Target tool_in(const Frame& frame, const Frame& tool) {
    return {ground, to_float(frame.undo(tool.origin)), to_float(frame.turn_back(tool.x)),
            to_float(frame.turn_back(tool.y))};
}

/// Takes the sizes of a Carve or a Fill, and returns its frame.
template <class Tool>
Frame set_tool(const Tool& tool, Command& command) {
    const DVec3 along = tool.to.value_or(tool.at) - tool.at;
    command.radius = tool.radius;
    command.half_size = to_float(tool.half_size + DVec3{tool.half_size.x < 0 ? 0 : length(along) / 2, 0, 0});
    if (along == DVec3{}) return Frame({tool.at, tool.to ? Rotation{} : tool.rotation});
    Frame frame;
    frame.x = unit(along);
    frame.z = perpendicular(frame.x);
    frame.y = cross(frame.z, frame.x);
    frame.origin = tool.at + along * 0.5;
    frame.turns = true;
    return frame;
}

void set_rings(std::span<const Ring> rings, Command& command) {
    for (const Ring ring : rings.first(lesser<std::size_t>(rings.size(), limits::corners + 1))) {
        command.ring_points.append(
            ring.first(lesser<std::size_t>(ring.size(), limits::corners + 1 - command.ring_points.size())));
        command.ring_ends.push_back(count_of(command.ring_points));
    }
}

void add_tool_targets(const State& state, Type type, Tags tag, const Cause& cause, const Frame& tool,
                      Command& command) {
    const DVec3 half = to_double(command.half_size);
    const DVec3 reach =
        abs(tool.x) * half.x + abs(tool.y) * half.y + abs(tool.z) * half.z + DVec3{1, 1, 1} * command.radius;
    const Region region = command.ring_ends.empty() ? Region::of_box(tool.origin - reach, tool.origin + reach)
                                                    : command.region_of_cutout(tool);
    add_targets(state, type, tag, cause, region, command, [&](const Frame& frame) { return tool_in(frame, tool); });
}

}  // namespace

Status aim(const State& state, const Bullet& bullet, Command& command) {
    const Ray ray{bullet.at, unit(bullet.direction)};
    command.energy = bullet.energy;
    command.radius = bullet.diameter / 2;
    command.extent = bullet.range;
    add_targets(state, Type::bullet, tags::bullet, bullet.cause,
                Region::along(ray, bullet.range, bullet.range / direction_steps), command,
                [&](const Frame& frame) { return hit_in(frame, ray.origin, ray.direction); });
    return {};
}

Status aim(const State& state, const Blast& blast, Command& command) {
    const DVec3 to = blast.to.value_or(blast.at);
    const DVec3 reach{blast.radius, blast.radius, blast.radius};
    command.energy = blast.energy;
    command.radius = blast.radius;
    command.extent = blast.core;
    command.chunks = blast.chunks;
    command.norm = blast.norm;
    add_targets(state, Type::blast, tags::blast, blast.cause,
                Region::of_box(min(blast.at, to) - reach, max(blast.at, to) + reach), command, [&](const Frame& frame) {
                    return Target{ground,
                                  to_steps(frame.undo(blast.at), hit_steps),
                                  to_steps(frame.turn_back(to - blast.at), hit_steps),
                                  {}};
                });
    return {};
}

Status aim(const State& state, const Impact& impact, Command& command) {
    const bool is_contact = (impact.cause.tags & tags::contact) != 0 && is_between(impact.search, 0, 1e6);
    command.energy = is_contact && std::isfinite(impact.energy) ? roughly(impact.energy) : impact.energy;
    command.radius =
        is_contact ? static_cast<float>(power_of_two_above(impact.search + 1 / contact_steps)) : impact.search;
    const auto target_in = [&](const Frame& frame) {
        return hit_in(frame, impact.at, unit(impact.direction), is_contact);
    };
    add_targets(state, Type::impact, tags::impact, impact.cause, Region::around(impact.at, command.radius), command,
                target_in);
    if (impact.island) keep_target(state, *impact.island, command, target_in);
    return {};
}

Status aim(const State& state, const Slice& slice, Command& command) {
    const DVec3 normal = unit(slice.normal);
    command.radius = slice.radius;
    const Region region = slice.radius > 0 ? Region::around(slice.at, slice.radius)
                                           : Region::of_plane(slice.at, normal, state.contact_gap);
    add_targets(state, Type::slice, tags::slice, slice.cause, region, command, [&](const Frame& frame) {
        return Target{ground, to_float(frame.undo(slice.at)), to_float(frame.turn_back(normal)), {}};
    });
    return {};
}

Status aim(const State& state, const Carve& carve, Command& command) {
    add_tool_targets(state, Type::carve, tags::carve, carve.cause, set_tool(carve, command), command);
    return check(Transform{{}, carve.rotation});
}

Status aim(const State& state, const ConvexCarve& carve, Command& command) {
    carve::ConvexTool tool;
    Status status = check(carve.placement);
    if (status) status = carve::make_convex_tool(carve.planes, carve.points, tool);
    if (!status) return status;
    Frame frame(carve.placement);
    frame.origin = frame.apply(tool.center);
    command.half_size = tool.half_size;
    command.planes = tool.planes;
    add_tool_targets(state, Type::carve, tags::carve, carve.cause, frame, command);
    return {};
}

Status aim(const State& state, const Cutout& cutout, Command& command) {
    if (const Status status = check(cutout.placement); !status) return status;
    set_rings(cutout.rings, command);
    command.energy = cutout.energy;
    command.half_size = {0, 0, cutout.depth};
    add_tool_targets(state, Type::cutout, tags::carve, cutout.cause, Frame(cutout.placement), command);
    return {};
}

Status aim(const State& state, const Fill& fill, Command& command) {
    set_rings(fill.rings, command);
    command.id = static_cast<u32>(fill.part);
    command.substance = fill.substance ? *fill.substance : none;
    const Frame tool = set_tool(fill, command);
    add_tool_targets(state, Type::fill, tags::fill, fill.cause, tool, command);
    if (fill.island)
        keep_target(state, *fill.island, command, [&](const Frame& frame) { return tool_in(frame, tool); });
    for (const Status status : {check(Transform{{}, fill.rotation}), check(command)}) {
        if (!status) return status;
    }
    return is_too_large_to_fill(state, command) ? Status{Error::over_limit, "a fill covers more than 4,096 bricks"}
                                                : Status{};
}

Target as_seen_from(const Frame& pose, const Command& command, const Target& target) {
    const DVec3 at = pose.undo(to_double(target.at));
    const DVec3 along = pose.turn_back(to_double(target.along));
    if (command.type > Type::impact)
        return {ground, to_float(at), to_float(along), to_float(pose.turn_back(to_double(target.up)))};
    return {ground,
            to_steps(at, hit_steps),
            to_steps(along, command.type == Type::blast ? hit_steps : direction_steps),
            {}};
}

Blast blast_of(const Command& command) {
    const DVec3 at = to_double(command.targets[0].at);
    const DVec3 along = to_double(command.targets[0].along);
    return {at,
            command.radius,
            command.energy,
            along != DVec3{} ? std::optional(at + along) : std::nullopt,
            command.extent,
            command.cause,
            command.chunks,
            command.norm};
}

}  // namespace sunder
