#pragma once

#include "sunder/asset.h"

// Surfaces made of an artist's thick, flat meshes: walls in layers, and panes and boards. docs/assets.md is their
// manual.
//
// Such a mesh has two parallel faces, in any plane, and any outline with any openings. Bevels may take up a tenth of a
// face, and are made square.

namespace sunder {

/// A sheet, or a frame of studs.
struct Layer {
    Material material = drywall;

    /// Metres. Layers with 0 share what the others leave of the wall; if there are none, all are scaled to fill it.
    float thickness = 0;

    /// If above 0, it is a frame: upright studs at most this many metres apart, from 0.05 to 64, and a border along the
    /// outline and around each opening.
    float stud_spacing = 0;
    float stud_width = 0.045f;  ///< Metres, from 0.005 to 1.

    MaterialId face = 0;  ///< The render material of its faces inside the wall,
    MaterialId rim = 1;   ///< and that of its edges and cuts.
};

/// Common walls, from front to back. Copy one to give its layers render materials.
namespace layers {

inline constexpr Layer plasterboard{drywall, 0.0125f};
inline constexpr Layer studs{wood, 0, 0.4f};

inline constexpr std::array stud_wall{plasterboard, studs, plasterboard};
inline constexpr std::array timber_wall{Layer{wood, 0.02f}, studs, plasterboard};
inline constexpr std::array brick_veneer{Layer{brick, 0.1f}, studs, plasterboard};
inline constexpr std::array plastered_brick{plasterboard, Layer{brick}, plasterboard};

}  // namespace layers

struct WallDef {
    std::string_view name{};  ///< Its parts and their shapes get this, "/" and their number.
    MeshView mesh{};

    /// From 1 to 16, starting at the front: the face that looks most nearly along +X, +Y or +Z.
    std::span<const Layer> layers{};
    float uv_density = 1;  ///< UV units a metre, on all but the two outer faces.
};

/// Appends a surface for each layer to `out`. Together they have the mesh's outline and openings, and outer sheets keep
/// its UVs, colours and materials. On failure it leaves `out` as it was.
SUNDER_API Status add_layers(const WallDef& def, Asset& out);

/// A pane or a board, to be cut at run time as a surface.
struct PanelDef {
    std::string_view name{};  ///< As a wall's, if it has leaves.
    MeshView mesh{};
    Material material = glass;
    float thickness = 0.006f;  ///< Metres, for a mesh that is only one face. It goes behind that.
    MaterialId rim = 1;
    float uv_density = 1;

    /// If given, it is broken by this beforehand, into at most 1,000 leaves that are bonded along their edges.
    std::optional<FractureDef> leaves{};
};

/// Appends a surface, or one for each leaf, to `out`. Both faces keep their look. On failure it leaves `out` as it was.
SUNDER_API Status add_panel(const PanelDef& def, Workspace& workspace, Asset& out);

}  // namespace sunder
