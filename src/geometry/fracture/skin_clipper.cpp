#include "geometry/fracture/skin_clipper.h"

namespace sunder {
namespace {

constexpr u32 side_count = TriangleClipper::side_count;

/// Grid units along an edge. A cut this near to an end is put on it, which undoes the points' inward nudge where a
/// plane passes through them.
constexpr double snap_distance = 128;

void extend_with_none(Buffer<u32>& map, u32 count) {
    while (map.size() < count) map.push_back(none);
}

}  // namespace

void SkinClipper::clip(const Kernels& kernels, const PreparedData& mesh, const Polytope& cell,
                       std::span<const Polytope::HalfEdge> face_edges, CellMesh& out) {
    mesh_ = &mesh;
    cell_ = &cell;
    out_ = &out;
    planes_.clear();
    plane_faces_.clear();
    for (u32 index = 0; index < face_edges.size(); ++index) {
        const Polytope::Face& face = cell.faces()[index];
        if (face_edges[index] == none || face.source.kind == FaceSource::Kind::bounds) continue;
        planes_.push_back(to_float_plane(face.normal, face.offset));
        plane_faces_.push_back(index);
    }
    query_.run(kernels, mesh, planes_);

    extend_with_none(vertex_copies_, count_of(mesh.vertex_points));
    extend_with_none(point_copies_, mesh.point_count);
    SkinTriangle* whole = out.skin_triangles.grow(query_.inside.size());
    for (const u32 triangle : query_.inside) {
        const Triangle vertices = mesh.vertices_of(triangle);
        for (u32 k = 0; k < 3; ++k) whole->vertices[k] = copy_vertex(vertices[k], mesh.triangle_bodies[triangle]);
        whole++->source = triangle;
    }

    // A plane crosses two sides of a triangle at most, and each side belongs to two triangles at least.
    edge_cuts_.clear();
    edge_table_.reset(lesser(count_of(query_.straddled), 3 * count_of(query_.straddlers)));
    for (const TriangleQuery::Straddler& straddler : query_.straddlers) {
        clip_triangle(straddler.triangle, part_of(query_.straddled, straddler.planes));
    }
    forget_copies();
}

void SkinClipper::clip_triangle(u32 triangle, std::span<const u32> planes) {
    grid_corners_ = mesh_->grid_corners(triangle);
    polygon_.begin();
    for (const u32 plane : planes) {
        const u32 face = plane_faces_[plane];
        if (!polygon_.clip(line_of(cell_->faces()[face].plane, face, grid_corners_))) return;
    }
    write_polygon(triangle);
}

void SkinClipper::write_polygon(u32 triangle) {
    const u32 body = mesh_->triangle_bodies[triangle];
    const u32 count = count_of(polygon_.corners());
    polygon_vertices_.resize(count + 1);
    for (u32 i = 0; i < count; ++i) {
        const Corner& corner = polygon_.corners()[i];
        const u32 low = lesser(corner.in, corner.out);
        const u32 high = greater(corner.in, corner.out);
        if (high < side_count) {
            polygon_vertices_[i] = copy_vertex(mesh_->mesh.indices[3 * triangle + (3 - low - high)], body);
        } else {
            polygon_vertices_[i] =
                low < side_count ? cut_edge(triangle, low, polygon_.line(high)) : pierce(triangle, corner);
        }
    }
    polygon_vertices_[count] = polygon_vertices_[0];

    const u32* vertices = polygon_vertices_.data();
    const auto point = [&](u32 i) { return out_->skin_vertices[vertices[i]].point; };
    for (u32 i = 0; i < count; ++i) {
        const u32 line = polygon_.corners()[i].out;
        if (line >= side_count) out_->seams.push_back({body, polygon_.line(line).face, {point(i + 1), point(i)}});
    }
    SkinTriangle* fan = out_->skin_triangles.grow(count - 2);
    for (u32 i = 2; i < count; ++i) *fan++ = {{vertices[0], vertices[i - 1], vertices[i]}, triangle};
}

inline u32 SkinClipper::copy_vertex(u32 vertex, u32 body) {
    const u32 copy = vertex_copies_[vertex];
    return copy != none ? copy : add_copy(vertex, body);
}

u32 SkinClipper::add_copy(u32 vertex, u32 body) {
    u32& point = point_copies_[mesh_->vertex_points[vertex]];
    if (point == none) point = out_->add_point(mesh_->mesh.positions[vertex], {}, body);
    vertex_copies_[vertex] = count_of(out_->skin_vertices);
    out_->skin_vertices.push_back({point, {vertex, none, none}, {}});
    return vertex_copies_[vertex];
}

// The arithmetic runs from the lower point to the higher, so the cell across the face gets the same bits.
u32 SkinClipper::cut_edge(u32 triangle, u32 side, const TriangleLine& line) {
    const Triangle vertices = mesh_->vertices_of(triangle);
    const u32 first = side == 2 ? 0 : side + 1;
    const u32 second = 3 - side - first;
    const bool rising = mesh_->vertex_points[vertices[first]] < mesh_->vertex_points[vertices[second]];
    const u32 from = rising ? first : second;
    const u32 to = rising ? second : first;
    const Triangle sources{vertices[from], vertices[to], vertices[to]};
    const u32 low = mesh_->vertex_points[sources[0]];
    const u32 high = mesh_->vertex_points[sources[1]];
    const u32 fresh = count_of(out_->skin_vertices);

    u32& entry = edge_table_.find((u64{low} << 32 | high) + line.face * golden_ratio_bits, [&](u32 index) {
        const EdgeCut& cut = edge_cuts_[index];
        return cut.low == low && cut.high == high && cut.face == line.face;
    });
    if (entry != none) {
        EdgeCut& cut = edge_cuts_[entry];
        const SkinVertex known = out_->skin_vertices[cut.vertex];
        if (known.sources[0] == sources[0] && known.sources[1] == sources[1]) return cut.vertex;
        out_->skin_vertices.push_back({known.point, sources, known.weights});
        return cut.vertex = fresh;
    }
    entry = count_of(edge_cuts_);
    edge_cuts_.push_back({low, high, line.face, fresh});

    const std::array<double, 3> heights{line.rounded.x, line.rounded.y, line.rounded.z};
    double t = heights[from] / (heights[from] - heights[to]);
    const DVec3 along = to_double(grid_corners_[to] - grid_corners_[from]);
    const DVec3 place = to_double(grid_corners_[from]) + along * t;
    if (lesser(t, 1 - t) * largest(abs(along)) < snap_distance) t = round_even(t);
    const DVec3 start = to_double(mesh_->mesh.positions[sources[0]]);
    const DVec3 end = to_double(mesh_->mesh.positions[sources[1]]);
    const u32 point = out_->add_point(to_float(start * (1 - t) + end * t), place, mesh_->triangle_bodies[triangle]);
    out_->skin_vertices.push_back({point, sources, {static_cast<float>(t), 0}});
    return fresh;
}

u32 SkinClipper::pierce(u32 triangle, const Corner& corner) {
    const Triangle vertices = mesh_->vertices_of(triangle);
    const DVec3 weights = crossing_weights(corner.meeting, polygon_.line(corner.in), polygon_.line(corner.out));
    const auto blend = [&](DVec3 a, DVec3 b, DVec3 c) { return a + (b - a) * weights.y + (c - a) * weights.z; };
    const auto own = [&](u32 k) { return mesh_->grid.to_units(to_double(mesh_->mesh.positions[vertices[k]])); };
    const DVec3 place = blend(to_double(grid_corners_[0]), to_double(grid_corners_[1]), to_double(grid_corners_[2]));

    const u32 body = mesh_->triangle_bodies[triangle];
    const u32 point = out_->add_point(mesh_->grid.to_position(blend(own(0), own(1), own(2))), place, body);
    out_->piercings.push_back({body, polygon_.line(corner.in).face, polygon_.line(corner.out).face, point});
    out_->skin_vertices.push_back({point, vertices, {static_cast<float>(weights.y), static_cast<float>(weights.z)}});
    return count_of(out_->skin_vertices) - 1;
}

void SkinClipper::forget_copies() {
    for (const SkinVertex& vertex : out_->skin_vertices) {
        vertex_copies_[vertex.sources[0]] = none;
        point_copies_[mesh_->vertex_points[vertex.sources[0]]] = none;
    }
}

}  // namespace sunder
