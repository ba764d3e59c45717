#include "graph/bond_face.h"

namespace sunder {
namespace {

/// Two axes across a normal, the same for its opposite but for their signs.
struct PlaneAxes {
    DVec3 u, v;

    explicit PlaneAxes(DVec3 normal) : u(perpendicular(normal)), v(cross(normal, u)) {}
};

DVec3 applied(const Symmetric3& m, DVec3 v) {
    return {m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
            m.xz * v.x + m.yz * v.y + m.zz * v.z};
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
    const auto whole = [](double value) { return static_cast<std::int16_t>(round_even(value)); };
    BondFace face{
        static_cast<float>(area), to_float(centroid), {whole(scaled.x), whole(scaled.y), whole(scaled.z)}, {}};
    const auto [u, v] = PlaneAxes(face.normal());
    const DVec3 along_u = applied(section, u) * (1 / area);
    face.spread = {packed(dot(u, along_u)), packed(dot(v, applied(section, v)) / area), packed(dot(v, along_u))};
    return face;
}

DVec3 BondFace::normal() const {
    return normalized(to_double(Vector3<i32>{direction[0], direction[1], direction[2]}), DVec3{0, 1, 0});
}

Symmetric3 BondFace::section() const {
    const auto [u, v] = PlaneAxes(normal());
    const DVec3 p = (u * unpacked(spread[0]) + v * unpacked(spread[2])) * area;
    const DVec3 q = (u * unpacked(spread[2]) + v * unpacked(spread[1])) * area;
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
