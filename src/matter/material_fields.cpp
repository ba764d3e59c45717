#include "matter/material_fields.h"

#include "base/vector.h"

namespace sunder {
namespace {

Status check(const Cutter& cutter) {
    if (cutter.kind > Cutter::Kind::custom) return {Error::malformed, "a cutter is of no known kind"};
    if (!is_between(cutter.size, 0.01f, 100)) return {Error::malformed, "a cutter's size is not from 0.01 to 100"};
    if (!is_between(cutter.roughness, 0, 1)) return {Error::malformed, "a cutter's roughness is not from 0 to 1"};
    if (!is_between(cutter.corners, 3, 256)) return {Error::malformed, "a cutter's corners are not from 3 to 256"};
    if (cutter.fragments > 1000) return {Error::over_limit, "a cutter has more than 1,000 fragments"};
    if (!is_between(cutter.motif_size, 0.001f, 1000))
        return {Error::malformed, "a motif's size is not from 0.001 to 1,000"};
    return {};
}

Status check(const Cutting& cutting) {
    for (const Cutter& cutter : {cutting.bullet, cutting.blast, cutting.impact}) {
        if (const Status status = check(cutter); !status) return status;
    }
    if (!is_between(cutting.exit_scale, 0.1f, 10)) return {Error::malformed, "an exit scale is not from 0.1 to 10"};
    const Scars& scars = cutting.scars;
    for (const float length : {cutting.lace_radius, scars.entry_chip, scars.exit_chip, scars.splinters}) {
        if (!is_between(length, 0, 1))
            return {Error::malformed, "a lace radius, a chip or a splinter is not from 0 to 1 m"};
    }
    if (scars.rebar != 0 && !is_between(scars.rebar, 0.02f, limits::surface_size)) {
        return {Error::malformed, "the spacing of rebar is neither 0 nor from 0.02 to 64 m"};
    }
    return {};
}

Status check(const Breaking& breaking) {
    if (breaking.pattern > Pattern::crack) return {Error::malformed, "a material's pattern is unknown"};
    if (!is_between(breaking.noise, 0, 0.5)) return {Error::malformed, "a material's noise is not from 0 to 0.5"};
    if (!is_finite(breaking.axis)) return {Error::not_finite, "a material's axis is not finite"};
    for (const float side : {breaking.brick_size.x, breaking.brick_size.y, breaking.brick_size.z}) {
        if (!is_between(side, 0.001f, 1000)) return {Error::malformed, "a brick's side is not from 0.001 to 1,000 m"};
    }
    return {};
}

}  // namespace

Status check(const Material& m) {
    for (const float figure : {m.density, m.youngs_modulus, m.tensile_strength, m.compressive_strength,
                               m.shear_strength, m.toughness, m.hardness, m.least_size}) {
        if (!is_between(figure, 1e-6, 1e20)) return {Error::malformed, "a material's figure is not from 1e-6 to 1e20"};
    }
    if (!is_between(m.pieces_per_hit, 2, 1000)) {
        return {Error::malformed, "a material's pieces a hit are not from 2 to 1,000"};
    }
    if (!is_between(m.friction, 0, 2)) return {Error::malformed, "a material's friction is not from 0 to 2"};
    if (!is_between(m.endurance, 0, 3600)) return {Error::malformed, "a material's endurance is not from 0 to 3,600 s"};
    if (const Status status = check(m.breaking); !status) return status;
    return check(m.cutting);
}

}  // namespace sunder
