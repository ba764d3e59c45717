#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "io/scene/wardrobe.h"
#include "sunder/part.h"
#include "sunder/stress.h"
#include "sunder/volume.h"

// What a scene file says, before any file that it names is opened. docs/scenes.md gives the format.

namespace sunder::io {

namespace scene_limits {
inline constexpr std::uint32_t bytes = 256 << 20;
inline constexpr std::uint32_t materials = 1'000;
inline constexpr std::uint32_t anchors = 10'000;
inline constexpr std::uint32_t parts = 100'000;
inline constexpr std::uint32_t nesting = 16;
inline constexpr std::uint32_t set_pieces = 1'000;
inline constexpr std::uint32_t events = 1'000'000;
inline constexpr std::uint32_t tick = 1'000'000;
}  // namespace scene_limits

/// Colours are linear. Files are as written in the scene.
struct ScriptMaterial {
    sunder::Material physical;
    Vec3 color;  ///< Of boxes, blocks and outlines.
    StockTexture stock_texture{};
    std::optional<Vec3> rim_color{};  ///< Of cut faces; otherwise they have `color`.
    std::string texture{};            ///< An image that takes the place of `color` and `stock_texture`.
};

using Rings = std::vector<std::vector<Vec2>>;

/// Views of `rings`, as the runtime takes them.
inline std::vector<Ring> views_of(const Rings& rings) {
    return {rings.begin(), rings.end()};
}

struct ScriptDecal {
    Rectangle place;
    bool is_on_back = false;
    std::string image{};  ///< If empty, it has `color`.
    Vec3 color{};
};

struct ScriptFitting {
    Vec2 at;
    std::string model{};  ///< If empty, it is `box`. Either is relative to `at` on the front.
    Box box{};
    Vec3 color{0.2f, 0.2f, 0.2f};
};

struct ScriptSurface {
    Rings outline;
    float thickness = 0;
    float bend_radius = 0;
    float uv_density = 1;
    Vec2 u_direction{1, 0};
    std::string motif;
    std::vector<ScriptDecal> decals;
    std::vector<ScriptFitting> fittings;
};

/// It has its own `color`, or the look of a `material`, or neither.
struct ScriptSubstance {
    float health = 1;
    std::optional<Vec3> color{};
    std::string material{};
};

/// Terrain, voxels or a sprite.
struct ScriptGrid {
    enum class Kind : std::uint8_t { terrain, voxels, sprite };

    Kind kind = Kind::terrain;
    std::string image;       ///< A heightmap over the part's `box`, or a sprite's pixels.
    std::string substances;  ///< Of a sprite: a grey image, or empty.
    float cell = 0;
    float thickness = SpriteDef{}.thickness;
    float collider_tolerance = SpriteDef{}.collider_tolerance;
    float uv_density = 1;
    bool is_interpolated = true;
    bool keeps_thin_parts = true;
    std::map<std::uint8_t, ScriptSubstance> palette;
    std::vector<Stratum> strata;
};

struct ScriptPart {
    std::string name;
    std::string place;     ///< In the file, such as `parts[2]`.
    std::string material;  ///< A key of Script::materials.
    PartDef def;           ///< Without its shape.
    Vec3 scale{1, 1, 1};
    bool names_material = false;
    bool brings_anchors = true;
    bool is_added_later = false;

    /// A prefab has an `asset`, and a structure that or `blocks`. The others have a `model`, as written in the file, or
    /// else an outline, an image or `box`.
    std::vector<Box> blocks;
    std::string asset;
    std::optional<ScriptSurface> surface;
    std::optional<ScriptGrid> grid;
    std::string model;
    Box box{};
};

struct ScriptSetPiece {
    std::string name;
    std::string place;
    std::string file;
    Transform placement;
};

struct ScriptGround {
    std::string model;
    std::string material;  ///< Whose look it has in place of the model's; or empty.
    float gap = 0.02f;
};

/// A Cutout that owns its rings.
struct Prism {
    Rings rings;
    Cutout cutout;  ///< Without them.
};

/// A ConvexCarve that owns its lists.
struct Convex {
    std::vector<Plane> planes;
    std::vector<Vec3> points;
    Transform placement;

    ConvexCarve view() const { return {planes, points, placement}; }
};

/// A Fill that owns its rings.
struct Filling {
    Rings rings;
    Fill fill;                          ///< Without them, and without its part.
    std::optional<std::size_t> part{};  ///< An index into Script::parts.
};

/// These two hold an index into Script::parts.
struct AddPart {
    std::size_t part;
};

struct RemovePart {
    std::size_t part;
};

struct Trigger {
    std::size_t set_piece;  ///< An index into Script::set_pieces.
};

/// It takes the place of the last of its name.
struct SetLoad {
    std::uint32_t name;  ///< Numbered in the order of their first use.
    std::optional<Load> load;
};

using Action =
    std::variant<Bullet, Blast, Impact, Slice, Carve, Prism, Convex, Filling, AddPart, RemovePart, Trigger, SetLoad>;

struct ScriptEvent {
    std::uint32_t tick;
    std::uint32_t number;  ///< Its place in the file's list.
    Action action;
};

using ScriptMaterials = std::map<std::string, ScriptMaterial>;

struct Script {
    float contact_gap = 1e-4f;
    bool is_flat = false;  ///< Its bodies move in the XY plane.
    StressMode stress = StressMode::as_authored;
    ScriptMaterials materials;  ///< The presets too.
    std::vector<Box> anchors;
    std::optional<ScriptGround> ground;
    std::vector<ScriptSetPiece> set_pieces;
    std::vector<ScriptPart> parts;    ///< Those that events add come last.
    std::vector<ScriptEvent> events;  ///< By tick, then by number.
};

/// Throws BadInput, which names the place.
Script parse_script(std::string_view text);

}  // namespace sunder::io
