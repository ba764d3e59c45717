#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sunder/ids.h"
#include "sunder/math.h"

// What a game can do to a World. Places and directions are in world space, where things are now; directions may have
// any length but zero.

namespace sunder {

/// Bits that describe damage. A part ignores damage that has any of its `immune_to`.
using Tags = std::uint32_t;

namespace tags {
inline constexpr Tags bullet = 1, blast = 2, impact = 4, slice = 8, carve = 16;
inline constexpr Tags contact = 32;  ///< An impact that a physics adapter made of a collision.
inline constexpr Tags fill = 64;
inline constexpr Tags stress = 128;     ///< Overload. A part that is immune to it still has weight and stiffness.
inline constexpr Tags first_own = 256;  ///< This bit and those above are the game's.
}  // namespace tags

/// Where damage comes from.
struct Cause {
    std::uint64_t who = 0;  ///< The game's own, passed back in the events that follow from it.
    Tags tags = 0;          ///< The tag of the damage's own type is added.
};

/// Passes through matter until its energy is spent, and acts as an impact on each piece that it enters. It makes a hole
/// in a surface, and a crater in a solid.
struct Bullet {
    DVec3 at;  ///< Where it starts: the muzzle, or the point where it meets the surface.
    DVec3 direction;
    float energy;               ///< Joules.
    float diameter = 0.00762f;  ///< Metres.
    float range = 1000;         ///< Metres.
    Cause cause{};
};

/// How the distance to a Voronoi site is measured, which gives rounded, diamond-shaped or square chunks.
enum class Norm : std::uint8_t { euclidean, manhattan, chebyshev };

/// Weakens and breaks everything within `radius` of a point, or of a line if `to` is given.
struct Blast {
    DVec3 at;
    float radius;
    float energy;  ///< Joules.
    std::optional<DVec3> to{};
    float core = 0;  ///< The fraction of the radius that takes the full effect; from there it falls evenly to none.
    Cause cause{};

    /// If above 0, the voxels and pixels that it would destroy come out as the Voronoi cells of this many sites.
    std::uint32_t chunks = 0;
    Norm norm = Norm::euclidean;
};

/// Strikes the one piece that is nearest to a point, within `search`.
struct Impact {
    DVec3 at;
    DVec3 direction{0, -1, 0};
    float energy;  ///< Joules.
    float search = 0.1f;
    std::optional<IslandId> island{};  ///< If given, only this body can be struck.
    Cause cause{};
};

/// Parts matter along a plane, like a blade, and removes nothing. A structure comes apart between its pieces.
struct Slice {
    DVec3 at;  ///< A point of the plane.
    DVec3 normal;
    float radius = 0;  ///< If above 0, only pieces that come this near to `at` are cut; each is cut right through.
    Cause cause{};
};

/// Removes what lies in a box with rounded edges. A structure loses the pieces whose centroid is inside, and a surface
/// is cut right through wherever its middle is inside. Voxels and sprites lose the cells whose centre is inside. A
/// solid loses exactly that, with facets for curves, and the hole is lined with its inside material; see
/// docs/carving.md.
struct Carve {
    DVec3 at;
    DVec3 half_size{};  ///< Zero gives a sphere.
    float radius = 0;   ///< Zero gives a box.
    Cause cause{};
    std::optional<DVec3> to{};  ///< Draws it out along its X as far as this point, which makes a capsule of a sphere.
    Rotation rotation{};        ///< About `at`. It is ignored if `to` is given.
};

/// Like Carve, for any convex brush: what is below all `planes` and in the convex hull of `points`. Either list may be
/// empty, and planes alone need not enclose anything finite. Both are copied.
struct ConvexCarve {
    std::span<const Plane> planes{};  ///< Up to 1,024, with normals that point out of the brush.
    std::span<const Vec3> points{};   ///< Up to 256, not all in one plane.
    Transform placement{};            ///< Of both.
    Cause cause{};
};

/// The corners of a polygon, in either winding.
using Ring = std::span<const Vec2>;

/// Like Carve, for a prism: a polygon in the XY plane of `placement`, through Z. It is how a breaching charge is made.
struct Cutout {
    std::span<const Ring> rings;  ///< The first less all the others. They are copied.
    Transform placement{};
    float depth = 1e6f;  ///< Metres that it reaches to either side of that plane.
    float energy = 0;    ///< Joules. If above 0, what it cuts from a surface is not removed, but thrown toward -Z.
    Cause cause{};
};

/// Adds to terrain, voxels or a sprite what a Carve of the same fields would remove. It goes to one part in one island,
/// and bonds only to that island. Cells that are there already keep their substance.
struct Fill {
    DVec3 at;
    DVec3 half_size{};
    float radius = 0;
    Cause cause{};
    std::optional<DVec3> to{};
    Rotation rotation{};

    /// If there are any, it is their prism instead, as in Cutout, through `half_size.z` to either side of `at`.
    std::span<const Ring> rings{};

    std::optional<std::uint8_t> substance{};  ///< Its place in the shape's palette; by default the shape's commonest.

    /// By default the nearest matter decides, with `ground` before any body.
    PartId part{};
    std::optional<IslandId> island{};
};

}  // namespace sunder
