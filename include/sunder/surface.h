#pragma once

#include "sunder/cutter.h"
#include "sunder/world.h"

// The surface kind: walls, floors, hatches and windows, which are cut in their own plane. docs/surfaces.md is its
// manual.

namespace sunder {

/// A flat picture on a face, such as a poster. It is cut with the surface and travels with its fragments.
struct Decal {
    Rectangle place;
    Rectangle uvs{{0, 0}, {1, 1}};  ///< `uvs.min` is at the top left, for one who faces it.
    MaterialId material = 0;
    bool is_on_back = false;
};

/// Something that sticks out, such as a nail or a hook. It is never cut: it follows the matter at `at`, and goes with
/// it.
struct Fitting {
    Vec2 at;
    MeshView mesh;  ///< In the shape's frame.
};

/// A sheet that lies in XY, from its back at z = 0 to its front at z = `thickness`.
struct SurfaceDef {
    std::string_view name{};

    /// The first ring less all the others, in metres; at most 64 m across. Rings may wind either way, touch and cross.
    std::span<const Ring> outline{};

    /// Without an outline: an artist's flat mesh, in any plane. It becomes the front, with its UVs and materials, and
    /// the thickness goes behind it. The shape has the mesh's frame.
    MeshView mesh{};

    /// With a mesh: triangles that face the other way, whose UVs and materials the back takes, seen straight through.
    MeshView back_mesh{};

    float thickness = 0.012f;  ///< Metres, from 0.0001 to 10.

    /// If not 0, an outline is bent around an axis along Y that lies this far behind its back at x = 0. One that goes
    /// all the way round, to within a centimetre, closes into a tube.
    float bend_radius = 0;

    /// Render materials. With a mesh, the front has the mesh's, and so has the back unless `back` is given.
    MaterialId front = 0;
    std::optional<MaterialId> back{};
    MaterialId rim = 1;  ///< Also of the decorations that its material spawns.

    float uv_density = 1;    ///< UV units a metre, on an outline's faces and on every rim.
    Vec2 u_direction{1, 0};  ///< Of an outline's texture, and so of its grain or its courses.

    const Motif* motif = nullptr;          ///< It is copied.
    const CustomCutter* cutter = nullptr;  ///< It must outlive the shape.
    std::span<const Decal> decals{};
    std::span<const Fitting> fittings{};

    /// Only `create_surface` reads these.
    Material material = drywall;
    Transform placement{};
};

/// On failure it leaves `out` as it was.
SUNDER_API Status make_shape(const SurfaceDef& def, Shape& out);

/// `make_shape` and `World::add_part` in one. Returns 0 if either refuses.
SUNDER_API PartId create_surface(World& world, const SurfaceDef& def);

}  // namespace sunder
