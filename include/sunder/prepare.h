#pragma once

#include <cstdint>
#include <memory>

#include "sunder/mesh.h"
#include "sunder/status.h"

namespace sunder {

/// Lengths here are fractions of the diagonal of the mesh's bounds, so that one setting serves every scale.
struct PrepareDef {
    float weld_tolerance = 1e-5f;   ///< Open edges closer than this are sewn together.
    float sheet_thickness = 2e-3f;  ///< Given to surfaces that enclose no space, behind their front face.
    float crease_cosine = 0.77f;    ///< Missing normals are smooth where faces differ by a smaller angle; this is 40°.

    /// For the pieces of an earlier fracture. If the whole mesh is closed and has volume, no shell of it is turned,
    /// thickened or dropped as a copy, so its volume stays exactly as it is.
    bool keep_closed = false;

    /// Fills in RepairReport::self_crossing_shells, which takes several times as long as the rest. It changes no
    /// result.
    bool count_self_crossings = false;
};

/// What `prepare` found and mended.
struct RepairReport {
    std::uint32_t welded_vertices = 0;   ///< Moved onto a neighbour within the tolerance; equal ones do not count.
    std::uint32_t t_junctions = 0;       ///< Open edges split where others that run along them end.
    std::uint32_t degenerate_faces = 0;  ///< Dropped for having two equal corners, or no area and nothing to close.
    std::uint32_t doubled_faces = 0;     ///< Dropped because another face has the same corners.
    std::uint32_t flipped_faces = 0;     ///< Turned to face outward.
    std::uint32_t filled_holes = 0;
    std::uint32_t thickened_sheets = 0;
    std::uint32_t shells = 0;              ///< Closed surfaces after repair, cavities included.
    std::uint32_t cavities = 0;            ///< Shells that bound empty space inside another.
    std::uint32_t overlapping_shells = 0;  ///< Shells that reach into another. They are kept, and break as one.

    /// Shells that pass through themselves, and are kept so. Zero unless PrepareDef::count_self_crossings is set.
    std::uint32_t self_crossing_shells = 0;
};

struct PreparedData;

/// A closed, indexed solid, ready to be broken any number of times, by any number of threads at once.
class SUNDER_API PreparedMesh {
public:
    PreparedMesh();
    PreparedMesh(PreparedMesh&&) noexcept;
    PreparedMesh& operator=(PreparedMesh&&) noexcept;
    ~PreparedMesh();

    /// True until `prepare` has succeeded. Nothing else may be asked of an empty mesh.
    bool empty() const { return data_ == nullptr; }

    const RepairReport& report() const;

    /// The repaired mesh, relative to `origin()`. It always has normals, tangents, a first UV set and materials.
    MeshView mesh() const;

    /// Zero, unless the input lay so far from its origin that cutting it there would have lost precision.
    Vec3 origin() const;

    Box bounds() const;     ///< Relative to `origin()`.
    double volume() const;  ///< Cubic metres. Where shells overlap, the overlap counts once for each.

    const PreparedData& data() const { return *data_; }  ///< For the library's own use.

private:
    friend SUNDER_API Status prepare(const MeshView& mesh, const PrepareDef& def, PreparedMesh& out);
    std::unique_ptr<PreparedData> data_;
};

/// Turns any triangle soup into a solid: welds it, drops doubled and degenerate faces, turns faces outward, fills holes
/// and thickens sheets. It copies what it needs from `mesh`. On failure `out` is left as it was.
SUNDER_API Status prepare(const MeshView& mesh, const PrepareDef& def, PreparedMesh& out);

}  // namespace sunder
