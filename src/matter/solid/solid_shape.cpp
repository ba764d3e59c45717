#include "matter/solid/solid_shape.h"

#include "base/float_mode.h"
#include "geometry/mesh/mesh_fields.h"

// From a SolidDef to a shape.

namespace sunder {

void make_hulls(const PreparedMesh& prepared, Workspace& workspace, Colliders& out) {
    Pieces pieces;
    if (!fracture(prepared, {.pieces = 1}, workspace, pieces)) return;
    for (const Piece& piece : pieces.pieces) add_hulls(pieces, piece, out);
}

std::shared_ptr<Lump> whole_lump(const PreparedMesh& prepared, Workspace& workspace) {
    auto lump = share<Lump>();
    append_mesh(prepared.mesh(), prepared.origin(), lump->mesh);
    lump->finish();
    lump->weigh();

    // Worlds on other threads may share it, so its cache is filled now.
    make_hulls(prepared, workspace, lump->colliders);
    return lump;
}

Status make_shape(const SolidDef& def, Shape& out) {
    const FloatMode mode;
    if (!is_between(def.uv_density, 1e-20f, 1e20f))
        return {Error::malformed, "the UV density is not from 1e-20 to 1e20"};
    Mesh box;
    if (def.mesh.positions.empty()) {
        if (const Status status = check_box(def.box); !status) return status;
        add_box_sides(def.box, 0x3f, def.outside, def.uv_density, box);
    }
    const auto shape = share<SolidShape>();
    if (const Status status = prepare(box.positions.empty() ? def.mesh : box.view(), def.prepare, shape->prepared);
        !status) {
        return status;
    }
    Workspace workspace;
    const std::shared_ptr<const Lump> whole = whole_lump(shape->prepared, workspace);
    if (const Status status = check_box(whole->bounds); !status) return status;
    shape->tree.chunks.push_back({whole});
    shape->tree.finish();
    shape->look.inside = def.inside;
    shape->look.uv_density = def.uv_density;
    shape->look.cutouts.assign(def.cutouts);
    shape->name.assign(def.name);
    shape->bounds = whole->bounds;
    shape->hash = hash_fields('s', whole->mesh, def.inside, def.uv_density, shape->look.cutouts);
    out = Shape(shape);
    return {};
}

Status make_solid_again(const Mesh& mesh, const SolidLook& look, std::string_view name, Shape& out) {
    return make_shape(SolidDef{.name = name,
                               .mesh = mesh.view(),
                               .inside = look.inside,
                               .uv_density = look.uv_density,
                               .cutouts = look.cutouts,
                               .prepare = {.keep_closed = true}},
                      out);
}

Shape read_solid_shape(ByteReader& reader, std::string_view name) {
    Mesh mesh;
    SolidLook look;
    reader(mesh, look.inside, look.uv_density, look.cutouts);
    Shape shape;
    return reader.ok() && make_solid_again(mesh, look, name, shape) ? shape : Shape();
}

MaterialId SolidShape::highest_material() const {
    MaterialId highest = look.inside;
    for (const Chunk& chunk : tree.chunks) {
        for (const MaterialId material : chunk.lump->mesh.materials) highest = greater(highest, material);
    }
    return highest;
}

}  // namespace sunder
