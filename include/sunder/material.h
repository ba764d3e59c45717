#pragma once

#include <cstdint>

namespace sunder {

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
    float least_size = 0.04f;           ///< Metres. A solid is not broken into pieces smaller than this on average.
    std::uint32_t max_depth = 2;        ///< How many times over a piece of a solid can be broken.
    std::uint32_t pieces_per_hit = 24;  ///< Of a solid, at most.
};

// Typical handbook figures for each material. Real ones vary by a factor of two or more.
// clang-format off
//                                id  density  modulus  tensile  compressive  shear  toughness  hardness  least size
inline constexpr Material concrete{};
inline constexpr Material brick   {2, 1900,     7e9f,   0.4e6f,   10e6f,     0.5e6f,   40,       220e6f,  0.04f};
inline constexpr Material stone   {3, 2700,    50e9f,     7e6f,  130e6f,      20e6f,  100,       600e6f,  0.03f};
inline constexpr Material wood    {4,  450,    11e9f,    14e6f,   21e6f,       4e6f,  400,        65e6f,  0.03f};
inline constexpr Material drywall {5,  700,     2e9f,     1e6f,  3.5e6f,       1e6f,   50,        12e6f,  0.03f};
inline constexpr Material glass   {6, 2500,    70e9f,    45e6f,    1e9f,      30e6f,    8,       200e6f,  0.015f};
inline constexpr Material steel   {7, 7850,   210e9f,   400e6f,  400e6f,     230e6f,  1e5f,        3e9f,  0.1f};
inline constexpr Material dirt    {8, 1600,    30e6f,     1e4f,   0.2e6f,      3e4f,    5,        70e6f,  0.08f};
// clang-format on

}  // namespace sunder
