#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "sunder/pattern.h"
#include "sunder/pieces.h"
#include "sunder/prepare.h"
#include "sunder/simd.h"
#include "sunder/status.h"
#include "sunder/tasks.h"

namespace sunder {

/// The look of cut faces. Their UVs are a flat projection in the mesh's frame, the same in every UV set.
struct InteriorDef {
    MaterialId material = 1;
    Vec4 color{1, 1, 1, 1};            ///< Their vertex colour, if the mesh has vertex colours.
    float uv_density = 1;              ///< UV units a metre.
    std::optional<Rectangle> atlas{};  ///< Keeps their UVs inside, lowering the density of all alike if need be.

    /// Materials with holes in their texture, such as leaves. A cut face that only these border takes their look from
    /// its rim, so that it does not show as a solid line through the holes.
    std::span<const MaterialId> cutouts{};
};

struct ColliderDef {
    bool enabled = true;
    std::uint32_t max_vertices = 64;  ///< Of one hull, from 8 to limits::hull_vertices.
    std::uint32_t max_hulls = 8;      ///< Of one piece.
    float concavity = 0.15f;          ///< Hulls are split until the air in them is under this fraction of the matter.
};

/// Points and planes are in the frame of the mesh that was given to `prepare`.
struct FractureDef {
    Pattern pattern = Pattern::voronoi;
    std::uint32_t pieces = 50;  ///< The number of cells. A concave mesh can give more pieces.
    std::uint64_t seed = 1;
    std::optional<DVec3> impact{};  ///< Pieces are small near this point and grow away from it.
    float impact_radius = 0;  ///< Metres: roughly how far the small pieces reach. 0 is 30% of the mesh's diagonal.

    /// Metres. If above 0, cells are made only this near to `impact`, and what lies beyond stays whole. Not for slices.
    float reach = 0;

    /// Metres. With `reach`, there are fewer cells if they would be smaller than this on average.
    float least_size = 0;

    std::span<const DVec3> sites{};   ///< If given, the Voronoi cells of these instead of a pattern.
    std::span<const Plane> planes{};  ///< If given, cuts along all of these instead of a pattern.

    /// A fragment under this fraction of the volume of a usual piece around it joins a neighbour, unless it is the
    /// largest in a cell of a pattern. Unset, it is 1e-6 for given sites and planes, whose every cut is meant. For a
    /// pattern it is 0.05, or more where that would give over one and a half times the pieces asked for, as on a coil.
    std::optional<float> sliver{};

    /// Roughens cut faces by this fraction of a usual piece's size, up to 0.5. The outside stays where it is.
    float noise = 0;

    /// The grain of splinters, the way up for bricks, or what radial spokes and cracks spread around. Zero lets the
    /// shape decide: its longest direction, Y, or its thinnest direction.
    DVec3 axis{};
    std::uint32_t clusters = 0;  ///< Of Pattern::clustered, up to 1,000. 0 suits the number of pieces.
    std::uint32_t spokes = 0;    ///< Of Pattern::radial, from 3 to 1,000. 0 suits the number of pieces.
    float stretch = 6;           ///< Of Pattern::splinter: how many times longer than wide, from 1 to 32.
    SliceDef slice{};
    BrickDef brick{};
    CrackDef crack{};
    InteriorDef interior{};
    ColliderDef colliders{};
};

/// Hears how far a long call has come, from 0 to 1. Called by worker 0 only.
struct Progress {
    void (*report)(void* context, float fraction) = nullptr;
    void* context = nullptr;
};

struct WorkspaceDef {
    TaskSystem* tasks = nullptr;  ///< Must outlive the workspace. Null keeps all work on the calling thread.
    Simd simd = Simd::best;
    Progress progress{};
};

struct WorkspaceData;

/// Scratch memory that is kept between fractures, so that a warm one allocates nothing. For one call at a time.
class SUNDER_API Workspace {
public:
    explicit Workspace(const WorkspaceDef& def = {});
    Workspace(Workspace&&) noexcept;
    Workspace& operator=(Workspace&&) noexcept;
    ~Workspace();

    WorkspaceData& data() { return *data_; }  ///< For the library's own use.

private:
    std::unique_ptr<WorkspaceData> data_;
};

/// Breaks `mesh` into closed pieces with mass, bonds and colliders. The same mesh and def give the same bits on every
/// platform, instruction set and number of workers. On failure `out` is left as it was.
SUNDER_API Status fracture(const PreparedMesh& mesh, const FractureDef& def, Workspace& workspace, Pieces& out);

}  // namespace sunder
