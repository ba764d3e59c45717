#pragma once

#include "matter/solid/chunk_tree.h"

namespace sunder {

class SolidShape final : public ShapeData {
public:
    std::unique_ptr<Matter> make_matter() const override;
    std::optional<BakeInfo> describe() const override;
    std::string_view kind_name() const override { return is_baked() ? "structure" : "solid"; }
    MaterialId highest_material() const override;
    Status write(ByteWriter& writer) const override;
    Status stretch(const Stretch& map, std::string_view own_name, Shape& out) const override;

    /// Fills in the bounds and the hash of a baked shape, whose tree is finished.
    Status seal(std::string_view own_name);

    ChunkTree tree;
    SolidLook look;
    PreparedMesh prepared;  ///< Of its one chunk. Empty if it was baked.
    bool leaves_break = true;

    bool is_baked() const { return prepared.empty(); }
};

/// A solid that is broken at run time, from the closed mesh of another.
Status make_solid_again(const Mesh& mesh, const SolidLook& look, std::string_view name, Shape& out);

/// A lump of all of a prepared mesh, with hulls.
std::shared_ptr<Lump> whole_lump(const PreparedMesh& prepared, Workspace& workspace);

void make_hulls(const PreparedMesh& prepared, Workspace& workspace, Colliders& out);

}  // namespace sunder
