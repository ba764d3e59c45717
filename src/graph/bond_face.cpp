#include "graph/bond_face.h"

#include "base/symmetric.h"

namespace sunder {
namespace {

/// An axis across a direction of any length. The opposite direction has the opposite axis.
DVec3 across(DVec3 direction) {
    return std::abs(direction.y) < largest(abs(direction)) ? DVec3{direction.z, 0, -direction.x}
                                                           : DVec3{direction.y, -direction.x, 0};
}

DVec3 direction_of(const BondFace& face) {
    return to_double(Vector3<i32>{face.direction[0], face.direction[1], face.direction[2]});
}

u16 packed(double value) {
    return static_cast<u16>((bits_as<u32>(static_cast<float>(value) + 0.0f) + 0x8000) >> 16);
}

double unpacked(u16 bits) {
    return bits_as<float>(u32{bits} << 16);
}

}  // namespace

BondFace BondFace::of(double area, DVec3 centroid, DVec3 normal, const Symmetric3& section) {
    const DVec3 scaled = normal * (32767 / largest(abs(normal)));
    const double per_area = 1 / area;
    const auto whole = [](double value) { return static_cast<std::int16_t>(round_even(value)); };
    BondFace face{
        static_cast<float>(area), to_float(centroid), {whole(scaled.x), whole(scaled.y), whole(scaled.z)}, {}};
    const DVec3 n = direction_of(face);
    const DVec3 u = across(n);
    const DVec3 along_u = applied(section, u) * (per_area / length_squared(u));
    const double whole_spread = (section.xx + section.yy + section.zz) * per_area;
    const double skew = dot(cross(n, u), along_u);
    face.spread = {packed(dot(u, along_u)), packed(whole_spread - dot(u, along_u)),
                   packed(skew != 0 ? skew / length(n) : 0)};
    return face;
}

DVec3 BondFace::normal() const {
    return normalized(direction_of(*this), DVec3{0, 1, 0});
}

BondFace::Axes BondFace::axes() const {
    const DVec3 own = normal();
    const DVec3 u = normalized(across(direction_of(*this)));
    return {own, u, cross(own, u), unpacked(spread[0]), unpacked(spread[1]), unpacked(spread[2])};
}

Symmetric3 BondFace::section() const {
    const auto [unused, u, v, uu, vv, uv] = axes();
    const DVec3 p = (u * uu + v * uv) * area;
    const DVec3 q = (u * uv + v * vv) * area;
    return {u.x * p.x + v.x * q.x, u.y * p.y + v.y * q.y, u.z * p.z + v.z * q.z,
            u.x * p.y + v.x * q.y, u.x * p.z + v.x * q.z, u.y * p.z + v.y * q.z};
}

double BondFace::spread_squared() const {
    return unpacked(spread[0]) + unpacked(spread[1]);
}

// Turning the normal over turns u over and leaves v.
BondFace BondFace::reversed() const {
    BondFace face = *this;
    for (std::int16_t& value : face.direction) value = static_cast<std::int16_t>(-value);
    face.spread[2] = packed(-unpacked(spread[2]));
    return face;
}

}  // namespace sunder
