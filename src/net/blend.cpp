#include "net/blend.h"

namespace sunder::net {
namespace {

/// By an axis whose length is the angle. The series is good to 1% up to two radians, and the result is a rotation
/// always.
Rotation spun(const Rotation& rotation, DVec3 angle) {
    const double squared = lesser(length_squared(angle), 4.0);
    const DVec3 axis = normalized(angle) * std::sqrt(squared);
    return turned(rotation, axis * (1 - squared / 24 + squared * squared / 1920));
}

DVec3 angle_between(const Rotation& from, const Rotation& to) {
    const DVec3 turn = turn_between(from, to);
    const double squared = length_squared(turn);
    return turn * (1 + squared / 24 + squared * squared * 3 / 640);
}

/// A share of the way, and then turned by the angle `bend`.
Rotation blended(const Rotation& from, const Rotation& to, double share, DVec3 bend) {
    const Rotation even =
        share < 0.5 ? spun(from, angle_between(from, to) * share) : spun(to, angle_between(to, from) * (1 - share));
    return spun(even, bend);
}

}  // namespace

DVec3 turn_between(const Rotation& from, const Rotation& to) {
    const Rotation r = compose({{}, to}, {{}, {-from.x, -from.y, -from.z, from.w}}).rotation;
    return DVec3{r.x, r.y, r.z} * (r.w < 0 ? -2 : 2);
}

Rotation turned(const Rotation& rotation, DVec3 turn) {
    const DVec3 v = turn * 0.5;
    const Rotation step{v.x, v.y, v.z, std::sqrt(greater(1 - length_squared(v), 0.0))};
    const Rotation r = compose({{}, step}, {{}, rotation}).rotation;
    const double scale = 1 / std::sqrt(r.x * r.x + r.y * r.y + r.z * r.z + r.w * r.w);
    return {r.x * scale, r.y * scale, r.z * scale, r.w * scale};
}

Transform pose_at(DVec3 place, const Rotation& rotation, DVec3 centroid) {
    return {place - Frame({{}, rotation}).turn(centroid), rotation};
}

double distance_between(const Transform& a, const Transform& b, DVec3 centroid, double radius) {
    return length(Frame(a).apply(centroid) - Frame(b).apply(centroid)) +
           radius * length(turn_between(a.rotation, b.rotation));
}

Motion extrapolated(const Motion& motion, DVec3 centroid, double seconds) {
    if (seconds == 0) return motion;
    const DVec3 place = Frame(motion.pose).apply(centroid) + motion.velocity * seconds;
    return {pose_at(place, spun(motion.pose.rotation, motion.spin * seconds), centroid), motion.velocity, motion.spin};
}

Motion blended_linearly(const Motion& from, const Motion& to, DVec3 centroid, double seconds, double share) {
    const DVec3 start = Frame(from.pose).apply(centroid);
    const DVec3 way = Frame(to.pose).apply(centroid) - start;
    return {pose_at(start + way * share, blended(from.pose.rotation, to.pose.rotation, share, {}), centroid),
            way * (1 / seconds), angle_between(from.pose.rotation, to.pose.rotation) * (1 / seconds)};
}

// The curve is the straight way, bent by how the velocities at its ends differ from the mean.
Motion blended_by_hermite(const Motion& from, const Motion& to, DVec3 centroid, double seconds, double share) {
    const Motion even = blended_linearly(from, to, centroid, seconds, share);
    const double rest = 1 - share;
    const auto bend = [&](DVec3 first, DVec3 last, DVec3 mean) {
        return ((first - mean) * rest - (last - mean) * share) * (share * rest * seconds);
    };
    const auto pace = [&](DVec3 first, DVec3 last, DVec3 mean) {
        return mean + (first - mean) * (rest * (1 - 3 * share)) + (last - mean) * (share * (1 - 3 * rest));
    };
    const DVec3 place = Frame(even.pose).apply(centroid) + bend(from.velocity, to.velocity, even.velocity);
    const Rotation rotation = blended(from.pose.rotation, to.pose.rotation, share, bend(from.spin, to.spin, even.spin));
    return {pose_at(place, rotation, centroid), pace(from.velocity, to.velocity, even.velocity),
            pace(from.spin, to.spin, even.spin)};
}

}  // namespace sunder::net
