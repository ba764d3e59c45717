#include "geometry/repair/repair.h"

#include "geometry/repair/stages.h"

namespace sunder {
namespace mending {
namespace {

u32 drop_doubles(Soup& soup, Buffer<Face>& faces) {
    mark_doubles(soup, faces);
    return drop_faces(faces, [](const Face& face) { return face.kind == FaceKind::copy; });
}

u32 drop_collapsed(Buffer<Face>& faces) {
    return drop_faces(faces, [](const Face& face) { return repeats_a_point(face.points); });
}

void sew(Soup& soup, Buffer<Face>& faces, double tolerance, RepairReport& report) {
    report.welded_vertices = join_open_points(soup, faces, tolerance);
    if (report.welded_vertices > 0) {
        report.degenerate_faces += drop_collapsed(faces);
        report.doubled_faces += drop_doubles(soup, faces);
    }
    report.t_junctions = split_t_junctions(soup, faces, tolerance);
    if (report.t_junctions > 0) {
        drop_collapsed(faces);
        report.doubled_faces += drop_doubles(soup, faces);
    }
}

void mend(Soup& soup, Buffer<Face>& faces, const PrepareDef& def, Shells& solids, RepairReport& report) {
    soup.all_points_used = false;
    report.doubled_faces = drop_doubles(soup, faces);
    if (def.weld_tolerance > 0) sew(soup, faces, def.weld_tolerance * soup.diagonal, report);
    Surfaces surfaces;
    surfaces.faces.swap(faces);
    orient(soup, surfaces);
    make_solids(soup, surfaces, def, solids, report);
}

u32 count_flipped(std::span<const Face> faces) {
    u32 count = 0;
    for (const Face& face : faces) {
        if (face.turned && is_from_input(face)) ++count;
    }
    return count;
}

Status run_stages(const MeshView& mesh, const PrepareDef& def, RepairedMesh& out, RepairReport& report) {
    report = {};
    Soup soup;
    Buffer<Face> faces;
    if (const Status status = weld(mesh, soup, faces); !status) return status;
    report.degenerate_faces = count_of(mesh.indices) / 3 - count_of(faces);

    Shells solids;
    const bool keep_closed = set_aside_solids(soup, faces, def.keep_closed, solids);
    if (!faces.empty()) mend(soup, faces, def, solids, report);
    if (solids.list.empty()) return {Error::empty, "the mesh has no triangle with area"};

    const Groups bodies = nest(soup, solids, keep_closed, report);
    report.shells = count_of(solids.list);
    report.flipped_faces = count_flipped(solids.faces);
    report.overlapping_shells = count_overlapping(soup, solids, bodies);
    if (def.count_self_crossings) report.self_crossing_shells = count_self_crossing(soup, solids);
    write_mesh(soup, solids, bodies, def.crease_cosine, out);
    return {};
}

}  // namespace
}  // namespace mending

Status repair(const MeshView& mesh, const PrepareDef& def, RepairedMesh& out, RepairReport& report) {
    if (const Status status = mending::validate(mesh, def); !status) return status;
    const Status status = mending::run_stages(mesh, def, out, report);
    if (status || report.welded_vertices == 0) return status;

    // Every face was narrower than the tolerance, so sewing left nothing.
    PrepareDef unsewn = def;
    unsewn.weld_tolerance = 0;
    return mending::run_stages(mesh, unsewn, out, report);
}

}  // namespace sunder
