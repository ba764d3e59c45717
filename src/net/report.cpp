#include "net/report.h"

#include "base/transform.h"
#include "world/bodies.h"

namespace sunder::net {
namespace {

/// Steps at the finest grain: to a metre, to a quaternion's unit, to 1 m/s and to 1 rad/s.
constexpr double pivot_steps = 4;
constexpr double place_steps = 1024;
constexpr double turn_steps = 32768;
constexpr double velocity_steps = 512;
constexpr double spin_steps = 8192;

constexpr u8 longest_reach = 6;

using Quaternion = std::array<double, 4>;

/// In steps of 2^`shift`, and small enough to be shifted back.
Int3 coarsened(DVec3 v, u32 shift) {
    const double step = 1 << shift;
    const auto round = [&](double value) {
        return static_cast<i32>(round_even(greater(-0x1p30, lesser(value, 0x1p30)) / step));
    };
    return {round(v.x), round(v.y), round(v.z)};
}

Int3 rounded(DVec3 v, u32 shift) {
    return coarsened(v, shift) * (1 << shift);
}

/// An error in velocity matters less than one in place, since the next knock will change it anyway.
u32 velocity_shift(const Report& report) {
    return report.grain + 1U;
}

/// A body at rest is placed as well as can be. No turn is coarser than 1/16 of a radian.
u32 turn_shift(const Report& report) {
    return report.is_resting ? 0 : lesser<u32>(report.grain + longest_reach - report.pivot.reach, 10);
}

u32 spin_shift(const Report& report) {
    return turn_shift(report) + 2;
}

Quaternion quaternion_of(const Report& report) {
    const DVec3 v = to_double(report.turn) * (1 / turn_steps);
    const double squared = length_squared(v);
    const double scale = squared > 1 ? 1 / std::sqrt(squared) : 1;
    Quaternion q;
    for (u32 axis = 0; axis < 3; ++axis) q[(report.dropped + 1 + axis) % 4] = component(v, axis) * scale;
    q[report.dropped] = std::sqrt(greater(1 - squared, 0.0));
    return q;
}

DVec3 turn_without(const Quaternion& q, u32 dropped) {
    const DVec3 v{q[(dropped + 1) % 4], q[(dropped + 2) % 4], q[(dropped + 3) % 4]};
    return v * (q[dropped] < 0 ? -turn_steps : turn_steps);
}

Int3 code_vector(BitCoder& coder, Int3 value, DVec3 expected, u32 shift) {
    const Int3 coded = coder.near(coarsened(to_double(value), shift), coarsened(expected, shift));
    return rounded(to_double(coded) * (1 << shift), shift);
}

/// After a knock it is often nearer to nothing than to what it was.
Int3 code_rate(BitCoder& coder, Int3 value, Int3 before, u32 shift) {
    const DVec3 own = to_double(value);
    const bool is_nearer = before != Int3{} && coder.flag(largest(abs(own - to_double(before))) < largest(abs(own)));
    return code_vector(coder, value, is_nearer ? to_double(before) : DVec3{}, shift);
}

}  // namespace

Pivot Pivot::of(const IslandInfo& body) {
    Pivot pivot{coarsened(body.mass.centroid * pivot_steps, 0)};
    const double radius = largest(size_of(body.bounds)) / 2;
    while (pivot.reach < longest_reach && radius > 0.35 * (1 << pivot.reach)) ++pivot.reach;
    return pivot;
}

DVec3 Pivot::point() const {
    return to_double(cell) * (1 / pivot_steps);
}

void Report::set_motion(const Motion& motion, DVec3 centroid) {
    const Frame frame(motion.pose);
    place = rounded((frame.apply(pivot.point()) - pivot.point()) * place_steps, grain);

    const auto [x, y, z, w] = motion.pose.rotation;
    const double scale = 1 / std::sqrt(x * x + y * y + z * z + w * w);
    const Quaternion q{x * scale, y * scale, z * scale, w * scale};
    dropped = 3;
    for (u8 index = 0; index < 3; ++index) dropped = std::abs(q[index]) > std::abs(q[dropped]) ? index : dropped;
    turn = rounded(turn_without(q, dropped), turn_shift(*this));

    const DVec3 at_pivot = motion.velocity + cross(motion.spin, frame.turn(pivot.point() - centroid));
    velocity = has_velocity ? rounded(at_pivot * velocity_steps, velocity_shift(*this)) : Int3{};
    spin = has_velocity ? rounded(motion.spin * spin_steps, spin_shift(*this)) : Int3{};
}

Motion Report::motion(DVec3 centroid) const {
    const Quaternion q = quaternion_of(*this);
    Motion motion{{{}, {q[0], q[1], q[2], q[3]}}};
    const Frame frame(motion.pose);
    motion.pose.position = pivot.point() + to_double(place) * (1 / place_steps) - frame.turn(pivot.point());
    motion.spin = to_double(spin) * (1 / spin_steps);
    motion.velocity =
        to_double(velocity) * (1 / velocity_steps) + cross(motion.spin, frame.turn(centroid - pivot.point()));
    return motion;
}

IslandId code_next_id(BitCoder& coder, IslandId id, IslandId last, u32 order) {
    const u32 least = static_cast<u32>(last) + 1;
    id = IslandId{least +
                  coder.bounded(static_cast<u32>(id) - least, static_cast<u32>(Bodies::id_ceiling) - least, order)};
    coder.require(id < Bodies::id_ceiling);
    return id;
}

void code_report(BitCoder& coder, Report& report, const Report& base, u32 tick_rate) {
    report.is_resting = coder.flag(report.is_resting);
    const bool is_alike = coder.flag(report.carry == base.carry && report.pivot == base.pivot);
    if (is_alike) {
        report.carry = base.carry;
        report.pivot = base.pivot;
    } else {
        report.carry = static_cast<Carry>(2 - coder.bounded(2 - static_cast<u8>(report.carry), 2));
        report.pivot.cell = code_vector(coder, report.pivot.cell, to_double(base.pivot.cell), 0);
        report.pivot.reach = static_cast<u8>(lesser<u64>(coder.bits(report.pivot.reach, 3), longest_reach));
    }
    report.grain = report.is_resting ? 0 : static_cast<u8>(coder.bits(report.grain, 3));
    report.has_velocity = !report.is_resting && (report.carry == Carry::state || coder.flag(report.has_velocity));

    const bool keeps_axis = coder.flag(report.dropped == base.dropped);
    report.dropped = keeps_axis ? base.dropped : static_cast<u8>(coder.bits(report.dropped, 2));
    const u32 shift = turn_shift(report);
    report.turn = code_vector(coder, report.turn, turn_without(quaternion_of(base), report.dropped), shift);
    report.velocity =
        report.has_velocity ? code_rate(coder, report.velocity, base.velocity, velocity_shift(report)) : Int3{};
    report.spin = report.has_velocity ? code_rate(coder, report.spin, base.spin, spin_shift(report)) : Int3{};

    // It is expected to have gone at the mean of the two velocities.
    const double seconds = is_alike && base.tick != 0 ? static_cast<double>(report.tick - base.tick) / tick_rate : 0;
    const DVec3 way = (to_double(base.velocity) + to_double(report.velocity)) * (seconds / 2);
    report.place =
        code_vector(coder, report.place, to_double(base.place) + way * (place_steps / velocity_steps), report.grain);
}

Report blank_after(const Report& neighbour) {
    return {.carry = neighbour.carry, .pivot = neighbour.pivot};
}

void code_reports(BitCoder& coder, Buffer<Report>& reports, u64 tick, u32 most) {
    if (coder.is_reading()) reports.clear();
    Report last;
    for (u32 index = 0; coder.flag(index < reports.size()) && coder.require(index < most); ++index) {
        if (coder.is_reading()) reports.push_back({.tick = tick});
        Report& report = reports[index];
        report.id = code_next_id(coder, report.id, last.id, 2);
        code_report(coder, report, blank_after(last), 1);
        last = report;
        if (!coder.ok()) return;
    }
}

}  // namespace sunder::net
