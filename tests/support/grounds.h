#pragma once

#include "sunder/contour.h"
#include "sunder/volume.h"
#include "support/sites.h"

// Generated terrain, voxels and sprites for tests, benchmarks and fuzzers.

namespace sunder::grounds {

/// Smooth noise from -1 to 1, with features about one unit across.
double noise(DVec3 point, std::uint64_t seed = 0);

/// Rolling hills from 0 to 1, with features about `wavelength` across.
double hills(double x, double z, double wavelength);

/// These end the program if the shape is refused.
Shape terrain(const TerrainDef& def);
Shape voxels(const VoxelDef& def);
Shape sprite(const SpriteDef& def);

/// From the origin, with heights from a quarter to three quarters of the size's.
Shape hillside(Vec3 size, float cell, double wavelength = 40);

/// The same seen from the side, a pixel a centimetre.
Shape skyline(Int2 size);

/// A hill with strata, a voxel hut that is sunk into it, a block on the hut, and a sprite beside them.
void build_quarry(World& world);

/// The `index`-th of a seeded series of every sort of damage and fill to the quarry.
void damage_quarry(World& world, std::uint64_t seed, std::uint32_t index);

}  // namespace sunder::grounds
