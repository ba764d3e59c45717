#include "geometry/fracture/rest_builder.h"

#include <algorithm>
#include <tuple>

#include "base/find_by_id.h"
#include "base/radix_sort.h"

namespace sunder {

void RestBuilder::build(const PreparedData& mesh, std::span<const PlacedFragment> fragments, u32 rest_cell,
                        CellMesh& out) {
    mesh_ = &mesh;
    fragments_ = fragments;
    out_ = &out;
    out.clear();
    u32 most_points = mesh.point_count;
    for (const PlacedFragment& placed : fragments) most_points += placed.fragment->points.count;
    places_.reset(most_points);
    point_corners_.assign(most_points, none);
    point_copies_.assign(mesh.point_count, none);
    vertex_copies_.assign(mesh.vertex_points.size(), none);
    is_near_.assign(mesh.point_count, 0);
    first_points_.clear();
    fragment_points_.clear();
    edge_cuts_.clear();
    taken_.clear();
    for (u32 fragment = 0; fragment < fragments.size(); ++fragment) gather(fragment);
    std::sort(edge_cuts_.begin(), edge_cuts_.end(), [](const EdgeCut& a, const EdgeCut& b) {
        return std::tie(a.low, a.high, a.along, a.point) < std::tie(b.low, b.high, b.along, b.point);
    });
    radix_sort(taken_, spare_taken_, [](const Taken& own) { return own.source; });

    const Taken* next = taken_.begin();
    for (u32 triangle = 0; triangle < mesh.triangle_count(); ++triangle) {
        const Taken* first = next;
        while (next != taken_.end() && next->source == triangle) ++next;
        Triangle vertices = mesh.vertices_of(triangle);
        if (first != next && is_taken_whole(*first)) continue;
        u32 near_corners = 0;
        for (const u32 vertex : vertices) near_corners += is_near_[mesh.vertex_points[vertex]];
        if (first != next || (near_corners >= 2 && has_cut_side(vertices))) {
            cut_triangle(triangle, {first, next});
            continue;
        }
        for (u32& vertex : vertices) vertex = vertex_copy(vertex, mesh.triangle_bodies[triangle]);
        out.skin_triangles.push_back({vertices, triangle});
    }
    line_hole(rest_cell);
    drop_unused_points();
}

// Those that lay wholly among the fragments.
void RestBuilder::drop_unused_points() {
    CellMesh& out = *out_;
    Buffer<u32>& numbers = point_corners_;
    for (const SkinVertex& vertex : out.skin_vertices) numbers[vertex.point] = 0;
    for (const u32 point : out.cap_corners) numbers[point] = 0;
    u32 count = 0;
    for (u32 point = 0; point < out.points.size(); ++point) {
        if (numbers[point] == none) continue;
        out.points[count] = out.points[point];
        out.bodies[count] = out.bodies[point];
        numbers[point] = count++;
    }
    out.points.resize(count);
    out.bodies.resize(count);
    for (SkinVertex& vertex : out.skin_vertices) vertex.point = numbers[vertex.point];
    for (u32& point : out.cap_corners) point = numbers[point];
}

u32 RestBuilder::point_at(Vec3 position, u32 body) {
    u32& point = places_.find(
        hash_of(position), [&](u32 other) { return out_->points[other] == position && out_->bodies[other] == body; });
    if (point == none) point = out_->add_point(position, {}, body);
    return point;
}

// Only near a cut can a fragment have a point in the same place.
u32 RestBuilder::point_copy(u32 vertex, u32 body) {
    const u32 point = mesh_->vertex_points[vertex];
    if (point_copies_[point] == none) {
        const Vec3 position = mesh_->mesh.positions[vertex];
        point_copies_[point] = is_near_[point] != 0 ? point_at(position, body) : out_->add_point(position, {}, body);
    }
    return point_copies_[point];
}

inline u32 RestBuilder::vertex_copy(u32 vertex, u32 body) {
    if (vertex_copies_[vertex] == none) {
        vertex_copies_[vertex] = count_of(out_->skin_vertices);
        out_->skin_vertices.push_back({point_copy(vertex, body), {vertex, none, none}, {}});
    }
    return vertex_copies_[vertex];
}

void RestBuilder::gather(u32 fragment) {
    const PlacedFragment& placed = fragments_[fragment];
    const FragmentStore& store = *placed.store;
    first_points_.push_back(count_of(fragment_points_));
    u32* points = fragment_points_.grow(placed.fragment->points.count);
    std::fill_n(points, placed.fragment->points.count, none);
    const auto weld = [&](u32 point, u32 body) {
        if (points[point] == none) points[point] = point_at(placed.points()[point], body);
        return points[point];
    };

    for (const Flat& flat : placed.flats()) {
        for (const u32 point : part_of(store.corners, flat.corners)) weld(point, flat.body);
    }
    const std::span<const SkinVertex> vertices = part_of(store.skin_vertices, placed.fragment->skin_vertices);
    for (u32 index = placed.fragment->skin_triangles.first; index < end_of(placed.fragment->skin_triangles); ++index) {
        const SkinTriangle& triangle = store.skin_triangles[index];
        taken_.push_back({triangle.source, fragment, index});
        for (const u32 vertex : mesh_->vertices_of(triangle.source)) is_near_[mesh_->vertex_points[vertex]] = 1;
        for (const u32 vertex : triangle.vertices)
            weld(vertices[vertex].point, mesh_->triangle_bodies[triangle.source]);
    }
    for (const auto& [point, sources, weights] : vertices) {
        if (sources[1] == none || sources[1] != sources[2] || points[point] == none) continue;
        edge_cuts_.push_back(
            {mesh_->vertex_points[sources[0]], mesh_->vertex_points[sources[1]], weights.x, points[point]});
        is_near_[edge_cuts_.back().low] = is_near_[edge_cuts_.back().high] = 1;
    }
}

std::span<const RestBuilder::EdgeCut> RestBuilder::cuts_on(u32 low, u32 high) const {
    const auto key_of = [](const EdgeCut& cut) { return u64{cut.low} << 32 | cut.high; };
    const u64 key = u64{low} << 32 | high;
    const EdgeCut* first = first_not(edge_cuts_, [&](const EdgeCut& cut) { return key_of(cut) < key; });
    return {first, std::find_if(first, edge_cuts_.end(), [&](const EdgeCut& cut) { return key_of(cut) != key; })};
}

bool RestBuilder::is_taken_whole(const Taken& taken) const {
    const PlacedFragment& placed = fragments_[taken.fragment];
    const std::span<const SkinVertex> vertices = part_of(placed.store->skin_vertices, placed.fragment->skin_vertices);
    const Triangle& own = placed.store->skin_triangles[taken.triangle].vertices;
    return std::all_of(own.begin(), own.end(), [&](u32 vertex) { return vertices[vertex].sources[1] == none; });
}

bool RestBuilder::has_cut_side(Triangle vertices) const {
    for (u32 k = 0; k < 3; ++k) {
        const u32 a = mesh_->vertex_points[vertices[k]];
        const u32 b = mesh_->vertex_points[vertices[(k + 1) % 3]];
        if (is_near_[a] != 0 && is_near_[b] != 0 && !cuts_on(lesser(a, b), greater(a, b)).empty()) return true;
    }
    return false;
}

// The corner of the triangle being cut that stands at the vertex's point. Its place is barycentric, so that a triangle
// of any shape is filled as well as an even one.
u32 RestBuilder::local_corner(const SkinVertex& vertex, Triangle source) {
    u32& corner = point_corners_[vertex.point];
    if (corner != none) return corner;
    const auto place = [&](u32 own) { return DVec2{own == source[1] ? 1.0 : 0.0, own == source[2] ? 1.0 : 0.0}; };
    const DVec2 first = place(vertex.sources[0]);
    corner_places_.push_back(first + (place(vertex.sources[1]) - first) * vertex.weights.x +
                             (place(vertex.sources[2]) - first) * vertex.weights.y);
    corners_.push_back(vertex);
    return corner = count_of(corners_) - 1;
}

void RestBuilder::cut_triangle(u32 triangle, std::span<const Taken> taken) {
    const Triangle source = mesh_->vertices_of(triangle);
    const u32 body = mesh_->triangle_bodies[triangle];
    corners_.clear();
    corner_places_.clear();
    edges_.clear();
    Triangle own{};
    for (u32 k = 0; k < 3; ++k) {
        own[k] = local_corner({point_copy(source[k], body), {source[k], none, none}, {}}, source);
    }

    // Its sides run through every cut on them, as those of its neighbours do.
    for (u32 from = 0; from < 3; ++from) {
        const u32 to = (from + 1) % 3;
        const bool rising = mesh_->vertex_points[source[from]] < mesh_->vertex_points[source[to]];
        const u32 low = source[rising ? from : to];
        const u32 high = source[rising ? to : from];
        u32 last = own[rising ? from : to];
        const auto walk_to = [&](u32 next) {
            edges_.push_back(rising ? DirectedEdge{last, next} : DirectedEdge{next, last});
            last = next;
        };
        for (const EdgeCut& cut : cuts_on(mesh_->vertex_points[low], mesh_->vertex_points[high])) {
            walk_to(local_corner({cut.point, {low, high, high}, {cut.along, 0}}, source));
        }
        walk_to(own[rising ? to : from]);
    }

    outline_.reset(count_of(edges_) + 3 * count_of(taken));
    for (const DirectedEdge edge : edges_) outline_.add(edge.from, edge.to);
    for (const Taken& part : taken) {
        const PlacedFragment& placed = fragments_[part.fragment];
        Triangle corners = placed.store->skin_triangles[part.triangle].vertices;
        for (u32& corner : corners) {
            SkinVertex vertex = placed.store->skin_vertices[placed.fragment->skin_vertices.first + corner];
            vertex.point = fragment_points_[first_points_[part.fragment] + vertex.point];
            corner = local_corner(vertex, source);
        }
        outline_.add({corners[0], corners[2], corners[1]});
    }
    edges_.clear();
    outline_.for_each([&](DirectedEdge edge) { edges_.push_back(edge); });
    fill_.clear();
    triangulator_.fill(corner_places_, edges_, fill_);

    corner_vertices_.assign(corners_.size(), none);
    for (Triangle vertices : fill_) {
        for (u32& corner : vertices) {
            const SkinVertex& vertex = corners_[corner];
            if (vertex.sources[1] == none) corner_vertices_[corner] = vertex_copy(vertex.sources[0], body);
            if (corner_vertices_[corner] == none) {
                corner_vertices_[corner] = count_of(out_->skin_vertices);
                out_->skin_vertices.push_back(vertex);
            }
            corner = corner_vertices_[corner];
        }
        out_->skin_triangles.push_back({vertices, triangle});
    }
    for (const SkinVertex& corner : corners_) point_corners_[corner.point] = none;
}

// A flat between two of the fragments has a twin with the reversed outline. Those with none face the rest.
void RestBuilder::line_hole(u32 rest_cell) {
    flats_.clear();
    for (u32 fragment = 0; fragment < fragments_.size(); ++fragment) {
        const PlacedFragment& placed = fragments_[fragment];
        const u32* points = fragment_points_.data() + first_points_[fragment];
        for (Flat& flat : placed.flats()) {
            flats_.push_back(
                {placed.store->outline_hash(flat, [&](u32 point) { return mix(points[point] + 1); }), fragment, &flat});
        }
    }
    outlines_.reset(count_of(flats_));
    for (u32 index = 0; index < flats_.size(); ++index) {
        const u64 outline = flats_[index].outline;
        u32& twin = outlines_.find(lesser(outline, 0 - outline), [&](u32 other) {
            return flats_[other].flat != nullptr && flats_[other].outline + outline == 0;
        });
        if (twin == none) {
            twin = index;
        } else {
            flats_[twin].flat = flats_[index].flat = nullptr;
        }
    }

    for (const auto& [outline, fragment, flat] : flats_) {
        if (flat == nullptr) continue;
        const PlacedFragment& placed = fragments_[fragment];
        out_->caps.push_back({flat->body,
                              {FaceSource::Kind::bisector, placed.cell},
                              -flat->normal,
                              {count_of(out_->cap_corners), flat->corners.count},
                              {count_of(out_->cap_triangles), flat->triangles.count}});
        for (const u32 point : part_of(placed.store->corners, flat->corners)) {
            out_->cap_corners.push_back(fragment_points_[first_points_[fragment] + point]);
        }
        for (const Triangle& t : part_of(placed.store->flat_triangles, flat->triangles)) {
            out_->cap_triangles.push_back({t[0], t[2], t[1]});
        }
        flat->source.index = rest_cell;
    }
}

}  // namespace sunder
