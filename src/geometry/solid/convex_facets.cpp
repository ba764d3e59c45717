#include "geometry/solid/convex_facets.h"

#include <algorithm>

namespace sunder {
namespace {

constexpr u32 most_triangles = 512;
constexpr u32 most_facets = 48;

struct Patch {
    DVec3 area;  ///< Twice the area, along the normal.
    DVec3 center;
    u32 triangle;
};

std::array<DVec3, 3> corners_of(const Mesh& mesh, Triangle vertices) {
    return {to_double(mesh.positions[vertices[0]]), to_double(mesh.positions[vertices[1]]),
            to_double(mesh.positions[vertices[2]])};
}

UvMap uv_map_of(const Mesh& mesh, Triangle vertices, const Buffer<Vec2>& uvs) {
    const auto [a, b, c] = corners_of(mesh, vertices);
    const DVec3 normal = cross(b - a, c - a);
    const DVec3 toward_b = cross(c - a, normal) * (1 / length_squared(normal));
    const DVec3 toward_c = cross(normal, b - a) * (1 / length_squared(normal));
    const Vec2 to_b = uvs[vertices[1]] - uvs[vertices[0]];
    const Vec2 to_c = uvs[vertices[2]] - uvs[vertices[0]];
    return {to_float(a), to_float(toward_b * to_b.x + toward_c * to_c.x),
            to_float(toward_b * to_b.y + toward_c * to_c.y), uvs[vertices[0]]};
}

FaceLook look_of(const PreparedData& data, u32 triangle) {
    const Mesh& mesh = data.mesh;
    const Triangle vertices = data.vertices_of(triangle);
    const u32 vertex = vertices[0];
    const Vec4 color = mesh.colors.empty() ? Vec4{} : mesh.colors[vertex];
    FaceLook look{mesh.normals[vertex], mesh.tangents[vertex], color, mesh.materials[triangle], {}};
    for (u32 set = 0; set < limits::uv_sets; ++set) {
        if (!mesh.uvs[set].empty()) look.uvs[set] = uv_map_of(mesh, vertices, mesh.uvs[set]);
    }
    return look;
}

bool has_look(const PreparedData& data, u32 triangle, const FaceLook& look) {
    const auto is_near = [](Vec4 a, Vec4 b) { return largest(abs(xyz(a - b))) < 1e-4f && std::abs(a.w - b.w) < 1e-4f; };
    const Mesh& mesh = data.mesh;
    bool same = mesh.materials[triangle] == look.material;
    for (const u32 vertex : data.vertices_of(triangle)) {
        same = same && largest(abs(mesh.normals[vertex] - look.normal)) < 1e-4f;
        same = same && is_near(mesh.tangents[vertex], look.tangent);
        same = same && (mesh.colors.empty() || is_near(mesh.colors[vertex], look.color));
        for (u32 set = 0; set < limits::uv_sets && same; ++set) {
            if (mesh.uvs[set].empty()) continue;
            const Vec2 error = look.uvs[set](mesh.positions[vertex]) - mesh.uvs[set][vertex];
            same = dot(error, error) < 1e-10f;
        }
    }
    return same;
}

/// Largest first, so that each facet takes its plane and its UVs from its best-shaped triangle.
Buffer<Patch> sorted_triangles(const PreparedData& data) {
    Buffer<Patch> patches;
    for (u32 triangle = 0; triangle < data.triangle_count(); ++triangle) {
        const auto [a, b, c] = corners_of(data.mesh, data.vertices_of(triangle));
        const DVec3 area = cross(b - a, c - a);
        if (length_squared(area) > 0) patches.push_back({area, (a + b + c) * (1.0 / 3), triangle});
    }
    std::sort(patches.begin(), patches.end(), [](const Patch& a, const Patch& b) {
        const double difference = length_squared(a.area) - length_squared(b.area);
        return difference != 0 ? difference > 0 : a.triangle < b.triangle;
    });
    return patches;
}

double volume_of(const Polytope& polytope) {
    Buffer<Polytope::HalfEdge> firsts;
    polytope.find_face_edges(firsts);
    const auto position = [&](u32 edge) { return polytope.vertices()[Polytope::origin(edge)].position; };
    double volume = 0;
    for (u32 face = 0; face < firsts.size(); ++face) {
        const u32 first = firsts[face];
        if (first == none) continue;
        if (polytope.faces()[face].source.kind == FaceSource::Kind::bounds) return 0;
        for (u32 edge = polytope.next(first); polytope.next(edge) != first; edge = polytope.next(edge)) {
            volume += dot(position(first), cross(position(edge), position(polytope.next(edge))));
        }
    }
    return volume / 6;
}

}  // namespace

void find_convex_facets(PreparedData& data) {
    if (data.body_count != 1 || data.triangle_count() > most_triangles) return;
    const double tolerance = largest(max(abs(data.bounds.min), abs(data.bounds.max))) * 0x1p-21;
    const auto height = [](const Patch& plane, DVec3 point) { return dot(plane.area, point - plane.center); };

    Buffer<Patch> planes;  // With unit normals.
    Buffer<FaceLook> facets;
    for (const Patch& patch : sorted_triangles(data)) {
        const std::array<DVec3, 3> corners = corners_of(data.mesh, data.vertices_of(patch.triangle));
        bool is_coplanar = false;
        bool is_placed = false;
        for (u32 facet = 0; facet < planes.size() && !is_placed; ++facet) {
            const auto is_off = [&](DVec3 corner) { return height(planes[facet], corner) < -tolerance; };
            if (std::any_of(corners.begin(), corners.end(), is_off)) continue;
            is_coplanar = true;
            is_placed = has_look(data, patch.triangle, facets[facet]);
        }
        if (is_placed) continue;
        if (is_coplanar || planes.size() == most_facets) return;

        planes.push_back({normalized(patch.area), patch.center, patch.triangle});
        facets.push_back(look_of(data, patch.triangle));
        const auto is_beyond = [&](Vec3 point) { return height(planes.back(), to_double(point)) > tolerance; };
        if (!has_look(data, patch.triangle, facets.back())) return;
        if (std::any_of(data.mesh.positions.begin(), data.mesh.positions.end(), is_beyond)) return;
    }

    Polytope polytope = data.box;
    for (u32 facet = 0; facet < planes.size(); ++facet) {
        const GridPlane plane = plane_through(data.grid.to_units(planes[facet].center), planes[facet].area);
        polytope.clip(kernels_for(Simd::best), plane, {FaceSource::Kind::facet, facet});
    }
    const double volume = volume_of(polytope) * data.grid.step * data.grid.step * data.grid.step;
    if (std::abs(volume - data.volume) > 2e-6 * data.volume) return;
    data.polytope = std::move(polytope);
    data.facets = std::move(facets);
}

}  // namespace sunder
