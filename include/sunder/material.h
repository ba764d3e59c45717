#pragma once

#include <cstdint>

#include "sunder/cutter.h"
#include "sunder/pattern.h"

namespace sunder {

/// The decorations that a hit on a surface leaves. Each is off at 0.
struct Scars {
    float entry_chip = 0;  ///< Metres of chipped paint around a hole, on the side of the hit. Up to 1.
    float exit_chip = 0;   ///< The same on the far side.
    float splinters = 0;   ///< Their length in metres, up to 1. They stand on the corners of a hole, along the grain.
    float rebar = 0;       ///< Metres between bars, at least 0.02. They stick out where a hole's edge crosses them.
};

/// How a surface is cut. docs/surfaces.md says how each figure is used.
struct Cutting {
    Cutter bullet{.size = 1.5f, .fragments = 0};
    Cutter blast{.kind = Cutter::Kind::voronoi};
    Cutter impact{.kind = Cutter::Kind::voronoi};
    float exit_scale = 1.5f;  ///< Of the hole of a bullet that has just come through another sheet. From 0.1 to 10.

    /// Where the holes within `lace_radius` of a bullet have `lace_corners` corners, all of that region gives way.
    float lace_radius = 0.06f;  ///< Metres, up to 1. With 0 nothing does.
    std::uint32_t lace_corners = 150;

    Scars scars{};
};

/// How a hit breaks a solid. The fields are those of FractureDef, in the part's own frame.
struct Breaking {
    /// Slices part the whole of a piece, and the others only what is near the hit.
    Pattern pattern = Pattern::voronoi;
    float noise = 0;
    Vec3 axis{};
    Vec3 brick_size{0.225f, 0.075f, 0.1125f};  ///< Metres, from 0.001 to 1,000.

    friend bool operator==(const Breaking&, const Breaking&) = default;
};

/// What a part is made of. docs/world.md says how each figure is used. The defaults are those of concrete.
struct Material {
    std::uint32_t id = 1;             ///< The game's own, passed back in effects. The presets have 1 to 8.
    float density = 2400;             ///< kg/m³.
    float youngs_modulus = 30e9f;     ///< Pa.
    float tensile_strength = 2.9e6f;  ///< Pa.
    float compressive_strength = 30e6f;
    float shear_strength = 4e6f;
    float toughness = 120;              ///< J/m²: the energy that a crack takes.
    float hardness = 350e6f;            ///< Pa: the pressure with which it resists a bullet.
    float least_size = 0.04f;           ///< Metres. Nothing is broken into pieces smaller than this on average.
    std::uint32_t max_depth = 2;        ///< How many times over a fragment can be broken.
    std::uint32_t pieces_per_hit = 24;  ///< Of a solid, at most.
    bool is_clear = false;              ///< It does not block sight.
    Cutting cutting{.scars = {.entry_chip = 0.015f, .exit_chip = 0.03f, .rebar = 0.2f}};
    Breaking breaking{};

    /// Above 0 it is masonry: pressure adds this much of itself to its shear strength, and a bond that fails in bending
    /// cracks and goes on bearing compression. Up to 2.
    float friction = 0.6f;
    float endurance = 0.5f;  ///< Roughly the seconds that a bond lasts at a 20% overload. With 0 it fails at once.
};

namespace detail::cuttings {

using Kind = Cutter::Kind;

inline constexpr Cutting brick{.blast = {.kind = Kind::bricks, .fragments = 60},
                               .impact = {.kind = Kind::bricks, .fragments = 60},
                               .scars = {.entry_chip = 0.012f, .exit_chip = 0.025f}};
inline constexpr Cutting stone{.scars = {.entry_chip = 0.015f, .exit_chip = 0.03f}};
inline constexpr Cutting wood{.bullet = {.kind = Kind::grain, .size = 2.5f, .fragments = 0, .motif_size = 0.1f},
                              .blast = {.kind = Kind::grain, .motif_size = 0.5f},
                              .impact = {.kind = Kind::grain, .motif_size = 0.5f},
                              .scars = {.splinters = 0.05f}};
inline constexpr Cutting drywall{.bullet = {.size = 2, .fragments = 0},
                                 .scars = {.entry_chip = 0.005f, .exit_chip = 0.014f}};
inline constexpr Cutting glass{.bullet = {.kind = Kind::glass, .size = 16, .fragments = 0},
                               .blast = {.kind = Kind::glass, .size = 1.5f, .fragments = 60},
                               .impact = {.kind = Kind::glass, .fragments = 60},
                               .exit_scale = 1,
                               .lace_radius = 0.12f};
inline constexpr Cutting steel{.bullet = {.kind = Kind::ellipse, .size = 1.1f, .roughness = 0.1f, .fragments = 0},
                               .blast = {.corners = 24, .fragments = 1},
                               .impact = {.corners = 24, .fragments = 1},
                               .exit_scale = 1.1f};

}  // namespace detail::cuttings

// Typical handbook figures for each material. Real ones vary by a factor of two or more.
// clang-format off
//                                id  density  modulus  tensile  compressive  shear  toughness  hardness  least size
inline constexpr Material concrete{};
inline constexpr Material brick   {2, 1900,     7e9f,   0.4e6f,   10e6f,     0.5e6f,   40,       220e6f,  0.04f,  2, 96, false, detail::cuttings::brick,   {Pattern::brick}, 0.6f, 0.5f};
inline constexpr Material stone   {3, 2700,    50e9f,     7e6f,  130e6f,      20e6f,  100,       600e6f,  0.03f,  2, 24, false, detail::cuttings::stone,   {Pattern::crack}, 0.6f, 0.5f};
inline constexpr Material wood    {4,  450,    11e9f,    14e6f,   21e6f,       4e6f,  400,        65e6f,  0.03f,  2, 24, false, detail::cuttings::wood,    {Pattern::splinter}, 0, 1};
inline constexpr Material drywall {5,  700,     2e9f,     1e6f,  3.5e6f,       1e6f,   50,        12e6f,  0.03f,  2, 24, false, detail::cuttings::drywall, {Pattern::tetra}, 0, 0.3f};
inline constexpr Material glass   {6, 2500,    70e9f,    45e6f,    1e9f,      30e6f,    8,       200e6f,  0.015f, 2, 24, true,  detail::cuttings::glass,   {Pattern::radial}, 0, 0};
inline constexpr Material steel   {7, 7850,   210e9f,   400e6f,  400e6f,     230e6f,  1e5f,        3e9f,  0.1f,   2, 24, false, detail::cuttings::steel,   {}, 0, 2};
inline constexpr Material dirt    {8, 1600,    30e6f,     1e4f,   0.2e6f,      3e4f,    5,        70e6f,  0.08f,  2, 24, false, {},                        {Pattern::clustered}, 0.5f, 0.3f};
// clang-format on

}  // namespace sunder
