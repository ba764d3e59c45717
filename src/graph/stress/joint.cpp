#include "graph/stress/joint.h"

namespace sunder::stress {
namespace {

/// The shear modulus over Young's, for a Poisson's ratio of 0.25.
constexpr double shear_ratio = 0.4;

/// The share of its tensile and shear strength that interlock leaves to a crack.
constexpr double interlock = 0.02;

/// A load in the terms of a section.
struct Resultants {
    double pull, shear, twist;
    double bend_along, bend_across;  ///< Above 0 where they pull at the end that the axis points to.

    Resultants(const Section& section, const Six& load) {
        const DVec3 normal = to_double(section.normal);
        pull = dot(load.linear, normal);
        shear = length(load.linear - normal * pull);
        twist = std::abs(dot(load.angular, normal));
        bend_along = -dot(load.angular, section.across());
        bend_across = dot(load.angular, to_double(section.along));
    }
};

}  // namespace

Section Section::of(const BondFace& face) {
    const BondFace::Axes axes = face.axes();
    const double mean = (axes.uu + axes.vv) / 2;
    const double lean = (axes.uu - axes.vv) / 2;

    // A square or a disc has no axes but those that rounding gives it.
    DVec3 along = axes.u;
    double spread = 0;
    if (lean * lean + axes.uv * axes.uv > 1e-4 * mean * mean) {
        spread = std::sqrt(lean * lean + axes.uv * axes.uv);
        along = normalized(lean > 0 ? axes.u * (spread + lean) + axes.v * axes.uv
                                    : axes.u * axes.uv + axes.v * (spread - lean));
    }

    // No face has less spread than a solid one of its area, which also mends what packing has lost of a thin one.
    const double area = face.area;
    const double longer = greater(mean + spread, area / 13);
    const double shorter = greater(lesser(mean - spread, longer), area * area / (160 * longer));
    return {to_float(axes.normal), to_float(along), face.area, static_cast<float>(std::sqrt(3 * longer)),
            static_cast<float>(std::sqrt(3 * shorter))};
}

// Twist is that of the ellipse with the same second moments, which is right for discs and thin strips alike.
void set_stiffness(const Section& section, double give, Spring& spring) {
    const double stiffness = greater(1e-10, lesser(section.area / give, 1e25));
    const double longer = double{section.half_length} * section.half_length / 3;
    const double shorter = greater(double{section.half_width} * section.half_width / 3, 1e-10 * longer);
    const Symmetric3 normal = outer(to_double(section.normal));
    const double sliding = shear_ratio * stiffness;
    spring.linear = Stiffness::of(Symmetric3{sliding, sliding, sliding, 0, 0, 0} + normal * (stiffness - sliding));
    spring.angular = Stiffness::of(outer(section.across()) * (stiffness * longer) +
                                   outer(to_double(section.along)) * (stiffness * shorter) +
                                   normal * (4 * sliding * longer * shorter / (longer + shorter)));
}

double giving_length(const Section& section, DVec3 arm) {
    return greater(greater(std::abs(dot(arm, to_double(section.normal))), 0.02 * largest(abs(arm))), 1e-5);
}

float frailty_of(const Section& section, const Strength& strength, double give) {
    const double least = lesser(lesser(strength.tensile, strength.shear), strength.compressive);
    return static_cast<float>(lesser(7 / (least * least * section.area * give), 1e30));
}

Usage usage_of(const Section& section, const Strength& strength, const Six& load) {
    const Resultants r(section, load);
    const double per_area = 1.0 / section.area;
    const double a = section.half_length;
    const double b = section.half_width;
    const double per_sides = 1 / (a * b);
    const double tipping = (std::abs(r.bend_along) * b + std::abs(r.bend_across) * a) * per_sides;

    // The peak shear of twist in a rectangle is from Roark's Formulas for Stress and Strain, table 10.7.
    const double sliding =
        r.shear + r.twist * (1.5 * a + 0.9 * b) * per_sides + strength.friction * lesser(r.pull, 0.0);
    double tension = r.pull + 3 * tipping;
    double compression = 3 * tipping - r.pull;
    double kept = 1;
    if (strength.is_cracked) {
        // It bears evenly on the part of its face that is centred under the thrust.
        tension = r.pull + tipping;
        compression = r.pull < 0 ? r.pull * r.pull / greater(-tension, -0.5 * r.pull) : 0;
        kept = interlock;
    }
    const double shares[3] = {tension / (kept * strength.tensile), compression / strength.compressive,
                              sliding / (kept * strength.shear)};
    const u32 worst = largest_axis(DVec3{shares[0], shares[1], shares[2]});
    return {static_cast<float>(lesser(greater(shares[worst], 0.0) * per_area, 1e30)), static_cast<Failure>(worst)};
}

DVec3 toward_compression(const Section& section, const Six& load) {
    const Resultants r(section, load);
    const double along = r.bend_along / section.half_length;
    const double across = r.bend_across / section.half_width;
    if (r.pull >= 3 * (std::abs(along) + std::abs(across))) return {};
    if (std::abs(along) >= std::abs(across)) return to_double(section.along) * (along > 0 ? -1 : 1);
    return section.across() * (across > 0 ? -1 : 1);
}

BondFace half_of(const BondFace& face, DVec3 direction) {
    const Section section = Section::of(face);
    DVec3 halved = to_double(section.along) * section.half_length;
    DVec3 whole = section.across() * section.half_width;
    if (std::abs(dot(direction, to_double(section.along))) < std::abs(dot(direction, section.across())))
        std::swap(halved, whole);
    halved = halved * (dot(halved, direction) > 0 ? 0.5 : -0.5);
    const double area = face.area / 2.0;
    return BondFace::of(area, to_double(face.centroid) + halved, face.normal(),
                        (outer(halved) + outer(whole)) * (area / 3));
}

}  // namespace sunder::stress
