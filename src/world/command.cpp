#include "world/command.h"

#include "matter/matter.h"

namespace sunder {
namespace {

using Type = Command::Type;

/// False for NaN.
bool is_between(double value, double low, double high) {
    return value >= low && value <= high;
}

bool is_in_world(Vec3 v) {
    return is_finite(v) && largest(abs(v)) <= limits::world_coordinate;
}

Status check_damage(const Command& command) {
    if (!is_between(command.energy, 0, limits::energy)) return {Error::malformed, "an energy is not from 0 to 1e18"};
    const bool are_lengths = is_between(command.radius, 0, limits::world_coordinate) &&
                             is_between(command.extent, 0, limits::world_coordinate) &&
                             is_in_world(command.half_size) && smallest(command.half_size) >= 0;
    if (!are_lengths) return {Error::malformed, "a length is not from 0 to 1e6"};
    if (command.type == Type::blast && (command.radius < 1e-6f || command.extent > 1)) {
        return {Error::malformed, "a blast has no radius, or a core that is not from 0 to 1"};
    }
    for (u32 i = 0; i < command.targets.size(); ++i) {
        const Target& target = command.targets[i];
        if (!is_in_world(target.at) || !is_in_world(target.along) || !is_in_world(target.up)) {
            return {Error::malformed, "a place or a direction is not finite, or is more than 1e6 from the origin"};
        }
        if (command.type != Type::blast && !is_between(length(target.along), 0.99, 1.01)) {
            return {Error::malformed, "a direction is zero"};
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

Status check(const Transform& transform) {
    const Rotation& r = transform.rotation;
    if (!is_finite(transform.position) || largest(abs(transform.position)) > limits::world_coordinate) {
        return {Error::malformed, "a position is not finite, or is more than 1e6 from the origin"};
    }
    if (!is_between(r.x * r.x + r.y * r.y + r.z * r.z + r.w * r.w, 0.98, 1.02)) {
        return {Error::malformed, "a rotation is not a unit quaternion"};
    }
    return {};
}

Status check(const PartDef& def) {
    const Material& m = def.material;
    if (def.shape.empty()) return {Error::empty, "a part has no shape"};
    for (const float figure : {m.density, m.youngs_modulus, m.tensile_strength, m.compressive_strength,
                               m.shear_strength, m.toughness, m.hardness, m.least_size}) {
        if (!is_between(figure, 1e-6, 1e20)) return {Error::malformed, "a material's figure is not from 1e-6 to 1e20"};
    }
    if (!is_between(m.pieces_per_hit, 2, 1000))
        return {Error::malformed, "a material's pieces a hit are not from 2 to 1,000"};
    if (!is_between(def.damaged_at, 1e-6, 1) || !is_between(def.broken_at, 1e-6, 1)) {
        return {Error::malformed, "a part's thresholds are not from 1e-6 to 1"};
    }
    const Status placement = check(def.placement);
    return placement ? check_scale(def.damage_scale) : placement;
}

Status check(const Command& command) {
    if (command.is_damage()) return check_damage(command);
    if (command.type > Type::remove_zone) return {Error::malformed, "a command is of no known type"};
    if (command.type == Type::add_part) return check(command.part);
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
