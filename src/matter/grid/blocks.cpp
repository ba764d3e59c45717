#include "matter/grid/blocks.h"

#include "geometry/contour/quad_mesher.h"
#include "matter/grid/edit_job.h"

namespace sunder::cells {
namespace {

struct BlockRoom {
    contour::QuadMesher mesher;
    Buffer<Quad> quads;
    Buffer<Vec3> points;
    Buffer<Triangle> triangles;
    Buffer<Box> runs;
    Buffer<RaySpan> spans;
    Buffer<u64> rows;
    Buffer<CellBox> boxes;
};

Int3 widened(const std::array<u8, 3>& bytes) {
    return {bytes[0], bytes[1], bytes[2]};
}

/// Counter-clockwise seen from outside.
std::array<Vec3, 4> corners_of(const Form& form, Int3 first, const Quad& quad) {
    const u32 axis = quad.side / 2;
    const u32 is_high = quad.side % 2;
    const Int3 base = first + widened(quad.first) + unit_axis<i32>(axis) * static_cast<i32>(is_high);
    const Int3 u = times(unit_axis<i32>((axis + 2 - is_high) % 3), widened(quad.size));
    const Int3 v = times(unit_axis<i32>((axis + 1 + is_high) % 3), widened(quad.size));
    return {form.corner_at(base), form.corner_at(base + u), form.corner_at(base + u + v), form.corner_at(base + v)};
}

/// Calls `visit(index)` from `middle` up to `count` and then down to 0, each way for as long as it returns true.
template <class Visit>
void for_each_outward(i32 middle, i32 count, Visit visit) {
    for (i32 index = middle; index < count && visit(index);) ++index;
    for (i32 index = middle - 1; index >= 0 && visit(index);) --index;
}

}  // namespace

BoundedSurface Blocks::surface(u32 piece, SurfaceRoom& room) const {
    const Summary summary = store_.summary(piece);
    if (summary.is_full) return surface_of(summary.bounds, room.corners);
    BlockRoom& own = room.scratch.get<BlockRoom>();
    own.quads.clear();
    own.points.clear();
    own.triangles.clear();
    own.mesher.add(store_.clod(piece)->sites(form_), nullptr, nullptr, own.quads);
    for (const Quad& quad : own.quads) {
        const u32 first = count_of(own.points);
        own.points.append(corners_of(form_, form_.first_of(summary.brick), quad));
        own.triangles.push_back({first, first + 1, first + 2});
        own.triangles.push_back({first, first + 2, first + 3});
    }
    const Surface whole{own.points, own.triangles, summary.bounds};
    find_run_bounds(whole, own.runs);
    return {whole, own.runs};
}

std::span<const RaySpan> Blocks::trace(u32 piece, const Ray& ray, SurfaceRoom& room) const {
    Buffer<RaySpan>& spans = room.scratch.get<BlockRoom>().spans;
    spans.clear();
    const ClodStore::ClodPointer clod = store_.clod(piece);
    for (CellWalk walk(form_, store_.summary(piece).brick, ray); !walk.is_done(); walk.step()) {
        if (!clod->sites(form_).at(walk.cell)) continue;
        if (spans.empty() || spans.back().exit < walk.entry) spans.push_back({walk.entry, 0, walk.normal});
        spans.back().exit = walk.exit;
    }
    spans.erase_if([](const RaySpan& span) { return span.exit == span.entry; });
    return spans;
}

DVec3 Blocks::nearest(u32 piece, DVec3 point, SurfaceRoom&) const {
    const ClodStore::ClodPointer clod = store_.clod(piece);
    const Int3 first = form_.first_of(store_.summary(piece).brick);
    DVec3 nearest = center_of(bounds(piece));
    double least = std::numeric_limits<double>::max();
    const auto nearest_in = [&](Int3 low, Int3 high) {
        return max(form_.point_at(to_double(first + low)), min(point, form_.point_at(to_double(first + high))));
    };

    // Rows and layers are taken outward from the point, until one is farther than the best so far.
    const Int3 size = form_.size();
    const Int3 middle = max(min(floor_of(form_.place_of(point)) - first, size - all_axes(1)), {});
    const auto is_near = [&](Int3 low, Int3 high) { return length_squared(nearest_in(low, high) - point) < least; };
    for_each_outward(middle.z, size.z, [&](i32 z) {
        if (!is_near({0, 0, z}, {size.x, size.y, z + 1})) return false;
        for_each_outward(middle.y, size.y, [&](i32 y) {
            const u64 row = clod->sites(form_).row(y, z);
            if (row == 0) return true;
            if (!is_near({0, y, z}, {size.x, y + 1, z + 1})) return false;
            contour::for_each_run(row, [&](i32 start, i32 end) {
                const DVec3 own = nearest_in({start, y, z}, {end, y + 1, z + 1});
                if (length_squared(own - point) < least) nearest = own;
                least = lesser(least, length_squared(own - point));
            });
            return true;
        });
        return true;
    });
    return nearest;
}

void Blocks::read_cells(u32 piece, Int3 first, Int3 size, std::span<u8> out) const {
    const ClodStore::ClodPointer clod = store_.clod(piece);
    const CellBox held = form_.held_by(store_.summary(piece).brick);
    const contour::SampleGrid grid{{}, {}, size};
    contour::for_each_in(intersection(held, {first, floor_of(to_double(first) + to_double(size))}), [&](Int3 cell) {
        if (clod->sites(form_).at(cell - held.low))
            out[grid.index_of(cell - first)] = clod->values->substance_at(form_.index_of(cell - held.low));
    });
}

void Blocks::write_hulls(std::span<const u32> pieces, Workspace& workspace, Colliders& out) const {
    BlockRoom& own = scratch_of(workspace).get<BlockRoom>();
    own.boxes.clear();
    for (const u32 piece : pieces) {
        const Int3 first = form_.first_of(store_.summary(piece).brick);
        const u32 before = count_of(own.boxes);
        own.rows.assign(store_.clod(piece)->rows);
        contour::take_boxes(own.rows, form_.size(), own.boxes);
        for (CellBox& box : part_of(own.boxes, range_since(before, own.boxes)))
            box = {box.low + first, box.high + first};
    }
    add_box_hulls(own.boxes, out);
}

void Blocks::write_piece(u32 piece, std::span<const Seam> seams, bool is_bare, SurfaceRoom& room, Mesh& mesh) const {
    const Int3 brick = store_.summary(piece).brick;
    std::array<SideMask, 6> covered{};
    for (const Seam link : seams) {
        const u32 side = side_between(brick, store_.summary(link.other).brick);
        if (side != none) covered[side] = covered[side] | side_of_piece(link.other, side ^ 1);
    }
    const ClodStore::ClodPointer clod = store_.clod(piece);
    const Values& values = *clod->values;
    const bool is_plain = is_bare || values.substances.empty();
    BlockRoom& own = room.scratch.get<BlockRoom>();
    own.quads.clear();
    own.mesher.add(clod->sites(form_), is_plain ? nullptr : values.substances.data(), &covered, own.quads);
    for (const Quad& quad : own.quads) {
        const u32 first = count_of(mesh.positions);
        const std::array<Vec3, 4> corners = corners_of(form_, form_.first_of(brick), quad);
        mesh.positions.append(corners);
        mesh.indices.append(std::array{first, first + 1, first + 2, first, first + 2, first + 3});
        if (is_bare) continue;
        const u8 substance = is_plain ? values.substance : quad.value;
        const Vec3 normal = unit_axis<float>(quad.side / 2) * (quad.side % 2 == 1 ? 1.0f : -1.0f);
        const Vec3 tangent = perpendicular(normal);
        for (const Vec3 corner : corners) {
            mesh.normals.push_back(normal);
            add_look(Vec2{dot(tangent, corner), dot(cross(tangent, normal), corner)} * shape_.style.uv_density, tangent,
                     substance, mesh);
        }
        std::fill_n(mesh.materials.grow(2), 2, shape_.style.palette[substance].material);
    }
}

}  // namespace sunder::cells
