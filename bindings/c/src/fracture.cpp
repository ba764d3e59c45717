#include "call.h"

using namespace sunder;
using namespace sunder::c;

sunder_status sunder_prepared_mesh_create(const sunder_mesh* mesh, const sunder_prepare_def* def,
                                          sunder_prepared_mesh* out) {
    return Call(__func__).make(out, prepare, mesh, def);
}

sunder_status sunder_prepared_mesh_destroy(sunder_prepared_mesh prepared) {
    return Call(__func__).destroy(prepared);
}

sunder_status sunder_prepared_mesh_get_report(sunder_prepared_mesh prepared, const sunder_repair_report** out) {
    return Call(__func__).ask(out, &PreparedMesh::report, prepared);
}

sunder_status sunder_prepared_mesh_get_mesh(sunder_prepared_mesh prepared, const sunder_mesh** out) {
    return Call(__func__).ask(out, &PreparedMesh::mesh, prepared);
}

sunder_status sunder_prepared_mesh_get_origin(sunder_prepared_mesh prepared, sunder_vec3* out) {
    return Call(__func__).ask(out, &PreparedMesh::origin, prepared);
}

sunder_status sunder_prepared_mesh_get_bounds(sunder_prepared_mesh prepared, sunder_box* out) {
    return Call(__func__).ask(out, &PreparedMesh::bounds, prepared);
}

sunder_status sunder_prepared_mesh_get_volume(sunder_prepared_mesh prepared, double* out) {
    return Call(__func__).ask(out, &PreparedMesh::volume, prepared);
}

sunder_status sunder_workspace_create(const sunder_workspace_def* def, sunder_workspace* out) {
    return Call(__func__).create(
        out, [](const WorkspaceDef& native) { return hold<Workshop>(native); }, def);
}

sunder_status sunder_workspace_destroy(sunder_workspace workspace) {
    return Call(__func__).destroy(workspace);
}

sunder_status sunder_workspace_fracture(sunder_workspace workspace, sunder_prepared_mesh prepared,
                                        const sunder_fracture_def* def, const sunder_pieces** out) {
    Call call(__func__);
    const auto work = [&](Workshop& self, const PreparedMesh& mesh, const FractureDef& native) -> const Pieces& {
        call.check(fracture(mesh, native, self, self.pieces));
        return self.pieces;
    };
    return call.ask(out, work, workspace, prepared, def);
}

sunder_status sunder_workspace_get_piece_mesh(sunder_workspace workspace, uint32_t piece, const sunder_mesh** out) {
    Call call(__func__);
    const auto work = [&](Workshop& self) {
        return call.require(piece < self.pieces.pieces.size(), "there is no such piece") ? self.pieces.mesh(piece)
                                                                                         : MeshView{};
    };
    return call.ask(out, work, workspace);
}

sunder_status sunder_workspace_get_hull(sunder_workspace workspace, uint32_t hull, sunder_hull_view* out) {
    Call call(__func__);
    const auto work = [&](Workshop& self) {
        return call.require(hull < self.pieces.hulls.size(), "there is no such hull") ? self.pieces.hull(hull)
                                                                                      : HullView{};
    };
    return call.ask(out, work, workspace);
}

sunder_status sunder_workspace_get_hash(sunder_workspace workspace, uint64_t* out) {
    return Call(__func__).ask(
        out, [](Workshop& self) { return hash(self.pieces); }, workspace);
}

sunder_status sunder_workspace_mesh_field(sunder_workspace workspace, const sunder_field_mesh_def* def,
                                          const sunder_mesh** out) {
    Call call(__func__);
    const auto work = [&](Workshop& self, const FieldMeshDef& native) {
        call.check(mesh_field(native, self, self.field));
        return self.field.view();
    };
    return call.ask(out, work, workspace, def);
}

sunder_status sunder_workspace_mesh_voxels(sunder_workspace workspace, sunder_byte_grid voxels, sunder_quad_span* out) {
    Call call(__func__);
    const auto work = [&](Workshop& self, const ByteGrid& grid) {
        Buffer<Quad> quads;
        call.check(mesh_voxels(grid, self, quads));
        return quads;
    };
    return call.ask(out, work, workspace, voxels);
}
