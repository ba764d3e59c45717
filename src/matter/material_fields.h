#pragma once

#include "base/bytes.h"
#include "sunder/material.h"
#include "sunder/status.h"

namespace sunder {

template <class Archive, Is<Cutter> T>
void fields(Archive& archive, T& c) {
    archive(c.kind, c.size, c.roughness, c.corners, c.fragments, c.motif_size);
}

template <class Archive, Is<Scars> T>
void fields(Archive& archive, T& s) {
    archive(s.entry_chip, s.exit_chip, s.splinters, s.rebar);
}

template <class Archive, Is<Material> T>
void fields(Archive& archive, T& m) {
    archive(m.id, m.density, m.youngs_modulus, m.tensile_strength, m.compressive_strength, m.shear_strength);
    archive(m.toughness, m.hardness, m.least_size, m.max_depth, m.pieces_per_hit, m.is_clear);
    auto& c = m.cutting;
    archive(c.bullet, c.blast, c.impact, c.exit_scale, c.lace_radius, c.lace_corners, c.scars);
    archive(m.breaking.pattern, m.breaking.noise, m.breaking.axis, m.breaking.brick_size);
    archive(m.friction, m.endurance);
}

Status check(const Material& material);

}  // namespace sunder
