#pragma once

#include <cstdint>
#include <span>

#include "sunder/math.h"

// The ways in which a solid can break. docs/patterns.md shows each.

namespace sunder {

enum class Pattern : std::uint8_t {
    voronoi,    ///< The cells around sites scattered through the matter.
    slice,      ///< Random planes, each of which parts one of the cells made so far.
    clustered,  ///< Pockets of small pieces among large ones.
    radial,     ///< Spokes and rings around an axis through the impact.
    splinter,   ///< Voronoi cells stretched along a grain.
    brick,      ///< Courses in running bond.
    tetra,      ///< The Delaunay tetrahedra of scattered points.
    crack,      ///< The concave regions between cracks that wander and fork from the impact.
};

/// The planes of Pattern::slice.
struct SliceDef {
    bool x = true, y = true, z = true;  ///< The axes that they may cut across; at least one.
    float tilt = 0.3f;                  ///< The greatest slope of a plane's normal against its axis; 0 is square on.
};

struct BrickDef {
    /// Metres: length, height and depth, with the joint. Such bricks are laid from the origin of the mesh's frame. With
    /// zeros they are sized to give the pieces asked for, and fitted to the mesh's bounds.
    Vec3 size{};

    /// Metres: the width of the joints, whose matter is left out. Bonds cross them. Not with a reach.
    float grout = 0;
};

/// A grey picture of where matter gives way: cracks follow its bright ridges.
struct StrainImage {
    std::uint32_t width = 0, height = 0;     ///< Up to limits::strain_image each.
    std::span<const std::uint8_t> pixels{};  ///< The top row first.
};

struct CrackDef {
    float branching = 0.9f;  ///< From 0 to 1: the share of cracks that fork off others. The rest leave the impact.
    std::uint32_t resolution = 0;  ///< The strain map has this many cells squared: 16 to 2,048. 0 suits the pieces.
    std::uint32_t smoothing = 2;   ///< Rounds of it on the cracks of a cross-section, up to 1,000.
    std::uint32_t sections = 1;    ///< Cross-sections along the axis, up to 8. A crack steps aside between two.
    bool snap = false;             ///< Cracks follow the mesh's own edges, where those are shorter than a piece.
    bool tessellate = false;       ///< Cut faces are made of small triangles, as they are with any noise.
    StrainImage strain{};          ///< If given, it replaces the walks. It is stretched over the mesh.
};

}  // namespace sunder
