#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "sunder/pieces.h"
#include "sunder/prepare.h"
#include "sunder/simd.h"
#include "sunder/status.h"
#include "sunder/tasks.h"

namespace sunder {

enum class Pattern : std::uint8_t {
    voronoi,  ///< The cells around sites scattered through the matter.
    slice,    ///< Random planes, each of which parts one of the cells made so far.
};

/// The planes of Pattern::slice.
struct SliceDef {
    bool x = true, y = true, z = true;  ///< The axes that they may cut across; at least one.
    float tilt = 0.3f;                  ///< The greatest slope of a plane's normal against its axis; 0 is square on.
};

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

    /// Metres. If above 0, Voronoi cells are made only this near to `impact`, and what lies beyond them stays whole.
    float reach = 0;
    float least_size =
        0;  ///< Metres. With `reach`, there are fewer cells if they would be smaller than this on average.

    std::span<const DVec3> sites{};   ///< If given, the Voronoi cells of these instead of a pattern.
    std::span<const Plane> planes{};  ///< If given, cuts along all of these instead of a pattern.

    /// A fragment under this fraction of the volume of a usual piece around it joins a neighbour, unless it is the
    /// largest in a cell of a pattern. Unset, it is 1e-6 for given sites and planes, whose every cut is meant. For a
    /// pattern it is 0.05, or more where that would give over one and a half times the pieces asked for, as on a coil.
    std::optional<float> sliver{};

    SliceDef slice{};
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
class Workspace {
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
Status fracture(const PreparedMesh& mesh, const FractureDef& def, Workspace& workspace, Pieces& out);

}  // namespace sunder
