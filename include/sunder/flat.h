#pragma once

#include "sunder/surface.h"
#include "sunder/volume.h"

// A World for 2D games, in 2D vectors. Everything lies in the plane z = 0, with half its thickness to either side, so
// all that World itself offers works on the same parts. docs/flat.md is the manual.

namespace sunder::flat {

/// Turns counter-clockwise by `angle` radians, then moves.
struct Pose {
    DVec2 position{};
    double angle = 0;
};

/// Polygons that are cut exactly, by the kernel of surfaces.
struct PolygonDef {
    std::string_view name{};
    std::span<const Ring> outline{};  ///< As in SurfaceDef.
    float thickness = 0.1f;           ///< Metres. It counts for mass and strength.
};

/// These return 0 if the definition is refused. `make_shape` says why.
SUNDER_API PartId create_sprite(World& world, const SpriteDef& def, const Material& material = dirt,
                                const Pose& pose = {});
SUNDER_API PartId create_polygon(World& world, const PolygonDef& def, const Material& material = wood,
                                 const Pose& pose = {});
SUNDER_API AnchorId add_anchor(World& world, const Rectangle& rectangle);

/// Where to place a sprite or a surface of a thickness.
SUNDER_API Transform placement_of(const Pose& pose, double thickness);

/// Bytes in someone else's memory, with the top row first. Those of 128 and above count.
struct Mask {
    std::span<const std::uint8_t> alpha{};
    Int2 size{};         ///< Up to 1,024 a side.
    float cell = 0.01f;  ///< Metres a pixel.
};

/// An area: the first of these that is given. A mask is centred on `pose`.
struct Stamp {
    Pose pose{};
    std::span<const Ring> rings{};  ///< The first less all the others.
    Mask mask{};
    DVec2 half_size{};  ///< A rectangle that `radius` rounds, so zero gives a circle.
    float radius = 0;
    Cause cause{};
};

/// Removes an area from sprites and polygons alike.
SUNDER_API Status carve(World& world, const Stamp& stamp);

/// Adds an area to a sprite. The other arguments are those of sunder::Fill.
SUNDER_API Status fill(World& world, const Stamp& stamp, std::optional<std::uint8_t> substance = {}, PartId part = {},
                       std::optional<IslandId> island = {});

/// Parts what lies on the line through two points. With `is_bounded`, only what comes within the circle that has them
/// as its diameter.
SUNDER_API Status slice(World& world, DVec2 from, DVec2 to, bool is_bounded = false, const Cause& cause = {});

/// As sunder::Blast. With `chunks` it shatters the pixels that it would destroy.
struct Blast {
    DVec2 at;
    float radius;
    float energy;
    float core = 0;
    std::uint32_t chunks = 0;
    Norm norm = Norm::euclidean;
    Cause cause{};
};

SUNDER_API Status submit(World& world, const Blast& blast);

struct RayHit {
    PieceId piece;
    IslandId island;
    double distance;
    DVec2 at;
    DVec2 normal;
};

// Exact to the pixel. A list is valid until the world's next query.

SUNDER_API std::optional<RayHit> cast_ray(const World& world, DVec2 from, DVec2 direction, double range = 1000);
SUNDER_API std::span<const PieceId> overlap_circle(const World& world, DVec2 center, double radius);
SUNDER_API std::span<const PieceId> overlap_rectangle(const World& world, const Rectangle& rectangle);
SUNDER_API bool is_solid(const World& world, DVec2 point);

struct Motion {
    Pose pose{};
    DVec2 velocity{};  ///< m/s, of the centroid.
    double spin = 0;   ///< rad/s, counter-clockwise.
};

struct Body {
    double kilograms;
    DVec2 centroid;  ///< In the rest frame, as are `World::outlines` and `World::convex_polygons`.
    double inertia;  ///< kg m², about the centroid.
    Motion motion;
};

SUNDER_API Body body_of(const IslandInfo& island);
SUNDER_API void set_motion(World& world, IslandId body, const Motion& motion);

/// Pixels of a sprite's image, counted from its top left corner. After a fill they may lie outside it.
struct PixelRectangle {
    Int2 first;
    Int2 size;
};

/// Replaces `out` with rectangles around the pixels that a sprite has gained or lost on `ground` in the last step.
SUNDER_API void find_dirty_rectangles(const World& world, PartId sprite, Buffer<PixelRectangle>& out);

/// Replaces `out` with the substance of each pixel that a sprite has in an island, or 0, with the top row first.
SUNDER_API void read_pixels(const World& world, PartId sprite, IslandId island, const PixelRectangle& rectangle,
                            Buffer<std::uint8_t>& out);

}  // namespace sunder::flat
