#include "geometry/fracture/cap_builder.h"

#include <algorithm>

namespace sunder {

using HalfEdge = Polytope::HalfEdge;

void CapBuilder::build(const Cell& cell, const Grid& grid, CellMesh& mesh) {
    grid_ = &grid;
    mesh_ = &mesh;
    find_steps(cell);
    seam_order_.resize(mesh.seams.size());
    for (u32 i = 0; i < mesh.seams.size(); ++i) seam_order_[i] = u64{mesh.seams[i].body} << 32 | i;
    if (!std::is_sorted(seam_order_.begin(), seam_order_.end())) std::sort(seam_order_.begin(), seam_order_.end());

    // The seams, the steps and the depths are each in the order of their bodies.
    const u64* seam = seam_order_.begin();
    const Step* step = steps_.begin();
    auto depth = cell.depths.begin();
    for (;;) {
        const auto next_seam_body = [&] { return seam != seam_order_.end() ? static_cast<u32>(*seam >> 32) : none; };
        const u32 held_body = depth != cell.depths.end() ? depth->body : none;
        const u32 body = lesser(next_seam_body(), held_body);
        if (body == none) return;

        outline_.clear();
        while (next_seam_body() == body) outline_.push_back(mesh.seams[static_cast<u32>(*seam++)]);
        const Step* first_step = step;
        while (step != steps_.end() && step->body == body) ++step;
        const std::span<const Step> steps{first_step, step};
        const i32 known_depth = held_body == body ? depth++->depth : 0;
        if (known_depth != 0 || !steps.empty()) {
            find_depths(cell, known_depth, steps);
            add_edge_seams(cell.polytope, body, steps);
        }
        fill_faces(cell.polytope, body);
    }
}

void CapBuilder::find_steps(const Cell& cell) {
    const Polytope& polytope = cell.polytope;
    steps_.clear();
    for (const CellMesh::Piercing& piercing : mesh_->piercings) {
        // The tests are exact, so the two faces do share an edge.
        HalfEdge edge = cell.face_edges[piercing.face];
        while (polytope.face_of(polytope.twin(edge)) != piercing.other_face) {
            edge = polytope.next(edge);
            assert(edge != cell.face_edges[piercing.face]);
        }
        const i32 change = edge < polytope.twin(edge) ? -1 : 1;
        edge = lesser(edge, polytope.twin(edge));
        const DVec3 from = polytope.vertices()[Polytope::origin(edge)].position;
        const DVec3 to = polytope.vertices()[Polytope::origin(polytope.twin(edge))].position;
        steps_.push_back(
            {piercing.body, edge, dot(mesh_->places[piercing.point] - from, to - from), change, piercing.point});
    }
    // Rounding may swap two piercings in one place. That only adds an edge of no length, to the caps on both sides.
    std::sort(steps_.begin(), steps_.end(), [](const Step& a, const Step& b) {
        if (a.body != b.body) return a.body < b.body;
        if (a.edge != b.edge) return a.edge < b.edge;
        if (a.along != b.along) return a.along < b.along;
        return a.change != b.change ? a.change > b.change : a.point < b.point;
    });
}

void CapBuilder::find_depths(const Cell& cell, i32 known_depth, std::span<const Step> steps) {
    const Polytope& polytope = cell.polytope;
    edge_changes_.assign(4 * polytope.vertices().size(), 0);
    for (const Step& step : steps) {
        edge_changes_[step.edge] += step.change;
        edge_changes_[polytope.twin(step.edge)] -= step.change;
    }
    corners_.assign(polytope.vertices().size(), {0, none, false});
    corners_[cell.known_vertex] = {known_depth, none, true};
    queue_.resize(corners_.size() + 1);
    queue_[0] = cell.known_vertex;
    for (u32 head = 0, tail = 1; head < tail; ++head) {
        const u32 vertex = queue_[head];
        for (HalfEdge edge = 4 * vertex; edge < 4 * vertex + 3; ++edge) {
            const u32 neighbour = Polytope::origin(polytope.twin(edge));
            const i32 depth = corners_[vertex].depth + edge_changes_[edge];
            assert(!corners_[neighbour].reached || corners_[neighbour].depth == depth);
            queue_[tail] = neighbour;
            tail += corners_[neighbour].reached ? 0 : 1;
            corners_[neighbour] = {depth, none, true};
        }
    }
}

void CapBuilder::add_edge_seams(const Polytope& polytope, u32 body, std::span<const Step> steps) {
    for (u32 vertex = 0; vertex < corners_.size(); ++vertex) {
        if (corners_[vertex].depth == 0) continue;
        const DVec3 place = polytope.vertices()[vertex].position;
        corners_[vertex].point = mesh_->add_point(grid_->to_position(place), place, body);
    }

    auto step = steps.begin();
    for (u32 vertex = 0; vertex < corners_.size(); ++vertex) {
        for (HalfEdge edge = 4 * vertex; edge < 4 * vertex + 3; ++edge) {
            const HalfEdge twin = polytope.twin(edge);
            if (twin < edge) continue;
            i32 depth = corners_[vertex].depth;
            u32 from = corners_[vertex].point;
            const auto advance_to = [&](u32 to) {
                for (i32 layer = 0; layer < std::abs(depth); ++layer) {
                    outline_.push_back({body, polytope.face_of(depth > 0 ? edge : twin), {from, to}});
                    outline_.push_back({body, polytope.face_of(depth > 0 ? twin : edge), {to, from}});
                }
                from = to;
            };
            for (; step != steps.end() && step->edge == edge; ++step) {
                advance_to(step->point);
                depth += step->change;
            }
            advance_to(corners_[Polytope::origin(twin)].point);
        }
    }
}

void CapBuilder::fill_faces(const Polytope& polytope, u32 body) {
    const u32 faces = count_of(polytope.faces());
    face_seams_.build(count_of(outline_), faces, [&](u32 seam) { return outline_[seam].face; });
    local_numbers_.resize(mesh_->points.size());
    for (u32 face = 0; face < faces; ++face) {
        if (!face_seams_[face].empty()) fill_face(polytope, body, face, face_seams_[face]);
    }
}

void CapBuilder::fill_face(const Polytope& polytope, u32 body, u32 face, std::span<const u32> seams) {
    // Dropping the axis nearest the normal projects the face without rounding anything.
    const DVec3 normal = polytope.faces()[face].normal;
    const u32 axis = largest_axis(abs(normal));
    const bool faces_away = component(normal, axis) < 0;
    const u32 u = (axis + (faces_away ? 2 : 1)) % 3;
    const u32 v = (axis + (faces_away ? 1 : 2)) % 3;

    local_points_.clear();
    local_places_.clear();
    for (const u32 seam : seams) local_numbers_[outline_[seam].edge.from] = none;
    for (const u32 seam : seams) {
        const u32 point = outline_[seam].edge.from;
        if (local_numbers_[point] != none) continue;
        local_numbers_[point] = count_of(local_points_);
        local_points_.push_back(point);
        const std::array<double, 3> place{mesh_->places[point].x, mesh_->places[point].y, mesh_->places[point].z};
        local_places_.push_back({place[u], place[v]});
    }
    local_edges_.resize(seams.size());
    for (u32 i = 0; i < seams.size(); ++i) {
        const DirectedEdge edge = outline_[seams[i]].edge;
        local_edges_[i] = {local_numbers_[edge.from], local_numbers_[edge.to]};
    }
    local_triangles_.clear();
    triangulator_.fill(local_places_, local_edges_, local_triangles_);
    if (!local_triangles_.empty()) write_regions(body, polytope.faces()[face]);
}

void CapBuilder::write_regions(u32 body, const Polytope::Face& face) {
    const auto begin_cap = [&](u32 corners, u32 triangles) {
        mesh_->caps.push_back({body,
                               face.source,
                               to_float(normalized(face.normal)),
                               {count_of(mesh_->cap_corners), corners},
                               {count_of(mesh_->cap_triangles), triangles}});
    };
    u32 regions = 1;
    if (triangulator_.loop_count() > 1) {
        regions_.reset(count_of(local_points_));
        for (const Triangle& triangle : local_triangles_) {
            regions_.join(triangle[0], triangle[1]);
            regions_.join(triangle[0], triangle[2]);
        }
        regions = regions_.label(region_labels_);
    }
    if (regions == 1) {
        begin_cap(count_of(local_points_), count_of(local_triangles_));
        mesh_->cap_corners.append(local_points_);
        mesh_->cap_triangles.append(local_triangles_);
        return;
    }

    region_points_.build(count_of(local_points_), regions, [&](u32 point) { return region_labels_[point]; });
    region_triangles_.build(count_of(local_triangles_), regions,
                            [&](u32 triangle) { return region_labels_[local_triangles_[triangle][0]]; });
    Buffer<u32>& renumbered = region_labels_;
    for (u32 region = 0; region < regions; ++region) {
        const std::span<const u32> points = region_points_[region];
        if (region_triangles_[region].empty()) continue;
        begin_cap(count_of(points), count_of(region_triangles_[region]));
        for (u32 i = 0; i < points.size(); ++i) {
            renumbered[points[i]] = i;
            mesh_->cap_corners.push_back(local_points_[points[i]]);
        }
        for (const u32 index : region_triangles_[region]) {
            const Triangle& t = local_triangles_[index];
            mesh_->cap_triangles.push_back({renumbered[t[0]], renumbered[t[1]], renumbered[t[2]]});
        }
    }
}

}  // namespace sunder
