#include "geometry/fracture/fragment_splitter.h"

namespace sunder {
namespace {

/// Grid units, of which a mesh spans 2²⁷ or more: artists' parts this close are meant to touch.
constexpr double contact_gap = 0x1p14;

/// Grid units. Parts of one body overlap only if they do so by more than rounding could explain.
constexpr double least_overlap = 256;

}  // namespace

void FragmentSplitter::split(const CellMesh& mesh, const Grid& grid, FragmentStore& store) {
    mesh_ = &mesh;
    u32 count = label_shells();
    if (count > 1) count = join_touching_shells(count, grid);

    const auto vertex_label = [&](u32 vertex) { return labels_[mesh.skin_vertices[vertex].point]; };
    points_.build(count_of(mesh.points), count, [&](u32 point) { return labels_[point]; });
    vertices_.build(count_of(mesh.skin_vertices), count, vertex_label);
    skin_.build(count_of(mesh.skin_triangles), count,
                [&](u32 triangle) { return vertex_label(mesh.skin_triangles[triangle].vertices[0]); });
    caps_.build(count_of(mesh.caps), count,
                [&](u32 cap) { return labels_[mesh.cap_corners[mesh.caps[cap].corners.first]]; });
    point_numbers_.resize(mesh.points.size());
    vertex_numbers_.resize(mesh.skin_vertices.size());
    for (u32 label = 0; label < count; ++label) write_fragment(label, store);
}

u32 FragmentSplitter::label_shells() {
    const CellMesh& mesh = *mesh_;
    sets_.reset(count_of(mesh.points));
    for (const SkinTriangle& triangle : mesh.skin_triangles) {
        const auto point = [&](u32 k) { return mesh.skin_vertices[triangle.vertices[k]].point; };
        sets_.join(point(0), point(1), point(2));
    }
    for (const CellMesh::Cap& cap : mesh.caps) {
        const std::span<const u32> corners = part_of(mesh.cap_corners, cap.corners);
        for (const u32 point : corners) sets_.join(corners[0], point);
    }
    return sets_.label(labels_);
}

u32 FragmentSplitter::join_touching_shells(u32 count, const Grid& grid) {
    const CellMesh& mesh = *mesh_;
    triangles_.clear();
    for (const SkinTriangle& triangle : mesh.skin_triangles) {
        const auto point = [&](u32 k) { return mesh.skin_vertices[triangle.vertices[k]].point; };
        triangles_.push_back({point(0), point(1), point(2)});
    }
    for (const CellMesh::Cap& cap : mesh.caps) {
        const std::span<const u32> corners = part_of(mesh.cap_corners, cap.corners);
        for (const Triangle& t : part_of(mesh.cap_triangles, cap.triangles)) {
            triangles_.push_back({corners[t[0]], corners[t[1]], corners[t[2]]});
        }
    }
    skin_.build(count_of(triangles_), count, [&](u32 triangle) { return labels_[triangles_[triangle][0]]; });

    shells_.assign(count, {{mesh.points, {}, empty_box()}, 0});
    for (u32 point = 0; point < mesh.points.size(); ++point) {
        enclose(shells_[labels_[point]].surface.bounds, mesh.points[point]);
        shells_[labels_[point]].body = mesh.bodies[point];
    }
    sorted_triangles_.resize(triangles_.size());
    Triangle* next = sorted_triangles_.data();
    boxes_.clear();
    for (u32 shell = 0; shell < count; ++shell) {
        Surface& surface = shells_[shell].surface;
        surface.triangles = {next, skin_[shell].size()};
        for (const u32 triangle : skin_[shell]) *next++ = triangles_[triangle];
        const Box reach = padded(surface.bounds, static_cast<float>(contact_gap * grid.step));
        if (!surface.triangles.empty()) boxes_.push_back({reach, shell});
    }

    sets_.reset(count);
    for_each_overlapping_pair(boxes_, [&](u32 a, u32 b) {
        if (sets_.find(a) != sets_.find(b) && belong_together(shells_[a], shells_[b], grid)) sets_.join(a, b);
    });
    const u32 fragments = sets_.label(shell_labels_);
    for (u32& label : labels_) label = shell_labels_[label];
    return fragments;
}

bool FragmentSplitter::belong_together(const Shell& a, const Shell& b, const Grid& grid) {
    const double gap = (a.body == b.body ? -least_overlap : contact_gap) * grid.step;
    const bool a_is_smaller = a.surface.triangles.size() < b.surface.triangles.size();
    const Surface& smaller = a_is_smaller ? a.surface : b.surface;
    const Surface& larger = a_is_smaller ? b.surface : a.surface;
    return contacts_.surfaces_meet(smaller, larger, gap) || lies_within(smaller, larger) ||
           lies_within(larger, smaller);
}

void FragmentSplitter::write_fragment(u32 label, FragmentStore& store) {
    const CellMesh& mesh = *mesh_;
    Fragment fragment = store.begin();

    const std::span<const u32> points = points_[label];
    Vec3* positions = store.points.grow(points.size());
    for (u32 i = 0; i < points.size(); ++i) {
        point_numbers_[points[i]] = i;
        positions[i] = mesh.points[points[i]];
    }
    const std::span<const u32> vertices = vertices_[label];
    SkinVertex* recipes = store.skin_vertices.grow(vertices.size());
    for (u32 i = 0; i < vertices.size(); ++i) {
        vertex_numbers_[vertices[i]] = i;
        recipes[i] = mesh.skin_vertices[vertices[i]];
        recipes[i].point = point_numbers_[recipes[i].point];
    }
    for (const u32 index : skin_[label]) {
        const auto& [t, source] = mesh.skin_triangles[index];
        if (!has_area(mesh.skin_vertices[t[0]].point, mesh.skin_vertices[t[1]].point, mesh.skin_vertices[t[2]].point)) {
            continue;
        }
        store.skin_triangles.push_back({{vertex_numbers_[t[0]], vertex_numbers_[t[1]], vertex_numbers_[t[2]]}, source});
    }
    for (const u32 cap : caps_[label]) write_cap(mesh.caps[cap], store);
    store.finish(fragment);
}

void FragmentSplitter::write_cap(const CellMesh::Cap& cap, FragmentStore& store) {
    const std::span<const u32> corners = part_of(mesh_->cap_corners, cap.corners);
    const u32 first_triangle = count_of(store.flat_triangles);
    for (const Triangle& t : part_of(mesh_->cap_triangles, cap.triangles)) {
        if (has_area(corners[t[0]], corners[t[1]], corners[t[2]])) store.flat_triangles.push_back(t);
    }
    if (store.flat_triangles.size() == first_triangle) return;

    store.flats.push_back({{count_of(store.corners), cap.corners.count},
                           range_since(first_triangle, store.flat_triangles),
                           cap.source,
                           cap.body,
                           cap.normal,
                           false,
                           false,
                           {}});
    u32* numbers = store.corners.grow(corners.size());
    for (const u32 point : corners) *numbers++ = point_numbers_[point];
}

// A triangle with two corners in one place uses its other edge in both directions, so the mesh is closed without it.
inline bool FragmentSplitter::has_area(u32 a, u32 b, u32 c) const {
    const Vec3* points = mesh_->points.data();
    return points[a] != points[b] && points[b] != points[c] && points[c] != points[a];
}

}  // namespace sunder
