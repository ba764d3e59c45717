#pragma once

#include <map>

#include "sunder/asset.h"

// Houses from kits: assets that are scaled, mirrored, nested and stood on the game's ground. docs/kits.md is their
// manual.

namespace sunder {

/// How one asset stands in another, or in a world.
struct Placing {
    Transform transform{};

    /// Along the asset's own axes, before `transform`. Each is from 0.001 to 1,000 in size, and a negative one mirrors.
    Vec3 scale{1, 1, 1};

    /// Metres, up to 1, for modules that do not quite meet. Each part's becomes at least this, unless that would undo a
    /// bond within the asset: a contact narrower than twice the gap is none, so a thin pane and its frame keep theirs.
    float contact_gap = 0;

    PartLabel label{};  ///< Its name and "/" go before those of the parts, and its first material is added to theirs.
};

/// Places assets, and keeps the scaled and mirrored shapes that it makes for them, so that each is made once however
/// many instances there are. Such a shape is named after its original and its scale. For one thread at a time.
class SUNDER_API Kit {
public:
    /// Appends the parts, labels and anchors of `module` to `house`. On failure it leaves `house` as it was.
    Status place(const Asset& module, const Placing& placing, Asset& house);

    /// As the function of that name.
    PartId add_instance(World& world, const Asset& asset, const Placing& placing);

private:
    struct Variant {
        Shape original;  ///< Held, so that no other shape takes its address.
        Shape shape;
    };

    Status scale_part(Vec3 scale, PartDef& part);
    void widen_gaps(const Placing& placing, Asset& scaled);

    std::map<std::pair<const ShapeData*, std::uint64_t>, Variant> variants_;
    std::map<std::uint64_t, std::vector<float>> gaps_;  ///< What `widen_gaps` chose, by a hash of its input.
};

/// The game's own ground, in the frame of the parts that stand on it.
struct GroundDef {
    MeshView mesh{};    ///< Only its triangles that face up count. It need not be closed.
    float gap = 0.02f;  ///< Metres, up to 1. An underside this far above the ground stands on it.
    float depth = 1;    ///< Metres, from 0.001 to 1,000. What is deeper than this is taken to be on a floor below.

    /// Metres, from 0.01 to 100. On a slope the anchors are steps of this length.
    float step = 0.25f;
};

/// Appends anchors that hold the parts just where they touch the ground or are sunk in it. Loose parts get none.
SUNDER_API Status find_anchors(std::span<const PartDef> parts, const GroundDef& def, std::vector<Box>& anchors);

/// A part that is not loose, and has matter that no anchor holds.
struct Floating {
    PartId part;
    double volume;   ///< m³, of that matter.
    double share;    ///< Of the part's volume.
    DVec3 centroid;  ///< Of that matter, in the rest frame.
};

/// In the order of their ids. Ask it of a world that has just been built, to find modules that do not meet.
SUNDER_API std::vector<Floating> find_floating(const World& world);

}  // namespace sunder
