#pragma once

#include "graph/bond_face.h"
#include "graph/stress/network.h"
#include "sunder/stress.h"

// From the face of a bond and its materials to a spring, and from that spring's load to how near it is to failing.
// docs/stress.md gives the formulas.

namespace sunder::stress {

/// A face as the rectangle with its principal axes and second moments. Its area is the true one.
struct Section {
    Vec3 normal;
    Vec3 along;  ///< Its longer axis.
    float area;
    float half_length, half_width;

    static Section of(const BondFace& face);
    DVec3 across() const { return cross(to_double(normal), to_double(along)); }
};

/// In pascals.
struct Strength {
    float tensile, compressive, shear;
    float friction;  ///< Above 0 for masonry.
    bool is_cracked;
};

struct Usage {
    float share;  ///< Of its strength. It fails above 1.
    Failure mode;
};

/// `give` is the sum over both sides of length over Young's modulus.
void set_stiffness(const Section& section, double give, Spring& spring);

/// The length over which a node gives, if a joint is `arm` from its centre.
double giving_length(const Section& section, DVec3 arm);

/// See Problem::frailties.
float frailty_of(const Section& section, const Strength& strength, double give);

/// `load` is what the side that the normal points to puts on the other.
Usage usage_of(const Section& section, const Strength& strength, const Six& load);

/// The way from the middle of a face that is failing in tension to where it is still pressed shut. Zero if nowhere.
DVec3 toward_compression(const Section& section, const Six& load);

/// The half of a face that lies that way.
BondFace half_of(const BondFace& face, DVec3 direction);

}  // namespace sunder::stress
