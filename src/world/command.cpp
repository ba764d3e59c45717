#include "world/command.h"

#include <algorithm>

#include "matter/matter.h"

namespace sunder {
namespace {

using Type = Command::Type;

Status check_rings(const Command& command) {
    if (command.ring_points.size() > limits::corners || command.ring_ends.size() > limits::corners) {
        return {Error::over_limit, "a cutout has more than 100,000 corners"};
    }
    if (command.ring_ends.empty() || command.ring_ends[0] < 3)
        return {Error::empty, "a cutout's first ring has fewer than three corners"};
    if (!std::is_sorted(command.ring_ends.begin(), command.ring_ends.end()) ||
        command.ring_ends.back() != command.ring_points.size()) {
        return {Error::malformed, "a cutout's rings do not fit its corners"};
    }
    const auto is_sound = [](Vec2 point) { return is_in_world(Vec3{point.x, point.y, 0}); };
    if (std::all_of(command.ring_points.begin(), command.ring_points.end(), is_sound)) return {};
    return {Error::malformed, "a cutout's corner is not finite, or is more than 1e6 from the origin"};
}

bool are_planes_sound(const Command& command) {
    const auto is_sound = [](Vec4 plane) {
        return is_between(length(xyz(plane)), 0.99, 1.01) && std::isfinite(plane.w);
    };
    return command.planes.empty() || (command.radius == 0 && command.planes.size() <= 2 * limits::planes &&
                                      std::all_of(command.planes.begin(), command.planes.end(), is_sound));
}

Status check_damage(const Command& command) {
    if (!are_planes_sound(command))
        return {Error::malformed, "a brush has too many planes, or one without a unit normal"};
    if (const Status status = command.is_prism() ? check_rings(command) : Status{}; !status) return status;
    if (!is_between(command.energy, 0, limits::energy)) return {Error::malformed, "an energy is not from 0 to 1e18"};
    const bool are_lengths = is_between(command.radius, 0, limits::world_coordinate) &&
                             is_between(command.extent, 0, limits::world_coordinate) &&
                             is_in_world(command.half_size) && smallest(command.half_size) >= 0;
    if (!are_lengths) return {Error::malformed, "a length is not from 0 to 1e6"};
    if (command.type == Type::blast && (command.radius < 1e-6f || command.extent > 1)) {
        return {Error::malformed, "a blast has no radius, or a core that is not from 0 to 1"};
    }
    if (command.chunks > limits::chunks) return {Error::over_limit, "a blast has more than 1,000 chunks"};
    if (command.norm > Norm::chebyshev) return {Error::malformed, "a blast's norm is unknown"};
    if (command.substance != none && command.substance > 255) return {Error::malformed, "a substance is above 255"};
    for (u32 i = 0; i < command.targets.size(); ++i) {
        const Target& target = command.targets[i];
        if (!is_in_world(target.at) || !is_in_world(target.along) || !is_in_world(target.up)) {
            return {Error::malformed, "a place or a direction is not finite, or is more than 1e6 from the origin"};
        }
        if (command.type != Type::blast && !is_between(length(target.along), 0.99, 1.01)) {
            return {Error::malformed, "a direction is zero"};
        }
        if (command.type >= Type::carve &&
            (!is_between(length(target.up), 0.99, 1.01) || !is_between(dot(target.along, target.up), -0.01, 0.01))) {
            return {Error::malformed, "a rotation is not a unit quaternion"};
        }
        if (i > 0 && target.island <= command.targets[i - 1].island)
            return {Error::malformed, "targets are out of order"};
    }
    return {};
}

Status check_scale(float scale) {
    return is_between(scale, 0, 255) ? Status{} : Status{Error::malformed, "a damage scale is not from 0 to 255"};
}

}  // namespace

Region Command::region_of_cutout(const Frame& tool) const {
    Box bounds = empty_box();
    for (const Vec2 point : ring_points) {
        for (const float z : {-half_size.z, half_size.z}) enclose(bounds, Vec3{point.x, point.y, z});
    }
    return Region::of_box(bounds).undone(tool.inverse());
}

Status check(const Transform& transform) {
    const Rotation& r = transform.rotation;
    if (!is_in_world(transform.position)) {
        return {Error::malformed, "a position is not finite, or is more than 1e6 from the origin"};
    }
    if (!is_between(r.x * r.x + r.y * r.y + r.z * r.z + r.w * r.w, 0.98, 1.02)) {
        return {Error::malformed, "a rotation is not a unit quaternion"};
    }
    return {};
}

Status check(const PartDef& def) {
    if (def.shape.empty()) return {Error::empty, "a part has no shape"};
    if (const Status status = check(def.material); !status) return status;
    if (!is_between(def.damaged_at, 1e-6, 1) || !is_between(def.broken_at, 1e-6, 1)) {
        return {Error::malformed, "a part's thresholds are not from 1e-6 to 1"};
    }
    if (!is_between(def.contact_gap, 0, 1)) return {Error::malformed, "a part's contact gap is not from 0 to 1"};
    const Status placement = check(def.placement);
    return placement ? check_scale(def.damage_scale) : placement;
}

Status check(const Command& command) {
    if (command.is_damage()) return check_damage(command);
    if (command.type > Type::crack_bond) return {Error::malformed, "a command is of no known type"};
    if (command.type == Type::add_part) return check(command.part);
    if (command.type >= Type::strain_bond && !(is_in_world(command.box.min) && is_in_world(command.box.max)))
        return {Error::malformed, "a bond's place is not finite, or is more than 1e6 from the origin"};
    if (command.type == Type::add_bond) {
        const bool is_sound = is_in_world(command.box.min) && is_between(command.amount, 1e-12, 1e12);
        return is_sound ? Status{}
                        : Status{Error::malformed, "a bond's place is not finite, or its area is not above 0"};
    }
    if (command.type == Type::add_anchor || command.type == Type::add_zone) {
        if (const Status status = check_box(command.box); !status) return status;
    }
    return check_scale(command.amount);
}

}  // namespace sunder
