#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "sunder/math.h"

// The size of a body is the longest side, in metres, of the box that has its mass and inertia.

namespace sunder::physics {

inline constexpr float no_limit = std::numeric_limits<float>::infinity();

/// How hard contacts become Impact damage, tagged `tags::contact`.
struct ContactPolicy {
    bool enabled = true;
    float least_speed = 2;   ///< m/s, along the normal.
    float least_energy = 1;  ///< Joules, of one side's half.
    float grace = 0.05f;     ///< Seconds in which a new body neither takes nor deals damage.

    /// Kilograms. Where stress is on, the contacts of bodies at least this heavy are its loads, even without `enabled`.
    float least_load_mass = 5;

    /// An engine stops a body as if nothing could break. If something then does, the bodies and their pieces get back
    /// this fraction of the velocity that the contact took.
    float follow_through = 0.6f;
    float scatter = 0.25f;  ///< And up to this fraction of it sends the pieces outward, across the normal.
};

/// Meshes of the game's that are drawn in place of a material's small debris.
struct Stock {
    std::uint32_t material = 0;    ///< Material::id.
    std::vector<Vec3> half_sizes;  ///< Of the bounds of each mesh, which are centred on its origin. Above zero.
    float below = 0.1f;            ///< Debris under this size is replaced.
};

/// Which debris goes first when there is too much.
enum class Recycle : std::uint8_t { smallest, oldest };

/// Every body is debris, except a loose part that is still whole and a body over `spare_above`.
struct DebrisPolicy {
    float spare_above = no_limit;  ///< A size.

    std::uint32_t max_bodies = 1000;  ///< Of debris.
    Recycle recycle = Recycle::smallest;
    float least_size = 0.005f;
    float max_age = no_limit;    ///< Seconds since it came loose.
    float max_sleep = no_limit;  ///< Seconds at rest.
    float lowest = -500;         ///< Metres. Any body that falls below this height is removed, debris or not.

    float vaporise_within = 0;        ///< The fraction of a blast's radius in which debris is removed,
    float vaporise_below = no_limit;  ///< if it is under this size.

    float box_below = 0.05f;    ///< Debris under this size collides as a box,
    float small_below = 0.05f;  ///< and under this, not with other such debris.

    /// A fragment fits its hole exactly, and would jam in it. So debris that is thrown twice its thickness within these
    /// seconds collides at first as small debris does, and as a box of half its size.
    float slip_time = 0.15f;

    bool breaks_again = true;  ///< Whether contacts harm debris.

    std::vector<Stock> stocks{};
    std::uint32_t max_stand_ins = 256;  ///< The oldest makes room. Age, sleep, height and blasts remove them too.
};

}  // namespace sunder::physics
