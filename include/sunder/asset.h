#pragma once

#include <string>
#include <vector>

#include "sunder/fracture.h"
#include "sunder/world.h"

// Things that are broken beforehand, and the files that hold them. docs/assets.md is their manual.

namespace sunder {

/// One level of a hierarchy of chunks.
struct LevelDef {
    FractureDef fracture{};  ///< Of each chunk of the level above. Each gets a seed of its own from this one.
    float threshold = 1;     ///< How many times the usual damage it takes to open such a chunk. From 0.001 to 1e6.
};

/// A chunk of the top level: a whole model, or one of the parts that an artist has split it into.
struct ChunkSource {
    MeshView mesh{};  ///< Any triangle soup.
    std::span<const LevelDef> levels{};
};

/// A look that a part has until it has taken `threshold` times the usual damage.
struct DamageState {
    MeshView mesh{};
    float threshold = 1;
};

struct BakeDef {
    std::string_view name{};
    std::span<const ChunkSource> sources{};

    /// It goes through these in order before it becomes `sources`. The first is the intact one.
    std::span<const DamageState> states{};

    /// Breaks each source once, by its last level, into as many pieces as all its levels make together, and groups
    /// those upward. Otherwise each level breaks the chunks of the one above.
    bool clusters_upward = false;

    /// The level whose chunks are the pieces of an intact part; the sources are level 0. With `states` it must be 0.
    std::uint32_t support_level = 0;

    bool holds_together = false;  ///< Sources that touch none of the others are bonded to the first all the same.
    bool leaves_break = false;  ///< The smallest chunks go on breaking at run time, and carves are exact, as in solids.
    float tolerance = 0.003f;   ///< Metres, from 1e-6 to 1. Faces of two sources this close are bonded.
    MaterialId inside = 1;      ///< These two are for the faces that are cut at run time.
    float uv_density = 1;
    PrepareDef prepare{};
};

/// Makes a structure whose pieces open into smaller ones where they are hit. On failure it leaves `out` as it was.
SUNDER_API Status bake(const BakeDef& def, Workspace& workspace, Shape& out);

/// What a baked shape holds.
struct BakeInfo {
    std::vector<std::uint32_t> chunks{};  ///< On each level, where a damage state counts as one.
    std::uint32_t states = 0;
    std::uint32_t support_level = 0;
    std::uint32_t pieces = 0;  ///< Of an intact part.
    std::uint32_t leaves = 0;
    std::uint32_t bonds = 0;   ///< Between leaves.
    std::uint32_t groups = 0;  ///< Of leaves that hold together. More than one, and some may fall at once.
    std::uint64_t hulls = 0;
    std::uint64_t triangles = 0;
    double volume = 0;  ///< m³, intact.
    bool leaves_break = false;
};

/// Nothing if the shape was not baked.
SUNDER_API std::optional<BakeInfo> describe(const Shape& shape);

/// What a tool or a game calls a part of an asset.
struct PartLabel {
    std::string name{};
    MaterialId first_material = 0;  ///< Where the MaterialId 0 of its shape is among the asset's render materials.
};

/// A prefab: parts of any kind that belong together, in a frame of their own. Any number of instances share its shapes.
/// sunder/kit.h scales, mirrors and nests them.
struct Asset {
    std::vector<PartDef> parts{};
    std::vector<Box> anchors{};
    std::vector<std::uint8_t> extra{};  ///< The game's own. The tool keeps render materials there.
    std::vector<PartLabel> labels{};    ///< Of the first so many parts; the others have the default.

    PartLabel label(std::size_t part) const { return part < labels.size() ? labels[part] : PartLabel{}; }
};

/// Replaces `out` with the bytes of a `.sunder` file. A shape that several parts share is stored once.
SUNDER_API Status write_asset(const Asset& asset, Buffer<std::uint8_t>& out);

/// Checks every count and index, and on failure leaves `out` as it was. Shape i is named `name`, "#" and i.
SUNDER_API Status read_asset(std::span<const std::uint8_t> bytes, std::string_view name, Asset& out);

/// Its parts and anchors as they stand in an outer frame. An anchor becomes the box around its turned self.
SUNDER_API Asset placed(const Asset& asset, const Transform& placement);

/// Refuses what a world would, and an asset with no parts.
SUNDER_API Status check(const Asset& asset);

/// Adds its anchors and parts, and returns the first part; the others follow on. Returns 0, and adds nothing, if the
/// world would refuse any.
SUNDER_API PartId add_instance(World& world, const Asset& asset, const Transform& placement = {});

}  // namespace sunder
