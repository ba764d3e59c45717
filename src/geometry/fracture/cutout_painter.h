#pragma once

#include "base/index_table.h"
#include "base/range.h"

namespace sunder {

/// Gives the cut faces that only cutout materials border the look of their rim (see InteriorDef::cutouts). It keeps its
/// memory between calls.
class CutoutPainter {
public:
    struct CutFace {
        Range vertices;
        Range triangles;
    };

    /// `faces` are those of `piece`, in the order in which they stand in `mesh`.
    void paint(std::span<const MaterialId> cutouts, const Piece& piece, std::span<const CutFace> faces, Mesh& mesh);

private:
    /// What the outside has at one position.
    struct Rim {
        u32 vertex;
        MaterialId material;
        bool is_cutout;  ///< All the triangles there are.
    };

    u32& rim_at(const Mesh& mesh, u32 vertex);
    void paint_face(const CutFace& face, Mesh& mesh);

    Buffer<Rim> rims_;
    IndexTable table_;
};

}  // namespace sunder
