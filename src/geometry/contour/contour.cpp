#include "sunder/contour.h"

#include "base/float_mode.h"
#include "geometry/contour/field_mesher.h"
#include "geometry/contour/quad_mesher.h"
#include "geometry/fracture/workspace.h"

namespace sunder {
namespace {

struct ContourRoom {
    Buffer<u64> rows;
    contour::FieldMesher fields;
    contour::QuadMesher quads;
};

Status check(const ByteGrid& grid, i32 least_side) {
    if (largest(grid.size) > 64) return {Error::over_limit, "a grid has more than 64 values along an axis"};
    if (smallest(grid.size) < least_side) return {Error::empty, "a grid has no cells"};
    const auto count = static_cast<u32>(grid.size.x * grid.size.y * grid.size.z);
    return count == grid.values.size() ? Status{} : Status{Error::malformed, "a grid's values do not fit its size"};
}

}  // namespace

Status mesh_field(const FieldMeshDef& def, Workspace& workspace, Mesh& out) {
    const FloatMode mode;
    if (const Status status = check(def.samples, 4); !status) return status;
    if (!is_between(def.cell, 1e-6, 1e6)) return {Error::malformed, "a cell is not from 1e-6 to 1e6"};
    if (largest(abs(to_double(def.first))) > limits::grid_side)
        return {Error::over_limit, "a grid begins more than 8,000 cells from the origin"};
    ContourRoom& room = workspace.data().scratch.get<ContourRoom>();
    const contour::Field field{
        def.samples.values.data(), def.samples.size - Int3{2, 2, 2}, def.first, {}, {def.cell, def.cell, def.cell},
        def.is_interpolated};
    out.clear();
    contour::find_inside(field, room.rows);
    room.fields.begin(field, true, out);
    room.fields.add_surface({room.rows, field.size});
    return {};
}

Status mesh_voxels(const ByteGrid& voxels, Workspace& workspace, Buffer<Quad>& out) {
    if (const Status status = check(voxels, 1); !status) return status;
    ContourRoom& room = workspace.data().scratch.get<ContourRoom>();
    room.rows.resize(static_cast<u32>(voxels.size.y * voxels.size.z));
    contour::row_passes_for(voxels.size.x).find_solid(voxels.values.data(), voxels.size, room.rows.data());
    out.clear();
    room.quads.add({room.rows, voxels.size}, voxels.values.data(), nullptr, out);
    return {};
}

}  // namespace sunder
