#include <algorithm>

#include "base/float_mode.h"
#include "matter/grid/grid_shape.h"
#include "matter/matter.h"

// From the definitions of sunder/volume.h to shapes.

namespace sunder {
namespace {

using cells::all_axes;
using cells::floor_of;
using cells::Form;
using cells::ShapeBuilder;
using contour::CellBox;

Status check_cell(float cell) {
    return is_between(cell, 0.001f, 100) ? Status{} : Status{Error::malformed, "a cell is not from 0.001 to 100 m"};
}

Status check_cells(const Form& form) {
    const DVec3 size = to_double(form.extent);
    if (size.x * size.y * size.z > limits::mesh_cells)
        return {Error::over_limit, "a mesh's bounds hold more than 134,217,728 cells"};
    return ShapeBuilder::check(form);
}

Box bounds_of(const PreparedMesh& mesh) {
    return {mesh.bounds().min + mesh.origin(), mesh.bounds().max + mesh.origin()};
}

contour::SampleGrid samples_of(const Form& form, const PreparedMesh& mesh) {
    return {form.point_at(form.site_shift()) - to_double(mesh.origin()), to_double(form.cell),
            form.extent + all_axes(form.apron())};
}

Status check_heights(const TerrainDef& def) {
    const Heightmap& map = def.heightmap;
    if (def.strata.size() > 256) return {Error::over_limit, "a terrain has more than 256 strata"};
    float depth = 0;
    for (const Stratum stratum : def.strata) {
        if (!is_between(stratum.depth, depth, limits::world_coordinate))
            return {Error::malformed, "the depths of strata do not rise from 0"};
        depth = stratum.depth;
    }
    if (map.bytes.empty() && map.words.empty() && map.size == Int2{}) return {};
    if (greater(map.size.x, map.size.y) > limits::sprite_side)
        return {Error::over_limit, "a heightmap has more than 16,384 heights a side"};
    const bool fits = map.size.x > 0 && map.size.y > 0 && (map.bytes.empty() || map.words.empty()) &&
                      map.bytes.size() + map.words.size() == static_cast<u32>(map.size.x * map.size.y);
    return fits ? Status{} : Status{Error::malformed, "a heightmap's heights do not fit its size"};
}

Form form_of_terrain(const Box& box, const TerrainDef& def) {
    return {cells::Kind::terrain, box.min - Vec3{def.cell, 0, def.cell}, Vec3{def.cell, def.cell, def.cell},
            cells::extent_of_terrain(size_of(box) * (1.0 / def.cell)), def.is_interpolated};
}

/// A sample just above the bottom stands in for that on it, which the mesh only touches.
Status sample_terrain(const TerrainDef& def, Form& form, cells::SourcePointer& source) {
    PreparedMesh mesh;
    if (const Status status = prepare(def.mesh, {}, mesh); !status) return status;
    form = form_of_terrain(bounds_of(mesh), def);
    if (const Status status = check_cells(form); !status) return status;
    contour::SampleGrid grid = samples_of(form, mesh);
    grid.origin += grid.cell * 1e-3;
    Buffer<u8> levels;
    sample_levels(mesh.mesh(), grid, levels);
    source = cells::source_of_levels(grid, levels);
    return {};
}

/// `write_row(first, row)` gives the substances of the cells along X from `first` on.
template <class WriteRow>
void add_rows(const Form& form, ShapeBuilder& builder, WriteRow write_row) {
    std::array<u8, 4096> substances;
    contour::for_each_in(form.bricks_over({{}, form.extent}), [&](Int3 brick) {
        const CellBox box = intersection(form.held_by(brick), {{}, form.extent});
        substances.fill(0);
        contour::for_each_in({box.low, {box.low.x + 1, box.high.y, box.high.z}}, [&](Int3 first) {
            write_row(first, std::span(substances).subspan(form.index_of(first - box.low), box.high.x - box.low.x));
        });
        builder.add_blocks(brick, substances);
    });
}

/// Without `values`, all are of substance 1.
Status make_dense(const Form& form, const cells::Style& style, std::span<const u8> values, std::string_view name,
                  Shape& out) {
    if (const Status status = ShapeBuilder::check(form); !status) return status;
    const contour::SampleGrid grid{{}, {}, form.extent};
    if (!values.empty() && values.size() != grid.count())
        return {Error::malformed, "a grid's cells do not fit its size"};
    ShapeBuilder builder(form, style);
    add_rows(form, builder, [&](Int3 first, std::span<u8> row) {
        if (values.empty()) return std::fill(row.begin(), row.end(), u8{1});
        if (form.kind == cells::Kind::sprite) first.y = form.extent.y - 1 - first.y;
        std::copy_n(&values[grid.index_of(first)], row.size(), row.begin());
    });
    return builder.finish(name, out);
}

Status make_sparse(Form form, const cells::Style& style, const VoxelDef& def, Shape& out) {
    if (def.voxels.size() > limits::mesh_cells) return {Error::over_limit, "there are more than 134,217,728 voxels"};
    CellBox box{def.voxels[0].place, def.voxels[0].place};
    for (const Voxel& voxel : def.voxels) box = {min(box.low, voxel.place), max(box.high, voxel.place)};
    if (largest(max(abs(to_double(box.low)), abs(to_double(box.high)))) > limits::grid_side)
        return {Error::over_limit, "a voxel is more than 8,000 cells from the origin"};
    form.origin = to_float(form.point_at(to_double(box.low)));
    form.extent = box.high - box.low + all_axes(1);
    if (const Status status = ShapeBuilder::check(form); !status) return status;

    const Int3 counts = form.bricks_over({{}, form.extent}).high;
    Groups by_brick;
    by_brick.build(count_of(def.voxels), counts.x * counts.y * counts.z, [&](u32 index) {
        const Int3 place = def.voxels[index].place - box.low;
        return static_cast<u32>((place.z / 16 * counts.y + place.y / 16) * counts.x + place.x / 16);
    });
    ShapeBuilder builder(form, style);
    std::array<u8, 4096> substances;
    u32 group = 0;
    contour::for_each_in({{}, counts}, [&](Int3 brick) {
        const std::span<const u32> members = by_brick[group++];
        if (members.empty()) return;
        substances.fill(0);
        for (const u32 index : members)
            substances[form.index_of(def.voxels[index].place - box.low - brick * 16)] = def.voxels[index].substance;
        builder.add_blocks(brick, substances);
    });
    return builder.finish(def.name, out);
}

/// Whole cells from the low corner of a box. `slack` is the share of a cell beyond which another is added.
void fit(Form& form, const Box& box, double slack) {
    form.origin = box.min;
    form.extent = max(floor_of(size_of(box) * (1.0 / form.cell.x) + DVec3{1, 1, 1} * (1 - slack)), all_axes(1));
}

Status voxelise(Form form, const cells::Style& style, const VoxelDef& def, Shape& out) {
    PreparedMesh mesh;
    if (const Status status = prepare(def.mesh, {}, mesh); !status) return status;
    fit(form, bounds_of(mesh), 0.01);
    if (const Status status = check_cells(form); !status) return status;
    Buffer<u8> substances;
    sample_materials(mesh.mesh(), samples_of(form, mesh), def.keeps_thin_parts, substances);
    return make_dense(form, style, substances, def.name, out);
}

}  // namespace

Status make_shape(const TerrainDef& def, Shape& out) {
    const FloatMode mode;
    cells::Style style{.uv_density = def.uv_density};
    const bool is_mesh = !def.mesh.positions.empty();
    for (const Status status : {check_cell(def.cell), style.set_palette(def.palette), check_heights(def),
                                is_mesh ? Status{} : check_box(def.box)}) {
        if (!status) return status;
    }
    Form form;
    cells::SourcePointer source;
    if (is_mesh) {
        if (const Status status = sample_terrain(def, form, source); !status) return status;
    } else {
        if (smallest(size_of(def.box)) < def.cell) return {Error::empty, "a terrain is smaller than its cell"};
        form = form_of_terrain(def.box, def);
        if (const Status status = ShapeBuilder::check(form); !status) return status;
        source = def.generator != nullptr ? cells::source_of_generator(def) : cells::source_of_heights(def);
    }
    ShapeBuilder builder(form, style);
    builder.add_terrain(std::move(source));
    return builder.finish(def.name, out);
}

Status make_shape(const VoxelDef& def, Shape& out) {
    const FloatMode mode;
    cells::Style style{.uv_density = def.uv_density};
    for (const Status status : {check_cell(def.cell), style.set_palette(def.palette)}) {
        if (!status) return status;
    }
    Form form{cells::Kind::voxels, def.origin, {def.cell, def.cell, def.cell}, def.size};
    if (!def.cells.empty()) return make_dense(form, style, def.cells, def.name, out);
    if (!def.voxels.empty()) return make_sparse(form, style, def, out);
    if (!def.mesh.positions.empty()) return voxelise(form, style, def, out);
    if (const Status status = check_box(def.box); !status) return status;
    fit(form, def.box, 0.5);
    return make_dense(form, style, {}, def.name, out);
}

Status make_shape(const SpriteDef& def, Shape& out) {
    const FloatMode mode;
    cells::Style style{.front = def.front, .rim = def.rim, .collider_tolerance = def.collider_tolerance};
    if (const Status status = style.set_palette(def.palette); !status) return status;
    const Form form{cells::Kind::sprite, {}, {def.cell, def.cell, def.thickness}, {def.size.x, def.size.y, 1}};
    return make_dense(form, style, def.pixels, def.name, out);
}

}  // namespace sunder
